/** The game's own symbols, as SVG paths. */

import { circle } from "@/board/shapes.ts";

const SHIELD = "M12 2l9 3v7c0 5-4 8-9 10-5-2-9-5-9-10V5z";
const SCALES = "M12 3v18M7 21h10M5 6h14M5 6l-3 8h6zM19 6l-3 8h6z";

/** On a grid of 24: the outline, and the colour that fills it if any does. */
export const GLYPHS: Record<string, [path: string, fill?: string]> = {
  wood: [`M3 13 15 3c5-2 9 4 6 8L10 21z${circle(7, 17, 5.2)}M7 17h.1M13 11l5-4`, "#b9793a"],
  clay: ["M1 10l6-5h16v9l-6 5H1zM1 10h16l6-5M17 10v9", "#f0743e"],
  stone: ["M2 15 6 5l9-2 7 8-2 9-12 1zM6 5l5 7h11M11 12l-3 9", "#c3c7cc"],
  glass: ["M8 2h8l-1 2v4c9 4 7 14-3 14S0 12 9 8V4zM6 14h12", "#6fd6f2"],
  papyrus: ["M7 2h15v5h-3v15H2v-5h3V4zM9 8h6M9 12h6M5 17h10", "#f8e3a1"],
  shield: [`${SHIELD}M7 14l5-6 5 6`, "#ffe3d6"],
  wonder: ["M12 3 23 21H1zM12 3l3 18", "#f3cf6b"],
  capital: ["M3 22V3h4v4h3V3h4v4h3V3h4v19zM9 22v-7h6v7", "#f6e9d0"],
  again: ["M20 13a8 8 0 1 1-3-7l3 3M20 3v6h-6"],
  chain: ["M10 14l4-4M10 7l3-3c5-4 11 2 7 7l-3 3M14 17l-3 3c-5 4-11-2-7-7l3-3"],

  revive: ["M3 14v7h18v-7M12 16V3M7 8l5-5 5 5"],
  lock: ["M4 11h16v11H4zM7 11V7a5 5 0 0 1 10 0v4h-1V7a4 4 0 0 0-8 0v4z", "currentColor"],
  opponent: [`${circle(12, 7, 4.5)}M3 22c0-11 18-11 18 0z`, "currentColor"],
  trophy: ["M7 3h10v7a5 5 0 0 1-10 0zM7 6H3l4 6M17 6h4l-4 6M12 15v6M8 21h8"],
  danger: ["M12 4v10M12 20v.1"],
  token: [`${circle(12, 12, 10)}M12 7v10M7 12h10`, "#8fe0a6"],
  plumb_line: ["M3 21 12 3l9 18M6 15h12M12 3v17"],
  wheel: [`${circle(12, 12, 9)}M12 3v18M4 7.5l16 9M4 16.5l16-9`],
  quill: ["M3 22 15 9M7 17C6 8 13 3 21 2c0 9-5 15-14 15"],
  mortar: ["M3 11h18c0 5-3 7-5 8v2H8v-2c-2-1-5-3-5-8M12 11l7-8"],
  sundial: ["M2 15c2 9 18 9 20 0zM8 15l8-12v12"],
  globe: [`${circle(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`],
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

/** Each colour of card has a shape, on a grid of 12, and a word and a phrase for what its cards are. */
export const COLOURS: Record<string, { mark: string; shape: string; kind: string; use: string }> = {
  brown: { mark: "M6 1l6 10H0z", shape: "a triangle", kind: "Raw", use: "wood, clay or stone" },
  grey: { mark: "M6 0l5 6-5 6-5-6z", shape: "a diamond", kind: "Goods", use: "glass or papyrus" },
  blue: { mark: "M1 0h10v2.5H8v7h3V12H1V9.5h3v-7H1z", shape: "a pillar", kind: "Civic", use: "points" },
  green: {
    mark: "M9.5 1a6 6 0 1 0 0 10 5.1 5.1 0 0 1 0-10z",
    shape: "a crescent",
    kind: "Science",
    use: "science symbols",
  },
  yellow: {
    mark: circle(6, 3, 2.7) + circle(2.7, 9, 2.7) + circle(9.3, 9, 2.7),
    shape: "three dots",
    kind: "Trade",
    use: "coins and cheaper resources",
  },
  red: { mark: "M1 1h10v5q0 4-5 6-5-2-5-6z", shape: "a shield", kind: "Military", use: "shields" },
  purple: {
    mark: "M6 0l1.7 4.2 4.3.3-3.3 2.9 1.1 4.4L6 9.3l-3.8 2.5 1.1-4.4L0 4.5l4.3-.3z",
    shape: "a star",
    kind: "Guilds",
    use: "guilds, which count in the city that has more",
  },
};
