/** What a ticket knows of the deal is never given up, to a server or to another copy of the seat. */

import assert from "node:assert/strict";
import type { Pledges, State } from "@/protocol/frames.ts";
import { mergeTickets, notePledges, pledgeOf } from "@/seats/fair_deal.ts";
import { newTicket, rematchTicket, type Ticket } from "@/seats/ticket.ts";

const [SERVER, THEIRS, OTHER] = ["a".repeat(64), "b".repeat(64), "c".repeat(64)];
const FRESH = newTicket("K7QF-2M9X", "Ana");
const OWN = pledgeOf(FRESH.entropy);

/** The guest has sat down unless their pledge is null. */
function shown(ticket: Ticket, seats: (string | null)[], status = "waiting"): Ticket {
  const players = [{ name: "Ana" }, seats[1] === null ? null : { name: "Ben" }];
  const pledges = { server: SERVER, seats } as Pledges;
  return notePledges(ticket, 0, { status, players, pledges } as State);
}

const WAITING = shown(FRESH, [OWN, null]);
const FINAL = shown(WAITING, [OWN, THEIRS]);

Deno.test("a pledge that was left out of the list cannot be added after the reveal", () => {
  const revealed = JSON.parse(JSON.stringify(shown(FRESH, [OWN])));
  assert.ok(revealed.pledgesAreFinal);
  assert.throws(() => shown(revealed, [OWN, THEIRS]), /has changed a pledge/);
});

Deno.test("of two copies, the one that has got further with the deal is kept", () => {
  for (const [behind, ahead] of [[FRESH, WAITING], [FRESH, FINAL], [WAITING, FINAL]] as const) {
    assert.deepEqual(mergeTickets(behind, ahead), ahead);
    assert.deepEqual(mergeTickets(ahead, behind), ahead);
  }
  assert.deepEqual(mergeTickets(FINAL, shown(WAITING, [OWN, OTHER])), FINAL);
});

Deno.test("a rematch keeps its first entropy, until a copy comes whose entropy was pledged", () => {
  const { earlierRooms: _, ...second } = rematchTicket(FRESH, FRESH.room);
  assert.deepEqual(mergeTickets(FRESH, second), FRESH);
  assert.deepEqual(mergeTickets(second, WAITING), WAITING);

  const takenOver = shown({ ...second, isPledgedElsewhere: true }, [OWN, THEIRS], "playing");
  assert.deepEqual(mergeTickets(second, takenOver), takenOver);
  assert.deepEqual(mergeTickets(FINAL, takenOver), FINAL);
  assert.deepEqual(mergeTickets(takenOver, second), takenOver);
  // The link was made before the deal, but the pledges that are final here stay so.
  assert.deepEqual(mergeTickets(takenOver, WAITING), FINAL);
});

Deno.test("entropy that was revealed for other pledges is not taken up for these", () => {
  const elsewhere = { ...rematchTicket(FRESH, FRESH.room), isPledgedElsewhere: true };
  const chosenLater = shown(elsewhere, [OWN, OTHER], "playing");
  assert.deepEqual(mergeTickets(chosenLater, FINAL), chosenLater);
});

Deno.test("agreeing to take over a rematch outlasts an older copy, but not one that was pledged", () => {
  const agreed = { ...FRESH, isPledgedElsewhere: true };
  assert.deepEqual(mergeTickets(FRESH, agreed), agreed);
  assert.deepEqual(mergeTickets(agreed, FRESH), agreed);
  assert.deepEqual(mergeTickets(agreed, WAITING), WAITING);
});
