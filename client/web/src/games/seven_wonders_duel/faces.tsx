/** What is drawn on a card, a wonder and a progress token. Each shows as much as its size has room for. */

import type { ComponentChildren } from "preact";
import { isYou } from "@/board/scene.ts";
import { Fitted } from "./fitted.tsx";
import { spellings } from "./names.ts";
import { earnsToken, victoryBy } from "./outlook.ts";
import { SKY_HUES } from "./pictures.ts";
import { cityOf, faceOf, ownerOf, priceOf, type WondersScene } from "./position.ts";
import { Cost, Effects, Flag, Glyph, Mark, Picture, PriceTag, TheirPrice } from "./symbols.tsx";

interface FaceProps {
  scene: WondersScene;
  item: string;
  /** Draws it as it is printed, with nothing from the position, so that the scene needs no view. */
  isPrinted?: boolean;
}

function Flags({ scene, item }: FaceProps) {
  const { near, far, view } = scene;
  const isOption = scene.actions.length > 0 && view.decision?.options?.includes(item);
  const isOpenToNear = isOption || priceOf(scene, near, item);
  return (
    <span class="sw-flags">
      {isOpenToNear && victoryBy(scene, near, item) && <Flag name="trophy" />}
      {isOpenToNear && earnsToken(scene, near, item) && <Flag name="token" />}
      {priceOf(scene, far, item) && victoryBy(scene, far, item) && <Flag name="danger" />}
    </span>
  );
}

function CardPrices({ scene, item }: FaceProps) {
  const [ours, theirs] = [scene.near, scene.far].map((seat) => priceOf(scene, seat, item));
  return ours && theirs
    ? (
      <span class="sw-prices" data-is-yours={isYou(scene, scene.near)}>
        <small>You</small>
        <PriceTag price={ours} purse={cityOf(scene, scene.near).coins} />
        <TheirPrice total={theirs.total} />
      </span>
    )
    : null;
}

function CardFace({ scene, item, isPrinted }: FaceProps) {
  const face = faceOf(scene, item);
  return (
    <span class="sw-face sw-card" data-colour={face.colour}>
      <span class="sw-band">
        <Mark colour={face.colour} />
        <Effects effects={face.effects} />
        {face.chain_to && <Glyph name="chain" />}
      </span>
      {!isPrinted && <CardPrices scene={scene} item={item} />}
      <Fitted class="sw-name" versions={spellings(face.name)} />
      <Picture item={item} />
      <Cost face={face} />
      {!isPrinted && <Flags scene={scene} item={item} />}
    </span>
  );
}

/** What its owner would pay for a wonder, or why there is nothing to pay. */
function WonderStatus({ scene, item }: FaceProps) {
  const { city, status } = ownerOf(scene, item) ?? {};
  const price = !scene.view.draft && city?.prices[item];
  return (
    <span class="sw-status">
      {status === "built"
        ? "Built"
        : status === "lost"
        ? "Lost"
        : price && <PriceTag price={price} purse={city.coins} />}
    </span>
  );
}

function WonderFace({ scene, item, isPrinted }: FaceProps) {
  const face = faceOf(scene, item);
  const status = !isPrinted && ownerOf(scene, item)?.status || "unbuilt";
  return (
    <span class="sw-face sw-wonder" data-status={status} style={{ "--hue": SKY_HUES[item] }}>
      <Fitted class="sw-name" versions={spellings(face.name)} />
      <Picture item={item} />
      <span class="sw-terms">
        {status === "unbuilt" && (
          <>
            <small>Cost</small> <Cost face={face} />
          </>
        )}
        {!isPrinted && <WonderStatus scene={scene} item={item} />}
      </span>
      <Effects effects={face.effects} />
      <span class="sw-text">{face.text.replace(/(\d) /g, "$1\xa0")}</span>
      {!isPrinted && <Flags scene={scene} item={item} />}
    </span>
  );
}

export function Token({ item, children }: { item: string; children?: ComponentChildren }) {
  return (
    <span class="sw-token">
      <Glyph name={item} />
      {children}
    </span>
  );
}

export function Face(props: FaceProps) {
  const { colour, resource_cost } = faceOf(props.scene, props.item);
  if (colour) return <CardFace {...props} />;
  if (resource_cost) return <WonderFace {...props} />;
  return <Token item={props.item}>{!props.isPrinted && <Flags {...props} />}</Token>;
}
