"""Building the sandbox: CPython and `guest`, compiled to machine code. It is done once and kept."""

import hashlib
import logging
import os
import platform
import shutil
import stat
import subprocess
import sys
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from bot.errors import SetupError

if TYPE_CHECKING:
    import wasmtime

log = logging.getLogger(__name__)

PACKAGES = ("wasmtime", "componentize-py")
_GUEST = Path(__file__).with_name("guest")
# With less, recursion ends the sandbox before Python's own RecursionError can say what happened.
_STACK_BYTES = 1_900_000
_NOT_INSTALLED = """\
Running people's code needs Basecase's `sandbox` extra, and {missing} is not installed. \
In a clone of Basecase, run:

  pip install ".[sandbox]"

Anywhere else, install what the extra holds:

  pip install wasmtime componentize-py

With make, that pip is .venv/bin/pip. There is no build for Alpine, or for Windows on Arm."""


def new_engine() -> "wasmtime.Engine":
    """Make what compiles the sandbox and runs it. Both need the same settings."""
    import wasmtime

    config = wasmtime.Config()
    config.epoch_interruption = True
    config.max_wasm_stack = _STACK_BYTES
    return wasmtime.Engine(config)


@cache
def built_file() -> Path:
    """Name the machine code for all that it is made from, so that an old one is never run."""
    digest = hashlib.sha256(f"{_versions()} {platform.machine()} {_STACK_BYTES}".encode())
    for file in sorted([*_GUEST.glob("*.py"), *_GUEST.glob("*.wit")]):
        digest.update(file.read_bytes())
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    folder = Path(os.path.expanduser(base), "basecase")  # noqa: PTH111 (Path's raises with no home)
    return folder.absolute() / f"sandbox-{digest.hexdigest()[:16]}.bin"


def prepare() -> Path:
    """See that the sandbox is there and safe to load, or raise a SetupError that names the fix."""
    file = built_file()
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _check_that_only_we_can_write(file.parent)
        if not file.exists():
            log.warning(
                "Building the sandbox in %s. That takes a minute at most, once.", file.parent
            )
            _build(file)
    except OSError as error:
        raise SetupError(
            f"Cannot keep the sandbox in {file.parent}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that this account can write to."
        ) from None
    return file


def _versions() -> list[str]:
    try:
        return [metadata.version(package) for package in PACKAGES]
    except metadata.PackageNotFoundError as error:
        raise SetupError(_NOT_INSTALLED.format(missing=error.name)) from None


def _check_that_only_we_can_write(folder: Path) -> None:
    """That file is run as it is found, so whoever could replace it could run anything."""
    if sys.platform != "win32":
        about = folder.stat()
        if about.st_uid != os.geteuid() or about.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            raise SetupError(
                f"Another account can write to {folder}, so the sandbox is not safe there. "
                "Run `chmod 700` on it as its owner, or set XDG_CACHE_HOME to a folder of your own."
            )


def _build(file: Path) -> None:
    """Do each half in a process of its own, which gives its half a gigabyte back."""
    with tempfile.TemporaryDirectory(dir=file.parent) as name:
        folder = Path(name)
        shutil.copytree(_GUEST, folder / "guest", ignore=shutil.ignore_patterns("__pycache__"))
        snapshot = "-d guest/box.wit -w box componentize --stub-wasi guest.app -o box.wasm"
        _run(folder, "import componentize_py; componentize_py.script()", *snapshot.split())
        _run(folder, f"import {__name__} as build; build.compile_here()")
        (folder / "box.bin").replace(file)  # so another process finds all of it, or none


def _run(folder: Path, code: str, *arguments: str) -> None:
    # The snapshot is of a running Python, so its environment must not hold the bot's token.
    environment = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    environment |= dict.fromkeys(["HOME", "TMPDIR", "TEMP"], str(folder))
    ours = f"import sys; sys.path[:0] = {[os.path.abspath(path) for path in sys.path]!r}; "  # noqa: PTH100
    command = [sys.executable, "-c", ours + code, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip()[-1500:] or f"It ended with status {done.returncode}."
        raise SetupError(f"Cannot build the sandbox, which needs 600 MB of memory once.\n\n{cause}")


def compile_here() -> None:
    """Compile the snapshot in the working folder."""
    from wasmtime.component import Component

    Path("box.bin").write_bytes(Component.from_file(new_engine(), "box.wasm").serialize())
