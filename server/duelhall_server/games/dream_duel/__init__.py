"""Dream Duel: mirrored decks and simultaneous secret locks."""

from importlib.resources import files

from duelhall_protocol.views.dream_duel import View
from duelhall_server.games import Game, SplitView
from duelhall_server.games.dream_duel import actions, play, views
from duelhall_server.games.dream_duel.cards import CATALOGUE, name_of
from duelhall_server.games.dream_duel.reveals import reveals
from duelhall_server.games.dream_duel.state import clashes_played

GAME = Game(
    id="dream-duel",
    title="Dream Duel",
    summary="Call a rating, lock a card in secret, claim five. About 10 minutes.",
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    is_replayable=True,
    is_compressible=True,
    catalogue=CATALOGUE,
    view_type=View,
    setup=play.setup,
    actions=actions.legal_actions,
    apply=play.apply,
    why_not=actions.why_not,
    view=SplitView(public=views.public_view, private=views.private_fields),
    scores=play.scores,
    outcome=play.outcome,
    turn=clashes_played,
    reveals=reveals,
    sealable=True,
    secret_moves=actions.locks_left,
    note_lock=play.note_lock,
    card_name=name_of,
)
