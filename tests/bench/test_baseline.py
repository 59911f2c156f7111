"""The run beside an earlier release: its order, its verdicts and its section, on made-up figures."""

import shutil
from contextlib import nullcontext

import pytest

from bench.contenders import DUELHALL, SPLIT
from bench.deployment import Usage
from bench.parts import baseline
from bench.plan import BESIDE_RELEASE, Plan
from bench.report.baseline import markdown
from bench.report.page import DOCS, publish
from bench.results import Results
from bench.setting import Setting


def measured(*figures):
    """Each figure is a contender, and its runs today and on the baseline as (servers, Redis)."""
    results = Results(BESIDE_RELEASE, machine={"Processor": "An abacus"}, against="release")
    for contender, *sides in figures:
        for side, runs in zip(("saturated", "baseline"), sides, strict=True):
            for servers, redis in runs:
                metrics = {"cpu_us": servers + redis, "servers_us": servers, "redis_us": redis}
                results.add(contender, {f"{side}.{name}": value for name, value in metrics.items()})
    return results


def test_each_ratio_is_of_medians():
    text = markdown(measured((DUELHALL, [(220, 20), (900, 90), (200, 10)], [(200, 100)] * 3)))
    assert "| Dream Duel, one process | 0.80 | ≤ 1 | met | 1.10 | 0.20 | – |" in text
    assert "| Dream Duel, one process | This one | 240 (210–990) | 220 (200–900) | 20 (10–90) |" in text
    assert "| Dream Duel, one process | 0.1 | 300 | 200 | 100 |" in text


@pytest.mark.parametrize(
    ("contender", "servers", "row"),
    [
        (DUELHALL, 90, "one process | 1.00 | ≤ 1 | met |"),
        (DUELHALL, 91, "one process | 1.01 | ≤ 1 | **missed** |"),
        (SPLIT, 90, "two processes | 1.00 | < 1 | **missed** |"),
        (SPLIT, 89, "two processes | 0.99 | < 1 | met |"),
    ],
)
def test_the_same_cost_is_enough_only_on_one_process(contender, servers, row):
    assert row in markdown(measured((contender, [(servers, 10)], [(90, 10)])))


def test_a_match_that_was_not_measured_gets_no_verdict():
    text = markdown(measured((DUELHALL, [(1, 1)], [(1, 1)])))
    assert "Dream Duel" in text
    assert "Splendor Duel" not in text


def test_the_two_releases_take_short_turns_and_each_keeps_its_own_figures(monkeypatch, tmp_path):
    turns = []

    class Side:
        """Stands in for a deployment and its generator. A move costs the baseline twice as much."""

        def __init__(self, contender):
            self.contender, self.used = contender, Usage()

        def cpu(self):
            return self.used

        def ask(self, command, seconds=0, **_):
            if command == "saturate":
                turns.append("old" if self.contender.release else "new")
                self.used += Usage(servers=2 if self.contender.release else 1)
            counts = {"moves": 1000, "bytes": 0, "busy_seconds": 0, "cpu_seconds": 0, "matches": 0}
            return counts | {"seconds": seconds}

    monkeypatch.setattr(baseline, "deploy", lambda contender, _: nullcontext(Side(contender)))
    monkeypatch.setattr(baseline, "generate", nullcontext)
    metrics = baseline.measure(DUELHALL, Setting(Plan(saturated_seconds=1), tmp_path, profiles=None))
    assert turns == ["new", "old", "old", "new"] * 2
    assert (metrics["saturated.cpu_us"], metrics["baseline.cpu_us"]) == (1000, 2000)


def test_each_run_is_published_without_touching_the_other(tmp_path):
    (tmp_path / "images").mkdir()
    page = tmp_path / "performance.md"
    shutil.copy(DOCS / page.name, page)
    original, results = page.read_text(encoding="utf-8"), measured((SPLIT, [(80, 10)], [(90, 10)]))

    publish(results, tmp_path)
    text = page.read_text(encoding="utf-8")
    before, after = original.split("<!-- release: start -->")[0], original.split("<!-- release: end -->")[1]
    assert text == f"{before}<!-- release: start -->\n\n{markdown(results)}\n<!-- release: end -->{after}"
    assert {path.name for path in tmp_path.rglob("*.*")} == {page.name, "performance-release.json"}
    assert Results.load(tmp_path / "performance-release.json") == results

    publish(Results.load(DOCS / "performance.json"), tmp_path)
    assert page.read_text(encoding="utf-8") == text
