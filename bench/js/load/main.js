// The load generator. It takes one JSON command per line from `bench/generator.py`, and answers each with a line.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Match } from "./match.js";
import { ReplayedMatch } from "./replayed-match.js";
import { pace, saturate } from "./stretches.js";
import { STYLES } from "./styles.js";

const OPENING_AT_ONCE = 50;
const PILOT_MATCHES = 8;

const target = JSON.parse(process.argv[2]);
const { seatPlayers } = await import(`./clients/${target.protocol}.js`);
const transcripts = target.transcripts && JSON.parse(readFileSync(target.transcripts));
let opened = 0;
let matches = [];
let unanswered = [];
let returns = [];

const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

async function openMatch() {
  const seats = await seatPlayers(target);
  if (transcripts) return ReplayedMatch.deal(seats, transcripts[opened++ % transcripts.length]);
  return new Match(seats, STYLES[target.style]());
}

async function repeat(count, work) {
  let started = 0;
  const worker = async () => {
    while (started++ < count) await work();
  };
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, worker));
}

async function measured(play) {
  const totals = () => [sum(matches, (match) => match.moves), sum(matches, (match) => match.bytes)];
  const [movesBefore, bytesBefore] = totals();
  const start = performance.eventLoopUtilization();
  const cpuBefore = process.cpuUsage();
  const timings = await play();
  const { user, system } = process.cpuUsage(cpuBefore);
  const { active, idle } = performance.eventLoopUtilization(start);
  const [moves, bytes] = totals();
  return {
    moves: moves - movesBefore,
    bytes: bytes - bytesBefore,
    seconds: (active + idle) / 1000,
    busy_seconds: active / 1000,
    cpu_seconds: (user + system) / 1e6,
    ...timings,
  };
}

const commands = {
  seat: ({ count }) => repeat(count, async () => matches.push(await openMatch())),

  /** Spreads the matches over the stages of a game, whose length a few whole matches show. */
  async stagger() {
    const pilots = matches.slice(0, PILOT_MATCHES);
    await Promise.all(pilots.map((match) => match.advance(Infinity)));
    const length = sum(pilots, (match) => match.moves) / pilots.length;
    await Promise.all(matches.map((match) => match.advance(Math.floor(Math.random() * length))));
  },

  async replace_finished() {
    const finished = matches.filter((match) => match.isOver);
    matches = matches.filter((match) => !match.isOver);
    await Promise.all(finished.map((match) => match.leave()));
    await commands.seat({ count: finished.length });
    return { matches: finished.length, moves: sum(finished, (match) => match.moves) };
  },

  saturate: ({ seconds }) => measured(() => saturate(matches, seconds)),

  pace: ({ seconds, rate }) => measured(() => pace(matches, seconds, rate)),

  advance: ({ moves }) => measured(async () => void (await Promise.all(matches.map((match) => match.advance(moves))))),

  /** Moves in some of the matches, a few at a time, so that no burst leaves its buffers in a reading of memory. */
  async advance_gently({ start, stop, moves }) {
    const chosen = matches.slice(start, stop);
    await repeat(chosen.length, () => chosen.pop().advance(moves));
  },

  /** Sends a move in every match, and counts the seats that have heard of it after a while. */
  async send_moves({ seconds }) {
    const playing = matches.filter((match) => !match.isOver);
    const seats = playing.flatMap((match) => match.seats);
    const versions = seats.map((seat) => seat.version);
    unanswered = playing.map((match) => match.move());
    await sleep(seconds * 1000);
    return { seats: seats.length, told: seats.filter((seat, index) => seat.version !== versions[index]).length };
  },

  async await_moves() {
    await Promise.all(unanswered);
  },

  churn: ({ count }) =>
    repeat(count, async () => {
      const match = await openMatch();
      await match.move();
      await match.resign();
      await match.leave();
    }),

  expect_restart() {
    returns = matches.flatMap((match) => match.seats.map((seat) => seat.outliveServer()));
  },

  async await_return({ seconds }) {
    let back = 0;
    await Promise.race([Promise.all(returns.map((seat) => seat.then(() => back++))), sleep(seconds * 1000)]);
    return { back };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify((await commands[request.command](request)) ?? {}));
}
process.exit();
