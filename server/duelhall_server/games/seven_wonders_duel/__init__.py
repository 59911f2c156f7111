"""7 Wonders Duel: two cities, three ages and three ways to win."""

from importlib.resources import files

from duelhall_protocol.views.seven_wonders_duel import View
from duelhall_server.games import Game, SplitView
from duelhall_server.games.seven_wonders_duel import actions, deal, draft, refusals, scoring, turns, views
from duelhall_server.games.seven_wonders_duel.components import CATALOGUE, name_of
from duelhall_server.games.seven_wonders_duel.reveals import reveals

GAME = Game(
    id="seven-wonders-duel",
    title="7 Wonders Duel",
    summary="Build a city; win by arms, science or points. About 30 minutes.",
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    options={"draft": ("rulebook", "preset", "pass")},
    is_replayable=True,
    is_compressible=True,
    catalogue=CATALOGUE,
    view_type=View,
    setup=deal.setup,
    actions=actions.legal_actions,
    apply=turns.apply,
    why_not=refusals.why_not,
    view=SplitView(public=views.public_view, private=views.private_fields),
    scores=scoring.scores,
    outcome=scoring.outcome,
    canonical=actions.canonical,
    turn=turns.turn_in_play,
    reveals=reveals,
    sealable=True,
    secret_moves=draft.secret_picks_left,
    note_lock=draft.note_secret_pick,
    card_name=name_of,
)
