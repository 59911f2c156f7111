/** The ways to write a piece's name, from the fullest to the one that needs the least room. */

/** Where a long word may break. Browsers do not hyphenate capitalised words. */
const FIRST_PARTS =
  "Apothe Aque Brick Caravan Com Court Dispen Fortifi Glass Labora Light Magis Mer Money Observa " +
  "Pharma Preto Scien Scrip Ship Tacti Univer Work";
const BREAK = new RegExp(`(${FIRST_PARTS.replaceAll(" ", "|")})([a-z]{4,})`);
const SOFT_HYPHEN = "\xad";
/** The words that a name is still known without, beside its effect. */
const SPARE_START = /^(Great|Statue of|Temple of|Chamber of|Shelf|Wood|Clay(?= R| Pool)|Stone(?= R)) /;
const SPARE_END = / (Maximus|Way|Guild|Workshop|Range|Yard|Camp|House|Breeders|Ground|Room|Tower)$/;
/** A word that is longer than this has an abbreviation. */
const LONGEST_WORD = 7;

export function spellings(name: string): string[] {
  const bare = name.replace(/^The /, "");
  // Without its first word, this wonder would have the name of a card.
  const short = bare.replace("Hanging ", "H. ").replace(SPARE_START, "").replace(SPARE_END, "");
  const hyphenated = short.replace(BREAK, `$1${SOFT_HYPHEN}$2`);
  const isLong = short.length > LONGEST_WORD && !short.includes(" ");
  const abbreviated = isLong ? `${short.slice(0, LONGEST_WORD - 1).replace(/[aeiou]+$/, "")}.` : short;
  return [...new Set([name, bare, short, hyphenated, abbreviated])];
}
