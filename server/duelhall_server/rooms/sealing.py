"""Deciding that a room is sealed, and adding to its transcript."""

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.requests import AddPost, Create, Sealing, SeatRequest
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import Seat, other
from duelhall_server.referee import Referee
from duelhall_server.referee.decks import Prove
from duelhall_server.rooms.changes import Change, after_post
from duelhall_server.rooms.entries import Posted
from duelhall_server.rooms.room import Room


def sealing_asked_for(room: Room, seat: Seat, request: SeatRequest) -> Sealing | None:
    """What a player who sits down is taken to ask for. Raises `Refusal` if the two seats cannot agree."""
    if request.sealed == "require" and (obstacle := _obstacle_to_sealing(room, seat, request)):
        raise Refusal(ErrorCode.BAD_MESSAGE, f"You require a sealed match, but {obstacle}.")
    # In the rematch of a sealed match, the seats that are kept for the players require it too.
    if request.sealed is None and any(player.sealed == "require" for player in room.players):
        message = "This room requires a sealed match. Join with a newer Duelhall, and without --no-sealed."
        raise Refusal(ErrorCode.BAD_MESSAGE, message)
    is_bound = seat < len(room.players) and room.players[seat].sealed == "require"
    return "require" if is_bound else request.sealed


def _obstacle_to_sealing(room: Room, seat: Seat, request: SeatRequest) -> str | None:
    if not room.game.sealable:
        return f"{room.game.title} cannot be sealed"
    if (isinstance(request, Create) and request.rival) or any(player.rival for player in room.players):
        return "a computer player is part of the server"
    opponent = room.seats[other(seat)]
    if opponent and opponent.sealed is None:
        return f"{opponent.name} has chosen an ordinary one, or has an older Duelhall"
    return None


def is_sealed(room: Room) -> bool:
    """Whether it is, or will be if whoever takes the free seat asks for it."""
    seated = [player for player in room.seats if player]
    return room.game.sealable and bool(seated) and all(player.sealed for player in seated)


def needs_a_post() -> Refusal:
    return Refusal(ErrorCode.BAD_MESSAGE, "This match is sealed, so that is done with a `post`.")


def add_post(room: Room, sender: Seat, request: AddPost, prove: Prove) -> Change | None:
    referee = room.referee
    if referee is None:
        # After a failover the room may lack a player again, and the clients still have posts for it.
        code = ErrorCode.BAD_MESSAGE if room.is_full else ErrorCode.STALE_PROMPT
        raise Refusal(code, "Only a sealed match takes posts, and this room is not one.")
    if request.after != referee.ledger.length:
        if referee.is_repeat(request.text, request.signature):
            return None
        raise Refusal(
            ErrorCode.STALE_PROMPT, f"The match has {referee.ledger.length} posts, not {request.after}."
        )
    if room.outcome and not referee.outcome:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over.")
    post = Post(author_of(referee, sender, request), request.text, request.signature)
    step = referee.accept(post, prove=prove)
    after = after_post(room, post, step)
    return Change(after, (Posted(post, after.moves_made > room.moves_made, step.announcements),))


def author_of(referee: Referee, sender: Seat, request: AddPost) -> Seat:
    """After a failover a client sends its opponent's lost posts too. A `hello` can only be its own."""
    return other(sender) if referee.is_signed_by(other(sender), request.text, request.signature) else sender
