"""A sealed seat's journal as it comes to this home, leaves it, or turns out to be somewhere else."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from duelhall_client.cli.own_command import own_command
from duelhall_client.library import DuelhallError, Ticket
from duelhall_client.library.files import cannot_write, sync_folder, write_atomically
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.library.sealed.journal import Content, DamagedJournal, SealedJournal
from duelhall_protocol.errors import first_fault
from duelhall_protocol.seat_links import NO_ENTROPY

OLDER_COPY_WARNING = (
    "Import the file once, and then delete it. If you play from an older copy of a sealed seat, "
    "the host can replay draws that it already knows."
)


def _page_mark(seat: SavedSeat) -> Path:
    return seat.path.with_suffix(".page")


def note_sealed_by_page(seat: SavedSeat) -> None:
    """The mark only makes a later message exact, so a full disk is no failure."""
    with suppress(DuelhallError):
        write_atomically(_page_mark(seat), "")


def lacks_its_journal(seat: SavedSeat) -> bool:
    return seat.ticket.is_sealed and not seat.sealed_journal.exists()


def has_token_only(seat: SavedSeat) -> bool:
    """Whether the seat came as a link, or has been exported from a machine that still hosts its room."""
    return lacks_its_journal(seat) and seat.ticket.entropy == NO_ENTROPY


def journal_elsewhere(seat: SavedSeat) -> str:
    """Where the journal is and how to play on. It is empty if the journal is here, or should be."""
    if lacks_its_journal(seat) and _page_mark(seat).exists():
        return (
            "This seat was sealed in your browser, which alone can read its cards.\n"
            f"To play on there: {own_command()} resume {seat.ticket.room} --browser"
        )
    if has_token_only(seat):
        return (
            "This copy of a sealed seat has no journal, so it can only watch and resign.\n"
            "To play here, export the seat where it is being played, "
            f"and give that file to: {own_command()} seat import"
        )
    return ""


@contextmanager
def journal_held(seat: SavedSeat) -> Iterator[None]:
    """This is the lock that a session takes, which a program on the library may do without the seat's."""
    path = Path(f"{seat.sealed_journal}.lock")
    lock = FileLock(path, mode=0o600)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise DuelhallError("That sealed seat is open in another program. Close that first.") from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        lock.release()


def read_journal(seat: SavedSeat) -> Content:
    if journal := SealedJournal.open(seat.sealed_journal):
        return journal.content
    raise DuelhallError(
        journal_elsewhere(seat)
        or f"This sealed seat's journal, {seat.sealed_journal}, is missing, so it can only watch and resign."
    )


def give_up_journal(seat: SavedSeat) -> None:
    """Call it once the journal is safely in another file. A host keeps the token, to go on hosting."""
    try:
        seat.sealed_journal.unlink()
        sync_folder(seat.sealed_journal.parent)
    except OSError as error:
        raise cannot_write(seat.sealed_journal, error) from None
    if seat.ticket.hosting:
        seat.save(seat.ticket.changed(entropy=NO_ENTROPY, is_pledged_elsewhere=True))


def parse_journal(fields: object, ticket: Ticket) -> Content:
    """Raises `ValueError` unless it is the journal of this ticket's seat."""
    try:
        content = Content.model_validate(fields)
    except ValidationError as error:
        raise ValueError(
            f"its sealed journal is damaged, or of a newer Duelhall: {first_fault(error)}"
        ) from None
    if not ticket.is_sealed or (content.room, content.seat) != (ticket.room, ticket.seat):
        raise ValueError("its sealed journal is of another seat")
    return content


def is_own_journal_newer(seat: SavedSeat, theirs: Content) -> bool:
    """False if there is none here, or `theirs` has all that it has. Raises if neither follows the other."""
    try:
        journal = SealedJournal.open(seat.sealed_journal)
    except DamagedJournal as damage:
        raise DuelhallError(
            f"{damage} It may be newer than the imported one, so it is left as it is. "
            "If you have not played here since that export, delete it and import again."
        ) from None
    if journal is None or _follows(theirs, journal.content):
        return False
    if _follows(journal.content, theirs):
        return True
    raise DuelhallError(
        "This seat has been played both here and from that copy, and their journals disagree. "
        "The one here is left as it is."
    )


def _follows(later: Content, earlier: Content) -> bool:
    """Whether one journal can have grown from the other, and so has signed nothing in place of its texts."""
    grown = earlier.model_copy(deep=True)
    known = len(grown.posts)
    if later.secret != grown.secret or later.locks[: len(grown.locks)] != grown.locks:
        return False
    if [post[:2] for post in later.posts[:known]] != [post[:2] for post in grown.posts]:
        return False
    for post in later.posts[known:]:
        if post.seat == grown.seat and grown.outstanding not in (None, post.text):
            return False
        grown.add_post(post)
    return grown.outstanding in (None, later.outstanding)


def take_in_journal(seat: SavedSeat, ticket: Ticket, theirs: Content) -> bool:
    """Save an imported journal for a seat whose lock is held. False if a newer one is here, and is kept."""
    if seat.ticket.mode == "ordinary":
        raise DuelhallError("That seat is sealed, but here it is in an ordinary match. Nothing is imported.")
    with journal_held(seat):
        is_kept = is_own_journal_newer(seat, theirs)
        # A secret that a page has held stays exposed, whichever journal goes on.
        mode = "trusting" if "trusting" in (ticket.mode, seat.ticket.mode) else "sealed"
        fields = ("sealed", "seat", "entropy", "pledges", "pledges_are_final", "is_pledged_elsewhere")
        theirs_to_keep = {} if is_kept else {field: getattr(ticket, field) for field in fields}
        seat.save(seat.ticket.changed(mode=mode, **theirs_to_keep))
        if not is_kept:
            SealedJournal.create(seat.sealed_journal, theirs)
        _page_mark(seat).unlink(missing_ok=True)
    return not is_kept
