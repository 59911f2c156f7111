"""Dream Duel: mirrored decks and simultaneous secret locks."""

from duelhall_protocol.views.dream_duel import View
from duelhall_server.games import Game, SplitView
from duelhall_server.games.dream_duel import actions, play, views
from duelhall_server.games.dream_duel.cards import name_of
from duelhall_server.games.dream_duel.editions import CATALOGUES, EDITIONS, FIRST, GUIDES, edition_name
from duelhall_server.games.dream_duel.reveals import reveals
from duelhall_server.games.dream_duel.state import clashes_played

GAME = Game(
    id="dream-duel",
    title="Dream Duel",
    summary="Call a rating, lock a card in secret, claim five. About 10 minutes.",
    guide=GUIDES[FIRST],
    guide_by_options=lambda options: GUIDES[edition_name(options)],
    is_replayable=True,
    is_compressible=True,
    options={"edition": list(EDITIONS)},
    later_options=("edition",),
    catalogue=CATALOGUES[FIRST],
    catalogue_by_options=lambda options: CATALOGUES[edition_name(options)],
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
