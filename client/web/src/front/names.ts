/** The rules for a new seat's name. `duelhall_protocol/names.py` has the server's, which decide. */

const MOST_CHARACTERS = 40;
/** Direction marks and the like come along with a name that is copied from a messenger. */
const STRAY = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
/** Persian, the Indic scripts and emoji need the two joiners, and some flags need the tags. */
const UNSAFE = /(?!\u200c|\u200d|[\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Cs}]/u;
const VISIBLE = /[^\p{M}\p{Z}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{13441}\u{13442}\u{1d159}]/u;

export function cleanName(typed: string): string {
  return typed.replace(STRAY, "").replace(/[\t\n\r \u2028\u2029]+/g, " ").trim();
}

/** What is wrong with a clean name, or null. */
export function nameFault(name: string): string | null {
  const length = [...name].length;
  if (!name) return "Type a name for your opponent to see.";
  if (UNSAFE.test(name)) return "That name has a hidden control character in it. Type it afresh.";
  if (!VISIBLE.test(name)) return "A name needs a character that can be seen.";
  if (length > MOST_CHARACTERS) return `A name has up to ${MOST_CHARACTERS} characters. This has ${length}.`;
  return null;
}
