/** A sheet with all that one player owns. */

import { whose } from "@/board/scene.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { capitalised, count } from "@/ui/words.ts";
import { CardFace, RoyalFace } from "./faces.tsx";
import { standingOf } from "./notes.ts";
import { colourOf, jewelOf, royalOf, sideOf, type SplendorScene } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";
import { cardName, gains, spelled } from "./words.ts";

export function Holdings({ scene, seat, onClose }: { scene: SplendorScene; seat: number; onClose(): void }) {
  const side = sideOf(scene, seat);
  const cardsIn = (colour: string | null) =>
    side.cards.filter((card) => colourOf(scene, seat, card) === colour).map(
      (card) => {
        const jewel = jewelOf(scene, card);
        return (
          <span
            key={card}
            class="sd-card"
            role="img"
            aria-label={`${cardName(jewel)}: ${gains(scene, jewel)}`}
          >
            <CardFace jewel={jewel} />
          </span>
        );
      },
    );
  const others = [
    ...cardsIn(null),
    ...cardsIn("joker"),
    ...side.royals.map((royal) => (
      <span
        key={royal}
        class="sd-card"
        role="img"
        aria-label={`Royal: ${gains(scene, royalOf(scene, royal))}`}
      >
        <RoyalFace royal={royalOf(scene, royal)} />
      </span>
    )),
  ];
  return (
    <Sheet title={`${whose(scene, seat)} side`} onClose={onClose} class="sd-holdings">
      <ul class="chips">{standingOf(scene, seat).map((fact) => <li key={fact}>{fact}</li>)}</ul>
      <p>Tokens: {spelled(side.tokens)}.</p>
      {scene.catalogue.colours.filter((colour) => side.bonuses[colour]).map((colour) => (
        <div key={colour}>
          <h3>
            <Gem kind={colour} />
            {capitalised(colour)}: {count(side.bonuses[colour] ?? 0, "bonus", "bonuses")},{" "}
            {count(side.colour_points[colour] ?? 0, "point")}
          </h3>
          {cardsIn(colour)}
        </div>
      ))}
      {others.length > 0 && (
        <div>
          <h3>
            <Sign name="points" />In no colour
          </h3>
          {others}
        </div>
      )}
    </Sheet>
  );
}
