/**
 * Turns taps into a listed action. A choice names what was tapped: `cell c3`, `card 1-red-a`, `card deck-2`,
 * `pile SEAT KIND` (a player's tokens and bonuses of one kind), `royal ID`, `reserve`, `privilege` or `replenish`.
 */

import type { MoveBuilder, Proposal } from "@/board/move_builder.ts";
import type { SplendorScene } from "./position.ts";
import { propose } from "./previews.ts";

interface Selection {
  /** The gems and pearls to take, in the order of the listed action. */
  cells: readonly string[];
  isSpending: boolean;
  /** A card or a deck. */
  source: string;
  /** The gold that was asked for. Without one, a card is bought if it can be. */
  gold: string;
  /** The held tokens that gold replaces in a purchase. */
  kept: readonly string[];
  /** An action that one tap chooses: a decision, or replenishing. */
  whole: string;
}

const NOTHING: Selection = { cells: [], isSpending: false, source: "", gold: "", kept: [], whole: "" };

function selectionOf(action: string): Partial<Selection> {
  const [verb, ...words] = action.split(" ");
  switch (verb) {
    case "take":
    case "privilege":
      return { cells: words, isSpending: verb === "privilege" };
    case "reserve":
      return { gold: words[0], source: words[1] };
    case "buy":
      return { source: words[0], kept: words.slice(2) };
    default:
      return { whole: action };
  }
}

/** The listed actions, sorted by what is tapped to make them. */
class Offer {
  readonly actions: Set<string>;
  readonly choices = new Set<string>();
  readonly wholes = new Map<string, string>();
  readonly golds = new Set<string>();
  /** The lines through each cell, the shortest first. */
  readonly lines = new Map<string, string[][]>();

  constructor(readonly scene: SplendorScene) {
    this.actions = new Set(scene.actions);
    for (const action of scene.actions) this.add(action);
    for (const lines of this.lines.values()) lines.sort((one, other) => one.length - other.length);
  }

  private add(action: string): void {
    const [verb, ...words] = action.split(" ");
    const [first = "", second] = words;
    if (verb === "take") {
      for (const cell of words) {
        this.lines.set(cell, [...this.lines.get(cell) ?? [], words]);
        this.choices.add(`cell ${cell}`);
      }
    } else if (verb === "reserve") {
      this.golds.add(first);
      this.choices.add(`cell ${first}`).add(`card ${second}`);
    } else if (verb === "buy") this.choices.add(`card ${first}`);
    else if (verb === "privilege") this.choices.add(verb).add(`cell ${first}`);
    else {
      const choice = this.choiceForWhole(action);
      this.wholes.set(choice, action);
      this.choices.add(choice);
    }
  }

  /** The one tap that chooses a decision's answer, or replenishing. */
  private choiceForWhole(action: string): string {
    const [verb, first] = action.split(" ");
    if (verb === "royal" || verb === "replenish") return action;
    if (verb === "match") return `cell ${first}`;
    return `pile ${verb === "steal" ? this.scene.far : this.scene.near} ${first}`;
  }
}

export class SplendorBuilder implements MoveBuilder<SplendorBuilder> {
  readonly key: string;

  constructor(private readonly offer: Offer, readonly selection: Selection) {
    this.key = Object.values(selection).join("|");
  }

  /** The gold that is selected: for a card that cannot be bought, the first unless another was asked for. */
  get gold(): string {
    const { source, gold } = this.selection;
    return gold || (source && !this.offer.actions.has(`buy ${source}`) ? this.firstGold : "");
  }

  get isBuying(): boolean {
    return Boolean(this.selection.source) && !this.gold;
  }

  get choices(): string[] {
    const { scene, choices } = this.offer;
    const { source } = this.selection;
    const piles = this.keepable.map((kind) => `pile ${scene.near} ${kind}`);
    const hasBothUses = this.offer.actions.has(`buy ${source}`) && this.canReserve(source);
    return [...choices, ...piles, ...hasBothUses ? ["reserve"] : []];
  }

  get proposal(): Proposal | null {
    const { action } = this;
    return this.offer.actions.has(action) ? propose(this.offer.scene, action) : null;
  }

  /** The choices that are drawn as selected. */
  get pressed(): string[] {
    const { cells, isSpending, source, kept, whole } = this.selection;
    return [
      ...[...cells, this.gold].filter(Boolean).map((cell) => `cell ${cell}`),
      ...kept.map((kind) => `pile ${this.offer.scene.near} ${kind}`),
      ...[...this.offer.wholes].filter(([, action]) => action === whole).map(([choice]) => choice),
      ...source ? [`card ${source}`] : [],
      ...source && this.gold ? ["reserve"] : [],
      ...isSpending ? ["privilege"] : [],
    ];
  }

  /** The choices that add to the selection, or answer a decision. The rest would begin another move. */
  get invited(): string[] {
    const { scene, wholes, golds } = this.offer;
    const { cells, isSpending, source, gold } = this.selection;
    if (scene.view.phase !== "action") return [...wholes.keys()];
    return this.choices.filter((choice) => {
      const [kind, name = ""] = choice.split(" ");
      if (kind === "card") return gold && !source && this.canReserve(name);
      if (kind !== "cell") return kind === "pile";
      if (golds.has(name)) return source && this.gold;
      return isSpending ? !cells.length : cells.length && this.lineThrough([...cells, name]);
    });
  }

  choose(choice: string): SplendorBuilder {
    return new SplendorBuilder(this.offer, { ...NOTHING, ...this.after(choice) });
  }

  select(action: string): SplendorBuilder {
    return new SplendorBuilder(this.offer, { ...NOTHING, ...selectionOf(action) });
  }

  private get action(): string {
    const { cells, isSpending, source, kept, whole } = this.selection;
    if (this.isBuying) return this.purchase(kept);
    if (source) return `reserve ${this.gold} ${source}`;
    return whole || [isSpending ? "privilege" : "take", ...cells].join(" ");
  }

  private get firstGold(): string {
    const [first = ""] = this.offer.golds;
    return first;
  }

  private get keepable(): string[] {
    const kinds = this.isBuying ? Object.keys(this.offer.scene.catalogue.tokens) : [];
    return kinds.filter((kind) =>
      this.selection.kept.includes(kind) || this.offer.actions.has(this.purchase([kind]))
    );
  }

  private purchase(kept: readonly string[]): string {
    return ["buy", this.selection.source, ...kept.length ? ["gold", ...kept] : []].join(" ");
  }

  private canReserve(source: string): boolean {
    return this.offer.actions.has(`reserve ${this.firstGold} ${source}`);
  }

  /** The shortest listed line that holds all these cells, so that two ends bring their middle. */
  private lineThrough(cells: readonly string[]): string[] | undefined {
    return this.offer.lines.get(cells[0] ?? "")?.find((line) => cells.every((cell) => line.includes(cell)));
  }

  private after(choice: string): Partial<Selection> {
    const { cells, isSpending, source, gold, whole } = this.selection;
    const action = this.offer.wholes.get(choice);
    if (action) return action === whole && this.offer.actions.size > 1 ? {} : { whole: action };
    const [kind, name = "", token = ""] = choice.split(" ");
    switch (kind) {
      case "privilege":
        return { isSpending: !isSpending, cells: cells.length === 1 ? cells : [] };
      case "reserve":
        return { source, gold: gold ? "" : this.firstGold };
      case "card":
        return name === source ? {} : { source: name, gold: this.canReserve(name) ? gold : "" };
      case "pile":
        return { source, kept: this.keeping(token) };
      default:
        return this.offer.golds.has(name) ? this.afterGold(name) : this.afterGem(name);
    }
  }

  private afterGold(cell: string): Partial<Selection> {
    const { source } = this.selection;
    if (cell === this.gold) return this.offer.actions.has(`buy ${source}`) ? { source } : {};
    return { gold: cell, source: this.canReserve(source) ? source : "" };
  }

  private afterGem(cell: string): Partial<Selection> {
    const { cells, isSpending } = this.selection;
    if (isSpending) return { isSpending, cells: cells.includes(cell) ? [] : [cell] };
    if (!cells.includes(cell)) return { cells: this.lineThrough([...cells, cell]) ?? [cell] };
    const rest = cells.filter((other) => other !== cell);
    return { cells: this.lineThrough(rest)?.length === rest.length ? rest : [] };
  }

  /** One more of this kind is kept. With no gold left for it, a kept kind is paid again, or takes over. */
  private keeping(kind: string): readonly string[] {
    const { kept } = this.selection;
    const order = Object.keys(this.offer.scene.catalogue.tokens);
    const more = [...kept, kind].sort((one, other) => order.indexOf(one) - order.indexOf(other));
    if (this.offer.actions.has(this.purchase(more))) return more;
    return kept.includes(kind) ? kept.filter((other) => other !== kind) : [kind];
  }
}

export function startMove(scene: SplendorScene): SplendorBuilder {
  const offer = new Offer(scene);
  // Only a forced action is selected in advance. A second tap on Buy must not answer the decision that follows.
  const [whole = ""] = scene.actions.length === 1 ? offer.wholes.values() : [];
  return new SplendorBuilder(offer, { ...NOTHING, whole });
}
