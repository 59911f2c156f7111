"""Opens a practice match from a record, for a player whose own process runs the server.

No request leads here, because a server must not take a state from the network.
"""

from duelhall_protocol.requests import Create
from duelhall_protocol.seats import Seat
from duelhall_server.games.registry import find_game
from duelhall_server.live.new_rooms import fresh_entropy, with_a_free_code
from duelhall_server.live.registry import LiveRooms
from duelhall_server.rooms import seating
from duelhall_server.rooms.entries import Started


async def open_practice(rooms: LiveRooms, request: Create, start: Started, seat: Seat) -> str:
    """Returns the room's code. The request's token has the seat, and takes it up with a `join`."""
    game, entropy = find_game(request.game), fresh_entropy()

    async def open_room(attempt: int) -> str:
        code = seating.code_for(request.token, attempt)
        empty = seating.new_room(request, game, code=code, entropy=entropy, start=start)
        await rooms.add(empty.then(seating.take_seat(empty.room, request, seat)))
        return code

    return await with_a_free_code(open_room)
