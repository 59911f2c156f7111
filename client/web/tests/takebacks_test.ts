import assert from "node:assert/strict";
import { standingEvents } from "@/board/takebacks.ts";

const said = (text: string) => ({ text });
const takeback = (events: unknown) => ({ text: "back", kind: "takeback", seat: 0, moves: 1, events });
const standing = (...events: { text: string }[]) => standingEvents(events).map(({ text }) => text).join(" ");

Deno.test("a takeback counts back through the events that still stand", () => {
  assert.equal(
    standing(said("a"), said("b"), said("c"), takeback(1), said("d"), takeback(2), said("e")),
    "a e",
  );
});

Deno.test("a takeback may undo none of a viewer's events, or more than a replay has fetched", () => {
  assert.equal(standing(said("a"), takeback(0)), "a");
  assert.equal(standing(said("a"), said("b"), takeback(3), said("c")), "c");
});

Deno.test("another package's event of the same kind is left alone", () => {
  assert.equal(standing(said("a"), takeback("some")), "a back");
});
