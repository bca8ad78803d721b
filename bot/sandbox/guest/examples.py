"""Running the examples in one of their docstrings, as `doctest` does."""

import doctest
from functools import partial, reduce
from operator import or_
from typing import Any

from .isolation import screen
from .loading import Loaded, names
from .reading import NO_FILE, docstring_of, with_examples
from .running import Budget, Outcome, attempt

_checker = doctest.OutputChecker()


def run_examples(function: str, budget: list[int] | None) -> dict[str, Any]:
    """Count the examples that hold, up to the first that does not."""
    node = with_examples(Loaded.tree)[function]
    scope, first_line, passed = dict(names), node.body[0].lineno, 0
    try:
        examples = doctest.DocTestParser().get_examples(docstring_of(node))
    except ValueError as error:
        return {"passed": 0, "unreadable": [first_line, str(error)]}
    for example in examples:
        flags = reduce(or_, (flag for flag, is_on in example.options.items() if is_on), 0)
        if flags & doctest.SKIP:
            continue
        screen.take()
        outcome = attempt(partial(_run, example.source, scope), Budget(*budget) if budget else None)
        printed = screen.take()
        if not _holds(example, outcome, printed, flags):
            outcome = outcome if "failure" in outcome else {"value": printed.strip()}
            wanted = (example.exc_msg or example.want).strip()
            return {"passed": passed, "call": example.source.strip(), "wanted": wanted, **outcome}
        passed += 1
    return {"passed": passed}


def _run(source: str, scope: dict[str, Any]) -> None:
    exec(compile(source, NO_FILE, "single"), scope)


def _holds(example: doctest.Example, outcome: Outcome, printed: str, flags: int) -> bool:
    if "failure" not in outcome:
        printed += "\n" * (printed[-1:] not in "\n")
        return example.exc_msg is None and _checker.check_output(example.want, printed, flags)
    _kind, name, message, _line = outcome["failure"]
    if example.exc_msg is None or not name:
        return False
    wanted_name, colon, wanted_message = example.exc_msg.partition(":")
    is_same_error = wanted_name.strip().rpartition(".")[2] == str(name)
    if flags & doctest.IGNORE_EXCEPTION_DETAIL or not (colon or message):
        return is_same_error
    return is_same_error and _checker.check_output(wanted_message.strip(), message, flags)
