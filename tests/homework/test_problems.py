"""The generators: the same everywhere, different for each student, and equally hard."""

from hashlib import sha256

import numpy as np
import pytest

from workbook import homework
from workbook.classifiers import f1, mcc
from workbook.clustering import koschke_eisenbarth, mojo_plan, tied_plans, upmojo_plan
from workbook.errors import InputError
from workbook.homework import Draws, Student

CLASS = [f"s{number}" for number in range(25)]


def as_text(problem):
    if isinstance(problem, tuple):
        return " ; ".join(map(as_text, problem))
    if hasattr(problem, "to_csv"):
        return problem.to_csv(lineterminator="\n")
    for part in ("cells", "edges", "paths", "clusters"):
        if hasattr(problem, part):
            value = getattr(problem, part)
            return repr(value if isinstance(value, tuple) else sorted(value.items()))
    return repr(problem.tolist() if isinstance(problem, np.ndarray) else problem)


def problem(name, student):
    extra = {"module_sample": ["test"], "decomposition": [(4, 5, 6, 7)]}.get(name, [])
    return getattr(homework, name)(Student(student, "key").draws("question"), *extra)


# A change to any of these changes the problems of courses that are under way.
PINNED = {
    "useful_matrix": "63e69e087c96",
    "totals": "a8eb9ab76700",
    "conflicting_pair": "4628c8dde793",
    "prices": "a195c431c803",
    "module_sample": "1fb53dcfa168",
    "shortlist": "9356c74d1350",
    "subsystem": "4835f359c07d",
    "decomposition": "e60f65aaf176",
    "mojo_pair": "ad0528056a6c",
    "ke_pair": "d8f6fecd219a",
    "edge_problem": "ba131d4ef1d7",
    "tree_pair": "38a142662200",
}


@pytest.mark.parametrize("name", PINNED)
def test_problems_never_change(name):
    text = "".join(as_text(problem(name, student)) for student in ("007", "Zoë", "=1+1"))
    assert sha256(text.encode()).hexdigest()[:12] == PINNED[name]


def test_draws_are_plain_sha256():
    digest = sha256(b'["key", "007", "question"]0').hexdigest()
    assert Student("007", "key").draws("question").integer(0, 10**9) == int(digest, 16) % (
        10**9 + 1
    )


@pytest.mark.parametrize("name", PINNED)
def test_classmates_get_different_problems(name):
    students = CLASS[:4] if name == "subsystem" else CLASS
    assert len({as_text(problem(name, student)) for student in students}) == len(students)


def first(student, key="key", question="q"):
    return Student(student, key).draws(question).integer(0, 10**12)


def test_how_an_id_is_typed_does_not_matter():
    spellings = ["José García", " jose  garcia ", "JOSE_GARCIA", "Jose\u0301Garci\u0301a"]
    assert len(set(map(first, spellings))) == 1
    assert first("００７") == first("007")


def test_everything_else_does():
    ids = ["7", "007", "1e3", "1000", "a-b", "ab", "李", "王", "कि", "का"]
    assert len({*map(first, ids), first("7", key="other"), first("7", question="r")}) == 12


def test_a_missing_or_unquoted_id_is_pointed_out(capsys):
    first(" ")
    assert "Type your ID" in capsys.readouterr().out
    with pytest.raises(InputError, match="between quotes"):
        Student(7, "key")


@pytest.mark.parametrize("call", [lambda d: d.choice({1, 2}), lambda d: d.sample("ab", 3)])
def test_draws_that_cannot_be_repeated_or_made_are_refused(call):
    with pytest.raises(InputError):
        call(Draws("x"))


@pytest.mark.parametrize("student", CLASS)
def test_every_student_has_the_same_amount_to_do_and_no_tie(student):
    x, y = problem("conflicting_pair", student)
    assert (x.ap, x.an) == (y.ap, y.an)
    assert (round(f1(x), 3) - round(f1(y), 3)) * (round(mcc(x), 3) - round(mcc(y), 3)) < 0
    [plan] = tied_plans(*problem("mojo_pair", student))
    assert (len(plan.joins), len(plan.moves)) == (2, 5)
    assert len(koschke_eisenbarth(*problem("ke_pair", student)).matches) == 3
    a, b, graph = problem("edge_problem", student)
    assert (len(mojo_plan(a, b)), mojo_plan(a, b).tied, len(graph.edges)) == (2, False, 14)
    nested = upmojo_plan(*problem("tree_pair", student))
    assert (len(nested), nested.tied) == (6, False)
    twelve = problem("shortlist", student)
    assert twelve["loc"].is_unique and twelve["complexity"].is_unique
    assert twelve["defective"].sum() == 4


def test_no_two_distances_tie():
    packages, distances = problem("subsystem", "007")
    assert len(packages) == 120
    assert len(set(distances)) == 120 * 119 // 2
