"""The whole turns that are worth weighing. Their small decisions are settled by rules of thumb."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from duelhall_protocol.seats import other
from duelhall_server.games.splendor_duel.board import CELL_NAMES, LINES, TAKES
from duelhall_server.games.splendor_duel.components import (
    GOLD,
    JEWELS,
    PRIVILEGES,
    RESERVE_LIMIT,
    ROYALS,
    TOKEN_LIMIT,
    TOKENS,
)
from duelhall_server.rivals.splendor_duel.distances import PLACES, shortfalls
from duelhall_server.rivals.splendor_duel.estates import offers_to
from duelhall_server.rivals.splendor_duel.gems import ALL_GEMS, ONE, Gems, count, lacking, size
from duelhall_server.rivals.splendor_duel.grid import Haul, hauls
from duelhall_server.rivals.splendor_duel.network import Network
from duelhall_server.rivals.splendor_duel.position import Hand, Position
from duelhall_server.rivals.splendor_duel.wants import Wants, best_prospects

Plan: TypeAlias = tuple[str, Position]
"""The first action of a turn, and the position when that turn is over."""

LIKELY_TAKES = 6
LIKELY_TAKES_AFTER_PREPARING = 2
"""After a privilege has been spent, or the board replenished."""
THIN_BOARD_GEMS = 9
"""With more gems and pearls than this on the board, replenishing is not shortlisted."""
# About what a privilege adds to a lead.
_PRIVILEGE_WORTH = 0.15


def all_plans(position: Position, network: Network, *, has_replenished: bool = False) -> list[Plan]:
    """Their first actions are legal in every deal."""
    wants = Wants(position, network)
    plans = [
        *_purchases(position, wants, 0 if has_replenished else position.mover.privileges),
        *_takes(position, wants, len(LINES)),
        *_reserves(position, wants, position.cards.pyramid),
    ]
    if not has_replenished:
        plans += [*_after_spending(position, wants, ONE.values()), *_after_replenishing(position, wants)]
    return plans


def likely_plans(position: Position, network: Network) -> list[Plan]:
    """A shortlist, for the depths of a search. It is never empty at the start of a turn."""
    wants = Wants(position, network)
    plans = [
        *_purchases(position, wants, position.mover.privileges),
        *_takes(position, wants, LIKELY_TAKES),
        *_reserves(position, wants),
        *_after_spending(position, wants),
    ]
    if size(position.grid.stock) <= THIN_BOARD_GEMS:
        plans += _after_replenishing(position, wants)
    return plans


def _takes(position: Position, wants: Wants, limit: int) -> Iterator[Plan]:
    seat, mover, opponent, grid, cards, draw_order = position

    def appeal(haul: Haul) -> float:
        total, held = -_PRIVILEGE_WORTH * haul.concedes, mover.gems
        for cell in haul.line:
            total += wants.of_next(grid.cells[cell], held)
            held += grid.cells[cell]
        return total

    found = hauls(grid.cells, grid.gem_mask)
    for haul in sorted(found, key=appeal, reverse=True)[:limit] if len(found) > limit else found:
        waiting, taker = _gain_privilege(opponent, mover) if haul.concedes else (opponent, mover)
        taker, left = _within_limit(taker.plus(haul.gems), wants), grid.without(haul.mask, haul.gems)
        yield TAKES[haul.line], Position(other(seat), waiting, taker, left, cards, draw_order)


def _reserves(position: Position, wants: Wants, choices: Iterable[str] | None = None) -> Iterator[Plan]:
    """Unless told otherwise, the mover's two best prospects and the opponent's best."""
    seat, mover, opponent, grid, cards, draw_order = position
    if not grid.gold_mask or len(mover.reserve) >= RESERVE_LIMIT:
        return
    if choices is None:
        choices = dict.fromkeys(
            best_prospects(mover, cards.pyramid)[:2] + best_prospects(opponent, cards.pyramid)[:1]
        )
    cell = grid.gold_mask.bit_length() - 1
    left = grid.without(1 << cell, 0)
    gems, gold, privileges, reserve, estate = _within_limit(mover._replace(gold=mover.gold + 1), wants)
    for card in choices:
        hand = Hand(gems, gold, privileges, (*reserve, card), estate)
        after = Position(other(seat), opponent, hand, left, cards.without(card), draw_order)
        yield f"reserve {CELL_NAMES[cell]} {card}", after


def _purchases(position: Position, wants: Wants, privileges: int) -> Iterator[Plan]:
    """Privileges make up what gold cannot."""
    mover, stock = position.mover, position.grid.stock
    offers = offers_to(mover.estate)
    shorts = shortfalls(offers.discount + mover.gems)
    for card in position.cards.pyramid + mover.reserve:
        short = shorts[PLACES[card]] - mover.gold
        if short > privileges or not offers.allows(card):
            continue
        missing = lacking(offers.need(card), mover.gems)
        if size(lacking(missing, stock)) > mover.gold:
            continue
        ready, actions = position, []
        for _ in range(short):
            one = wants.most(missing - lacking(missing, ready.grid.stock), ready.mover.gems)
            action, ready = _spend(ready, one)
            actions.append(action)
            missing -= one
        for after in _buy(ready, card, wants):
            yield actions[0] if actions else f"buy {card}", after


def _buy(position: Position, card: str, wants: Wants) -> Iterator[Position]:
    """One position for each choice of royal, if the card earns one."""
    seat, mover, opponent, grid, cards, draw_order = position
    offers, jewel = offers_to(mover.estate), JEWELS[card]
    need, estate, reserve = offers.need(card), offers.after(card), mover.reserve
    gems, gold = lacking(mover.gems, need), mover.gold - size(lacking(need, mover.gems))
    if card in reserve:
        reserve = tuple(each for each in reserve if each != card)
    else:
        cards = cards.without(card)
    buyer = Hand(gems, gold, mover.privileges, reserve, estate)
    bought = Position(seat, buyer, opponent, grid, cards, draw_order)
    if not offers[card].earns_royal:
        yield _finish(bought, jewel["ability"], wants, ONE.get(jewel["bonus"] or "", 0))
        return
    # No card has both crowns and an ability.
    for royal in cards.royals:
        crowned = bought._replace(
            mover=buyer._replace(estate=estate.plus_points(ROYALS[royal]["points"])),
            cards=cards._replace(royals=tuple(each for each in cards.royals if each != royal)),
        )
        yield _finish(crowned, ROYALS[royal]["ability"], wants)


def _finish(position: Position, ability: str | None, wants: Wants, matching: Gems = 0) -> Position:
    seat, mover, opponent, grid, cards, draw_order = position
    if ability == "take_privilege":
        mover, opponent = _gain_privilege(mover, opponent)
    elif ability == "take_matching" and count(grid.stock, matching):
        mover, grid = mover.plus(matching), grid.without(1 << grid.find(matching), matching)
    elif ability == "steal" and opponent.gems:
        loot = wants.most(opponent.gems, mover.gems)
        mover, opponent = mover.plus(loot), opponent.plus(-loot)
    mover = _within_limit(mover, wants)
    if ability == "extra_turn" or mover.estate.wins:
        return Position(seat, mover, opponent, grid, cards, draw_order)
    return Position(other(seat), opponent, mover, grid, cards, draw_order)


def _after_spending(position: Position, wants: Wants, kinds: Iterable[Gems] | None = None) -> Iterator[Plan]:
    """A privilege, and then a take. Unless told otherwise, it is for the token most wanted."""
    mover, stock = position.mover, position.grid.stock
    if not mover.privileges or size(stock) <= 1:
        return
    for one in kinds or [wants.most(stock, mover.gems)]:
        if count(stock, one):
            action, richer = _spend(position, one)
            for _, after in _takes(richer, wants, LIKELY_TAKES_AFTER_PREPARING):
                yield action, after


def _after_replenishing(position: Position, wants: Wants) -> Iterator[Plan]:
    seat, mover, opponent, grid, cards, draw_order = position
    gems = ALL_GEMS - mover.gems - opponent.gems - grid.stock
    bag = {kind: count(gems, one) for kind, one in ONE.items()}
    bag[GOLD] = TOKENS[GOLD] - mover.gold - opponent.gold - grid.gold_mask.bit_count()
    if drawn := [kind for kind, number in draw_order if number < bag[kind]]:
        opponent, mover = _gain_privilege(opponent, mover)
        full = Position(seat, mover, opponent, grid.refilled(drawn), cards, draw_order)
        plans = [*_takes(full, wants, LIKELY_TAKES_AFTER_PREPARING)]
        if not grid.gold_mask:
            plans += _reserves(full, wants)
        for _, after in plans:
            yield "replenish", after


def _spend(position: Position, one: Gems) -> tuple[str, Position]:
    seat, mover, opponent, grid, cards, draw_order = position
    cell = grid.find(one)
    richer = Position(seat, mover.plus(one, -1), opponent, grid.without(1 << cell, one), cards, draw_order)
    return f"privilege {CELL_NAMES[cell]}", richer


def _gain_privilege(gainer: Hand, loser: Hand) -> tuple[Hand, Hand]:
    if gainer.privileges + loser.privileges < PRIVILEGES:
        return gainer.plus(privileges=1), loser
    if loser.privileges:
        return gainer.plus(privileges=1), loser.plus(privileges=-1)
    return gainer, loser


def _within_limit(hand: Hand, wants: Wants) -> Hand:
    for _ in range(size(hand.gems) + hand.gold - TOKEN_LIMIT):
        hand = hand.plus(-wants.least(hand.gems))
    return hand
