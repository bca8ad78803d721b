"""An exercise is data: what is asked for, and the course's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.checking.findings import Remark, Verdict
from bot.checking.functions import Function
from bot.checking.rules import Rule
from bot.sandbox.outline import Outline
from bot.sandbox.program import Program


class Task(Protocol):
    """One function that is asked for."""

    @property
    def name(self) -> str:
        """What it must be called."""

    def check(
        self, program: Program, earlier: Mapping[str, Verdict], known: Mapping[str, Function]
    ) -> tuple[Verdict, list[Remark]]:
        """Try it, given the verdicts so far and the functions whose right answers are known."""


@dataclass(frozen=True)
class Exercise:
    """Its tasks are checked in order, so each comes after those that it leans on."""

    tasks: Sequence[Task]
    rules: Sequence[Rule] = ()

    @property
    def functions(self) -> dict[str, Function]:
        """The tasks that have a reference to compare any call with."""
        return {task.name: task for task in self.tasks if isinstance(task, Function)}

    def is_attempted_in(self, outline: Outline) -> bool:
        """Say whether a file has any of its functions, and not just one that shares a name."""
        found = [outline.functions[t.name] for t in self.tasks if t.name in outline.functions]
        others = [f for f in found if f.name in outline.with_examples and len(f.parameters) > 1]
        return len(found) > len(others)
