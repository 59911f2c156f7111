/** Puts together a call, or a lock: a card first, and then perhaps a Spark. */

import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import type { Lock } from "@/protocol/dream_duel_view.ts";
import { type DreamScene, lockOf } from "./position.ts";
import { previewCall, previewLock } from "./words.ts";

/** From each choice to the listed action that it proposes. */
type Offers = Map<string, string>;

/**
 * The first choice is `call RATING`, `hand INDEX`, or `discard` for a Lost card. A card in the hand may then
 * offer `spark`, or for Distorted, `spark RATING`.
 */
export class DreamBuilder implements MoveBuilder<DreamBuilder> {
  readonly picks: Offers = new Map();
  readonly sparks: Offers = new Map();

  constructor(private readonly scene: DreamScene, readonly pick = "", readonly spark = "") {
    const { actions, view } = scene;
    for (const action of actions) {
      if (action.startsWith("call ")) this.picks.set(action, action);
      else if (lockOf(scene, action).from_discard) this.picks.set("discard", action);
    }
    view.hand?.forEach((card, index) => {
      // A review lists only the move that it marks, which may be the lock with a Spark.
      const locksIt = (action: string) =>
        action.split(" ")[1] === card && !lockOf(scene, action).from_discard;
      if (actions.some(locksIt)) this.picks.set(`hand ${index}`, `lock ${card}`);
    });
    const plain = this.picks.get(pick);
    for (const action of pick.startsWith("hand ") ? actions : []) {
      if (action.startsWith(`${plain} `) && !lockOf(scene, action).from_discard) {
        this.sparks.set(action.replace(`${plain} `, ""), action);
      }
    }
  }

  get key(): string {
    return `${this.pick},${this.spark}`;
  }

  get choices(): string[] {
    return [...this.picks.keys(), ...this.sparks.keys()];
  }

  get rating(): string | null {
    return this.pick.startsWith("call ") ? this.pick.replace("call ", "") : null;
  }

  get lock(): Lock | null {
    return this.action && !this.rating ? lockOf(this.scene, this.action) : null;
  }

  get proposal(): Proposal | null {
    const { scene, action, rating, lock } = this;
    if (rating) return { action, preview: previewCall(scene, rating), verb: "Call" };
    return lock && { action, preview: previewLock(scene, lock), verb: "Lock" };
  }

  choose(choice: string): DreamBuilder {
    return this.sparks.has(choice)
      ? new DreamBuilder(this.scene, this.pick, choice === this.spark ? "" : choice)
      : new DreamBuilder(this.scene, choice === this.pick ? "" : choice);
  }

  select(action: string): DreamBuilder {
    const pickOf = (wanted: string) => [...this.picks].find(([, each]) => each === wanted)?.[0];
    if (pickOf(action)) return new DreamBuilder(this.scene, pickOf(action));
    const [verb, card, ...spark] = action.split(" ");
    return new DreamBuilder(this.scene, pickOf(`${verb} ${card}`), spark.join(" "));
  }

  private get action(): string {
    return this.sparks.get(this.spark) ?? this.picks.get(this.pick) ?? "";
  }
}

export function startMove(scene: DreamScene): DreamBuilder {
  return new DreamBuilder(scene);
}
