import ast
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import collatz, find_min

ENGINE = Path(engine.__file__).parent


def test_collatz_lists_both_ends():
    assert collatz(1) == [1]
    assert collatz(5) == [5, 16, 8, 4, 2, 1]


@given(st.integers(1, 2**200))
def test_each_collatz_term_follows_from_the_one_before(n):
    sequence = collatz(n)
    assert sequence[0] == n
    assert sequence.index(1) == len(sequence) - 1
    assert sequence[1:] == [3 * x + 1 if x % 2 else x // 2 for x in sequence[:-1]]


def test_long_inputs_fit_the_default_stack():
    assert sys.getrecursionlimit() <= 3000
    sequence = collatz(2**3000 - 1)
    assert len(sequence) > 30_000
    assert sequence[-1] == 1
    assert find_min(list(range(1_000_000, 0, -1))) == 1


@given(st.lists(st.integers() | st.floats(allow_nan=False) | st.fractions(), min_size=1))
def test_find_min_returns_the_first_smallest_item_and_changes_nothing(numbers):
    original = list(numbers)
    assert find_min(numbers) is min(original)
    assert numbers == original


def test_find_min_takes_any_sequence_of_numbers():
    assert find_min((Decimal("0.34"), Fraction(1, 3))) == Fraction(1, 3)
    assert find_min(range(5, 9)) == 5


@pytest.mark.parametrize(
    ("function", "argument", "error", "cause"),
    [
        (collatz, 0, ValueError, "1 or more"),
        (collatz, -5, ValueError, "1 or more"),
        (collatz, 2.0, TypeError, "float"),
        (collatz, "27", TypeError, "str"),
        (collatz, True, TypeError, "bool"),
        (find_min, [], ValueError, "empty"),
        (find_min, None, TypeError, "NoneType"),
        (find_min, "312", TypeError, "str"),
        (find_min, {1, 2}, TypeError, "set"),
        (find_min, [1, "2"], TypeError, "only numbers"),
        (find_min, ["10", "9"], TypeError, "only numbers"),
        (find_min, [None], TypeError, "only numbers"),
        (find_min, [math.nan], ValueError, "NaN"),
        (find_min, [1, math.nan, 0], ValueError, "NaN"),
        (find_min, [1, Decimal("NaN")], ValueError, "NaN"),
    ],
)
def test_a_bad_argument_names_the_cause(function, argument, error, cause):
    with pytest.raises(error, match=cause):
        function(argument)


@pytest.mark.parametrize("module", ["collatz_sequence.py", "minimum.py"])
def test_the_teaching_modules_use_recursion_alone(module):
    tree = ast.parse((ENGINE / module).read_text())
    nodes = list(ast.walk(tree))
    assert not [n for n in nodes if isinstance(n, ast.For | ast.While | ast.comprehension)]
    assert not {n.id for n in nodes if isinstance(n, ast.Name)} & {"min", "max", "sorted", "map"}
    imports = [n for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
    assert {n.module for n in imports} <= {"__future__", "typing"}


def test_every_function_documents_its_parameters_and_result():
    trees = [ast.parse(path.read_text()) for path in ENGINE.rglob("*.py")]
    functions = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
    assert len(functions) > 7
    for function in functions:
        doc = ast.get_docstring(function)
        names = [arg.arg for arg in function.args.args if arg.arg != "self"]
        assert all(f"{name}:" in doc for name in names), function.name
        assert "Returns:" in doc or "Yields:" in doc or function.name == "__init__"


def test_the_engine_imports_with_the_standard_library_alone_and_computes_nothing():
    code = "import engine; print(engine.tictactoe.minimax.minimax.cache_info().currsize)"
    without_packages = [sys.executable, "-S", "-c", code]
    assert subprocess.check_output(without_packages, cwd=ENGINE.parent, text=True) == "0\n"
