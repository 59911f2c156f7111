"""Matches of every game through two servers and one Redis, under a seeded series of faults."""

import asyncio
import itertools
import os
import signal
import socket
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random

from duelhall_client.library import DuelhallError, Ticket, TimeControl
from duelhall_server.live.persistence.repository import CHECKPOINT_INTERVAL
from duelhall_server.private_redis.append_only import repair_torn_tail
from duelhall_server.store.redis.address import TIMEOUT_SECONDS
from tests.faults import front, tap
from tests.faults.audit import audit
from tests.faults.disk import Disk
from tests.faults.forked import ForkedServer
from tests.faults.player import STOP_CLIENT, Log, play, play_sealed
from tests.faults.traps import Traps
from tests.support.games import GAMES, VARIANTS
from tests.support.processes import PATIENCE, Redis, until
from tests.support.stores import key_of

KILL_SERVER = "a server is killed"
KILL_REDIS = "Redis is killed"
KILL_BOTH = "a server and Redis are killed together"
FLUSH_SCRIPTS = "Redis's scripts are flushed"
TEAR_TAIL = "Redis is killed and its file is left with a torn tail"
FILL_DISK = "Redis's disk fills up"
FREEZE_SERVER = "a server is frozen while its players go on elsewhere"
FREEZE_REDIS = "Redis is frozen until the servers have given up on it"
FAULTS = (
    KILL_SERVER,
    KILL_REDIS,
    KILL_BOTH,
    tap.KILL_AT_CHECKPOINT,
    FLUSH_SCRIPTS,
    TEAR_TAIL,
    FILL_DISK,
    FREEZE_SERVER,
    FREEZE_REDIS,
    STOP_CLIENT,
    *front.FAULTS,
    *tap.FAULTS,
)

_SEALED_FAULTS = (STOP_CLIENT, *front.POST_FAULTS)
_MOST_MOVES_BETWEEN_FAULTS = 20
_MOST_TRIES_AT_A_TRAP = 100
_CLOCKS = (None, TimeControl(seconds=3600, increment=1), TimeControl(days=3), TimeControl(seconds=3600))
# The file stays small, so that a restart is quick and some faults strike while it is being rewritten. As with
# the private Redis, only our own repair may cut it.
_REDIS_FLAGS = ("--auto-aof-rewrite-min-size", "1mb", "--aof-load-truncated", "no")
# All the players have one address. The limits are raised and not lifted, so that their code meets the faults.
_RATES = ("messages-per-second", "address-messages-per-second", "rooms-per-minute")
_SERVER_FLAGS = [f"--{rate}=1000000" for rate in _RATES]


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    matches: Counter = field(default_factory=Counter)
    moves: int = 0
    posts: int = 0
    takebacks: Counter = field(default_factory=Counter)
    findings: list = field(default_factory=list)
    skipped: set = field(default_factory=set)
    """The kinds of fault that this machine cannot inflict."""

    def __add__(self, other):
        return Report(
            self.faults + other.faults,
            self.matches + other.matches,
            self.moves + other.moves,
            self.posts + other.posts,
            self.takebacks + other.takebacks,
            self.findings + other.findings,
            self.skipped | other.skipped,
        )


def schedule(count, seed):
    """Every kind of fault in turn, in a new order each round."""
    rng = Random(seed)
    rounds = (rng.sample(FAULTS, len(FAULTS)) for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))


class FaultRun:
    def __init__(self, program, folder, *, seed, tables, durable=True):
        """`tables` is how many matches are played at once. Every second one is sealed."""
        self._program, self._folder = program, folder
        self._seed, self._tables, self._durable = seed, tables, durable
        self._rng = Random(seed)
        self._traps = Traps()
        self._report = Report()
        self._numbers = {False: itertools.count(), True: itertools.count()}
        self._fault = None
        self._finished = []
        self._is_last_round = False

    async def run(self, faults):
        async with AsyncExitStack() as stack:
            await self._set_up(stack)
            try:
                async with asyncio.TaskGroup() as tasks:
                    tables = [
                        tasks.create_task(self._keep_a_table_busy(is_sealed=self._is_sealed(table)))
                        for table in range(self._tables)
                    ]
                    await self._inflict_all(faults)
                    self._is_last_round = True
                    await self._wait_while_they_move(tables)
            except* TimeoutError:
                count = self._report.faults.total()
                self._report.findings.append(f"Play stalled after {count} faults, at: {self._fault}.")
        for server in self._servers:
            self._report.findings += [
                f"A server logged: {line}"
                for line in server.log.splitlines()
                if "ERROR" in line or "Traceback" in line
            ]
        return self._report

    async def _set_up(self, stack):
        self._disk = Disk(self._folder / "disk")
        stack.callback(self._disk.close)
        self._redis = Redis(self._program, self._disk.path, *_REDIS_FLAGS, durable=self._durable)
        stack.callback(self._redis.kill)
        # Or the system could give its port to another socket while it is down.
        self._redis.kill()
        port_holder = stack.enter_context(socket.socket())
        port_holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        port_holder.bind(("127.0.0.1", self._redis.port))
        self._redis.start()
        self._servers = []
        for name in ("first", "second"):
            to_redis = tap.Tap(self._redis, self._traps)
            stack.callback((await to_redis.start()).close)
            flags = "--redis-url", to_redis.url, *_SERVER_FLAGS
            self._servers.append(await _to_the_end(ForkedServer, self._folder / name, *flags))
            stack.callback(self._servers[-1].kill)
        self._front = front.Front(self._servers, self._traps, Random(f"{self._seed} front"))
        listening = await stack.enter_async_context(self._front.open())
        self._address = f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"

    async def _inflict_all(self, faults):
        if not self._durable:
            await self._wait_for_moves(_MOST_MOVES_BETWEEN_FAULTS)
            self._redis.client.save()
            await self._wait_for_moves(_MOST_MOVES_BETWEEN_FAULTS)
        for fault in faults:
            if self._report.findings:
                return
            if fault == FILL_DISK and not self._disk.can_fill:
                self._report.skipped.add(fault)
                continue
            if fault in _SEALED_FAULTS and not any(map(self._is_sealed, range(self._tables))):
                continue
            self._delete_finished_rooms()
            await self._wait_for_moves(self._rng.randint(0, _MOST_MOVES_BETWEEN_FAULTS))
            self._fault = fault
            await self._inflict(fault)
            self._report.faults[fault] += 1

    async def _inflict(self, fault):
        if fault in (*front.FAULTS, *tap.FAULTS, tap.KILL_AT_CHECKPOINT, STOP_CLIENT):
            await self._spring_trap(fault)
        else:
            # Not at once: play has just been seen at rest, and the fault should find a commit on its way.
            await asyncio.sleep(self._rng.uniform(0, 0.02))
        redis, server = self._redis, self._rng.choice(self._servers)
        aftermath = {
            KILL_SERVER: lambda: self._kill_and_restart([server]),
            KILL_REDIS: lambda: self._kill_and_restart([redis]),
            KILL_BOTH: lambda: self._kill_and_restart([redis, server]),
            tap.KILL_AT_CHECKPOINT: lambda: self._kill_and_restart([redis, *self._servers]),
            FLUSH_SCRIPTS: lambda: asyncio.to_thread(redis.client.script_flush),
            TEAR_TAIL: self._tear_tail,
            FILL_DISK: self._fill_disk,
            FREEZE_SERVER: lambda: self._freeze_server(server),
            FREEZE_REDIS: self._freeze_redis,
        }
        if fault in aftermath:
            async with asyncio.timeout(PATIENCE):
                await aftermath[fault]()

    async def _spring_trap(self, fault):
        """A fault in a publish needs a room that both servers have, so players are moved until it strikes."""
        struck = self._traps.set(fault)
        for _ in range(_MOST_TRIES_AT_A_TRAP):
            playing = asyncio.create_task(self._wait_for_moves(CHECKPOINT_INTERVAL))
            await asyncio.wait([struck, playing], return_when=asyncio.FIRST_COMPLETED)
            if struck.done():
                playing.cancel()
                return
            await playing
            self._front.cut_a_client()
        raise TimeoutError

    async def _tear_tail(self):
        self._redis.kill()
        # The kill may have torn the tail itself, and a power cut does not write beyond that.
        repair_torn_tail(self._disk.path)
        self._disk.tear_tail(self._rng)
        assert repair_torn_tail(self._disk.path)
        await _to_the_end(self._redis.start)

    async def _fill_disk(self):
        """With `appendfsync always`, Redis exits at the first write that does not fit."""
        while self._redis.process.poll() is None:
            # A rewrite of the file that was under way gives some space back.
            self._disk.fill()
            await asyncio.sleep(0.02)
        self._disk.free()
        await self._kill_and_restart([self._redis])

    async def _freeze_server(self, server):
        with _frozen(server):
            # Requests pile up unread, and the server will act on them when it wakes.
            await asyncio.sleep(self._rng.uniform(0, 0.1))
            with self._front.avoiding(server):
                await self._wait_for_moves(self._rng.randint(1, _MOST_MOVES_BETWEEN_FAULTS))

    async def _freeze_redis(self):
        """It wakes to commits that their servers have reported as failed, and to the same ones sent again."""
        with _frozen(self._redis):
            await asyncio.sleep(TIMEOUT_SECONDS + self._rng.uniform(0.1, 1.5))

    async def _kill_and_restart(self, victims):
        for victim in victims:
            victim.kill()
            if victim is not self._redis:
                # Its old port may have gone to someone else by the time that it is back.
                victim.port = 0
        if self._redis in victims:
            repair_torn_tail(self._disk.path)
        for victim in victims:
            await _to_the_end(victim.start)

    async def _wait_for_moves(self, count):
        goal = self._report.moves + count
        async with asyncio.timeout(PATIENCE):
            await until(lambda: self._report.moves >= goal, timeout=2 * PATIENCE)

    async def _wait_while_they_move(self, tables):
        while True:
            moves = self._report.moves
            _, playing = await asyncio.wait(tables, timeout=PATIENCE)
            if not playing:
                return
            if self._report.moves == moves:
                raise TimeoutError

    async def _keep_a_table_busy(self, *, is_sealed):
        while self._wants_match(number := next(self._numbers[is_sealed])):
            game, logs = list(GAMES)[number % len(GAMES)], [Log(), Log()]
            try:
                await self._play_a_match(number, game, logs, is_sealed)
            except* DuelhallError as failures:
                logs[0].mishaps += map(str, failures.exceptions)
            name = f"{game}, sealed" if is_sealed else game
            self._report.matches[name] += 1
            self._report.posts += len((logs[0].record or {}).get("posts", ()))
            kind = "sealed" if is_sealed else "ordinary"
            self._report.takebacks[kind] += len((logs[0].record or {}).get("takebacks", ()))
            # In a thread, since the servers' traffic passes through this loop.
            findings = await asyncio.to_thread(audit, logs)
            self._report.findings += [f"Match {number} ({name}). {found}" for found in findings]

    def _is_sealed(self, table):
        """Sealed clients would mend the very loss that a run with no append-only file is meant to show."""
        return self._durable and table % 2 == 1

    def _wants_match(self, number):
        """However short a clean run is, it plays every game in both ways."""
        return not self._is_last_round or (number < len(GAMES) and not self._report.findings)

    async def _play_a_match(self, number, game, logs, is_sealed):
        code = asyncio.get_running_loop().create_future()

        async def seat(index, ticket, on_seated):
            rng, log = Random(f"{self._seed} {number} {index}"), logs[index]
            hooks = {"on_seated": on_seated, "on_move": self._count_move}
            if is_sealed:
                journal = self._folder / f"{number}-{index}.sealed"
                await play_sealed(ticket, log, rng, journal, self._traps, **hooks)
                log.texts_read = self._front.texts_read.pop(ticket.token)
            else:
                await play(ticket, log, rng, **hooks)

        variants = [options for each, options in VARIANTS.values() if each.id == game]
        settings = {
            "clock": _CLOCKS[number % len(_CLOCKS)],
            "options": variants[number // len(GAMES) % len(variants)],
            "sealed": "require" if is_sealed else None,
        }
        async with asyncio.TaskGroup() as players:
            host = Ticket.to_create(self._address, game, name="Ana", **settings)
            players.create_task(seat(0, host, code.set_result))
            guest = Ticket.to_join(f"{self._address}/{await code}", name="Ben", sealed=host.sealed)
            players.create_task(seat(1, guest, lambda _: None))
        self._finished.append(code.result())

    def _delete_finished_rooms(self):
        """Or Redis would take longer and longer to start. It is done between faults, when Redis is up."""
        while self._finished:
            code = self._finished.pop()
            self._redis.client.delete(key_of(code, "room"), key_of(code, "log"))

    def _count_move(self):
        self._report.moves += 1


@contextmanager
def _frozen(victim):
    os.kill(victim.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(victim.process.pid, signal.SIGCONT)


async def _to_the_end(start, *arguments):
    """A process that is starting is waited for even on cancellation, or nobody would kill it."""
    starting = asyncio.ensure_future(asyncio.to_thread(start, *arguments))
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        if process := await starting:
            process.kill()
        raise
