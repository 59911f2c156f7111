/** The gems and the signs, on a grid of 24. They are decoration: whatever holds one has the words. */

import { circle } from "@/board/shapes.ts";

/** Each kind has its own outline, as clockwise corners, so that its colour is never needed. */
const OUTLINES: Record<string, number[]> = {
  white: [6, 3.5, 18, 3.5, 23, 9.5, 12, 22, 1, 9.5],
  blue: [12, 0.8, 19.2, 11.5, 20, 17, 16, 22, 12, 23, 8, 22, 4, 17, 4.8, 11.5],
  green: [7, 1.5, 17, 1.5, 19.5, 4, 19.5, 20, 17, 22.5, 7, 22.5, 4.5, 20, 4.5, 4],
  red: [12, 0.8, 22.6, 12, 12, 23.2, 1.4, 12],
  black: [10.8, 2, 13.2, 2, 23, 19, 21.6, 21, 2.4, 21, 1, 19],
  gold: [5.5, 6, 18.5, 6, 23, 18.5, 1, 18.5],
};
const TABLE_SCALE = 0.52;

/** The paths of a cut stone: its outline, its flat top, and the facets that face or miss the light. */
function cut(outline: number[]): Record<string, string> {
  const corners = outline.flatMap((x, at) => at % 2 ? [] : [[x, outline[at + 1] ?? 0] as const]);
  const middle = corners.reduce((sum, [, y]) => sum + y, 0) / corners.length;
  const inner = corners.map(([x, y]) => [12 + (x - 12) * TABLE_SCALE, middle + (y - middle) * TABLE_SCALE]);
  const paths = { body: `M${corners}z`, top: `M${inner}z`, lit: "", shaded: "" };
  corners.forEach(([x, y], at) => {
    const next = (at + 1) % corners.length;
    const [toX, toY] = corners[next] ?? [x, y];
    const light = Math.cos(Math.atan2(toY - y, toX - x) + 0.7);
    const facet = `M${[x, y, toX, toY, inner[next], inner[at]]}z`;
    if (Math.abs(light) > 0.4) paths[light > 0 ? "lit" : "shaded"] += facet;
  });
  return paths;
}

const GEMS: Record<string, Record<string, string>> = {
  ...Object.fromEntries(Object.entries(OUTLINES).map(([kind, outline]) => [kind, cut(outline)])),
  pearl: {
    body: circle(12, 12, 9),
    shaded: "M19.5 7A9 9 0 1 1 6 18.7 10 10 0 0 0 19.5 7",
    top: circle(10.5, 10, 5.5),
    lit: circle(9, 8.5, 2.6),
  },
  joker: {
    white: circle(12, 5.5, 4.6),
    blue: circle(18.6, 10.3, 4.6),
    green: circle(16.1, 18, 4.6),
    red: circle(7.9, 18, 4.6),
    black: circle(5.4, 10.3, 4.6),
  },
};

export function Gem({ kind }: { kind: string }) {
  return (
    <span class="sd-gem" data-kind={kind}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        {Object.entries(GEMS[kind] ?? {}).map(([part, path]) =>
          kind === "joker"
            ? <path key={part} class="body" data-kind={part} d={path} />
            : <path key={part} class={part} d={path} />
        )}
      </svg>
    </span>
  );
}

const SCROLL =
  "M7 3h12a2.5 2.5 0 0 1 0 5h-1v10a3 3 0 0 1-3 3H5a2.5 2.5 0 0 1 0-5h1V5zM10 9h5m-5 4h5M6 16h7v3";
const SIGNS: Record<string, string> = {
  points: "m12 2 3 6.5 7 .9-5.2 4.9 1.4 7.2-6.2-3.6-6.2 3.6 1.4-7.2L2 9.4l7-.9z",
  crowns: "M4 20 2 6l6 5 4-8 4 8 6-5-2 14z",
  bonus: "M9 5V2h12v16h-3M3 5h14v17H3z",
  royal: "M7 9 6 2.5l3.5 2L12 1.5l2.5 3 3.5-2L17 9zM7.5 9a4.5 5.5 0 0 0 9 0M3 22.5c0-9 18-9 18 0z",
  bag: "M9 7 7 2.5h10L15 7c9 7 7 15-3 15S0 14 9 7zM8 7h8",
  extra_turn: "M20 13a8 8 0 1 1-2.5-6.5L20 9M20 3v6h-6",
  take_matching: "M12 1.5 22.5 12 12 22.5 1.5 12zM12 8v8M8 12h8",
  take_privilege: SCROLL,
  steal:
    "M1 7c5-2 8 1 11 1s6-3 11-1c0 11-7 12-11 7C8 19 1 18 1 7zm4 3.5c0 3 3 3.5 4.5 2zm14 0c0 3-3 3.5-4.5 2z",
  eye: "M1 12C6 2 18 2 23 12 18 22 6 22 1 12zM12 7.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z",
  check: "m4 12.5 5.5 5.5L20 6",
};

/** An ability's sign is named after the ability. */
export function Sign({ name }: { name: string }) {
  return (
    <svg class="sd-sign" data-sign={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={SIGNS[name]} />
    </svg>
  );
}
