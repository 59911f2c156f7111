/** The tips of a first match. */

import type { Tip } from "@/board/tips.ts";
import { type DreamScene, lockOf } from "./position.ts";

export function tips(scene: DreamScene): Tip[] {
  const { view, actions, catalogue } = scene;
  if (!view.called) {
    return [{
      id: "call",
      text: `Win ${catalogue.claims_to_win} clashes to win. You call the rating that decides this one: ` +
        "tap one, under your hand, in which you hold a high card.",
    }];
  }
  const locks = actions.map((action) => lockOf(scene, action));
  return [
    {
      id: "lock",
      text: "You both lock a card in secret. The higher called rating wins, " +
        "with +1 for a terrain that beats the other card's.",
    },
    locks.some((lock) => lock.spark) && {
      id: "spark",
      text: `A card's power works only if you add a Spark after choosing it. You get ${catalogue.sparks} ` +
        "for the whole match, so keep them for close clashes.",
    },
    locks.some((lock) => lock.from_discard) && {
      id: "lost",
      text: "For a Spark, a Lost card can come back from your discard at +1. " +
        "It is under your hand, with a dashed edge.",
    },
  ].filter((tip) => tip !== false);
}
