import pytest

from workbook.datasets.measuring import FEATURES, changes, measure

SOURCE = b'''"""A docstring
of two lines."""
import os
from re import match

# A comment.
class Basket:
    def total(self, a, /, b, *rest, c, **more):
        """One line."""
        if a and b or c:  # not a comment line
            for x in rest:
                with x:
                    pass
        elif b:
            return [y for y in rest if y]
        elif c:
            return 1 if a else 2

async def empty():
    try:
        match("\\d", "")
    except OSError:
        pass
'''


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_every_measure_of_a_module_small_enough_to_count(newline):
    measures = measure(SOURCE.replace(b"\n", newline))
    assert list(measures) == list(FEATURES)
    assert measures == {
        "loc": 17,
        "comment_lines": 4,
        "statements": 14,
        "functions": 2,
        "classes": 1,
        "imports": 2,
        "complexity": 12,
        "max_complexity": 10,
        "max_nesting": 3,
        "max_parameters": 6,
    }


def test_an_elif_is_no_deeper_but_an_if_inside_else_is():
    assert measure(b"if a: x\nelif b: x\nelif c: x")["max_nesting"] == 1
    assert measure(b"if a: x\nelse:\n if b: x")["max_nesting"] == 2


def test_an_empty_module_measures_zero():
    assert set(measure(b"").values()) == {0}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("def f(a,b): return u'x'", 'def f(\n  a,\n  b,\n):\n  # why\n  return ("x")', 0),
        ("def f(): pass", "'Module.'\ndef f():\n 'Now documented.'", 0),
        ("x = 1\n'About x.'", "x = 1\n'More about x.'", 0),
        ("def f(): 1\ndef g(): 2", "def g(): 2\ndef f(): 1", 0),
        ("def f(): return 'a'", "def f(): return 'b'", 1),
        ("def f(): 1", "@cache\ndef f(): 1", 1),
        ("x = 1\ny = 1", "x = 2\ny = 2", 1),
        ("class A:\n x = 1\n def f(s): 1", "class A:\n x = 2\n def f(s): 2", 2),
        ("class A:\n def f(s): 1\ndef f(): 1", "class A:\n def f(s): 2\ndef f(): 2", 2),
        ("def f(): 1\ndef f(): 2", "def f(): 0\ndef f(): 2", 1),
        ("def f(): 1", "def g(): 1", 2),
        ("import os\ndef f(): 1", "", 2),
    ],
)
def test_changes_counts_functions_whose_code_differs(before, after, expected):
    assert changes(before.encode(), after.encode()) == expected
    assert changes(after.encode(), before.encode()) == expected
