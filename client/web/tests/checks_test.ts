/** Each check of a record fails for a record that breaks just it, and only on proof. */

import assert from "node:assert/strict";
import { checkRecord, type Player, type Result, type Shown } from "@/ending/checks.ts";
import { fileNameOf, type MatchRecord, readRecord, recordText } from "@/ending/record.ts";
import type { Outcome } from "@/protocol/frames.ts";
import type { Sighting } from "@/protocol/record.ts";
import { pledgeOf } from "@/seats/fair_deal.ts";

const [SERVER, OWN, THEIRS, OTHER] = ["a", "b", "c", "d"].map((digit) => digit.repeat(64)) as [
  string,
  string,
  string,
  string,
];
const CHECKS = ["match", "entropy", "pledges", "share", "moves", "ending", "history"];

interface Match {
  record: MatchRecord;
  shown: Shown;
  witness: Player["witness"];
}

/** Seat 0 makes two moves, and the match ends with this outcome. */
function honest(reason = "resigned", winner: number | null = 0): Match {
  const outcome = (): Outcome => ({ winner, reason, scores: [1, 0] });
  const pledges = () => ({
    server: pledgeOf(SERVER),
    seats: [pledgeOf(OWN), pledgeOf(THEIRS)] as [string, string],
  });
  const seen = [0, 0, 1, 2, 2].map((answered, version): Sighting => ({
    version,
    answered,
    view: version ? {} : null,
    prompt: null,
    outcome: version === 4 ? outcome() : null,
    offers_draw: false,
    since: version ? "held" : "resumed",
  }));
  const sent = [{ prompt: 1, action: "call age" }, { prompt: 2, action: "lock gate" }];
  const witness = { seat: 0, pledges: pledges(), seen, sent, refused: [], asked: [], doubts: [] };
  return {
    witness,
    record: {
      game: "dream-duel",
      options: { draft: "open" },
      entropy: { server: SERVER, seats: [OWN, THEIRS] },
      pledges: pledges(),
      moves: [[0, "call age"], [1, "lock tide"], [0, "lock gate"]],
      outcome: outcome(),
    },
    shown: {
      seated: { game: "dream-duel", options: { draft: "open" } },
      state: { outcome: outcome(), pledges: pledges(), answered: 2, view: {} },
      names: ["Ana", "Ben"],
      player: { witness, entropy: OWN },
    },
  };
}

function expect(
  name: string,
  wanted: Record<string, Result>,
  change: (match: Match) => unknown,
  match = honest(),
) {
  Deno.test(name, () => {
    change(match);
    const results = checkRecord(match.record, match.shown).map(({ result }) => result);
    assert.deepEqual(results, CHECKS.map((check) => wanted[check] ?? "passed"));
  });
}

Deno.test("a record that begins with a position is not verified, and fails if the match was dealt", () => {
  const { record, shown } = honest();
  const results = (hasStart: boolean) =>
    checkRecord({ ...record, start: {} }, { ...shown, hasStart }).map(({ result }) => result);
  assert.deepEqual(results(true), ["passed", "unchecked", "passed", "passed", "passed"]);
  assert.deepEqual(results(false), ["passed", "failed", "passed", "passed", "passed"]);
});

const change = ({ seen }: Match["witness"], index: number, fields: Partial<Sighting>) =>
  Object.assign(seen[index] ?? {}, fields);
const wasAway = (witness: Match["witness"], index: number) => change(witness, index, { since: "resumed" });

expect("an honest record passes", {}, () => {});
expect("another game fails", { match: "failed" }, ({ record }) => record.game = "splendor-duel");
expect("another option fails", { match: "failed" }, ({ record }) => record.options = { draft: "pass" });
expect("an edition that was not shown fails", { match: "failed" }, ({ record }) => {
  record.options = { ...record.options, edition: "2" };
});
expect("other scores fail", { match: "failed" }, ({ record }) => record.outcome.scores = [1, 1]);
expect("another reason fails", { match: "failed" }, ({ record }) => record.outcome.reason = "timeout");
expect(
  "another winner fails",
  { match: "failed" },
  ({ record }) => record.outcome.winner = 1,
  honest("timeout"),
);
expect("a deal that the room does not show fails", { match: "failed" }, ({ shown, record }) => {
  shown.state.pledges = { ...record.pledges, server: OTHER };
});

expect(
  "the server's unpledged share fails",
  { entropy: "failed" },
  ({ record }) => record.entropy.server = OTHER,
);
expect("the opponent's fails", { entropy: "failed" }, ({ record }) => record.entropy.seats[1] = OTHER);
expect(
  "a share that is left out fails",
  { entropy: "failed" },
  ({ record }) => record.entropy.seats[1] = null,
);
expect("so it does if the last state hides the deal", { entropy: "failed", share: "failed" }, (match) => {
  match.record.entropy.seats[0] = match.shown.state.view = null;
});
expect("a rival needs no share", {}, ({ record, shown, witness }) => {
  record.entropy.seats[1] = record.pledges.seats[1] = null;
  shown.state.pledges = witness.pledges = record.pledges;
});

expect("a pledge that was changed with its share fails", { pledges: "failed" }, ({ record, shown }) => {
  [record.entropy.server, record.pledges.server] = [OTHER, pledgeOf(OTHER)];
  shown.state.pledges = record.pledges;
});
expect("pledges first seen after the deal prove nothing", { pledges: "unchecked" }, ({ witness }) => {
  witness.seen.shift();
});
expect("nor do they if another copy may have made the deal", { pledges: "unchecked" }, ({ witness }) => {
  witness.doubts.push("moved");
  wasAway(witness, 1);
});
expect("a seat with no other copy may be away at the deal", {}, ({ witness }) => wasAway(witness, 1));

function replaceShare({ record, shown, witness }: Match): void {
  [record.entropy.seats[0], record.pledges.seats[0]] = [OTHER, pledgeOf(OTHER)];
  shown.state.pledges = witness.pledges = record.pledges;
}

expect("a share that is not the player's fails", { share: "failed" }, replaceShare);
expect("a share that was made elsewhere is not checked", { share: "unchecked" }, (match) => {
  replaceShare(match);
  match.witness.doubts.push("pledged-elsewhere");
});

expect(
  "a move that was not sent fails",
  { moves: "failed" },
  ({ record }) => record.moves[2] = [0, "lock inn"],
);
expect("a move that is left out fails", { moves: "failed" }, ({ record }) => record.moves.pop());
expect("a move from a time with no notes is not checked", { moves: "unchecked" }, ({ witness }) => {
  witness.sent.pop();
  wasAway(witness, 3);
});
expect("a doubt about one move hides no fault in the next", { moves: "failed" }, ({ witness }) => {
  witness.sent = [];
  witness.doubts.push("moved");
  wasAway(witness, 2);
});
expect("a move that was lost and made again elsewhere is not checked", {
  moves: "unchecked",
  history: "unchecked",
}, ({ witness, record }) => {
  record.moves[2] = [0, "lock inn"];
  const [, , before, , end] = witness.seen as [Sighting, Sighting, Sighting, Sighting, Sighting];
  witness.seen.splice(4, 1, { ...before, since: "rewound" }, { ...end, since: "resumed" });
  witness.doubts.push("rewound");
});

for (
  const [request, reason, winner] of [["resign", "resigned", 1], ["draw", "agreed", null], [
    "abort",
    "aborted",
    null,
  ]] as const
) {
  const match = () => honest(reason, winner);
  expect(`${reason} unasked fails`, { ending: "failed" }, () => {}, match());
  expect(`${reason} as asked passes`, {}, ({ witness }) => witness.asked.push(request), match());
  expect(
    `${reason} while away is not checked`,
    { ending: "unchecked" },
    ({ witness }) => wasAway(witness, 4),
    match(),
  );
}
expect(
  "a draw is not checked if an offer stood when the notes begin",
  { ending: "unchecked" },
  ({ witness }) => {
    change(witness, 3, { since: "resumed", offers_draw: true });
  },
  honest("agreed", null),
);

expect("going back on one connection fails", { history: "failed" }, ({ witness }) => {
  change(witness, 3, { version: 1 });
});
for (const [lost, after] of [["a move", 3], ["an ending", 4]] as const) {
  expect(`taking back ${lost} fails, though the version rises`, { history: "failed" }, ({ witness }) => {
    const [earlier, last] = [witness.seen[after - 1], witness.seen[4]] as [Sighting, Sighting];
    witness.seen.splice(after + 1, 1, { ...earlier, version: 5 }, { ...last, version: 6 });
  });
}
for (const doubt of ["rewound", "damaged", "unsaved"]) {
  expect(
    `the doubt ${doubt} is no fault`,
    { history: "unchecked" },
    ({ witness }) => witness.doubts.push(doubt),
  );
}

/** The opponent's move is taken back while seat 0 has its second prompt, so its next move answers the third. */
function withTakeback(): Match {
  const match = honest();
  const { record, shown, witness } = match;
  record.takebacks = [{ after: 2, seat: 1 }];
  witness.sent[1] = { prompt: 3, action: "lock gate" };
  witness.asked.push("takeback 1 for seat 1 at prompt 2");
  shown.state.answered = 3;
  for (const index of [3, 4]) change(witness, index, { answered: 3 });
  return match;
}

expect("a takeback that used up a prompt passes", {}, () => {}, withTakeback());
expect("so does one that did not", {}, ({ record, witness }) => {
  record.takebacks = [{ after: 2, seat: 1 }];
  witness.asked.push("takeback 1 for seat 1 at prompt 2");
});
expect("a move that was sent for the void prompt fails", { moves: "failed" }, ({ witness }) => {
  witness.sent[1] = { prompt: 2, action: "lock gate" };
}, withTakeback());
expect(
  "a takeback hides no move that is left out",
  { moves: "failed" },
  ({ record }) => record.moves.pop(),
  withTakeback(),
);
expect("a takeback that was agreed to at another prompt fails", { history: "failed" }, ({ witness }) => {
  witness.asked = ["takeback 1 for seat 1 at prompt 1"];
}, withTakeback());
expect("so does one that was for the other seat", { history: "failed" }, ({ witness }) => {
  witness.asked = ["takeback 1 for seat 0 at prompt 2"];
}, withTakeback());
expect("one from a time with no notes is not checked", { history: "unchecked" }, ({ witness }) => {
  witness.asked = [];
  wasAway(witness, 3);
}, withTakeback());

Deno.test("a record of a newer format or the wrong shape is not read", () => {
  const fields = { format: 1, ...honest().record };
  assert.ok(readRecord(fields));
  assert.ok(readRecord({ ...fields, format: 4, takebacks: [{ after: 3, seat: 0 }] }));
  const faults = [
    { format: 3 },
    { format: 6 },
    { takebacks: [{ after: 4, seat: 0 }] },
    { entropy: null },
    { pledges: { server: "x" } },
    { moves: [1] },
    {
      outcome: null,
    },
  ];
  for (const fault of faults) assert.equal(readRecord({ ...fields, ...fault }), null);
});

Deno.test("the file's name is safe in a shell, whatever the server calls its game", () => {
  assert.equal(fileNameOf({ game: "dream-duel", room: "K7QF-2M9X" }, 0), "dream-duel-K7QF-2M9X-seat0.json");
  assert.equal(fileNameOf({ game: "-a; $(b) ../", room: "K7QF-2M9X" }, null), "_a____b_____-K7QF-2M9X.json");
});

Deno.test("the file has this browser's notes, and never the server's", () => {
  const { record, witness } = honest();
  const forged = { ...record, witness: { seat: 1 } };
  assert.deepEqual(JSON.parse(recordText(forged, witness)), { ...record, witness });
  assert.deepEqual(JSON.parse(recordText(forged, null)), record);
});
