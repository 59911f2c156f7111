import type { Catalogue } from "@/protocol/seven_wonders_duel_catalogue.ts";
import type { View } from "@/protocol/seven_wonders_duel_view.ts";
import { isHandle } from "@/sealed/handles.ts";
import type { OwnView } from "@/sealed/own_view.ts";

const wonderOf = (action: string) => action.replace("draft ", "");

export const OWN_VIEW: OwnView<View, Catalogue> = {
  arrange({ draft, decision }, _catalogue, seat, locks) {
    if (decision?.kind === "library") decision.options?.sort();
    if (decision?.options?.some(isHandle)) decision.options = null;
    if (draft?.method !== "pass") return;
    draft.kept = locks.flatMap((action) => action ? wonderOf(action) : []);
    draft.offer = draft.offer.some(isHandle)
      ? []
      : draft.offer.filter((wonder) => !draft.kept.includes(wonder));
    draft.picks_left[seat] = (draft.picks_left[seat] ?? 0) - locks.length;
  },
  lockEvent: {
    kind: "keep",
    words(action, { wonders }, sent) {
      const name = wonders[wonderOf(action)]?.name;
      return { text: sent.replace(/a wonder\.$/, `${name}.`), brief: `kept ${name}` };
    },
  },
};
