"""The files that install Basecase agree with each other."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_requirements_txt_pins_a_version_that_each_dependency_allows():
    pins = dict(re.findall(r"(?m)^([\w.-]+)==([\w.]+)", read("requirements.txt")))
    project = tomllib.loads(read("pyproject.toml"))["project"]
    for line in project["dependencies"] + project["optional-dependencies"]["postgres"]:
        wanted = Requirement(line)
        assert pins[wanted.name] in wanted.specifier


def test_every_setting_is_in_the_manual_and_the_help():
    names = re.findall(r"(?m)^(?:# )?([A-Z_]+)=", read(".env.example"))
    assert len(names) > 3
    for page in "docs/hosting.md", "bot/__main__.py", "bot/settings.py":
        assert [name for name in names if name not in read(page)] == []


@pytest.mark.parametrize(
    ("system", "machine", "has_a_build"),
    [
        *(("linux", machine, True) for machine in ("x86_64", "aarch64")),
        *(("linux", machine, False) for machine in ("x86", "i686", "arm", "armv7l", "")),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "x86", False),
        ("freebsd14", "arm64", False),
    ],
)
def test_the_binary_driver_is_asked_for_only_where_there_is_one(system, machine, has_a_build):
    (line,) = re.findall(r"(?m)^psycopg-binary.*", read("requirements.txt"))
    where = {"sys_platform": system, "platform_machine": machine}
    assert Requirement(line).marker.evaluate(where) == has_a_build
