"""The main job from end to end, through the real commands and every kind of failure."""

import json
import re
from pathlib import Path

import pytest

from tests.support.network import two_machines
from tests.support.processes import kill, processes_of

EVENT = re.compile(r"^(?:Clash \d+: .*|\w+ locks .*|\w+ shows .*|\w+ draws .*)$", re.MULTILINE)


@pytest.fixture
def network():
    with two_machines() as made:
        yield made


def events(terminal):
    return EVENT.findall(terminal.output)


@pytest.mark.long
@pytest.mark.parametrize("is_sealed", [True, False], ids=["sealed", "ordinary"])
def test_a_match_survives_a_killed_client_a_cut_link_and_a_killed_server(network, run, tmp_path, is_sealed):
    print("The two machines are", type(network).__name__)
    flags = [*network.host_flags, *([] if is_sealed else ["--no-sealed"])]
    ana = run("ana", "host", "dream-duel", "--name", "Ana", *flags, launcher=network.host)
    invite = ana.invite()
    assert invite.startswith(f"{network.host_address}/")
    ben = run("ben", "join", invite, "--name", "Ben", launcher=network.guest)
    callers = ["Ana", "Ben"] if ben.expect(r"(Ana|Ben) calls first")[1] == "Ana" else ["Ben", "Ana"]
    seen, sent = [], {"Ana": [], "Ben": []}

    def call(number):
        {"Ana": ana, "Ben": ben}[callers[(number - 1) % 2]].type("1")
        for terminal in (ana, ben):
            terminal.expect(rf"Clash {number}: \w+ calls")

    def lock(name, terminal):
        action, card = terminal.expect(r" 1\. (Lock ([^(]+))  \(").groups()
        sent[name].append(card)
        terminal.type(action)

    # The guest's client is killed with its lock pending.
    call(1)
    lock("Ben", ben)
    ben.expect("Ben locks")
    ben.kill()
    seen.append(("Ben", events(ben)))
    ben = run("ben", "resume", launcher=network.guest)
    ben.expect(f"Ben has locked {sent['Ben'][0]}")
    lock("Ana", ana)

    # The link is cut, and a move is typed into it.
    call(2)
    network.cut()
    lock("Ben", ben)
    ben.expect("The host is unreachable. The match is saved", timeout=15)
    lock("Ana", ana)
    ana.expect("Ana locks")
    network.mend()
    ben.expect("Reconnected")

    # The host's machine dies: its client, its server and its Redis.
    call(3)
    lock("Ana", ana)
    ben.expect("Ana locks a card")
    doomed = processes_of(tmp_path / "ana")
    assert len(doomed) == 2
    ana.kill()
    kill(*doomed)
    seen.append(("Ana", events(ana)))
    ben.expect("The host is unreachable")
    ben.type("board")
    lock("Ben", ben)
    ana = run("ana", "resume", launcher=network.host)

    # Redis alone is killed, and then the server alone, each with one lock stored and one to come.
    for number, is_redis in ((4, True), (5, False)):
        call(number)
        lock("Ben", ben)
        ben.expect("Ben locks")
        (victim,) = (each for each in processes_of(tmp_path / "ana") if ("redis" in each.name()) == is_redis)
        kill(victim)
        lock("Ana", ana)

    for terminal in (ana, ben):
        terminal.type(*["1"] * 30)
    assert (ana.end(), ben.end()) == (0, 0)

    final = {"Ana": events(ana), "Ben": events(ben)}
    for name, earlier in seen:
        assert final[name][: len(earlier)] == earlier
    clashes = [event for event in final["Ana"] if " shows " in event]
    assert clashes == [event for event in final["Ben"] if " shows " in event]
    assert len(clashes) >= 5
    for name, told in final.items():
        assert [re.search(rf"{name} shows ([^:]+):", clash)[1] for clash in clashes[:5]] == sent[name]
        assert sum(event.startswith(f"{name} locks") for event in told) == len(clashes)
        assert [int(event.split()[1][:-1]) for event in told if "calls" in event] == [
            *range(1, len(clashes) + 1)
        ]
    codes = [set(re.findall(r"Sealed, with match code (\w+)", each.output)) for each in (ana, ben)]
    assert (codes[0] == codes[1], len(codes[0])) == (True, int(is_sealed))
    assert ana.expect(r"Claims: .*")[0] == ben.expect(r"Claims: .*")[0]
    for name, terminal in (("ana", ana), ("ben", ben)):
        record = terminal.expect(r"Verified.*\nThe record is saved as (.*)")[1]
        assert ("posts" in json.loads(Path(record).read_text())) == is_sealed
        assert run(name, "verify", record).end() == 0
