/** The game's own drawings, as SVG paths. */

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** `times` copies of a path, from left to right. */
const row = (x: number, y: number, times: number, step: number, path: string) =>
  Array.from({ length: times }, (_, index) => `M${x + index * step} ${y}${path}`).join("");

const columns = (x: number, y: number, times: number, height: number) =>
  row(x, y, times, 5, `h2v${height}h-2z`);

const ARCH = "v-4a2 2 0 0 1 4 0v4";
const SHIELD = "M12 2l9 3v7c0 5-4 8-9 10-5-2-9-5-9-10V5z";
const SCALES = "M12 3v18M7 21h10M5 6h14M5 6l-3 8h6zM19 6l-3 8h6z";

/** On a grid of 24: the outline, and the colour that fills it if any does. */
export const GLYPHS: Record<string, [path: string, fill?: string]> = {
  wood: [`M3 13 15 3c5-2 9 4 6 8L10 21z${ring(7, 17, 5.2)}M7 17h.1M13 11l5-4`, "#b9793a"],
  clay: ["M1 10l6-5h16v9l-6 5H1zM1 10h16l6-5M17 10v9", "#f0743e"],
  stone: ["M2 15 6 5l9-2 7 8-2 9-12 1zM6 5l5 7h11M11 12l-3 9", "#c3c7cc"],
  glass: ["M8 2h8l-1 2v4c9 4 7 14-3 14S0 12 9 8V4zM6 14h12", "#6fd6f2"],
  papyrus: ["M7 2h15v5h-3v15H2v-5h3V4zM9 8h6M9 12h6M5 17h10", "#f8e3a1"],
  shield: [`${SHIELD}M7 14l5-6 5 6`, "#ffe3d6"],
  wonder: ["M12 3 23 21H1zM12 3l3 18", "#f3cf6b"],
  capital: ["M3 22V3h4v4h3V3h4v4h3V3h4v19zM9 22v-7h6v7", "#f6e9d0"],
  again: ["M20 13a8 8 0 1 1-3-7l3 3M20 3v6h-6"],
  chain: ["M10 14l4-4M10 7l3-3c5-4 11 2 7 7l-3 3M14 17l-3 3c-5 4-11-2-7-7l3-3"],
  check: ["m4 13 5 5L20 6"],
  cross: ["M4 4l16 16M20 4 4 20"],
  revive: ["M3 14v7h18v-7M12 16V3M7 8l5-5 5 5"],
  trophy: ["M7 3h10v7a5 5 0 0 1-10 0zM7 6H3l4 6M17 6h4l-4 6M12 15v6M8 21h8"],
  danger: ["M12 4v10M12 20v.1"],
  token: [`${ring(12, 12, 10)}M12 7v10M7 12h10`, "#8fe0a6"],
  plumb_line: ["M3 21 12 3l9 18M6 15h12M12 3v17"],
  wheel: [`${ring(12, 12, 9)}M12 3v18M4 7.5l16 9M4 16.5l16-9`],
  quill: ["M3 22 15 9M7 17C6 8 13 3 21 2c0 9-5 15-14 15"],
  mortar: ["M3 11h18c0 5-3 7-5 8v2H8v-2c-2-1-5-3-5-8M12 11l7-8"],
  sundial: ["M2 15c2 9 18 9 20 0zM8 15l8-12v12"],
  globe: [`${ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`],
  scales: [SCALES],
  agriculture: ["M12 22V3M6 5l6 5 6-5M6 10l6 5 6-5M6 15l6 5 6-5"],
  architecture: ["M12 3 22 20H2zM7 12h10M12 12v8"],
  economy: ["M9 7 7 3h10l-2 4c9 7 7 14-3 14S0 14 9 7h6M12 12v5"],
  law: [SCALES],
  masonry: ["M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7"],
  mathematics: ["M3 8q1-3 4-3h14M9 5q0 10-3 15M16 5v12q1 4 5 2"],
  philosophy: ["M12 6Q8 3 2 4v14q6-1 10 2 4-3 10-2V4q-6-1-10 2v14"],
  strategy: ["M4 3l16 17M20 3 4 20M3 15l6 6M21 15l-6 6"],
  theology: ["M3 9l9-6 9 6zM6 9v11M12 9v11M18 9v11M3 21h18"],
  urbanism: ["M2 21V11l5-4 5 4v10M12 11V3h9v18H2M16.5 8v1m0 4v1"],
};

/** On a grid of 60 by 32, standing on its lower edge: one for each colour of card, and for each wonder. */
export const PICTURES: Record<string, string> = {
  brown: "M14 32 31 7l8 12 5-6 14 19zM26 15l5 3 4-4M3 28l7-17 7 17zM10 28v4M37 32v-7h7v7",
  grey: `M10 32c0-22 26-22 26 0zM20 16V7h6v9M21 32${ARCH}M45 32c-8-8-1-12 0-14v-3h4v3c1 2 8 6 0 14z`,
  blue: `M12 13l18-9 18 9zM11 29h38v3H11z${columns(14, 13, 7, 16)}`,
  green: `M17 18a13 13 0 0 1 26 0zM14 18h32v14H14zM35 10l10-7 2 3-10 7z${row(19, 30, 3, 9, ARCH)}`,
  yellow: `M10 16l5-9h30l5 9z${row(10, 16, 5, 8, "a4 3 0 0 0 8 0")}M14 19v7M46 19v7M11 26h38v6H11z`,
  red: `M18 32V18h24v14z${row(8, 32, 2, 33, "V8h3v3h2V8h2v3h2V8h3v24z")}M28 32${ARCH}M30 18V4l7 2-7 3`,
  purple: `M14 32V16L30 3l16 13v16z${ring(30, 13, 3)}${row(19, 30, 3, 9, ARCH)}M14 20h32`,
  appian_way: `M14 32 28 12h4l14 20zM19 25h22M24 18h12M30 18v14${
    row(9, 30, 2, 42, "c-6-5-2-17 0-22 2 5 6 17 0 22z")
  }`,
  circus_maximus: `M5 32V15q25-9 50 0v17zM5 23h50${row(10, 31, 6, 7.2, ARCH)}${
    row(10, 21, 6, 7.2, ARCH)
  }M30 10V2l6 2-6 2`,
  colossus:
    `M23 29l3-12 .5-5-2 1-1 5H22l.5-6L27 9h6l3-2 1-3h1.5l-.5 4-4.5 4 .5 5 3 12h-3l-4-10-4 10zM26 17h8${
      ring(30, 6.4, 2.2)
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
      ring(30, 5.5, 2.6)
    }M27.5 7l2.5 5 2.5-5M44 29V2M18 3l-4 6h3l-2 5 6-7h-3z${row(5, 32, 2, 46, "V4h4v28z")}`,
  temple_of_artemis: `M6 13 30 3l24 10zM5 29h50v3H5z${columns(9, 13, 9, 16)}${ring(30, 9, 2)}`,
};
