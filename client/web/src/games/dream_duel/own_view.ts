import type { Catalogue } from "@/protocol/dream_duel_catalogue.ts";
import type { Side, View } from "@/protocol/dream_duel_view.ts";
import { isHandle } from "@/sealed/handles.ts";
import type { OwnView } from "@/sealed/own_view.ts";
import { capitalised } from "@/ui/words.ts";
import { lockOf } from "./position.ts";

export const OWN_VIEW: OwnView<View, Catalogue> = {
  arrange(view, catalogue, seat, [action]) {
    const order = Object.keys(catalogue.places);
    view.hand?.sort((first, second) => order.indexOf(first) - order.indexOf(second));
    if (view.hand?.some(isHandle)) view.hand = null;
    if (action === undefined) return;
    view.lock = action === null ? null : lockOf({ catalogue }, action);
    (view.sides[seat] as Side).locked = true;
  },
  lockEvent: {
    kind: "lock",
    words(action, catalogue, sent) {
      const { card, spark, rating, from_discard } = lockOf({ catalogue }, action);
      const name = catalogue.places[card]?.name;
      const power = `${spark ? " with a Spark" : ""}${rating ? `, using ${capitalised(rating)}` : ""}`;
      return {
        text: sent.replace(/a card\.$/, `${name}${power}.`),
        brief: `locked ${name}${from_discard ? " from the discard" : ""}${power}`,
      };
    },
  },
};
