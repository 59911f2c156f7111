/** A sealed seat gives nothing up to an earlier room of its series, or to another copy of its journal. */

import assert from "node:assert/strict";
import type { Post } from "@/sealed/chain.ts";
import { type Content, follows, newContent } from "@/sealed/journal.ts";
import { ticketForRematch, ticketForUnseenRematch } from "@/seats/rematches.ts";
import { forgetSeat, saveSeat } from "@/seats/saved_seats.ts";
import { findSeatLink, seatLinkOf } from "@/seats/seat_link.ts";
import { newTicket, type Ticket } from "@/seats/ticket.ts";

// The page names its storage after its own path.
Object.defineProperty(globalThis, "location", { value: new URL("http://127.0.0.1:1/") });

const FALLBACK: Ticket = { ...newTicket("AAAA-BBBB", "Ana", { sealed: "prefer" }), mode: "ordinary" };
const SEALED: Ticket = { ...FALLBACK, room: "K7QF-2M9X", mode: "trusting" };

Deno.test("every way into a rematch after a sealed match requires sealing", () => {
  for (const ticket of [FALLBACK, SEALED]) saveSeat(ticket);
  try {
    assert.equal(ticketForRematch(SEALED, FALLBACK.room), null);
    assert.equal(ticketForRematch(SEALED, SEALED.room), null);
    assert.equal(ticketForRematch(SEALED, "CCCC-DDDD")?.sealed, "require");
    const { sealed, isWarned } = ticketForUnseenRematch(FALLBACK, "CCCC-DDDD");
    assert.deepEqual([sealed, isWarned], ["require", false]);
  } finally {
    for (const ticket of [FALLBACK, SEALED]) forgetSeat(ticket);
  }
});

Deno.test("a series that has left sealed play stays ordinary, until a later match of it is sealed", () => {
  saveSeat(SEALED, { rematchTerms: { game: "dream-duel", options: {}, clock: null, sealed: false } });
  const second = ticketForUnseenRematch(SEALED, "CCCC-DDDD");
  const third: Ticket = { ...ticketForUnseenRematch(second, "EEEE-FFFF"), mode: "trusting" };
  try {
    assert.deepEqual([second.sealed, third.sealed], [undefined, undefined]);
    assert.equal(ticketForRematch(second, SEALED.room), null);
    saveSeat(third);
    assert.equal(ticketForUnseenRematch(second, "GGGG-HHHH").sealed, "require");
  } finally {
    for (const ticket of [SEALED, third]) forgetSeat(ticket);
  }
});

Deno.test("a series from before its rooms were listed can leave sealed play for good", () => {
  const first = { ...SEALED, room: "AAAA-BBBB" };
  const progress = {
    game: "dream-duel",
    title: "",
    status: "over",
    opponent: "Ben",
    isYourMove: false,
  } as const;
  saveSeat(first, { progress });
  saveSeat(SEALED, { rematchTerms: { game: "dream-duel", options: {}, clock: null, sealed: false } });
  try {
    const third = ticketForUnseenRematch(SEALED, "CCCC-DDDD");
    assert.deepEqual([third.sealed, ticketForUnseenRematch(third, "EEEE-FFFF").sealed], [
      undefined,
      undefined,
    ]);
  } finally {
    for (const ticket of [first, SEALED]) forgetSeat(ticket);
  }
});

Deno.test("a seat that offered to begin sealing is warned if the server drops its terms", () => {
  const ordinary = newTicket("K7QF-2M9X", "Ana");
  saveSeat(ordinary, { termsOffered: [{ game: "dream-duel", options: {}, clock: null, sealed: true }] });
  try {
    const { sealed, isWarned } = ticketForRematch(ordinary, "CCCC-DDDD") ?? {};
    assert.deepEqual([sealed, isWarned], ["prefer", false]);
  } finally {
    forgetSeat(ordinary);
  }
});

Deno.test("a link made before the deal keeps what its player asked for", () => {
  for (const sealed of ["require", "prefer", undefined] as const) {
    const ticket = { ...newTicket("K7QF-2M9X", "Ana", { sealed }), invite: "http://127.0.0.1:1/K7QF-2M9X" };
    assert.equal(findSeatLink(seatLinkOf(ticket))?.sealed, sealed);
  }
});

Deno.test("a journal follows another only if it has kept its secret, its posts and its outstanding text", () => {
  const posts = (...texts: string[]) => texts.map((text, index): Post => [index % 2 ? 1 : 0, text, ""]);
  const fresh = newContent({ room: "K7QF-2M9X", seat: 0, game: "dream-duel", rules: 1, options: {} });
  const earlier: Content = { ...fresh, posts: posts("a", "b"), outstanding: "c" };
  const later = (changes: Partial<Content>) =>
    follows({ ...earlier, outstanding: null, ...changes }, earlier);
  assert.ok(later({ posts: posts("a", "b", "c", "d") }));
  assert.ok(later({ outstanding: "c" }));
  assert.ok(!later({}));
  assert.ok(!later({ posts: posts("a", "b", "x", "d") }));
  assert.ok(!later({ posts: posts("a", "x", "c") }));
  assert.ok(!later({ posts: posts("a", "b", "c"), secret: "0".repeat(64) }));
});
