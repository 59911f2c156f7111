import { capitalised, count } from "@/ui/words.ts";
import { royalOf, type SplendorScene, tally, tokenAt } from "./position.ts";
import { cardName, spelled } from "./words.ts";

export function nameMove(scene: SplendorScene, action: string): string {
  const [verb = "", ...words] = action.split(" ");
  const [first = "", second = ""] = words;
  switch (verb) {
    case "take":
    case "match":
      return `Take ${spelled(tally(words.map((cell) => tokenAt(scene, cell))))}`;
    case "privilege":
      return `Spend a privilege on 1 ${tokenAt(scene, first)}`;
    case "replenish":
      return "Replenish the board";
    case "reserve":
      return `Reserve ${nameCard(scene, second)}`;
    case "buy":
      return `Buy ${nameCard(scene, first)}${second && `, keeping ${spelled(tally(words.slice(2)))}`}`;
    case "colour":
      return `Make the joker ${first}`;
    case "royal":
      return `Take a royal of ${count(royalOf(scene, first).points, "point")}`;
    default:
      return `${capitalised(verb)} 1 ${first}`;
  }
}

function nameCard({ catalogue }: SplendorScene, source: string): string {
  const jewel = catalogue.jewels[source];
  return jewel ? `a ${cardName(jewel)}` : `the top level ${source.at(-1)} card`;
}
