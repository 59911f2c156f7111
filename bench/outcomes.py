"""What a run gives for each contender. One contender's failure does not lose the others' figures."""

from collections.abc import Callable, Sequence

from bench.contenders import Contender
from bench.processes import BenchError
from bench.setting import Setting

Outcomes = dict[Contender, dict[str, float] | BenchError]
Measure = Callable[[Sequence[Contender], Setting], Outcomes]


def one_at_a_time(measure: Callable[[Contender, Setting], dict[str, float]]) -> Measure:
    def measure_each(contenders: Sequence[Contender], setting: Setting) -> Outcomes:
        outcomes: Outcomes = {}
        for contender in contenders:
            try:
                outcomes[contender] = measure(contender, setting)
            except BenchError as error:
                outcomes[contender] = error
        return outcomes

    return measure_each
