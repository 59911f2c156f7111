/** The tips of a first match. */

import type { Tip } from "@/board/tips.ts";
import type { Catalogue } from "@/protocol/splendor_duel_catalogue.ts";
import type { SplendorScene } from "./position.ts";

/** By the first word of the action that each explains, the most basic first. */
function textsOf({ victory, token_limit, reserve_limit }: Catalogue): Record<string, string> {
  return {
    take:
      `Take up to three tokens in a line, to buy cards with. Win with ${victory.points} points, ${victory.crowns} crowns, or ` +
      `${victory.colour} points in one colour.`,
    buy: "You can afford a card that says Buy. The gem at its top right is a bonus: " +
      "it takes one of that colour off every later cost.",
    reserve: `To get a gold, which pays for any token, reserve a card: tap a gold and the card. ` +
      `Only you can then buy it. You may hold ${reserve_limit}.`,
    privilege:
      "You have a privilege. Before your move, tap Privilege and any gem or pearl to take it as well.",
    replenish: "Spent tokens wait in the bag. Replenish puts them back on the board before your move, " +
      "but gives your opponent a privilege.",
    colour: "A joker joins a colour in which you have a bonus, for good, and its points count there. " +
      "Tap that colour in your panel.",
    match:
      "Your new card brings a token of its own colour. Tap one on the board, perhaps one that breaks a line.",
    steal: "You may steal one gem or pearl, but never gold. Tap it in your opponent's panel.",
    royal:
      "Your crowns have earned a royal. Each gives points, and most have an ability too. Tap one to read it.",
    discard: `A turn must end with at most ${token_limit} tokens. ` +
      "Tap one in your panel to put it in the bag. Gold and pearls are the hardest to get.",
  };
}

export function tips({ actions, catalogue }: SplendorScene): Tip[] {
  const verbs = new Set(actions.map((action) => action.split(" ")[0]));
  return Object.entries(textsOf(catalogue)).flatMap(([id, text]) => verbs.has(id) ? { id, text } : []);
}
