"""What runs in a submission's kernel during grading, beside the student's code.

The tests get a namespace of their own. So a student who reuses the name of a given value, or of
a built-in such as `sum`, loses nothing by it, and gains nothing either.
"""

import ast
import builtins
import io
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

MAX_MEMORY = 2 * 1024**3  # as on Binder

# One answer that was never defined must not cost the parts that do not need it.
_MAY_BE_MISSING = ast.withitem(
    ast.parse("__import__('contextlib').suppress(NameError)", mode="eval").body
)

_given: dict[str, Any] = {}


def limit_memory() -> None:
    """Turn a list that grows for ever into a MemoryError, where the system allows it."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def give(source: str) -> None:
    """Run a read-only cell once more, for the tests alone."""
    with suppress(Exception):  # one that uses the student's answers gives the tests nothing
        _run(source, _given)


def test(source: str, answers: dict[str, Any]) -> None:
    """Run a test cell on the student's names, and show only the value of its last line."""
    names = {name: value for name, value in answers.items() if name not in vars(builtins)}
    sys.displayhook(_run(source, names | _given))


def _run(source: str, names: dict[str, Any]) -> Any:
    """Run a cell silently: nbgrader gives no points to a test that prints even a warning."""
    code = ast.parse(source)
    for statement in code.body:
        if isinstance(statement, ast.With) and "sanity(" in ast.unparse(statement.items[0]):
            statement.items.insert(0, _MAY_BE_MISSING)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if code.body and isinstance(ending := code.body[-1], ast.Expr):
        last, code.body = ending.value, code.body[:-1]
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        exec(compile(code, "<test>", "exec"), names)
        return eval(compile(ast.Expression(last), "<test>", "eval"), names)
