/** A move is one thing on offer or, on a turn, a card and its use. A card with no use chosen is built. */

import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import { capitalised } from "@/ui/words.ts";
import type { WondersScene } from "./position.ts";
import { preview } from "./previews.ts";

export const DISCARD = "discard";
const VERBS: Record<string, string> = {
  wonder: "Build",
  revive: "Build",
  progress: "Take",
  start: "Confirm",
};

export class WondersBuilder implements MoveBuilder<WondersBuilder> {
  readonly key: string;
  readonly choices: readonly string[];
  private readonly wonders: string[];

  constructor(
    private readonly scene: WondersScene,
    /** A card, or an option of the draft or of a decision. */
    readonly item = "",
    /** `DISCARD`, or a wonder, which may be chosen before its card. */
    readonly use = "",
  ) {
    const actions = scene.actions.map((action) => action.split(" "));
    this.key = `${item} ${use}`;
    this.wonders = actions.flatMap(([verb, wonder]) => verb === "wonder" && wonder ? wonder : []);
    const discard = scene.actions.includes(`discard ${item}`) ? [DISCARD] : [];
    this.choices = [
      ...new Set([...actions.flatMap((words) => words.slice(-1)), ...this.wonders, ...discard]),
    ];
  }

  get proposal(): Proposal | null {
    const { scene, item, use } = this;
    const wanted = use === DISCARD ? `discard ${item}` : `wonder ${use} ${item}`;
    const action = scene.actions.find((each) => {
      const [verb, first] = each.split(" ");
      return use ? each === wanted : first === item && verb !== "discard";
    });
    if (!action) return null;
    const [verb = ""] = action.split(" ");
    const word = scene.view.draft?.method === "pass" ? "Keep" : VERBS[verb] ?? capitalised(verb);
    return { action, preview: preview(scene, action), verb: word };
  }

  has(choice: string): boolean {
    return choice === this.item || choice === this.use;
  }

  choose(choice: string): WondersBuilder {
    const { scene, item, use } = this;
    const toggled = this.has(choice) ? "" : choice;
    if (choice === DISCARD || this.wonders.includes(choice)) return new WondersBuilder(scene, item, toggled);
    // The first tap on another card should tell what it does, and not offer to discard it.
    return new WondersBuilder(scene, toggled, use === DISCARD || !toggled ? "" : use);
  }

  select(action: string): WondersBuilder {
    const [verb, first, card] = action.split(" ");
    if (verb === "wonder") return new WondersBuilder(this.scene, card, first);
    return new WondersBuilder(this.scene, first, verb === "discard" ? DISCARD : "");
  }
}

export function startMove(scene: WondersScene): WondersBuilder {
  return new WondersBuilder(scene);
}
