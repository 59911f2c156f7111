"""How the servers take turns, with stand-ins for them and their generators."""

from contextlib import nullcontext

import pytest

from bench.contenders import BASELINE, DUELHALL, DURABLE_COLYSEUS
from bench.deployment import Usage
from bench.parts import moves
from bench.plan import Plan
from bench.processes import BenchError
from bench.setting import Setting

pytestmark = pytest.mark.long

OLD = DUELHALL.as_of(BASELINE)
PLAN = Plan(saturated_seconds=1, paced_seconds=2)


class StandIn:
    """A deployment and its generator. A move costs the earlier release twice as much."""

    def __init__(self, contender, turns):
        self.contender, self.turns, self.used = contender, turns, Usage()
        self.tells_early = False
        self.dies_at_turn = None

    def cpu(self):
        return self.used

    def redis_stopped(self):
        return nullcontext()

    def ask(self, command, seconds=0, **_):
        if command in ("saturate", "pace"):
            if len(self.turns) == self.dies_at_turn:
                raise BenchError("It died.")
            self.turns.append((command, self.contender))
            self.used += Usage(servers=2 if self.contender.release else 1)
        counts = {"moves": 1000, "bytes": 0, "busy_seconds": 0, "cpu_seconds": 0, "matches": 0}
        return counts | {"seconds": seconds, "seats": 400, "told": int(self.tells_early)}


@pytest.fixture
def turns():
    return []


@pytest.fixture
def servers(monkeypatch, turns):
    servers = {each: StandIn(each, turns) for each in (DUELHALL, OLD, DURABLE_COLYSEUS)}
    monkeypatch.setattr(moves, "deploy", lambda contender, _, takes_turns: nullcontext(servers[contender]))
    monkeypatch.setattr(moves, "generate", nullcontext)
    return servers


@pytest.fixture
def measure(servers, tmp_path):
    return lambda *contenders: moves.measure(contenders, Setting(PLAN, tmp_path, profiles=None))


def test_the_servers_take_short_turns_and_each_keeps_its_own_figures(measure, turns):
    outcomes = measure(DUELHALL, OLD)
    assert [who for command, who in turns if command == "saturate"] == [DUELHALL, OLD, OLD, DUELHALL] * 2
    assert [outcomes[each]["saturated.cpu_us"] for each in (DUELHALL, OLD)] == [1000, 2000]


def test_only_the_servers_of_the_first_table_are_paced(measure, turns):
    measure(DUELHALL, OLD)
    assert [who for command, who in turns if command == "pace"] == [DUELHALL, DUELHALL]


def test_a_server_that_dies_gets_no_figures_and_the_others_keep_theirs(measure, servers):
    servers[OLD].dies_at_turn = 2
    outcomes = measure(DUELHALL, OLD)
    assert str(outcomes[OLD]) == "It died."
    assert outcomes[DUELHALL]["saturated.moves"] == 4000


def test_a_durable_server_that_tells_a_seat_while_redis_is_stopped_gets_no_figures(measure, servers):
    servers[DURABLE_COLYSEUS].tells_early = True
    outcome = measure(DURABLE_COLYSEUS)[DURABLE_COLYSEUS]
    assert str(outcome) == "1 of 400 seats heard of a move while Redis was stopped."
