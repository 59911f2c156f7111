"""The guards in the client library. A row is a text, its replacement, and a test."""

LIE = "a_lie_in_the_state_is_not_shown"
CLAIM = "a_claimed_ending_is_shown_as_a_claim_and_discloses_nothing"
WARNED = "a_guest_who_prefers_sealing_is_warned_before_anything_is_sent_or_shown"
REFUSED = "a_refused_lock_or_move_is_never_replaced_by_another[dream-duel-illegal_action]"

GUARDS = {
    "transcript.py": [
        ('seal["after"] > len(self.posts)', "False", "a_gap_in_the_posts_stops_the_match"),
        (
            "post[:2] != self.posts[number][:2]",
            "False",
            "a_lock_that_is_replaced_in_the_transcript_stops_the_match",
        ),
        (
            "journal and post.seat == self.seat and post.text != journal.content.outstanding",
            "False",
            "an_older_copy_of_the_journal_stops_at_the_first_post_that_it_lacks",
        ),
        (
            "self._check(post)\n            raise",
            "raise",
            "a_post_that_is_forged_in_the_guests_name_stops_the_match",
        ),
        (
            "for post in journal.content.posts:",
            "for post in ():",
            "a_resignation_that_bought_the_guests_hand_cannot_be_taken_back",
        ),
        (
            "            journal.add_post(post)",
            "            journal.content.add_post(post)",
            "a_rollback_is_answered_with_the_same_posts_and_never_shown[admit]",
        ),
        (
            "raise self._forgery(fault) from None\n        self.posts",
            "pass\n        self.posts",
            "a_trusting_client_checks_signatures_too",
        ),
        (
            "raise self._forgery(fault) from None\n\n",
            "return None\n\n",
            "a_post_of_the_hosts_that_breaks_the_rules_stops_the_match",
        ),
    ],
    "states.py": [
        ('"status": "over" if outcome else "playing" if position else "waiting",', "", f"{LIE}[status]"),
        ('"view": deepcopy(position.view(viewer)) if position else None,', "", f"{LIE}[view]"),
        ('        "prompt": _prompt(prompt, choices),\n', "", f"{LIE}[prompt]"),
        ('"answered": referee.answered(seat),', "", f"{LIE}[answered]"),
        ('"waiting_for": [] if outcome else referee.waiting_for,', "", f"{LIE}[waiting_for]"),
        ('"events": _filled(events, cards),', "", f"{LIE}[events]"),
        ('"outcome": outcome,', "", "an_outcome_that_only_posts_could_give_is_not_believed"),
        ('"unrevealed": [],', "", f"{LIE}[unrevealed]"),
        ("else _offers_in_play(referee)", 'else sent["offers"]', f"{LIE}[offers]"),
        ('["offers"]) if outcome else', '["offers"]) if True else', f"{LIE}[offers]"),
        ('state.pop("is_practice", None)', "pass", f"{LIE}[is_practice]"),
        ('sent["rematch"] if outcome else None', 'sent["rematch"]', f"{LIE}[rematch]"),
        ('"is_sealed": True,', "", f"{LIE}[is_sealed]"),
        (
            '"seal": seal | {"duties": [], "owing": []} if outcome else seal,',
            "",
            "a_request_that_is_not_due_is_ignored",
        ),
        ('seal | {"duties": [], "owing": []} if outcome else seal', "seal", CLAIM),
        (
            " and prompt and not outcome:",
            " and prompt:",
            "a_claimed_ending_takes_the_prompt_away_and_sends_no_outstanding_post",
        ),
        ("claim is None", "False", "an_outcome_that_only_posts_could_give_is_not_believed"),
        ('"scores": referee.scores', '"scores": sent["outcome"]["scores"]', CLAIM),
    ],
    "sealing.py": [
        ('not self._is_wanted or self.mode == "ordinary" or bool(self.mode and self.match)', "True", WARNED),
        (
            "bool(self.mode and self.match)",
            "bool(self.mode)",
            "no_copy_of_a_sealed_seat_plays_an_ordinary_deal",
        ),
        (" or ticket.is_sealed", "", "no_copy_of_a_sealed_seat_plays_an_ordinary_deal"),
        (
            'self.mode != "sealed" or ',
            "",
            "a_seat_that_has_trusted_a_server_is_checked_but_not_called_sealed",
        ),
        (
            " or self.match.transcript.referee is None:",
            ":",
            "a_sealed_seat_does_not_become_trusting_when_its_rules_are_gone",
        ),
        (
            "posts[:2]}) == 2",
            "posts[:2]}) > 0",
            "the_guests_link_waits_for_the_hosts_hello_which_cannot_then_be_changed",
        ),
        (
            'not self._is_wanted and "seal" not in state',
            "not self._is_wanted",
            "a_seat_that_asked_for_nothing_is_checked_if_it_was_shown_the_true_cards",
        ),
        (
            'if "sealed" not in features:',
            "if False:",
            "a_guest_who_requires_sealing_takes_no_seat_without_the_feature",
        ),
        (
            'referee.seated(sent["room"], settings.seat) if referee else pinned',
            "pinned",
            "false_cards_and_rules_are_never_shown",
        ),
        (
            "if referee else pinned",
            "if referee else sent",
            "settings_that_change_after_the_room_is_sealed_are_not_shown",
        ),
        (
            'referee.seated(sent["room"], sent["seat"]) if referee else sent',
            "sent",
            "false_cards_and_rules_are_never_shown",
        ),
        ('ticket.game == sent["game"]', "True", "a_room_of_another_game_with_the_same_options_is_left"),
        ("return not is_known", "return True", "a_room_with_other_settings_than_were_asked_for_is_left"),
        ('own["game"] == sent["game"] and ', "", "a_room_of_another_game_with_the_same_options_is_left"),
        (
            " or (referee and self._names_other_options(ticket, sent))",
            "",
            "a_room_of_another_edition_than_was_asked_for_is_left",
        ),
        ("for name in shared", "for name in ()", "a_room_with_other_settings_than_were_asked_for_is_left"),
        (
            "self._first_shown or seated",
            'referee.seated("", 0)',
            "false_cards_that_were_shown_for_unknown_settings_never_lead_to_sealed",
        ),
        (
            "self._first_shown or shown",
            "shown",
            "a_seat_that_asked_for_nothing_is_not_called_sealed_after_false_cards",
        ),
        (
            ' and (own["game"], own["options"]) == (game, options)',
            "",
            "options_that_are_left_out_are_not_taken_for_the_defaults",
        ),
        (
            'if self.match or self.mode == "ordinary" or self._is_deferred:',
            "if self.match:",
            "a_deferred_copy_leaves_the_secret_to_another",
        ),
        (
            'self._can_check(seated, seal["rules"]):',
            "True:",
            "a_guest_who_requires_sealing_leaves_a_downgrade",
        ),
        ('self._is_wanted and "sealed" not in features', "False", WARNED),
        ('all(state["players"]) or state', "state", WARNED),
        (' or state["view"] or state["prompt"]', "", WARNED),
        ("transcript.player is not None and ", "", "a_copy_with_no_journal_does_not_say_sealed"),
        ("if self._has_begun:", "if False:", "a_sealing_serves_one_session"),
        (
            'mode == "trusting" and ticket.may_trust',
            "ticket.may_trust",
            "the_rematch_of_a_trusting_match_still_leaves_an_ordinary_room",
        ),
        ('ticket.sealed == "require"', "False", "the_rematch_of_a_sealed_match_leaves_a_downgrade"),
        ('save("ordinary")', "pass", WARNED),
        (
            'journal is None and (seal["after"] or any(post[0] == settings.seat for post in seal["posts"]))',
            "False",
            "a_hello_that_is_made_in_the_guests_name_is_not_played_on",
        ),
        (
            "journal or SealedJournal.begin",
            "SealedJournal.begin",
            "a_rematch_in_the_same_room_does_not_deal_the_known_cards_again",
        ),
        (
            "            save(mode)",
            "            pass",
            "the_mode_and_every_post_are_on_disk_before_anything_is_sent",
        ),
        (
            "return self._start(settings, None, _LOST_JOURNAL)",
            "journal = SealedJournal.begin(self._path, settings)",
            "a_lost_journal_is_not_begun_again",
        ),
        (
            "return self._start(_settings_of(journal), journal)",
            "return self._start(settings, journal)",
            "rules_that_change_after_the_room_is_sealed_are_not_believed",
        ),
        (
            "(journal.content.room, journal.content.seat) != (settings.room, settings.seat)",
            "False",
            "a_journal_is_not_used_for_another_room",
        ),
        ("self._lock.acquire(timeout=0)", "pass", "two_clients_cannot_use_one_journal"),
        (
            'self.mode == "sealed" and referee is None',
            "False",
            "a_sealed_seat_does_not_become_trusting_when_its_rules_are_gone",
        ),
    ],
    "gate.py": [
        ("if sealing.may_play and ", "if ", WARNED),
        (' and "seal" not in sent:', ":", "an_ordinary_seat_is_shown_no_sealed_deal"),
        (
            'sent | {"is_sealed": False}',
            "sent",
            "an_ordinary_deal_that_the_server_calls_sealed_is_not_shown_as_sealed",
        ),
        ('"view": None, ', "", WARNED),
        ('"prompt": None, ', "", WARNED),
        (', "events": []', "", WARNED),
        ('self._tell({"type": "fallback", "reason": warning})', "pass", WARNED),
        ('sealing.on_fallback == "warn"', "True", WARNED),
        (
            'self._tell({"type": "halted", "reason": str(self._sealing.halted)})',
            "pass",
            "a_lock_that_is_changed_after_the_guests_is_opened_stops_the_match",
        ),
        (
            "self._sealing.own_seated(self._keeper.ticket, self._seated_as_sent)",
            "self._seated_as_sent",
            "false_cards_and_rules_are_never_shown",
        ),
    ],
    "journal.py": [
        ("if self.content.outstanding is not None:", "if False:", "the_journal_itself_takes_no_second_text"),
        ("secrets.token_hex(SIZE)", '"00" * SIZE', "a_rematch_has_a_new_secret_although_the_host_keeps_his"),
        ("post.seat == self.seat or (", "True or (", "an_overtaken_lock_is_signed_again_unchanged"),
        (
            '("offer ", "withdraw", "decline", "abort")',
            '("withdraw", "decline", "abort")',
            "an_offer_that_is_overtaken_is_not_signed_again_for_another_position",
        ),
        (
            '"withdraw", "decline", "abort")',
            '"decline", "abort")',
            "a_withdrawal_that_is_overtaken_by_a_choice_is_dropped",
        ),
        ('"decline", "abort")', '"abort")', "an_answer_to_a_takeback_that_is_overtaken_is_dropped"),
        (', "abort")', ")", "an_abort_that_is_overtaken_is_dropped"),
        ('self._append("text", [text, lock])', "pass", REFUSED),
        (
            "self._write(self._file.sync)",
            "pass",
            "the_mode_and_every_post_are_on_disk_before_anything_is_sent",
        ),
        (
            "self._is_synced = False\n        if self._file:",
            "if self._file:",
            "the_mode_and_every_post_are_on_disk_before_anything_is_sent",
        ),
        (
            "self._is_synced = False\n\n",
            "self._is_synced = True\n\n",
            "a_journal_is_synced_after_a_restart_before_its_text_is_sent",
        ),
        ("must_exist=True", "must_exist=False", "a_journal_that_is_deleted_during_a_match_stops_it"),
        (
            "else:\n                    raise DamagedJournal(path)",
            "else:\n                    pass",
            "a_journal_with_a_hole_is_not_used",
        ),
    ],
    "match.py": [
        ("except Forgery:", "except ():", "a_journal_with_a_post_that_breaks_the_rules_is_not_used"),
        (
            "not self.halted and self.outstanding is None",
            "not self.halted",
            "a_guest_whose_post_is_refused_resigns_without_signing_anything_else",
        ),
        (
            " and not self.halted and ",
            " and ",
            "a_client_that_has_stopped_takes_no_more_posts_and_can_still_resign",
        ),
        (
            "self._checked(sent, referee) if referee else self._trusted",
            "self._trusted",
            "false_decks_and_needs_do_not_make_an_action_show_more",
        ),
        (
            "if self._is_frozen:",
            "if False:",
            "a_client_that_has_stopped_takes_no_more_posts_and_can_still_resign",
        ),
        ('elif all(sent["players"]):', "elif False:", "a_sealed_match_that_is_made_ordinary_stops"),
        (
            "claims, self._is_frozen = [event], True",
            "claims = [event]",
            "a_claimed_ending_cannot_be_taken_back_to_play_on",
        ),
        (
            "not (referee.outcome or self._claim)",
            "not self._claim",
            "the_outcome_that_the_posts_give_cannot_be_changed",
        ),
        ("self.halt(str(forgery))", "pass", "an_outcome_that_only_posts_could_give_is_not_believed"),
        ('state | {"prompt": None}', "state", "a_post_that_is_forged_in_the_guests_name_stops_the_match"),
        (
            'max(sent["version"], ',
            'min(sent["version"], sent["version"] + 1 or ',
            "a_rollback_is_answered_with_the_same_posts_and_never_shown",
        ),
        ("if action in choices:", "if True:", "an_action_that_only_the_server_lists_is_not_sent"),
        ("if self.halted or self._claim", "if self._claim", "a_client_that_has_stopped_pays_no_duty"),
        (
            " or self._claim or ",
            " or ",
            "a_claimed_ending_takes_the_prompt_away_and_sends_no_outstanding_post",
        ),
        (
            " or self._is_ended_by_server or ",
            " or ",
            "a_trusting_client_sends_nothing_after_a_claimed_ending",
        ),
        (
            "self._lost_post(after) if after < len(transcript.posts) else ",
            "",
            "a_rollback_is_answered_with_the_same_posts_and_never_shown",
        ),
        ("            journal.sync()\n", "", "the_mode_and_every_post_are_on_disk_before_anything_is_sent"),
        ('if seal["is_over"]:', "if True:", REFUSED),
        (
            "journal.content.outstanding is None and (text",
            "(text",
            "a_duty_that_is_refused_is_not_replaced_by_another",
        ),
    ],
    "poster.py": [
        (
            "while self._has_offered:",
            "while False:",
            "an_acceptance_cannot_be_slipped_in_after_reading_the_guests_next_choice",
        ),
        (
            "version is not None and version < self._match.last_choice_version",
            "False",
            "an_offer_that_is_overtaken_is_not_signed_again_for_another_position",
        ),
        (
            "if not (self._is_over or self._is_at_rest):",
            "if False:",
            "no_offer_is_signed_while_a_duty_is_owed",
        ),
        (
            'reason := seal.get("why_no_takeback")',
            "False",
            "a_takeback_that_the_referee_would_refuse_is_never_signed",
        ),
        (
            'not seal.get("opponent_knows_takebacks")',
            "False",
            "a_client_that_would_stop_at_a_takeback_is_sent_none",
        ),
        (
            'agrees or session.state["seal"].get("opponent_knows_takebacks")',
            "True",
            "a_client_that_would_stop_at_a_takeback_is_sent_none",
        ),
        (
            ' or (text == "abort" and not match.may_sign_abort)',
            "",
            "an_abort_is_signed_only_while_no_server_may_refuse_it",
        ),
        (
            "if self._match.halted:\n            raise",
            "if False:\n            raise",
            "a_client_that_has_stopped_says_why_when_it_is_asked_to_move",
        ),
    ],
}
