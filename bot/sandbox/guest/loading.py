"""Making their file a module, without running the program that it may also be."""

import ast
import sys
from types import CodeType, ModuleType
from typing import Any

from .isolation import screen
from .reading import FILE, Definition, definitions, parse
from .running import Budget, as_text, attempt

module = ModuleType("their_file")  # so a `__main__` guard keeps its code from running
names = vars(module)


class Loaded:
    """What was loaded, for those who need it again."""

    tree = ast.Module([], [])
    statements: tuple[CodeType, ...] = ()  # those that ran without fault
    state: dict[str, str]


def load(source: str, skip: list[int], lines: int, depth: int) -> dict[str, Any]:
    """Run each statement by itself, so that one that fails takes no other with it."""
    Loaded.tree, _text = parse(source)
    sys.modules[module.__name__] = module  # a dataclass looks for it there
    Budget.while_lines = {n.lineno for n in ast.walk(Loaded.tree) if isinstance(n, ast.While)}
    functions = dict(definitions(Loaded.tree))
    failures, flags = [], _future_flags(Loaded.tree)
    for statement in [*Loaded.tree.body, *_imports_under_a_guard(Loaded.tree)]:
        if statement.lineno in skip or _only_tries_them_out(statement, functions):
            continue
        code = compile(ast.Module([statement], []), FILE, "exec", flags, dont_inherit=True)
        outcome = attempt(lambda code=code: exec(code, names), Budget(lines, depth))  # type: ignore[misc]
        if "failure" in outcome:
            failures.append([statement.lineno, outcome["failure"]])
        else:
            Loaded.statements += (code,)
    screen.take()
    Loaded.state = _state()
    return {"failures": failures, "has_slept": screen.has_slept}


def load_afresh() -> None:
    """Forget all that earlier calls have left in the module."""
    for code in Loaded.statements:
        attempt(lambda code=code: exec(code, names))  # type: ignore[misc]


def kept() -> dict[str, Any]:
    """Name what calls have changed outside themselves, and say whether any of them slept."""
    changed = [name for name, text in _state().items() if Loaded.state.get(name) != text]
    return {"changed": changed, "has_slept": screen.has_slept}


def _imports_under_a_guard(tree: ast.Module) -> list[ast.stmt]:
    """Their functions may lean on what a `__main__` block imports, though that is not run."""
    guards = [n for n in tree.body if isinstance(n, ast.If) and "__main__" in ast.dump(n.test)]
    return [n for guard in guards for n in guard.body if isinstance(n, ast.Import | ast.ImportFrom)]


def _future_flags(tree: ast.Module) -> int:
    imports = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    features = vars(sys.modules["__future__"])
    return sum({features[alias.name].compiler_flag for node in imports for alias in node.names})  # type: ignore[attr-defined]


def _only_tries_them_out(statement: ast.stmt, functions: dict[str, ast.AST]) -> bool:
    """Say whether it is like `print(f(5))` or `main()`: it shows a result, and sets nothing up."""
    nodes = list(ast.walk(statement))
    sets_up = Definition | ast.ClassDef | ast.Assign | ast.AugAssign | ast.AnnAssign
    if any(isinstance(node, sets_up) for node in nodes):
        return False
    called: set[str] = set()
    for node in nodes:  # the list grows, with the functions that it calls
        if isinstance(node, ast.Name) and node.id not in called:
            called.add(node.id)
            nodes += ast.walk(functions[node.id]) if node.id in functions else ()
    shows_something = isinstance(statement, ast.Assert) or bool(called & {"print", "input"})
    return shows_something and bool(called & functions.keys())


def _state() -> dict[str, str]:
    """Write down all that outlives a call: variables, default arguments and attributes."""
    found: dict[str, object] = {}
    for name, value in names.items():
        if name.startswith("__") or isinstance(value, ModuleType):
            continue
        attributes = getattr(value, "__dict__", {})
        found[name] = None if callable(value) else value, [*attributes.values()]
        if code := getattr(value, "__code__", None):
            parameters = code.co_varnames[: code.co_argcount]
            defaults = zip(parameters[::-1], (value.__defaults__ or ())[::-1], strict=False)
            found |= {f"{name}({parameter}=…)": default for parameter, default in defaults}
            found[name] = found[name], [cell.cell_contents for cell in value.__closure__ or ()]
    return {name: as_text(value, 200) for name, value in found.items()}
