"""The report of sealed matches beside ordinary ones, on made-up figures."""

from bench.contenders import SEVEN_WONDERS, SPLENDOR
from bench.plan import FULL
from bench.report.sealed import markdown
from bench.results import Results


def test_the_target_is_on_what_sealing_adds_within_each_run():
    results = Results(FULL, machine={}, against="ordinary")
    for ordinary, sealed in ((5, 25), (200, 210), (5, 305)):
        results.add(SPLENDOR, {"ordinary.move.p50_ms": ordinary, "sealed.move.p50_ms": sealed})
    results.add(SEVEN_WONDERS, {"ordinary.move.p50_ms": 5, "sealed.move.p50_ms": 105})
    assert "| Splendor Duel | 20 (10–300) | < 100 | met |" in markdown(results)
    assert "| 7 Wonders Duel | 100 | < 100 | **missed** |" in markdown(results)
