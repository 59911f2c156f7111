import { whose } from "@/board/scene.ts";
import { Face } from "./card.tsx";
import { choiceProps, type PartProps, pieceId } from "./parts.ts";
import { Piece } from "./piece.tsx";
import { copiesIn, placeOf } from "./position.ts";
import { describeCard } from "./words.ts";

export function Hand({ hand, ...part }: PartProps & { hand: string[] }) {
  const { scene, move: { builder } } = part;
  const lock = scene.view.lock ?? builder.lock;
  const played = lock && !lock.from_discard
    ? hand.findIndex((card, index) => scene.view.lock ? card === lock.card : builder.pick === `hand ${index}`)
    : -1;
  const twin = lock?.spark && placeOf(scene, lock.card).power === "twin"
    ? hand.findIndex((card, index) => card === lock.card && index !== played)
    : -1;
  return (
    <section class="dd-hand" aria-label={`${whose(scene, scene.near)} hand`}>
      {hand.map((card, index) => {
        const id = pieceId(card, copiesIn(hand.slice(0, index), card));
        const own = index === played ? lock : null;
        const isLocked = own !== null && own === scene.view.lock;
        const state = isLocked ? "Locked. " : index === twin ? "Discarded for Twin. " : "";
        return (
          <Piece
            key={id}
            class="dd-card"
            data-piece={id}
            name={state + describeCard(scene, card)}
            {...choiceProps(part, `hand ${index}`, { card })}
          >
            <Face
              scene={scene}
              card={card}
              rating={own?.rating ?? scene.view.called ?? builder.rating}
              hasSpark={own?.spark}
              tag={isLocked ? "Locked" : index === twin ? "Discard" : undefined}
            />
          </Piece>
        );
      })}
    </section>
  );
}
