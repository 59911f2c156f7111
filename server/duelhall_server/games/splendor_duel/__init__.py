"""Splendor Duel: lines of gems, a pyramid of jewels and three ways to win."""

from importlib.resources import files

from duelhall_protocol.views.splendor_duel import View
from duelhall_server.games import Game, SplitView
from duelhall_server.games.splendor_duel import actions, narration, play, refusals, victory, views
from duelhall_server.games.splendor_duel.reveals import reveals

GAME = Game(
    id="splendor-duel",
    title="Splendor Duel",
    summary="Take lines of gems, buy jewels, win crowns. About 30 minutes.",
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    is_replayable=True,
    is_compressible=True,
    catalogue=views.CATALOGUE,
    view_type=View,
    setup=play.setup,
    actions=actions.legal_actions,
    apply=play.apply,
    why_not=refusals.why_not,
    view=SplitView(public=views.public_view, private=views.private_fields),
    scores=victory.scores,
    outcome=victory.outcome,
    canonical=actions.canonical,
    turn=lambda state: state["turn"],
    reveals=reveals,
    sealable=True,
    card_name=narration.title_of,
)
