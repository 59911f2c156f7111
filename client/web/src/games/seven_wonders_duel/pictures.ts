/** The buildings on the cards and wonders, as SVG paths on a grid of 60 by 32 that stand on its lower edge. */

import { circle, times } from "@/board/shapes.ts";

/** Copies of a path, from left to right. */
const row = (x: number, y: number, copies: number, step: number, path: string) =>
  times(copies, (index) => `M${x + index * step} ${y}${path}`).join("");

const columns = (x: number, y: number, copies: number, height: number) =>
  row(x, y, copies, 5, `h2v${height}h-2z`);

const ARCH = "v-4a2 2 0 0 1 4 0v4";

const WONDERS = {
  appian_way: `M14 32 28 12h4l14 20zM19 25h22M24 18h12M30 18v14${
    row(9, 30, 2, 42, "c-6-5-2-17 0-22 2 5 6 17 0 22z")
  }`,
  circus_maximus: `M5 32V15q25-9 50 0v17zM5 23h50${row(10, 31, 6, 7.2, ARCH)}${
    row(10, 21, 6, 7.2, ARCH)
  }M30 10V2l6 2-6 2`,
  colossus:
    `M23 29l3-12 .5-5-2 1-1 5H22l.5-6L27 9h6l3-2 1-3h1.5l-.5 4-4.5 4 .5 5 3 12h-3l-4-10-4 10zM26 17h8${
      circle(30, 6.4, 2.2)
    }M30 3V1M27 4l-1-1.5M33 4l1-1.5M36 4h3.5l-1.5-3z${
      row(19, 29, 2, 13, "h9v3h-9z")
    }M4 31q3-2 6 0t6 0M44 31q3-2 6 0t6 0`,
  great_library: `M20 12a10 9 0 0 1 20 0zM7 12h46v4H7zM6 29h48v3H6z${columns(9, 16, 9, 13)}`,
  great_lighthouse:
    "M22 32l2-14h12l2 14zM26 18l1-8h6l1 8zM28 10V5l2-3 2 3v5zM24 5 12 2M36 5l12-3M24 8l-12 3M36 8l12 3",
  hanging_gardens: `M8 32v-8h7v-8h8V9h14v7h8v8h7v8z${row(13, 32, 4, 10, ARCH)}M28 23${ARCH}${
    row(7, 22, 2, 41, "c-3-8 8-8 5 0z") + row(15, 14, 2, 25, "c-3-8 8-8 5 0z")
  }M26 8c-3-9 11-9 8 0z`,
  mausoleum: `M17 13l10-8h6l10 8zM28 5V2h4v3M15 22h30v10H15zM28 32${ARCH}${columns(19, 13, 5, 9)}`,
  piraeus: "M8 20l6 5h32l7-8-3 11-6 4H16zM30 25V2M19 5h22q4 8 0 16H19q4-8 0-16M20 28h20",
  pyramids: "M4 32 25 5l21 27zM25 5l5 27M39 22l7-9 13 19H46",
  sphinx: "M6 32v-4h12l1-9-3-1 3-12h9l5 13h13q8 2 8 13zM20 10h6v6l-3 2-3-2zM38 32q0-7 8-6",
  statue_of_zeus:
    `M17 29h26v3H17zM21 29V19h18v10zM24 29V19l2-1v-5l-3 3-5-2 1-1.5 3 1 4-4h8l4 3 5-3 1 1.5-6 4-4-2v4l2 1v10zM24 21h12M30 21v8M26 18l8-7${
      circle(30, 5.5, 2.6)
    }M27.5 7l2.5 5 2.5-5M44 29V2M18 3l-4 6h3l-2 5 6-7h-3z${row(5, 32, 2, 46, "V4h4v28z")}`,
  temple_of_artemis: `M6 13 30 3l24 10zM5 29h50v3H5z${columns(9, 13, 9, 16)}${circle(30, 9, 2)}`,
};

const logs = (x: number, y: number, copies: number) =>
  times(copies, (index) => circle(x + 6 * index, y, 3) + circle(x + 6 * index, y, 1)).join("");

/** Cards of a kind share a picture. */
const CARDS: [cards: string, path: string][] = [
  [
    "lumber_yard logging_camp sawmill",
    `M9 27l6-9h-3l7-14 7 14h-3l6 9zM18 27h2v5h-2z${logs(35, 29, 3) + logs(38, 23.8, 2) + logs(41, 18.6, 1)}`,
  ],
  [
    "clay_pool clay_pit brickyard",
    row(12, 26, 3, 12, "h12v6h-12z") + row(18, 20, 2, 12, "h12v6h-12z") +
    "M24 14h12v6H24zM46 26 51 8M48 7l6 2",
  ],
  [
    "quarry stone_pit shelf_quarry",
    "M8 32 23 6l7 9v5h6v6h5v6zM18 15l5 3 4-4M23 26h13M44 32v-6h8v6zM48 26V12M41 12h12l-9 9",
  ],
  [
    "glassworks glassblower",
    `M10 32c0-22 26-22 26 0zM20 16V7h6v9M21 32${ARCH}M45 32c-8-8-1-12 0-14v-3h4v3c1 2 8 6 0 14z`,
  ],
  ["press drying_room", `M10 32V8M50 32V8M8 10h44${row(14, 10, 3, 11.5, "h9v15h-9zm2 5h5m-5 3h5m-5 3h3")}`],
  [
    "theater rostrum",
    "M8 32V12q22-9 44 0v20zM8 18q22-9 44 0M8 24q22-9 44 0M20 32v-5h20v5zM30 8v12M18 9l4 11M42 9l-4 11",
  ],
  ["altar", "M16 32v-3h28v3zM21 29V19h18v10zM18 19v-3h24v3zM26 16c-5-6 3-8 3-14 7 5 9 10 5 14zM25 23h10"],
  ["baths aqueduct", `M6 32V10h48v22zM6 14h48${row(10, 32, 4, 11, "v-10a3.5 3.5 0 0 1 7 0v10")}`],
  [
    "statue",
    `M21 32v-3h18v3zM24 29v-5h12v5zM26 24l1-10-2 4-2-1 3-7h7l4-5 2 1-5 7 0 11z${circle(29.5, 6.5, 2.6)}`,
  ],
  ["obelisk", "M19 32v-3h22v3zM25 29l2-22 3-5 3 5 2 22zM27 7h6M30 11v3m0 3v2m0 3v3"],
  ["temple courthouse senate town_hall", `M12 13l18-9 18 9zM11 29h38v3H11z${columns(14, 13, 7, 16)}`],
  [
    "pantheon palace library university",
    `M19 14a11 11 0 0 1 22 0zM12 14h36v3H12zM11 29h38v3H11z${columns(14, 17, 7, 12)}`,
  ],
  ["gardens", WONDERS.hanging_gardens],
  [
    "observatory academy study",
    `M17 18a13 13 0 0 1 26 0zM14 18h32v14H14zM35 10l10-7 2 3-10 7z${row(19, 30, 3, 9, ARCH)}`,
  ],
  [
    "apothecary pharmacist dispensary laboratory",
    "M11 32l7-14V9h-1V7h8v2h-1v9l7 14zM15 25h12M37 32c-7-5-3-12 2-13v-5h5v5c5 1 9 8 2 13zM34 26h15",
  ],
  [
    "scriptorium school",
    "M10 30V13q10-4 20 1 10-5 20-1v17q-10-3-20 2-10-5-20-2zM30 14v18M14 18q6-2 12 1M14 23q6-2 12 1M38 23C38 12 44 5 52 3c0 8-5 15-14 20z",
  ],
  [
    "workshop",
    `M12 29h36v3H12zM24 29l6-13 6 13${
      circle(30, 15, 11) + circle(30, 15, 8.5)
    }M30 6v18M21 15h18M24 9l12 12M36 9 24 21`,
  ],
  [
    "stone_reserve clay_reserve wood_reserve customs_house",
    "M10 15 30 5l20 10zM13 15h34v17H13zM23 32V20h14v12zM23 20l14 12M37 20 23 32",
  ],
  [
    "tavern brewery",
    "M15 32q-5-10 0-20h14q5 10 0 20zM13 17h18M13 27h18M22 17v10M41 32c-9-9-4-15-1-17v-4h-1V9h8v2h-1v4c3 2 8 8-1 17zM37 20h12",
  ],
  [
    "forum caravansery chamber_of_commerce",
    `M10 16l5-9h30l5 9z${row(10, 16, 5, 8, "a4 3 0 0 0 8 0")}M14 19v7M46 19v7M11 26h38v6H11z`,
  ],
  ["port shipowners_guild", WONDERS.piraeus],
  ["lighthouse", WONDERS.great_lighthouse],
  ["arena circus", WONDERS.circus_maximus],
  ["guard_tower", `M23 32l1-18-3-2V5h4v3h3V5h4v3h3V5h4v7l-3 2 1 18zM24 14h12M28 32${ARCH}M30 17v4`],
  ["palisade", row(10, 32, 8, 5, "v-17l2.5-5 2.5 5v17z") + "M10 20h40M10 27h40"],
  [
    "stable horse_breeders",
    "M17 32l2-10q-2-6 4-7h11l5-10 1-3 2 3 7 6-2 2-5-2-2 9 1 12h-3l-2-9H25l-4 4-1 5zM20 16q-6 0-7 9",
  ],
  [
    "garrison barracks parade_ground",
    "M10 32l4-12 16-10 16 10 4 12zM14 20h32M25 32l5-12 5 12M30 10V2l7 2-7 3",
  ],
  [
    "archery_range",
    `M23 32l7-16 7 16${
      circle(30, 15, 11) + circle(30, 15, 7) + circle(30, 15, 3)
    }M30 15 49 7m-4 2 1-4m-1 4 4 1`,
  ],
  [
    "siege_workshop arsenal armory",
    `M12 24h36v3H12zM33 24V13l9 11M38 24 15 9M10 7a4 4 0 0 0 8 0z${
      circle(18, 28, 4) + circle(42, 28, 4) + circle(14, 4.5, 2)
    }`,
  ],
  [
    "walls fortifications pretorium",
    `M18 32V18h24v14z${row(8, 32, 2, 33, "V8h3v3h2V8h2v3h2V8h3v24z")}M28 32${ARCH}M30 18V4l7 2-7 3`,
  ],
];

const HALL = `M14 32V16L30 3l16 13v16z${circle(30, 13, 3)}${row(19, 30, 3, 9, ARCH)}M14 20h32`;

const PICTURES: Record<string, string> = {
  ...WONDERS,
  ...Object.fromEntries(CARDS.flatMap(([cards, path]) => cards.split(" ").map((card) => [card, path]))),
};

/** A guild with no picture of its own is drawn as a hall. */
export function pictureOf(item: string): string {
  return PICTURES[item] ?? HALL;
}

/** The hue of each wonder's sky. None is near the gold of a built one. */
export const SKY_HUES: Record<string, number> = {
  appian_way: 165,
  circus_maximus: 345,
  colossus: 205,
  great_library: 230,
  great_lighthouse: 250,
  hanging_gardens: 145,
  mausoleum: 275,
  piraeus: 190,
  pyramids: 8,
  sphinx: 320,
  statue_of_zeus: 218,
  temple_of_artemis: 295,
};
