/**
 * Plays one sealed seat with no browser, for the Python tests.
 *
 * The first line of input is `{seated, secret}`. Each later one is `{state}`, answered with the state to show, or
 * `{action}`, answered with the seat's next post. With a null action, that is what it owes.
 */

import { createInterface } from "node:readline";
import process from "node:process";
import type { Seated, State } from "@/protocol/frames.ts";
import { Journal, newContent } from "@/sealed/journal.ts";
import { SealedMatch } from "@/sealed/match.ts";
import type { Seat } from "@/seats/ticket.ts";

let [seated, match] = [] as unknown as [Seated, SealedMatch];
for await (const line of createInterface({ input: process.stdin })) {
  const given: { seated?: Seated; secret?: string; state?: State; action?: string | null } = JSON.parse(line);
  if (given.seated) {
    const { room, seat, game, options } = seated = given.seated;
    const settings = { room, seat: seat as Seat, game, rules: 1, options };
    match = new SealedMatch(
      settings,
      given.secret ? new Journal(newContent(settings, given.secret), "", "") : null,
    );
    console.log("null");
  } else if (given.state) {
    console.log(JSON.stringify({ ...match.take(seated, given.state, !match.latest), halted: match.halted }));
  } else {
    if (given.action) match.choose(given.action);
    console.log(JSON.stringify(match.nextRequest()));
  }
}
