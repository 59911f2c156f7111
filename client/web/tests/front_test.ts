import assert from "node:assert/strict";
import { readClock } from "@/front/clock_field.tsx";
import { cleanName, nameFault } from "@/front/names.ts";
import { readPasted } from "@/front/pasted.ts";

const ROOM = "K7QF-2M9X";

function faultIn(text: string): string {
  const pasted = readPasted(text);
  return pasted.kind === "fault" ? pasted.text : "";
}

Deno.test("a room's code is found however it was sent", () => {
  const cases: [string, string | null][] = [
    [" k7qf 2m9x\n", null],
    ["\ufeffＫ７ＱＦ–２Ｍ９Ｘ", null],
    ["“K7QF-2M9X”.", null],
    ["Tomorrow, whatever happens: room K7QF-2M9X, at 2026-1225", null],
    ["duelhall join 192.168.1.20:8765/K7QF-2M9X", null],
    ["uvx --from git+https://example.org/a1b2c3d4 duelhall join wss://example.org/k7qf2m9x", null],
    ["Play me!http://[fe80::1]:8765/K7QF-2M9X/", "http://[fe80::1]:8765/K7QF-2M9X"],
    ["(https://example.org/room2024/K7QF-2M9X?fbclid=ab12cd34)", "https://example.org/room2024/K7QF-2M9X"],
    ["https://a.example/?u=https%3A%2F%2Fb.example%2FK7QF-2M9X&h=1", "https://b.example/K7QF-2M9X"],
    ["https://a.example/K7QF-2M9X or duelhall join a.example:8765/K7QF-2M9X", "https://a.example/K7QF-2M9X"],
    ["See https://example.org/handbook and come to K7QF-2M9X", null],
  ];
  for (const [text, link] of cases) {
    assert.deepEqual(readPasted(text), { kind: "room", room: ROOM, link }, text);
  }
});

Deno.test("what is not one code is told why", () => {
  assert.match(faultIn(""), /eight letters and digits, like K7QF-2M9X\.$/);
  assert.match(faultIn("shall we play tomorrow"), /like K7QF-2M9X\.$/);
  assert.match(faultIn("http://example.org/K7QF-2M9"), /This one has 7\./);
  assert.match(faultIn("K7QF-2M9U"), /No code has a U\./);
  assert.match(faultIn("K7QF-2M9X or K7QF-2M9Y"), /several/);
});

Deno.test("a name is cleaned of what came with it, and may be in any script", () => {
  assert.equal(cleanName("\u202a Ana \t Lee\u202c\u00a0"), "Ana Lee");
  const scotland = "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
  for (const name of ["علی\u200cرضا", "👩\u200d🚀", scotland, "🙂".repeat(40)]) {
    assert.equal(nameFault(cleanName(name)), null, name);
  }
  assert.match(nameFault("A\u001b[2J") ?? "", /control character/);
  for (const name of ["\u0301", "\u2800", "\u200d\u3164"]) assert.match(nameFault(name) ?? "", /can be seen/);
});

Deno.test("a custom clock keeps to the protocol's bounds", () => {
  assert.deepEqual(readClock({ minutes: "１４４０", increment: " " }), { seconds: 86_400, increment: 0 });
  assert.deepEqual(readClock({ minutes: ".5", increment: "3600" }), { seconds: 30, increment: 3600 });
  for (const minutes of ["", "0", "-1", "1e2", "1,440", "ten"]) {
    assert.equal(readClock({ minutes, increment: "0" }), "minutes", minutes);
  }
  for (const increment of ["3601", "-1", "x"]) {
    assert.equal(readClock({ minutes: "1", increment }), "increment");
  }
});
