"""Work that runs in a worker process, from what a person sent to a result. No discord here."""

from bot.jobs.collatz import collatz_job
from bot.jobs.minimum import file_job, list_job
from bot.jobs.simulation import simulation_job

__all__ = ["collatz_job", "file_job", "list_job", "simulation_job"]
