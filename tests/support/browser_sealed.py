"""A page's sealed seats: their journals in IndexedDB, and what the rules say that they should show."""

import json

from duelhall_protocol.sealed.handles import with_faces
from duelhall_protocol.sealed.player import Choice, Player
from duelhall_protocol.sealed.prompts import locks_of_this_round
from duelhall_protocol.sealed.secret import Secret
from duelhall_protocol.sealed.transcript import Post
from duelhall_server.referee import referee_for
from duelhall_server.referee.referee import skip_proof
from tests.support.browser_storage import stored

_COVER = """() => new Promise((resolve) => {
    const request = indexedDB.open("duelhall-sealed", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("journals");
    request.onsuccess = () => {
        const cursor = request.result.transaction("journals").objectStore("journals").openCursor();
        cursor.onsuccess = () => {
            const { key, value } = cursor.result ?? {};
            const { room, seat } = received.seated;
            if (value && (value.room !== room || value.seat !== seat)) {
                return cursor.result.continue([key[0], key[1], []]);
            }
            request.result.close();
            resolve(value ?? null);
        };
    };
})"""


async def stored_journals(page, work="", given=None):
    return await stored(page, "journals", work, given)


async def cover_of(page):
    """All but the posts of the journal of the seat that the page has, or None."""
    return await page.evaluate(_COVER)


class CheckedTwin:
    """Follows a page's seat with the rules and its secret, so that a test need not believe the page."""

    def __init__(self, page):
        self.history = []
        self._page = page
        self._posts, self._events = [], []
        self._referee = self._player = None

    async def fill(self, state):
        if (cover := await cover_of(self._page)) is None:
            return state
        length = state["seal"]["after"] + len(state["seal"]["posts"])
        posts = json.loads(
            await self._page.evaluate("(n) => JSON.stringify(received.posts.slice(0, n))", length)
        )
        self._follow(cover, list(map(Post._make, posts)))
        seat, player, seal = cover["seat"], self._player, self._referee.seal(cover["seat"])
        faces = {handle: card.id for handle, card in player.cards(seal).items()}
        locks = locks_of_this_round(player, seal, list(map(Choice._make, cover["locks"])))
        self.history = with_faces(self._events, faces)
        if (position := self._referee.as_known_to(seat, faces, [lock.action for lock in locks])) is None:
            return state
        prompt = state["prompt"] and state["prompt"] | {"actions": position.actions[seat]}
        return state | {"view": position.view(seat), "prompt": prompt}

    def _follow(self, cover, posts):
        if not self._posts or posts[: len(self._posts)] != self._posts:
            self._referee = referee_for(cover["game"], cover["options"], cover["rules"])
            self._player = Player(
                Secret(bytes.fromhex(cover["secret"])), cover["seat"], self._referee.ledger.head
            )
            self._posts, self._events = [], []
        for post in posts[len(self._posts) :]:
            step = self._referee.accept(post, prove=skip_proof)
            self._referee = step.referee
            self._player.follow(post)
            self._posts.append(post)
            self._events += step.events(cover["seat"], ["one", "the other"])
