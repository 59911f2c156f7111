"""The benchmark's arithmetic and verdicts, on made-up figures."""

from xml.etree import ElementTree

import pytest

from bench.contenders import BASELINE, BOARDGAME_IO, CLOCK, COLYSEUS, DUELHALL, ON_REQUEST, SPLIT
from bench.plan import FULL
from bench.report.chart import svg
from bench.report.page import DOCS, markdown, publish
from bench.report.targets import targets
from bench.results import Results
from bench.schedule import PARTS, schedule
from bench.tally import percentile


@pytest.fixture
def results():
    results = Results(FULL, machine={"Processor": "An abacus"})
    for cpu in (250, 900, 300):
        results.add(DUELHALL, {"saturated.cpu_us": cpu, "idle.kib": 20})
        results.add(BOARDGAME_IO, {"saturated.cpu_us": 1000, "idle.kib": 20})
        results.add(COLYSEUS, {"saturated.cpu_us": 100})
    return results


def test_a_percentile_is_a_value_that_was_seen():
    values = list(range(200, 0, -1))
    assert [percentile(values, percent) for percent in (50, 99, 100)] == [100, 198, 200]
    assert percentile([7], 99) == 7


def test_the_first_table_has_medians_and_the_details_add_the_spread(results):
    for cpu in (350, 990, 400):
        results.add(CLOCK, {"saturated.cpu_us": cpu})
    assert "| Duelhall | 300 | – |" in markdown(results)
    assert "| Duelhall, with a clock | 400 (350–990) |" in markdown(results)


def test_a_target_is_judged_on_the_ratio_of_medians(results):
    tables = markdown(results)
    assert "÷ boardgame.io, in memory | 0.30 | ≤ 0.45 | met |" in tables
    assert "÷ Colyseus, in memory | 3.00 | ≤ 2 | **missed** |" in tables


def test_a_match_is_compared_with_the_same_match_on_the_earlier_release(results):
    results.add(DUELHALL.as_of(BASELINE), {"saturated.cpu_us": 500})
    results.add(SPLIT, {"saturated.cpu_us": 660})
    results.add(SPLIT.as_of(BASELINE), {"saturated.cpu_us": 1000})
    assert "Dream Duel ÷ release 0.1 | 0.60 | ≤ 0.7 | met |" in markdown(results)
    assert "two processes ÷ release 0.1 | 0.66 | ≤ 0.65 | **missed** |" in markdown(results)


@pytest.mark.parametrize(("size", "row"), [(450, "450 | ≤ 450 | met"), (451, "451 | ≤ 450 | **missed**")])
def test_a_limit_on_bytes_is_shown_in_bytes(results, size, row):
    results.add(DUELHALL.compressed(), {"saturated.bytes": size})
    assert f"| Compressed bytes per move: Dream Duel | {row} |" in markdown(results)


def test_the_default_run_measures_both_sides_of_every_target():
    compared = {figure[0] for target in targets(FULL) for figure in (target.figure, target.against) if figure}
    assert compared <= set(PARTS["moves"].contenders) - set(ON_REQUEST)


def test_equal_memory_is_not_less_memory(results):
    assert "connection ÷ boardgame.io, in memory | 1.00 | < 1 | **missed** |" in markdown(results)


def test_a_target_without_both_figures_gets_no_verdict(results):
    assert "connection ÷ Colyseus" not in markdown(results)


def test_a_generator_without_slack_is_reported(results):
    results.add(DUELHALL, {"saturated.generator_busy_percent": 20})
    results.add(COLYSEUS, {"saturated.generator_busy_percent": 97})
    assert "may have set the saturated rate, for: Colyseus, in memory." in markdown(results)


def test_the_chart_has_a_bar_for_each_figure(results):
    assert len(ElementTree.fromstring(svg(results)).findall(".//{*}rect")) == 3


def test_publishing_again_replaces_the_results_and_keeps_the_prose(results, tmp_path):
    (tmp_path / "images").mkdir()
    page = tmp_path / "performance.md"
    page.write_bytes((DOCS / "performance.md").read_bytes())
    publish(results, tmp_path)
    publish(results, tmp_path)
    text = page.read_text(encoding="utf-8")
    assert text.count("An abacus") == 1
    assert text.count("performance.svg") == 1
    assert text.index("| Duelhall | 300 |") < text.index("## Targets") < text.index("| 0.30 | ≤ 0.45 |")
    assert "## Sizing" in text
    assert Results.load(tmp_path / "performance.json") == results


def test_the_page_shows_the_results_that_are_saved_beside_it(tmp_path):
    (tmp_path / "images").mkdir()
    page, original = tmp_path / "performance.md", (DOCS / "performance.md").read_text(encoding="utf-8")
    page.write_text(original, encoding="utf-8")
    publish(Results.load(DOCS / "performance.json"), tmp_path)
    assert page.read_text(encoding="utf-8") == original


def test_every_other_run_takes_the_contenders_in_reverse():
    order = [entrants for _, entrants in schedule([PARTS["idle"]], [DUELHALL, COLYSEUS], runs=3)]
    assert order == [[DUELHALL, COLYSEUS], [COLYSEUS, DUELHALL], [DUELHALL, COLYSEUS]]
