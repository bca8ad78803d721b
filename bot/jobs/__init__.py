"""Work that runs in a worker process, from what a person sent to a result. No discord here."""
