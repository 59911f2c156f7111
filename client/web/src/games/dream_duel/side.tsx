/** A player's name, Sparks, claims and discard. */

import { PlayerTag } from "@/board/player_tag.tsx";
import { nearOrFar, type Seat, whose } from "@/board/scene.ts";
import { times } from "@/board/shapes.ts";
import { Thumbnail } from "./card.tsx";
import type { PartProps } from "./parts.ts";
import { Piece } from "./piece.tsx";
import { copiesIn, sideOf } from "./position.ts";
import { Glyph } from "./symbols.tsx";
import { describeClaims, describeSide } from "./words.ts";

export function PlayerSide({ scene, inspect, seat }: PartProps & { seat: Seat }) {
  const { sparks, claims, discard, retired, locked } = sideOf(scene, seat);
  const { catalogue, view } = scene;
  const hasJustWon = view.last_clash?.winner === seat && !view.called;
  const claimed = describeClaims(scene, seat);
  return (
    <section
      class={`dd-side ${nearOrFar(scene, seat)}`}
      aria-label={`${whose(scene, seat)} side`}
    >
      <h2>
        <PlayerTag scene={scene} seat={seat} />
        {locked && (
          <span role="img" aria-label="has locked a card" title="Has locked a card">
            <Glyph name="lock" />
          </span>
        )}
      </h2>
      <Piece
        name={`${describeSide(scene, seat)}. ${claimed && `Claimed: ${claimed}. `}Count the cards`}
        aria-haspopup="dialog"
        onClick={() => inspect({ seat })}
      >
        <span class="dd-sparks">
          <i>Sparks</i>
          {times(catalogue.sparks, (index) => (
            <span key={index} data-is-spent={index >= sparks}>
              <Glyph name="spark" />
            </span>
          ))}
        </span>
        <span class="dd-claims" title={claimed}>
          <i>Claims: {claims.length} of {catalogue.claims_to_win}</i>
          {times(
            catalogue.claims_to_win,
            (index) => (
              <span key={index} data-is-new={hasJustWon && index === claims.length - 1}>
                {claims[index] && <Thumbnail card={claims[index]} />}
              </span>
            ),
          )}
          {claimed && <small>{claimed}</small>}
        </span>
        <span class="dd-discard">
          <b>
            <Glyph name="pile" />
            <i>Discard:</i> {discard.length}
            {retired.length > 0 && <i>, retired: {retired.length}</i>}
          </b>
          {[...new Set(discard)].map((card) => (
            <span key={card}>
              <Thumbnail card={card} />
              {copiesIn(discard, card) > 1 && <span class="dd-tag">×{copiesIn(discard, card)}</span>}
            </span>
          ))}
        </span>
      </Piece>
    </section>
  );
}
