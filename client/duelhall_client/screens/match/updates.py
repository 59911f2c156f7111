"""The loops that keep the match screen up to date: one for a single room client, one for hot-seat play."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.notices import ChatReceived, MatchEnded, RematchAgreed, Seen, notices_for
from duelhall_client.presentation.pacing import Pacer
from duelhall_client.screens.match.alerts import Alerts
from duelhall_client.screens.match.chat import ChatPanel
from duelhall_client.screens.match.pause import PauseControls


async def follow_room(
    room: RoomClient,
    pacer: Pacer,
    alerts: Alerts,
    chat: ChatPanel,
    *,
    redraw: Callable[[], Awaitable[None]],
    draw_status: Callable[[], None],
) -> None:
    seen = Seen(room.seated["seat"], room=room)
    async with aclosing(pacer.updates()) as updates:
        async for update in updates:
            notices, seen = notices_for(seen, update), seen.after(update)
            if update["type"] == "chat" or (update["type"] == "clock" and not notices):
                draw_status()
            else:
                await redraw()
            for notice in notices:
                if update["type"] == "chat" and isinstance(notice, ChatReceived):
                    chat.receive(update, notice)
                else:
                    alerts.show(notice)


async def follow_hot_seat(
    pair: HotSeat, pause: PauseControls, alerts: Alerts, *, redraw: Callable[[], Awaitable[None]]
) -> None:
    seen, active, needs_pause = Seen(pair.room.seat, is_shared=True), pair.room, pair.is_resumed
    async for _ in pair.changes():
        has_passed, active = active is not pair.room, pair.room
        notices, seen = notices_for(seen, active.state), seen.after(active.state)
        endings = [notice for notice in notices if isinstance(notice, MatchEnded | RematchAgreed)]
        # The cover goes up before the next player's table is drawn, so that no frame shows their hand.
        await pause.hand_over(
            close_dialogs=has_passed or MatchEnded() in endings, cover=needs_pause or pair.must_cover
        )
        needs_pause = False
        await redraw()
        for notice in endings:
            alerts.show(notice)
