"""The bot as a process of its own. Its memory, CPU time and children are read from /proc."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAwMA.rig.not-a-real-token"
ROOT = Path(__file__).parents[2]


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


class BotProcess:
    def __init__(self, module, folder):
        self.module, self.folder = module, folder
        self.log, self._process = "", None

    pid = property(lambda self: self._process.pid)
    status = property(lambda self: self._process.returncode)

    async def launch(self, url, settings):
        """Start with a bare environment, so that no real token or proxy can get in."""
        shim = str(Path(__file__).with_name("shim"))
        if self.module.endswith(".py"):  # a file has to find its own package
            program, path = [self.module], shim
        else:
            program, path = ["-m", self.module], os.pathsep.join([shim, str(ROOT)])
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, *program),
            cwd=self.folder,
            env={"DISCORD_TOKEN": TOKEN, "RIG_URL": url, "PYTHONPATH": path, **settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self._process.stdout.read(65536):
            self.log += chunk.decode(errors="replace")

    async def exit_status(self):
        """Wait until the bot, and every process that shares its log, is gone."""
        await asyncio.wait_for(asyncio.shield(self._reader), 30)
        return await self._process.wait()

    async def stop(self, how=signal.SIGKILL):
        """Send a signal. SIGINT goes to the whole group, as a terminal's Ctrl-C does."""
        (os.killpg if how == signal.SIGINT else os.kill)(self.pid, how)
        return await self.exit_status()

    async def clean_up(self):
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            await self.exit_status()

    def family(self):
        """Map each live process of the bot's session to the fields after its name in `stat`."""
        found = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = path.read_text().rpartition(")")[2].split()
                if fields[3:4] == [str(self.pid)] and fields[0] != "Z":
                    found[int(path.parent.name)] = fields
        return found

    def workers(self):
        def is_worker(pid):
            with suppress(OSError):
                return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()

        return list(filter(is_worker, self.family()))

    def memory_mb(self):
        pages = sum(int(fields[21]) for fields in self.family().values())
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        ticks = sum(int(n) for fields in self.family().values() for n in fields[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")
