/** Checks a record as far as that is possible without the rules. A check fails only on proof. */

import type { Seated, State } from "@/protocol/frames.ts";
import type { Testimony } from "@/protocol/record.ts";
import { areSamePledges, pledgeOf } from "@/seats/fair_deal.ts";
import { takebackNote } from "@/seats/notes.ts";
import { heldAtEachMove, heldUntilTheEnd, wasHeldThroughout } from "./coverage.ts";
import type { MatchRecord } from "./record.ts";

type Witnessed = Required<Omit<Testimony, "is_fallback">>;

export type Result = "passed" | "unchecked" | "failed";

export interface Check {
  /** What holds if it has passed. */
  claim: string;
  result: Result;
  /** Why it has not passed. */
  reason?: string;
}

/** What the page knows without the record. */
export interface Shown {
  seated: Pick<Seated, "game" | "options">;
  state: Pick<State, "outcome" | "pledges" | "answered" | "view">;
  names: [string, string];
  /** Null for a spectator. */
  player: Player | null;
  /** The match's own history says that it began from a position. */
  hasStart?: boolean;
}

export interface Player {
  witness: Witnessed;
  entropy: string;
}

export type Finding = Omit<Check, "claim">;

export const PASSED: Finding = { result: "passed" };
export const failed = (reason: string): Finding => ({ result: "failed", reason });
export const unchecked = (reason: string): Finding => ({ result: "unchecked", reason });

const GRAVITY = { passed: 0, unchecked: 1, failed: 2 };
const DOUBTS = {
  rewound: "The server took the match back after showing you a move, as it can when its storage fails over.",
  unsaved: "This browser could not save all of its notes. Its storage may be blocked or full.",
  damaged: "A part of this browser's notes is lost or cannot be read.",
};

export function checkRecord(record: MatchRecord, shown: Shown): Check[] {
  const { player } = shown;
  const checks = [
    { claim: "The record has the game and the result that were shown.", ...checkMatch(record, shown) },
    ...record.start ? [{ claim: "The deal was fair.", ...checkStart(shown) }] : checkDeal(record, shown),
  ];
  if (!player) return checks;
  const { witness } = player;
  return [
    ...checks,
    { claim: "Your recorded moves are those that you sent.", ...checkMoves(record, shown, witness) },
    { claim: "Nobody resigned or agreed to a draw in your name.", ...checkEnding(record, witness) },
    {
      claim: record.takebacks?.length
        ? "No move was taken back unless you asked or agreed."
        : "None of your moves was taken back.",
      ...worse(checkHistory(witness), checkTakebacks(record, witness)),
    },
  ];
}

function checkDeal(record: MatchRecord, shown: Shown): Check[] {
  const { player } = shown;
  const shares = { claim: "Each share of the shuffle matches its pledge.", ...checkEntropy(record, shown) };
  if (!player) return [shares];
  return [
    shares,
    {
      claim: "The pledges are those that you were shown before the deal.",
      ...checkPledges(record, player.witness),
    },
    ...wasDealt(record, shown)
      ? [{ claim: "Your share is the one that you made.", ...checkShare(record, player) }]
      : [],
  ];
}

/** A server must not escape the checks of a deal by saying afterwards that there was none. */
function checkStart({ hasStart }: Shown): Finding {
  return hasStart
    ? unchecked("The server dealt the unseen cards anew for this position, and nothing was pledged for that.")
    : failed("The record begins with a position, but this match began with a deal.");
}

/** The worst of the results. */
export function verdictOf(checks: readonly Check[]): Result {
  const has = (result: Result) => checks.some((check) => check.result === result);
  return has("failed") ? "failed" : has("unchecked") ? "unchecked" : "passed";
}

/** A sealed match's record has no `pledges`. */
export function checkMatch(
  { game, options = {}, outcome, pledges }:
    & Pick<MatchRecord, "game" | "options" | "outcome">
    & Partial<MatchRecord>,
  { seated, state }: Pick<Shown, "seated" | "state">,
): Finding {
  const hasOtherOption = Object.keys({ ...seated.options, ...options })
    .some((name) => options?.[name] !== seated.options[name]);
  if (game !== seated.game || hasOtherOption) return failed("It is of another game, or has other options.");
  if (pledges && state.pledges && !areSamePledges(pledges, state.pledges)) {
    return failed("It is of another deal.");
  }
  const { winner, reason, scores } = state.outcome ?? {};
  const isSame = outcome.winner === winner && outcome.reason === reason &&
    outcome.scores.join() === scores?.join();
  return isSame ? PASSED : failed("It has another result.");
}

/** The last state alone will not do: a server that left a share out could send that one with no view. */
function wasDealt({ moves }: MatchRecord, { state, player }: Shown): boolean {
  const { seen = [], doubts = [] } = player?.witness ?? {};
  const sawCards = seen.some(({ view }) => view) && !doubts.includes("rewound");
  return Boolean(state.view) || moves.length > 0 || sawCards;
}

function checkEntropy(record: MatchRecord, shown: Shown): Finding {
  const [{ entropy, pledges }, { names }] = [record, shown];
  if (pledgeOf(entropy.server) !== pledges.server) {
    return failed("The server's is not the one that it pledged.");
  }
  for (const [seat, share] of entropy.seats.entries()) {
    if (share && pledgeOf(share) !== pledges.seats[seat]) {
      return failed(`${names[seat]}'s is not the one that was pledged.`);
    }
    // A match may end while the deal is still waiting for a share.
    if (!share && pledges.seats[seat] && wasDealt(record, shown)) {
      return failed(`${names[seat]}'s was left out.`);
    }
  }
  return PASSED;
}

function checkPledges(record: MatchRecord, { pledges, seen, doubts }: Witnessed): Finding {
  if (!areSamePledges(record.pledges, pledges)) return failed("The record has other pledges.");
  const deal = seen.findIndex(({ view }) => view !== null);
  // While this browser was away, another copy of the seat may have been shown the last pledge, and revealed.
  const wasElsewhere = doubts.includes("moved") && seen[deal]?.since === "resumed";
  return seen.length > 0 && deal !== 0 && !wasElsewhere ? PASSED : unchecked(
    "They are the ones saved with your seat, but this browser has no notes of the moment of the deal.",
  );
}

function checkShare({ entropy }: MatchRecord, player: Player): Finding {
  if (player.witness.doubts.includes("pledged-elsewhere")) {
    return unchecked("It was made in another browser or a terminal, which alone can check it.");
  }
  return entropy.seats[player.witness.seat] === player.entropy ? PASSED : failed("The record has another.");
}

/**
 * A takeback uses up the seat's prompt if one was open, and only the rules say whether it was. So each count of
 * void prompts is followed, with the best finding that it allows.
 */
function checkMoves({ moves, takebacks = [] }: MatchRecord, { state }: Shown, witness: Witnessed): Finding {
  const own = moves.filter(([seat]) => seat === witness.seat).length;
  const sent = new Set(witness.sent.map(({ prompt, action }) => `${prompt} ${action}`));
  const wasHeld = heldAtEachMove(witness.seen, own + takebacks.length);
  const checkMove = (index: number, action: string, prompt: number) => {
    if (sent.has(`${prompt} ${action}`)) return PASSED;
    const claim = `Move ${index + 1} is recorded as your “${action.slice(0, 60)}”`;
    return wasHeld[prompt - 1] ? failed(`${claim}, which you did not send.`) : withoutNotes(claim, witness);
  };
  let [byVoided, made, undone] = [[PASSED], 0, 0];
  for (let index = 0; index <= moves.length; index++) {
    for (; takebacks[undone]?.after === index; undone++) {
      const before = byVoided;
      byVoided = [...before, before.at(-1) as Finding].map((kept, voided) =>
        better(kept, before[voided - 1] ?? kept)
      );
    }
    const [seat, action = ""] = moves[index] ?? [];
    if (seat !== witness.seat) continue;
    made++;
    byVoided = byVoided.map((finding, voided) => worse(finding, checkMove(index, action, made + voided)));
  }
  return byVoided[state.answered - own] ??
    worse(
      byVoided.reduce(better),
      failed(`The server confirmed ${state.answered} of yours, and the record has ${own}.`),
    );
}

function better(first: Finding, second: Finding): Finding {
  return GRAVITY[second.result] < GRAVITY[first.result] ? second : first;
}

function worse(first: Finding, second: Finding): Finding {
  return GRAVITY[second.result] > GRAVITY[first.result] ? second : first;
}

function checkTakebacks({ moves, takebacks = [] }: MatchRecord, witness: Witnessed): Finding {
  const asked = new Set(witness.asked);
  const isKnown = wasHeldThroughout(witness.seen) && !witness.doubts.length;
  return takebacks.map(({ after, seat: asker }, earlier) => {
    const made = moves.slice(0, after).filter(([seat]) => seat === witness.seat).length;
    for (let voided = 0; voided <= earlier; voided++) {
      if (asked.has(takebackNote(earlier, asker, made + voided + 1))) return PASSED;
    }
    const claim = `The record says that you agreed to a takeback after move ${after}`;
    return isKnown ? failed(`${claim}. You did not.`) : withoutNotes(claim, witness);
  }).reduce(worse, PASSED);
}

function checkEnding({ outcome, moves }: MatchRecord, witness: Witnessed): Finding {
  const held = heldUntilTheEnd(witness.seen);
  const ending = (request: string, words: string, isKnown: boolean) => {
    if (witness.asked.includes(request)) return PASSED;
    const claim = `The record says that you ${words}`;
    return isKnown ? failed(`${claim}. You did not.`) : withoutNotes(claim, witness);
  };
  if (outcome.reason === "resigned" && outcome.winner !== witness.seat) {
    return ending("resign", "resigned", held.length > 0);
  }
  if (outcome.reason === "agreed") {
    // An offer that already stood when the notes begin may have been the player's own.
    return ending("draw", "agreed to a draw", held.some(({ offers_draw }) => offers_draw === false));
  }
  // Only this player could abort a match in which they had moved.
  if (outcome.reason === "aborted" && moves.some(([seat]) => seat === witness.seat)) {
    return ending("abort", "aborted the match", held.length > 0);
  }
  return PASSED;
}

function checkHistory({ doubts, seen }: Witnessed): Finding {
  const doubt = Object.entries(DOUBTS).find(([name]) => doubts.includes(name));
  if (doubt) return unchecked(doubt[1]);
  // A server that loses moves closes its connections, and the next one notes the doubt.
  const wentBack = seen.some(({ since, version, answered, outcome }, index) => {
    const before = seen[index - 1];
    return since === "held" && before &&
      (version < before.version || answered < before.answered || (before.outcome && !outcome));
  });
  return wentBack ? failed("The server took the match back while you were connected.") : PASSED;
}

function withoutNotes(claim: string, { doubts }: Witnessed): Finding {
  const cause = doubts.includes("moved")
    ? "Your seat has a link, so you may have done that somewhere else."
    : "They were lost, or you played somewhere else. If neither is so, the server forged it.";
  return unchecked(`${claim}, and this browser has no notes of that moment. ${cause}`);
}
