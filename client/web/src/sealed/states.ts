/** Puts a seat's own cards and locks into what the server sends it. No handle gets past this. */

import { OWN_VIEW as DREAM_DUEL } from "@/games/dream_duel/own_view.ts";
import { OWN_VIEW as SEVEN_WONDERS_DUEL } from "@/games/seven_wonders_duel/own_view.ts";
import { OWN_VIEW as SPLENDOR_DUEL } from "@/games/splendor_duel/own_view.ts";
import type { Event, Seal, Seated, State } from "@/protocol/frames.ts";
import type { Seat } from "@/seats/ticket.ts";
import { isHandle, pileOf, replaceHandles, withStrings } from "./handles.ts";
import type { OwnView } from "./own_view.ts";
import type { Card } from "./player.ts";

const OWN_VIEWS = new Map<string, unknown>([
  ["dream-duel", DREAM_DUEL],
  ["seven-wonders-duel", SEVEN_WONDERS_DUEL],
  ["splendor-duel", SPLENDOR_DUEL],
]);
const UNREADABLE = "a hidden card";

export type ReadCard = (handle: string) => Card | null;

export class Filler {
  private readonly game: OwnView | undefined;
  private locksTold = 0;

  /** It serves one connection, whose first state has every event. */
  constructor(private readonly seated: Seated, private readonly seat: Seat) {
    this.game = OWN_VIEWS.get(seated.game) as OwnView | undefined;
  }

  /** `locks` are the seat's actions in this round. */
  view(sent: State["view"], seal: Seal, read: ReadCard, locks: (string | null)[]): State["view"] {
    const view = withStrings(sent, (text) => withCards(text, seal, read));
    if (view) this.game?.arrange(view, this.seated.catalogue, this.seat, locks);
    return withoutHandles(view);
  }

  /** `locks` are the actions of all the seat's locks. An event about a card that it cannot read is kept as words. */
  events(sent: Event[], seal: Seal, read: ReadCard, locks: string[]): Event[] {
    return sent.map((event) => {
      if (!event.private) return event;
      const lockEvent = this.game?.lockEvent;
      const action = lockEvent && event.kind === lockEvent.kind && locks[this.locksTold++];
      if (action) return { ...event, ...lockEvent.words(action, this.seated.catalogue, event.text) };
      const filled = withStrings(event, (text) => withCards(text, seal, read));
      const { text, mover, brief } = withoutHandles(filled);
      return hasHandle(filled) ? { text, private: true, mover, brief } : filled;
    });
  }
}

/** A handle by itself stands for a card's id, and one in a sentence for its name. */
function withCards(text: string, { decks }: Seal, read: ReadCard): string {
  if (isHandle(text)) return read(text)?.id ?? text;
  // A player's name may look like a handle.
  const isSlot = (handle: string) => Object.hasOwn(decks, pileOf(handle));
  return replaceHandles(text, (handle) => isSlot(handle) ? read(handle)?.name ?? UNREADABLE : handle);
}

function withoutHandles<Value>(value: Value): Value {
  return withStrings(value, (text) => isHandle(text) ? UNREADABLE : text);
}

function hasHandle(event: Event): boolean {
  return JSON.stringify(withoutHandles(event)) !== JSON.stringify(event);
}
