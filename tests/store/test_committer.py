"""One process's copy of a room, with another's publishes handed to it one by one."""

import asyncio
import secrets
from types import SimpleNamespace

import pytest

from duelhall_protocol.requests import Create, Join, Offer
from duelhall_server.live.persistence.committer import Committer
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms import chat, offers, rematch, seating
from duelhall_server.store.backend import open_backend
from duelhall_server.store.redis.router import StoreUnavailable
from tests.support.games import GAMES
from tests.support.processes import until
from tests.support.staging import CODE
from tests.support.wire import new_token


class CountingRepository(RoomRepository):
    loads = 0
    fails_once_at = None

    async def load(self, *arguments):
        self.loads += 1
        return self._unless_failing("load", await super().load(*arguments))

    async def save(self, *arguments, **keywords):
        return self._unless_failing("save", await super().save(*arguments, **keywords))

    def _unless_failing(self, step, result):
        """Redis has done the work, and its reply is lost."""
        if self.fails_once_at == step:
            self.fails_once_at = None
            raise StoreUnavailable
        return result


@pytest.fixture
async def processes(redis):
    """A writer and a reader with the same dealt room. `publish` gives the message of the writer's commit."""
    prefix, heard = secrets.token_hex(4), asyncio.Queue()
    async with (
        open_backend(redis.url, prefix=prefix, lifetimes=None) as far,
        open_backend(redis.url, prefix=prefix, lifetimes=None) as near,
    ):
        writer = Committer(CODE, RoomRepository(far.rooms), None)
        create, join = (
            Create(game="dream-duel", name="Ana", token=new_token()),
            Join(room=CODE, name="Ben", token=new_token()),
        )
        new_room = seating.new_room(create, GAMES[create.game], code=CODE, entropy="ab" * 32)
        await writer.commit(lambda room: seating.sit(room, create, "first"), new_room)
        await writer.commit(lambda room: seating.sit(room, join, "second"))
        repository = CountingRepository(near.rooms)
        reader = Committer(CODE, repository, None)
        await reader.reload()
        repository.loads = 0

        listening = asyncio.create_task(near.pubsub.run())
        near.pubsub.listen(
            near.keys.channel(CODE), lambda message: message is None or heard.put_nowait(message)
        )
        await until(lambda: near.pubsub.is_subscribed(near.keys.channel(CODE)))

        async def publish(command):
            assert (await writer.commit(command)).error is None
            return await heard.get()

        yield SimpleNamespace(writer=writer, reader=reader, repository=repository, publish=publish)
        listening.cancel()
        await asyncio.wait([listening])


def offer_draw(room):
    return offers.offer_draw(room, 0)


def say(room):
    return chat.say(room, 1, "hello", None)


DELIVERIES = {
    "in order": (lambda first, second: [first, second], 0),
    "each twice": (lambda first, second: [first, first, second, second], 0),
    "the first lost": (lambda first, second: [second], 1),
    "swapped": (lambda first, second: [second, first], 1),
    "the first again after the second": (lambda first, second: [first, second, first], 1),
    "the second cut short": (lambda first, second: [first, second[:-5]], 1),
    "as nonsense": (lambda first, second: [b"\xc1"], 1),
    "as a bare request to read": (lambda first, second: [b""], 1),
    "behind more than are kept": (lambda first, second: [first] * 100 + [second], 1),
}


@pytest.mark.parametrize(("deliver", "reads"), DELIVERIES.values(), ids=DELIVERIES)
async def test_a_reader_ends_up_with_the_stored_room_however_publishes_arrive(processes, deliver, reads):
    for message in deliver(await processes.publish(offer_draw), await processes.publish(say)):
        processes.reader.receive(message)
    news, stored = await processes.reader.catch_up(), processes.writer.snapshot
    assert (news.snapshot.room, news.snapshot.log, news.is_history_lost) == (stored.room, stored.log, False)
    assert processes.repository.loads == reads


async def test_the_last_publish_being_lost_is_noticed_from_the_stored_revision(processes):
    await processes.publish(offer_draw)
    assert (await processes.reader.catch_up()).snapshot.room.draw_offer is None
    news = await processes.reader.catch_up(processes.writer.snapshot.revision_id)
    assert news.snapshot.room.draw_offer.seat == 0


async def test_a_command_meets_what_was_published_before_it_with_no_read(processes):
    processes.reader.receive(await processes.publish(offer_draw))
    news = await processes.reader.commit(lambda room: offers.offer_draw(room, 1))
    assert (news.snapshot.room.outcome["reason"], processes.repository.loads) == ("agreed", 0)


async def test_a_refusal_comes_back_as_a_value_with_the_news_that_was_found_on_the_way(processes):
    await processes.publish(offer_draw)
    news = await processes.reader.commit(
        lambda room: rematch.offer_rematch(room, 1, Offer(what="rematch"), entropy="", attempt=0)
    )
    assert (news.error.code, news.snapshot.room.draw_offer.seat) == ("not_over", 0)


async def test_a_write_whose_reply_was_lost_is_found_at_the_next_catch_up(processes):
    processes.repository.fails_once_at = "save"
    news = await processes.reader.commit(say)
    assert (type(news.error), news.snapshot.room.chat) == (StoreUnavailable, ())
    assert len((await processes.reader.catch_up()).snapshot.room.chat) == 1


async def test_a_read_that_failed_is_made_again(processes):
    processes.reader.receive(await processes.publish(say))
    processes.repository.fails_once_at = "load"
    with pytest.raises(StoreUnavailable):
        await processes.reader.reload()
    assert len((await processes.reader.catch_up()).snapshot.room.chat) == 1
