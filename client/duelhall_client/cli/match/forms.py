"""The home screen's forms for a new match, and starting the match that one describes."""

from collections.abc import Callable, Mapping

from duelhall_client.cli import menus
from duelhall_client.cli.context import CliContext
from duelhall_client.cli.hosting.cloudflared import has_cloudflared
from duelhall_client.cli.hosting.listening import Listening
from duelhall_client.cli.launcher import front_end
from duelhall_client.cli.match import create, local
from duelhall_client.library import DuelhallError
from duelhall_client.plain.terminal import is_interactive
from duelhall_client.presentation.form import Row, Setting, TermsForm
from duelhall_client.presentation.menu import Menu, MenuItem
from duelhall_client.presentation.options import preferred_options
from duelhall_protocol.invites import Address
from duelhall_protocol.names import clean_new_name
from duelhall_protocol.requests import RIVAL_LEVELS
from duelhall_server.games.registry import about_games

_RIVALS = (
    Setting("easy", "Easy", "For learning a game."),
    Setting("standard", "Standard", "Quick and sensible."),
    Setting("strong", "Strong", "Searches for up to a second a move."),
)
_LISTINGS = (
    Setting("unlisted", "Unlisted", "Only someone who has the invite can join or watch."),
    Setting("public", "Public", "Listed among the server's public rooms, for anyone to join or watch."),
)
_THIS_NETWORK = Setting("here", "This network", "This machine hosts, for a friend on your network or VPN.")
_ANY_NETWORK = Setting(
    "share", "Any network", "This machine hosts, and a cloudflared tunnel lets a friend in from anywhere."
)


class NewMatchForm(TermsForm):
    def start(self, cli: CliContext) -> None:
        """Play the match that the form describes."""
        raise NotImplementedError

    def ask_briefly(self, cli: CliContext) -> bool:
        """A pipe is asked only for the game, and its next lines are moves. False if it backs out."""
        picked = menus.pick_game(cli)
        if picked:
            self.rows[0].word = picked[1]
        return picked is not None


class HostingForm(NewMatchForm):
    def __init__(self, cli: CliContext, game: str | None) -> None:
        self._usual_place = usual = create.place_for_a_room(cli, Listening())
        if isinstance(usual, Address):
            places = [Setting("server", f"On {usual}", "Your remembered server hosts."), _THIS_NETWORK]
        elif usual.public_url:
            meaning = "This machine hosts, behind the address in DUELHALL_PUBLIC_URL."
            places = [Setting("here", f"At {usual.public_url}", meaning)]
        else:
            places = [_THIS_NETWORK]
        self._listing = Row("Listing", _LISTINGS, "unlisted")
        self._sharing = Row("Sharing", [*places, _ANY_NETWORK], places[0].word)
        extra = [self._listing, self._sharing]
        super().__init__("Host a match", "Open the room", about_games(), game=game, extra=extra)

    def advice(self) -> str:
        if self._sharing.word == "share" and not has_cloudflared():
            return "That needs Cloudflare's cloudflared program, which is not installed."
        if self._sharing.word != "server" and self.clock and self.clock.days:
            return "Your friend can move only while this machine is on and hosting."
        return ""

    def start(self, cli: CliContext) -> None:
        # What is preferred is not insisted on, since the server may be too old for it.
        options = dict(self.options.items() - preferred_options(self.game, about_games()).items())
        spec = create.RoomSpec(self.game, options, self.clock, self._listing.word == "public")
        here = Listening(is_shared=self._sharing.word == "share").with_variables()
        create.host(cli, spec, self._usual_place if self._sharing.word == "server" else here)


class SoloForm(NewMatchForm):
    def __init__(self, cli: CliContext, game: str | None) -> None:
        self._rival = Row("Rival", _RIVALS, "standard")
        super().__init__(
            "Play the computer", "Play", about_games(), game=game, has_clock=False, extra=[self._rival]
        )

    def ask_briefly(self, cli: CliContext) -> bool:
        rivals = Menu("Which rival?", [MenuItem(each.label, each.meaning, each.word) for each in _RIVALS])
        if super().ask_briefly(cli) and (picked := menus.pick_item(cli, rivals)):
            self._rival.word = _RIVALS[picked[1]].word
            return True
        return False

    def start(self, cli: CliContext) -> None:
        rival = RIVAL_LEVELS[_RIVALS.index(self._rival.chosen)]
        local.start_solo(cli, self.game, self.options, name=cli.player_name, rival=rival)


class HotSeatForm(NewMatchForm):
    def __init__(self, cli: CliContext, game: str | None) -> None:
        names = zip(("First", "Second"), cli.hot_seat_names(), strict=True)
        self._players = [
            Row(f"{which} name", [_name(name)], name, _name, "Type a name.", takes_text=True)
            for which, name in names
        ]
        super().__init__(
            "Two at this terminal", "Play", about_games(), game=game, has_clock=False, extra=self._players
        )

    def start(self, cli: CliContext) -> None:
        first, second = (row.word for row in self._players)
        local.start_hot_seat(cli, self.game, self.options, names=(first, second))


FORMS: Mapping[str, Callable[[CliContext, str | None], NewMatchForm]] = {
    "host": HostingForm,
    "solo": SoloForm,
    "hotseat": HotSeatForm,
}


def set_up_and_play(cli: CliContext, form: NewMatchForm) -> bool:
    """False if the player backs out."""
    is_sent = front_end(cli).fill_in(form) if is_interactive() else form.ask_briefly(cli)
    if is_sent:
        form.start(cli)
    return is_sent


def _name(typed: str) -> Setting:
    try:
        name = clean_new_name(typed)
    except ValueError as error:
        raise DuelhallError(f"That name will not do: {error}.") from None
    return Setting(name, name)
