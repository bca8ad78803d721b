"""Nobody waits for someone else's big job."""

import os
import signal

from bot.lanes import MOST_HEAVY_JOBS
from tests.rig import eventually

HEAVY = "2^7000"


async def hold_the_worker(rig):
    """Start the worker and freeze it, so that heavy jobs wait for as long as a test likes."""
    await rig.slash("collatz", n=HEAVY)
    (worker,) = rig.bot.workers()
    os.kill(worker, signal.SIGSTOP)
    return worker


async def queue_job(rig, person):
    job = await rig.slash("collatz", n=HEAVY, by=person, wait=0)
    await eventually(lambda: job.callback)
    return job


async def test_small_work_starts_no_worker_and_never_waits_for_one(rig):
    async def small_work():
        return [
            await rig.slash("collatz", n="27"),
            await rig.slash("min", numbers="3 1"),
            await rig.slash("minfile", file=rig.upload(b"3\n1\n")),
            await rig.slash("simulate"),
            await rig.click(await rig.slash("puzzle"), "Hint"),
        ]

    await small_work()
    assert len(rig.bot.family()) == 1

    worker = await hold_the_worker(rig)
    jobs = [await queue_job(rig, person) for person in range(1, 5)]
    assert all(reply.text for reply in await small_work())
    assert not any(job.message for job in jobs)

    os.kill(worker, signal.SIGCONT)
    await eventually(lambda: all("7,000 steps" in job.text for job in jobs))
    assert rig.bot.workers() == [worker]


async def test_a_second_job_and_a_full_queue_are_refused_in_private(rig):
    await hold_the_worker(rig)
    await queue_job(rig, 1)
    second = await rig.slash("simulate", games=100_000)
    assert (second.private, "already have" in second.text) == (True, True)

    for person in range(2, MOST_HEAVY_JOBS + 1):
        await queue_job(rig, person)
    late = await rig.slash("minfile", file=rig.upload(b"1\n" * 100_000), by=99)
    assert (late.private, "full" in late.text) == (True, True)


async def test_a_dead_worker_is_replaced(rig):
    worker = await hold_the_worker(rig)
    doomed, waiting = await queue_job(rig, 1), await queue_job(rig, 2)
    os.kill(worker, signal.SIGKILL)
    await eventually(lambda: doomed.message and waiting.message)
    assert "try again" in doomed.text
    assert "7,000 steps" in waiting.text

    os.kill(*rig.bot.workers(), signal.SIGKILL)  # and once more, while it is idle
    await eventually(lambda: not rig.bot.workers())
    assert "7,000 steps" in (await rig.slash("collatz", n=HEAVY)).text


async def test_the_worker_does_not_outlive_kill_9(rig):
    await rig.slash("collatz", n=HEAVY)
    job = await rig.slash("collatz", n="2^1000000-1", wait=0.5)
    await eventually(lambda: job.callback)
    await rig.bot.stop(signal.SIGKILL)
    await eventually(lambda: rig.bot.family() == {})


async def test_a_job_that_outlasts_a_stop_is_told_so(rig):
    await hold_the_worker(rig)
    job = await queue_job(rig, 1)
    os.kill(rig.bot.pid, signal.SIGTERM)
    while "restarting" not in (await rig.slash("help")).text:
        assert rig.bot.status is None
    assert await rig.bot.exit_status() == 0
    assert "restarting" in job.text


async def test_a_fault_found_after_thinking_replaces_it(rig):
    reply = await rig.slash("minfile", file=rig.upload(b"PK\x03\x04" + bytes(200_000)))
    assert reply.message is reply.original
    assert "save it as CSV" in reply.text
