"""Games: their rules, their storage, and what each request does. No discord here."""
