/** The notes of several visits prove only what each visit witnessed. */

import assert from "node:assert/strict";
import { mergeNotes, type Note, type Visit } from "@/seats/notes.ts";

const REWOUND: Note = ["doubts", "rewound"];
const SENT: Note = ["sent", { prompt: 1, action: "call age" }];
const REFUSED: Note = ["refused", { prompt: 2, action: "lock gate" }];

function seen(since: string): Note {
  return ["seen", { version: 1, view: {}, prompt: null, answered: 0, outcome: null, since }];
}

function merged(visits: Visit[], others: Note[] = []): [since: string, doubts: string] {
  const { seen, doubts } = mergeNotes(visits, others);
  return [seen.map(({ since }) => since).join(" "), doubts.join(" ")];
}

const WHOLE = [seen("resumed"), SENT, seen("held")];

Deno.test("a note that was kept twice counts once", () => {
  const notes = mergeNotes([WHOLE, [...WHOLE, REFUSED]], [SENT]);
  assert.deepEqual([notes.seen.length, notes.sent, notes.refused, notes.doubts], [
    4,
    [SENT[1]],
    [REFUSED[1]],
    [],
  ]);
});

Deno.test("after a lost or damaged note, its visit proves nothing more", () => {
  for (const lost of [undefined, ["seen", { version: 1 }], ["sent", null], "text"]) {
    const visits: Visit[] = [[...WHOLE, lost, REFUSED, seen("held")], WHOLE];
    assert.deepEqual(merged(visits), ["resumed held resumed resumed held", "damaged"]);
    assert.deepEqual(mergeNotes(visits, []).refused, []);
  }
});

Deno.test("a rewind that was watched leaves the earlier visits their proof", () => {
  const visits = [WHOLE, [seen("resumed"), REWOUND, seen("rewound")]];
  assert.deepEqual(merged(visits), ["resumed held resumed rewound", "rewound"]);
});

Deno.test("a rewind of unknown depth leaves proof only to the last visit", () => {
  const weakened = ["resumed resumed resumed held", "rewound damaged"];
  assert.deepEqual(merged([WHOLE, [REWOUND, ...WHOLE]]), weakened);
  assert.deepEqual(merged([[...WHOLE, REWOUND], WHOLE]), weakened);
  assert.deepEqual(merged([WHOLE, WHOLE], [REWOUND]), weakened);
});
