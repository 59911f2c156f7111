/** What there is to choose from in the draft or in a decision. It takes the place of the age's cards. */

import { capitalised } from "@/ui/words.ts";
import { BoardTokens } from "./layout.tsx";
import { type Controls, Piece } from "./piece.tsx";
import { byColour, faceOf, type WondersScene } from "./position.ts";
import { TASKS } from "./previews.ts";

const MOST_COLUMNS = 6;
/** A longer discard pile needs the room of its heading, which the move bar repeats. */
const MOST_UNDER_HEADING = 42;

/** Whether the viewer must choose among cards or tokens. Who starts is chosen with the new age in sight. */
export function hasOptions({ actions, view: { decision } }: WondersScene): boolean {
  return Boolean(actions.length && decision && decision.kind !== "start");
}

export function Draft({ controls }: { controls: Controls }) {
  const { method, round, offer = [] } = controls.scene.view.draft ?? {};
  return (
    <div class="sw-offer">
      <header>
        <h2>{method === "pass" ? "Hand" : "Wonder draft"} {round} of 2</h2>
        <BoardTokens controls={controls} />
      </header>
      {offer.length
        ? (
          <div class="sw-options sw-batch">
            {offer.map((item) => <Piece key={item} controls={controls} item={item} class="sw-sized" />)}
          </div>
        )
        : !controls.scene.outcome && <p>Both players are choosing wonders in secret.</p>}
    </div>
  );
}

export function Options({ controls }: { controls: Controls }) {
  const { scene } = controls;
  const { kind = "progress", options } = scene.view.decision ?? {};
  const items = options ?? [];
  const columns = Math.min(MOST_COLUMNS, Math.ceil(Math.sqrt(items.length * 1.5)) + 1, items.length);
  return (
    <div class="sw-offer">
      <h2 class={items.length > MOST_UNDER_HEADING ? "visually-hidden" : undefined}>
        {capitalised(TASKS[kind])}
      </h2>
      {kind === "progress" || kind === "library"
        ? (
          <div class="sw-options sw-token-rows">
            {items.map((item) => (
              <Piece key={item} controls={controls} item={item}>
                <span>
                  <b>{faceOf(scene, item).name}.</b> {faceOf(scene, item).text}
                </span>
              </Piece>
            ))}
          </div>
        )
        : (
          <div class="sw-options sw-spread" style={{ "--columns": columns }}>
            {byColour(scene, items).map((item) => (
              <Piece key={item} controls={controls} item={item} class="sw-sized" />
            ))}
          </div>
        )}
    </div>
  );
}
