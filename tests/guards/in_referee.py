"""The referee's guards. A row is a text, its replacement, and a test."""

GUARDS = {
    "posting.py": [
        ("before.ledger.copy()", "before.ledger", "a_half_valid_post_changes_nothing"),
        ("if self._before.outcome:", "if False:", "after_the_end_a_seat_may_only_show_its_own_hand"),
        (
            "self.ledger.draw_offer == self._seat and ",
            "False and ",
            "under_its_own_offer_a_seat_may_only_withdraw_or_resign",
        ),
        (
            "self._end(SPOILED_DECK, other(spoiled.holder))",
            "pass",
            "a_spoiled_tag_ends_the_match_against_the_holder",
        ),
        ("self.ledger.ending is None and ", "", "a_spoiled_tag_ends_the_match_against_the_holder"),
        (
            "(self._party.key is None) != isinstance(line, lines.Hello)",
            "False",
            "a_seat_says_hello_first_and_once",
        ),
        (
            "not (key and transcript.is_signed(key, head, signature))",
            "False",
            "a_post_that_is_forged_in_the_guests_name_stops_the_match",
        ),
        ("self.ledger.draw_offer != self._seat", "False", "only_the_seat_that_made_an_offer_withdraws_it"),
        (
            "self.ledger.parties[other(self._seat)].choices",
            "False",
            "a_match_cannot_be_aborted_once_the_other_seat_has_chosen",
        ),
        (
            "all(party.key for",
            "any(party.key for",
            "the_guests_link_waits_for_the_hosts_hello_which_cannot_then_be_changed",
        ),
        ('self._check_due("link")', "pass", "a_link_is_refused_until_it_is_due"),
        (
            "sha256(line.link) != self._party.link_hash",
            "False",
            "a_link_that_is_changed_after_the_guests_stops_the_match",
        ),
        ("first.link = second.link = None", "pass", "a_later_toss_needs_new_links_and_cannot_be_foreseen"),
        ("ledger.code or transcript", "transcript", "a_later_toss_needs_new_links_and_cannot_be_foreseen"),
        (
            "allowed=due",
            "allowed=[each.handle for each in shares]",
            "a_share_is_refused_unless_the_game_has_called_for_it",
        ),
        ("if line is not None:", "if False:", "after_the_end_a_seat_may_only_show_its_own_hand"),
        (
            'raise BadPost("That share shows no card of its deck.") from None',
            "pass",
            "a_spoiled_tag_cannot_change_an_outcome",
        ),
        (
            "allowed=hand",
            "allowed=[each.handle for each in shares]",
            "an_action_cannot_come_with_a_card_from_outside_the_hand",
        ),
        ("len(set(handles)) < len(handles) or ", "", "a_post_has_each_share_once"),
        (
            "spoiled = found",
            "raise",
            "nonsense_behind_a_spoiled_card_is_refused_and_does_not_crash_the_client",
        ),
        ("if before.owing:", "if False:", "nobody_moves_or_offers_while_a_duty_is_owed"),
        (
            "(choices := before.choices(self._seat)) is None",
            "(choices := before.choices(self._seat)) is False",
            "a_seat_cannot_lock_a_second_time",
        ),
        (
            "before.is_choice_secret(self._seat) != is_secret",
            "False",
            "a_secret_choice_cannot_be_made_openly",
        ),
        (
            "self.ledger.draw_offer = None\n        return choices",
            "return choices",
            "an_offer_that_has_lapsed_cannot_be_accepted",
        ),
        ('self._check_due("open")', "pass", "no_lock_is_opened_until_all_are_made"),
        (
            "!= party.locks[len(party.opened)]",
            "is None",
            "a_lock_that_is_changed_after_the_guests_is_opened_stops_the_match",
        ),
        (
            "!= party.locks[len(party.opened)]",
            "not in party.locks",
            "a_seats_two_locks_cannot_keep_one_card_twice",
        ),
        ("all(len(each.opened)", "any(len(each.opened)", "nothing_is_played_until_every_lock_is_open"),
        ("action not in choices.actions", "False", "a_card_cannot_be_kept_by_its_handle"),
        (
            "!= Counter(choices.needs.get(action, ()))",
            "is None",
            "an_action_comes_with_the_shares_that_it_needs_and_no_others",
        ),
        (
            "action not in self._after_own_opens().actions[self._seat]",
            "False",
            "an_action_must_be_legal_with_the_very_cards_that_are_shown",
        ),
        (
            "for action in self._party.opened:",
            "for action in ():",
            "a_seats_two_locks_cannot_keep_one_card_twice",
        ),
        ("elif self._party.has_offered:", "elif False:", "a_seat_makes_one_offer_between_two_moves"),
        ('offer.what != "draw"', "False", "a_takeback_is_refused"),
        ("if self._before.owing:", "if False:", "nobody_moves_or_offers_while_a_duty_is_owed"),
        ("duty not in self._before.duties(self._seat)", "False", "a_lock_is_opened_once"),
    ],
    "decks.py": [
        (
            '[f"fan {pile}"] if seat == deck.holder else []',
            '[f"fan {pile}"]',
            "only_the_holder_fans_and_only_once",
        ),
        (
            '[f"pick {pile}"] if seat == deck.picker else []',
            '[f"pick {pile}"]',
            "only_the_picker_picks_and_only_once_and_after_the_fan",
        ),
        ("not (_unvouched(deck) or ", "not (", "a_spoiled_deck_cannot_get_past_the_vouches"),
        (" or _lacking_rings(deck) or ", " or ", "a_host_who_picks_a_copy_of_the_guests_card_gets_no_share"),
        (" or _owed(deck, deck.picker))", ")", "a_pickers_card_waits_for_the_shares_that_the_picker_owes"),
        (
            "slot.blind is not None or (may_give and slot.owner == deck.picker)",
            "True",
            "a_card_for_all_waits_for_the_pickers_share_so_that_it_is_no_copy_of_the_holders",
        ),
        ("slot.owner == seat and ", "", "a_card_that_is_being_turned_up_is_in_no_hand"),
        ("deck.has_share(slot, other(seat)) and ", "", "a_card_that_is_still_on_its_way_is_in_no_hand"),
        (
            "other(seat)) and not deck.has_share(slot, seat)",
            "other(seat))",
            "after_the_end_a_seat_may_only_show_its_own_hand",
        ),
        ("seat in slot.asked_of and ", "", "a_share_is_refused_unless_the_game_has_called_for_it"),
        (
            "slot.ring_size != unused",
            "slot.ring_size is None",
            "a_picker_that_gives_the_holder_a_copy_of_its_own_card_cannot_play_on",
        ),
        (' if f"fan {pile}" in due', "", "only_the_holder_fans_and_only_once"),
        (' if f"pick {pile}" in due', "", "only_the_picker_picks_and_only_once_and_after_the_fan"),
        (
            ' if f"vouch {pile} {line.card}" in due',
            "",
            "a_vouch_is_taken_once_from_the_holder_when_the_picker_is_given_a_card",
        ),
        (
            "if seat == deck.picker and deck.pick",
            "if deck.pick",
            "a_ring_is_taken_once_from_the_picker_for_a_card_in_its_hand",
        ),
        (" and deck.pick and ", " and ", "a_ring_is_refused_before_the_pick"),
        (
            " and line.handle in _lacking_rings(deck)",
            "",
            "a_ring_is_taken_once_from_the_picker_for_a_card_in_its_hand",
        ),
        (
            "prove(partial(decks.check_fan, context, size, line.data))",
            "pass",
            "a_fan_is_proved_with_its_own_key",
        ),
        ("prove(partial(decks.read_pick, line.data, size))", "pass", "a_pick_holds_only_points_of_the_group"),
        (
            "prove(partial(check_ring, context, _fan(",
            "(partial(check_ring, context, _fan(",
            "a_spoiled_deck_is_stopped_at_its_vouches",
        ),
        (
            "prove(partial(check_ring, context, _slot_point(",
            "(partial(check_ring, context, _slot_point(",
            "a_host_who_picks_a_copy_of_the_guests_card_gets_no_share",
        ),
        (
            "deck.unused, line.ring",
            "range(size), line.ring",
            "a_picker_that_copies_the_holders_card_gets_no_share",
        ),
        (
            'raise BadPost("That step of the deck is not due from this seat.")',
            "pass",
            "only_the_holder_fans_and_only_once",
        ),
        (
            "check_key_proof(context, key, point, share.data)",
            "share.data[:32]",
            "a_holders_share_is_proved_with_its_key_for_that_slot",
        ),
        ("read_scalar(share.data)", "share.data", "a_pickers_share_is_its_blind_in_one_spelling"),
        ("raise SpoiledDeck(deck.holder)", "card = 0", "a_spoiled_tag_ends_the_match_against_the_holder"),
        (
            "position in deck.used",
            "False",
            "a_host_who_picks_one_card_for_the_guests_whole_hand_deals_nothing",
        ),
        ("deck is None or ledger.match is None", "False", "a_step_must_name_a_deck"),
    ],
    "duties.py": [
        ("ledger.needs_links and ", "", "a_link_is_refused_until_it_is_due"),
        (" and party.link is None", "", "a_seat_has_one_link_in_a_toss"),
        (" and is_round_locked(ledger, position)", "", "a_lock_is_not_opened_for_one_that_is_only_claimed"),
    ],
    "choices.py": [
        (
            "game.actions(state, seat) if not is_handle(action)",
            "game.actions(state, seat)",
            "a_card_cannot_be_kept_by_its_handle",
        ),
        ("[card] * copies", "[card]", "a_twin_needs_two_cards"),
    ],
    "playing.py": [
        (
            "ledger.pending, ledger.seed = [], None",
            "ledger.pending = []",
            "a_later_toss_needs_new_links_and_cannot_be_foreseen",
        ),
        ("shuffle.finish()", "pass", "nobody_moves_or_offers_while_a_duty_is_owed"),
    ],
    "shuffle.py": [
        ("not PILE.fullmatch(label)", "False", "a_game_cannot_give_a_pile_a_name_that_no_post_could_hold"),
        (
            "len(pile.unseen) > MAX_DECK_SIZE or ",
            "",
            "a_game_cannot_give_a_card_from_a_pile_that_no_deck_could_hold",
        ),
        (
            " or any(map(is_handle, pile.unseen))",
            "",
            "a_game_cannot_give_a_card_from_a_pile_that_no_deck_could_hold",
        ),
        (
            "if pile.deck:",
            "if False:",
            "a_card_for_all_waits_for_the_pickers_share_so_that_it_is_no_copy_of_the_holders",
        ),
    ],
    "referee.py": [
        ("[] if self.outcome else duties_of", "duties_of", "after_the_end_nothing_is_owed"),
        ("None or self.outcome or ", "None or ", "after_the_end_a_seat_may_only_show_its_own_hand"),
        ("self.outcome or self.owing:", "self.outcome:", "nobody_moves_or_offers_while_a_duty_is_owed"),
        (
            "self.is_choice_secret(seat) and not locks_left(self.ledger, position, seat)",
            "False",
            "a_seat_cannot_lock_a_second_time",
        ),
        ("found.sealable and ", "", "there_is_no_referee_for_a_game_that_cannot_be_sealed"),
        (" and found.can_play(rules)", "", "there_is_no_referee_for_rules_that_this_installation_lacks"),
    ],
}
