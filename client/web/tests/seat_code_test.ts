import assert from "node:assert/strict";
import samples from "../../../tests/stored/seat-code-1/codes.json" with { type: "json" };
import { BadSeatCode, findSeatCode, seatCode } from "@/seats/seat_code.ts";

const [code = "", otherCode = ""] = samples.seats.map((sample) => sample.code);
const link = `http://127.0.0.1:8764/K7QF-2M9X#seat=${code}`;

function assertRefused(text: string, reason: RegExp) {
  assert.throws(
    () => findSeatCode(text),
    (error) => error instanceof BadSeatCode && reason.test(error.message),
  );
}

Deno.test("a stored code is read and written as the terminal does", () => {
  for (const sample of samples.seats) {
    const { pledges_are_final, is_pledged_elsewhere, ...fields } = sample.seat;
    const ticket = findSeatCode(sample.code);
    assert.deepEqual(ticket, {
      ...fields,
      pledgesAreFinal: pledges_are_final,
      isPledgedElsewhere: is_pledged_elsewhere,
      invite: null,
    });
    assert.equal(ticket && seatCode(ticket), sample.code);
  }
});

Deno.test("a code is found however it was pasted", () => {
  const pasted = [
    `\ufeff ${code.toLowerCase()}\n`,
    `#seat=${code}`,
    `My seat is ${link} so keep it`,
    `${link.slice(0, 70)}… (${link}).`,
    link.replace(/.{44}/g, "$&\r\n> "),
    code.replaceAll("0", "O").replaceAll("1", "l"),
  ];
  for (const text of pasted) assert.deepEqual(findSeatCode(text), findSeatCode(code));
  for (const text of ["", "http://host/K7QF-2M9X", "A Dream Duel seat awaits 2 players"]) {
    assert.equal(findSeatCode(text), null);
  }
});

Deno.test("only a web link is taken as the guest's invite", () => {
  const inviteOf = (guest: string) => findSeatCode(`(${link}&invite=${encodeURIComponent(guest)}).`)?.invite;
  for (const guest of ["https://example.org/cards/K7QF-2M9X", "http://[fd00::1]:8765/K7QF-2M9X"]) {
    assert.equal(inviteOf(guest), guest);
  }
  for (const guest of ["javascript:alert(1)", "ws://host/K7QF-2M9X", "K7QF-2M9X", ""]) {
    assert.equal(inviteOf(guest), null);
  }
});

Deno.test("every cut and every wrong character is noticed", () => {
  for (let at = 0; at < code.length; at++) {
    assertRefused(`#seat=${code.slice(0, at)}`, /cut short or mistyped/);
    assertRefused(code.slice(0, at) + (code[at] === "2" ? "3" : "2") + code.slice(at + 1), /mistyped/);
  }
});

Deno.test("a newer code and two codes are refused as such", () => {
  assertRefused(samples.of_format_255, /newer Duelhall/);
  assertRefused(`${code} ${otherCode}`, /several/);
});
