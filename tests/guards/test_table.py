"""Keeps the table of guards in step with the source. `scripts/soak guards` is the run itself."""

import ast
import subprocess
import sys

import pytest

from tests.guards.removal import ROOT, sealed_tests, without
from tests.guards.table import CLIENT, GUARDS, PROTOCOL, REFEREE

REFUSALS = ("BadPost", "Forgery", "NotSealed", "SpoiledDeck")


def source_of(file):
    return (ROOT / file).read_text(encoding="utf-8")


def test_each_guard_is_in_its_file_exactly_once():
    assert [each for each in GUARDS if source_of(each.file).count(each.text) != 1] == []


def test_each_removal_changes_the_code_and_leaves_it_readable():
    for guard in GUARDS:
        source = source_of(guard.file)
        assert without(guard, source) != source, guard
        ast.parse(without(guard, source))


def test_each_guard_names_one_test():
    assert [
        each.test for each in GUARDS if len(sealed_tests().get(each.test.partition("[")[0], [])) != 1
    ] == []


def lines_of(guard, source):
    first = source[: source.index(guard.text)].count("\n") + 1
    return set(range(first, first + guard.text.count("\n") + 1))


def refusals_in(source):
    """The lines of each `raise` that refuses something, with those of the `if` that leads to it."""
    for parent in ast.walk(ast.parse(source)):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Raise) and node.exc and ast.unparse(node.exc).startswith(REFUSALS):
                yield range((parent if isinstance(parent, ast.If) else node).lineno, node.end_lineno + 1)


@pytest.mark.parametrize("folder", [PROTOCOL, REFEREE, CLIENT])
def test_each_refusal_is_in_the_table(folder):
    missing = []
    for path in sorted((ROOT / folder).glob("*.py")):
        file = f"{folder}/{path.name}"
        source = source_of(file)
        listed = [lines_of(each, source) for each in GUARDS if each.file == file and each.text in source]
        missing += [
            f"{file}:{lines[-1]}"
            for lines in refusals_in(source)
            if all(each.isdisjoint(lines) for each in listed)
        ]
    assert missing == []


def test_the_run_tells_a_guard_that_is_tested_from_one_that_is_not(tmp_path):
    """It has a process of its own, since the run's fork server lasts as long as the process that needs it."""
    code = f"""
from pathlib import Path
from tests.guards.removal import Copy
from tests.guards.table import GUARDS

copy, guard = Copy(Path({str(tmp_path)!r})), next(each for each in GUARDS if "takeback_needs" in each.test)
print(copy.fault_in(guard), copy.fault_in(guard._replace(test="test_a_move_out_of_turn_is_refused")))
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert output == "None passes without it.\n"
