import type { View } from "@/protocol/splendor_duel_view.ts";
import { isHandle } from "@/sealed/handles.ts";
import type { OwnView } from "@/sealed/own_view.ts";

export const OWN_VIEW: OwnView<View> = {
  arrange(view, _catalogue, seat) {
    const reserve = view.sides[seat]?.reserve ?? [];
    for (const reserved of reserve) {
      if (reserved.card && isHandle(reserved.card)) reserved.card = null;
    }
    // The server prices every card that a blind reserve could be.
    const onOffer = [...view.pyramid.flatMap(({ cards }) => cards), ...reserve.map(({ card }) => card)];
    view.prices = Object.fromEntries(Object.entries(view.prices).filter(([card]) => onOffer.includes(card)));
  },
};
