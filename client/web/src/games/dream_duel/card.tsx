/** A card's face and back. A face shows more as it is given more room. */

import { capitalised } from "@/ui/words.ts";
import { Picture } from "./pictures.tsx";
import { type DreamScene, placeOf } from "./position.ts";
import { Glyph, TerrainBadge } from "./symbols.tsx";

interface FaceProps {
  scene: DreamScene;
  card: string;
  /** The rating that counts, which is shown large. */
  rating?: string | null;
  hasSpark?: boolean;
  /** Takes the place of the power's name. */
  note?: string | null;
  /** A word across the picture. */
  tag?: string;
}

/** It goes in a `.dd-card`, which gives it a size and an accessible name. */
export function Face({ scene, card, rating, hasSpark, note, tag }: FaceProps) {
  const { name, terrain, power, ratings } = placeOf(scene, card);
  return (
    <span class="dd-face" data-terrain={terrain} data-has-spark={hasSpark}>
      <span class="dd-view">
        <Picture card={card} />
        {rating && <b class="dd-value">{ratings[rating]}</b>}
        <TerrainBadge terrain={terrain} />
        {tag && <span class="dd-tag">{tag}</span>}
      </span>
      <b class="dd-name">{name}</b>
      <span class="dd-values">
        {Object.entries(ratings).map(([each, value]) => (
          <span key={each} data-counts={each === rating}>
            <Glyph name={each} />
            <i>{capitalised(each)}</i>
            {value}
          </span>
        ))}
      </span>
      <span class="dd-power">
        <b>{hasSpark && <Glyph name="spark" />}{note ?? (power ? capitalised(power) : "No power")}</b>
        {!note && <i>{scene.catalogue.powers[power ?? ""]?.brief}</i>}
      </span>
    </span>
  );
}

export function Back() {
  return (
    <span class="dd-back" role="img" aria-label="A locked card, face down">
      <Glyph name="lock" />
    </span>
  );
}

export function Thumbnail({ card }: { card: string }) {
  return (
    <span class="dd-thumbnail">
      <Picture card={card} />
    </span>
  );
}
