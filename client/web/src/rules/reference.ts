/** A game's reference as data, and the search in it. */

import type { ComponentChild } from "preact";

export interface Entry {
  name: string;
  /** The board's own art. It is decoration, so the lines say all that it shows. */
  drawing: ComponentChild;
  lines: string[];
  /** The colour or terrain that it can be filtered by. */
  family?: string;
  /** Where it is in this match, as far as the viewer may know. There is none before the deal. */
  places?: string[];
  /** Left out for what is never hidden, such as a power. */
  isSeen?: boolean;
}

export interface Section {
  title: string;
  entries: Entry[];
}

/** An empty string lets everything through. */
export interface Filter {
  words: string;
  section: string;
  family: string;
  sight: "" | "seen" | "unseen";
}

export const NO_FILTER: Filter = { words: "", section: "", family: "", sight: "" };

/** Each word follows a space, so that a search for `red` does not find `covered`. */
function normalised(text: string): string {
  const words = text.normalize("NFKD").toLowerCase().replace(/['’]|\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ??
    [];
  return words.map((word) => ` ${word}`).join("");
}

/**
 * The sections that have entries left. Words are sought as one phrase if any entry has that, since `level 2 red`
 * would otherwise find every card with a 2 in its cost. An entry whose name matches comes first.
 */
export function filtered(sections: Section[], { words, section, family, sight }: Filter): Section[] {
  const textOf = (title: string, { name, lines, places = [] }: Entry) =>
    [title, name, ...lines, ...places].map(normalised).join(" |");
  const phrase = normalised(words);
  const isPhraseFound = sections.some(({ title, entries }) =>
    entries.some((entry) => textOf(title, entry).includes(phrase))
  );
  const sought = isPhraseFound ? [phrase] : phrase.split(/(?= )/);
  const isWanted = (title: string, entry: Entry) =>
    (!section || title === section) && (!family || entry.family === family) &&
    (!sight || entry.isSeen === (sight === "seen")) &&
    sought.every((part) => textOf(title, entry).includes(part));
  const rank = ({ name }: Entry) => Number(!normalised(name).includes(phrase));
  const bestRank = ({ entries }: Section) => Math.min(...entries.map(rank));
  return sections
    .map(({ title, entries }) => ({
      title,
      entries: entries.filter((entry) => isWanted(title, entry)).sort((one, other) =>
        rank(one) - rank(other)
      ),
    }))
    .filter(({ entries }) => entries.length)
    .sort((one, other) => bestRank(one) - bestRank(other));
}
