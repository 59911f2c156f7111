/** The cards of a city that has room to show them. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { COLOURS } from "./art.ts";
import { type Controls, Piece } from "./piece.tsx";
import { ofColour } from "./position.ts";
import { splitStacks } from "./stacks.ts";
import { Mark } from "./symbols.tsx";

/** In pixels, the least that a card shows of itself, and the padding around the stacks in stacks.css. */
const CARD = { width: 52, height: 24 };
const PADDING = 8;

export function BuiltCards({ controls, cards }: { controls: Controls; cards: string[] }) {
  const { scene, move } = controls;
  const ref = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ depth: 1, width: 0 });
  useLayoutEffect(() => {
    const box = ref.current as HTMLElement;
    const observer = new ResizeObserver(() =>
      setRoom({
        depth: Math.max(1, Math.floor((box.offsetHeight - PADDING) / CARD.height)),
        width: Math.floor(box.offsetWidth / CARD.width),
      })
    );
    observer.observe(box, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  // Most cities never have a guild, so no place is kept for one.
  const stacks = scene.catalogue.colours.map((colour) => ({ colour, cards: ofColour(scene, cards, colour) }))
    .filter((stack) => stack.cards.length || stack.colour !== "purple");
  return (
    <div class="sw-built" data-may-scroll ref={ref}>
      {splitStacks(stacks, room.depth, room.width).map((stack) => (
        <div key={stack.cards[0] ?? stack.colour} class="sw-stack" data-colour={stack.colour}>
          {stack.cards.map((item) => (
            <Piece
              key={item}
              controls={controls}
              item={item}
              class="sw-sized"
              isCopy={move.builder.choices.includes(item)}
            />
          ))}
          {!stack.cards.length && (
            <span class="sw-place" aria-hidden="true">
              <Mark colour={stack.colour} />
              {COLOURS[stack.colour]?.kind}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
