/** What is drawn on a card, a wonder and a progress token. Each shows as much as its size has room for. */

import { cityOf, type DuelScene, faceOf, priceOf } from "./facts.ts";
import { earnsToken, victoryBy } from "./outlook.ts";
import { Cost, Effects, Flag, Glyph, Picture, PriceTag } from "./symbols.tsx";

interface FaceProps {
  scene: DuelScene;
  item: string;
}

/** Where a long word may break on a narrow card. Browsers do not hyphenate capitalised words. */
const BREAKS =
  /(Glass|Scrip|Apothe|Pharma|Caravan|Court|Dispen|Labora|Fortifi|Observa|Money|Ship|Magis|Light|Work|Aque)(?=[a-z]{4})/;
const WONDER_PREFIX = /^(The )?(Great |Hanging |Statue of |Temple of )?/;

function Flags({ scene, item }: FaceProps) {
  const { near, far, view } = scene;
  const isOption = scene.prompt && view.decision?.options?.includes(item);
  const isOpenToNear = isOption || priceOf(scene, near, item);
  return (
    <span class="sw-flags">
      {isOpenToNear && victoryBy(scene, near, item) && <Flag name="trophy" />}
      {isOpenToNear && earnsToken(scene, near, item) && <Flag name="token" />}
      {priceOf(scene, far, item) && victoryBy(scene, far, item) && <Flag name="danger" />}
    </span>
  );
}

function Prices({ scene, item }: FaceProps) {
  return (
    <>
      {[scene.near, scene.far].map((seat) => {
        const price = priceOf(scene, seat, item);
        return price && <PriceTag key={seat} price={price} purse={cityOf(scene, seat).coins} />;
      })}
    </>
  );
}

function CardFace({ scene, item }: FaceProps) {
  const face = faceOf(scene, item);
  const next = face.chain_to && faceOf(scene, face.chain_to);
  return (
    <span class="sw-face sw-card" data-colour={face.colour}>
      <Effects effects={face.effects} />
      <span class="sw-prices">
        <Prices scene={scene} item={item} />
        {next && <Glyph name="chain" />}
      </span>
      <span class="sw-name">{face.name.replace(BREAKS, "$1\xad")}</span>
      <Picture name={face.colour ?? ""} />
      <Cost face={face} />
      <Flags scene={scene} item={item} />
    </span>
  );
}

function WonderFace({ scene, item }: FaceProps) {
  const face = faceOf(scene, item);
  const status = scene.view.cities.flatMap((city) => city.wonders).find((each) => each.wonder === item)
    ?.status;
  const prefix = WONDER_PREFIX.exec(face.name)?.[0] ?? "";
  const [short, suffix] = face.name.slice(prefix.length).split(/(?= Maximus)/);
  const hue = 165 + Object.keys(scene.catalogue.wonders).indexOf(item) * 75 % 180;
  return (
    <span class="sw-face sw-wonder" data-status={status} style={{ "--hue": hue }}>
      <Picture name={item} />
      <span class="sw-name">
        <i>{prefix}</i>
        {short}
        <i>{suffix}</i>
      </span>
      <Cost face={face} />
      <Effects effects={face.effects} />
      <span class="sw-prices">
        {status === "built" || status === "lost"
          ? <Glyph name={status === "built" ? "check" : "cross"} />
          : !scene.view.draft && <Prices scene={scene} item={item} />}
      </span>
      <span class="sw-text">{face.text}</span>
      <Flags scene={scene} item={item} />
    </span>
  );
}

function TokenFace({ scene, item }: FaceProps) {
  return (
    <span class="sw-token">
      <Glyph name={item} />
      <Flags scene={scene} item={item} />
    </span>
  );
}

export function Face(props: FaceProps) {
  const { colour, resource_cost } = faceOf(props.scene, props.item);
  return colour
    ? <CardFace {...props} />
    : resource_cost
    ? <WonderFace {...props} />
    : <TokenFace {...props} />;
}
