/** Which options a player's new match has, and which of them a room leaves out. */

import type { About } from "@/protocol/frames.ts";

export type Options = Record<string, string>;

/** What a room has if it leaves an option out. */
const IMPLIED = new Map<string, Options>([["dream-duel", { edition: "1" }]]);
/** What a new match has unless the player chooses otherwise, on a server that lists it. */
const PREFERRED = new Map<string, Options>([["dream-duel", { edition: "2" }]]);

export function withImplied(game: string, options: Options): Options {
  return { ...IMPLIED.get(game), ...options };
}

/** A value for each option that the server lists. `chosen` may be a room's, so what it lacks is the default. */
export function fillOptions(game: string, about: About | undefined, chosen = PREFERRED.get(game)): Options {
  return Object.fromEntries(
    Object.entries(about?.options ?? {}).map(([name, values]) => [
      name,
      values.find((value) => value === chosen?.[name]) ?? values[0] ?? "",
    ]),
  );
}

/** As the server will name them, which matters to a sealed seat: it believes only terms that it has offered. */
export function optionsToSend(about: About | undefined, options: Options): Options {
  const isLeftOut = (name: string, value: string) =>
    about?.later_options?.includes(name) && value === about.options[name]?.[0];
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => !isLeftOut(name, value)));
}
