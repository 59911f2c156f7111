/** Finds the part of a game's guide that is of use in a browser. */

const TITLE = /^\s*# .*/;
const TERMINAL_PART = /^## +In a terminal *$/im;
/** In release 0.1, the terminal's part of our own guides had no one heading. */
const OLD_TERMINAL_PARTS = new Map([
  ["dream-duel", /^## Moves as text$/m],
  ["seven-wonders-duel", /^## Reading the board$/m],
  ["splendor-duel", /^## On the board$/m],
]);

/** The guide without its title, which the sheet has, and without the terminal's keys, symbols and typed moves. */
export function rulesIn(game: string, guide: string): string {
  const [rules = ""] = guide.replace(/\r\n?/g, "\n").replace(TITLE, "").split(TERMINAL_PART);
  const oldPart = OLD_TERMINAL_PARTS.get(game);
  return (oldPart ? rules.split(oldPart)[0] ?? "" : rules).trim();
}
