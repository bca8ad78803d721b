"""The kinds of rule that a course sets. Each lists where a file breaks it."""

import re
from collections.abc import Callable, Iterator

from bot.checking.findings import Concern, Remark
from bot.sandbox.outline import Definition, Outline

Rule = Callable[[Outline], Iterator[Remark]]

_HEADING = re.compile(r"[\w ()]+:")
_ABOUT_PARAMETERS = re.compile(r"param|\barg|input|\btakes\b|\bgiven\b", re.IGNORECASE)
_ABOUT_THE_RESULT = re.compile(r"return|output|result|yield|\bgives?\b|->", re.IGNORECASE)


def calls_itself(*names: str) -> Rule:
    """These must be recursive, or leave their work to a helper that is."""

    def rule(outline: Outline) -> Iterator[Remark]:
        for name in filter(outline.has_written, names):
            if not outline.recurs(name):
                yield Remark(Concern.NOT_RECURSIVE, outline.functions[name].line, name)

    return rule


def has_no_loop(*names: str) -> Rule:
    """These and their helpers may have no loop or comprehension."""

    def rule(outline: Outline) -> Iterator[Remark]:
        for name in filter(outline.has_written, names):
            for function in outline.with_helpers(name):
                yield from (Remark(Concern.LOOPS, line, name) for line in function.loops)

    return rule


def does_without(name: str, *banned: str) -> Rule:
    """This and its helpers may not use certain built-ins, or certain `.methods`."""

    def rule(outline: Outline) -> Iterator[Remark]:
        for function in outline.with_helpers(name) if outline.has_written(name) else []:
            for used in banned:
                if used in function.uses and used not in outline.functions:
                    yield Remark(Concern.USES, function.uses[used], name, used.lstrip("."))

    return rule


def imports_only(allowed: str) -> Rule:
    """No other module may be imported."""

    def rule(outline: Outline) -> Iterator[Remark]:
        for module, line in outline.imports:
            if module != allowed:
                yield Remark(Concern.IMPORTS, line, module, allowed)

    return rule


def reads_no_input(outline: Outline) -> Iterator[Remark]:
    """Nothing may call `input`."""
    return (Remark(Concern.READS_INPUT, line) for line in outline.inputs)


def keeps_code_in_functions(outline: Outline) -> Iterator[Remark]:
    """Only imports and definitions may stand at the top."""
    return (Remark(Concern.LOOSE_CODE, line) for line in outline.loose_lines)


def documents_each_function(outline: Outline) -> Iterator[Remark]:
    """Each needs its purpose, its parameters and its return value, in a docstring or comments."""
    for function in outline.functions.values():
        if not function.is_stub and (concern := _what_is_undocumented(function)):
            yield Remark(concern, function.line, function.name)


def _what_is_undocumented(function: Definition) -> Concern | None:
    notes = function.notes
    if not re.search(r"\w", _HEADING.sub("", notes)):  # a course's template, not filled in
        return Concern.UNDOCUMENTED
    unnamed = set(function.parameters) - {"self", *re.findall(r"\w+", notes)}
    if unnamed and not _ABOUT_PARAMETERS.search(notes):
        return Concern.PARAMETERS_UNDOCUMENTED
    if function.returns and not _ABOUT_THE_RESULT.search(notes):
        return Concern.RESULT_UNDOCUMENTED
    return None
