/** A small picture for each game, on a ground of the game's own colour. */

import type { VNode } from "preact";

const GOLD = "#f6c65b";
const CREAM = "#fff6e0";

function sparkle(x: number, y: number, size: number): string {
  const arms = [[1, 1], [-1, 1], [-1, -1], [1, -1]] as const;
  const curves = arms.map(([dx, dy], arm) =>
    `q${arm % 2 ? dx * size : 0} ${arm % 2 ? 0 : dy * size} ${dx * size} ${dy * size}`
  );
  return `M${x} ${y - size}${curves.join("")}z`;
}

function TwoCards({ back, ink, children }: { back: string; ink: string; children: VNode }) {
  return (
    <>
      <g transform="rotate(-15 36 52)">
        <rect x="15" y="21" width="42" height="60" rx="5" fill={back} />
        <rect x="19" y="25" width="34" height="52" rx="3" fill="none" stroke={CREAM} opacity=".6" />
        <path d={sparkle(30, 50, 8)} fill={CREAM} />
      </g>
      <g transform="rotate(11 60 48)">
        <rect x="37" y="18" width="44" height="62" rx="6" opacity=".25" />
        <rect x="39" y="16" width="43" height="62" rx="5" fill={CREAM} />
        <rect x="42.5" y="19.5" width="36" height="55" rx="3" fill={ink} />
        {children}
      </g>
    </>
  );
}

const Dream = () => (
  <>
    <TwoCards back="#8f7be8" ink="#241b5c">
      <g>
        <path d="M62 29a14 14 0 1 0 12 19 12 12 0 0 1-12-19z" fill={GOLD} />
        <path d={sparkle(70, 35, 4) + sparkle(49, 26, 2.5)} fill={CREAM} />
        <path d="M42.5 66q9-8 18-2t18-2v9.5q0 3-3 3h-30q-3 0-3-3z" fill="#8f7be8" />
      </g>
    </TwoCards>
    <path d={sparkle(24, 12, 5) + sparkle(88, 82, 4)} fill={GOLD} />
  </>
);

const Wonders = () => (
  <>
    <circle cx="57" cy="29" r="20" fill={GOLD} />
    <path d="M76 36 96 81H48z" fill="#eba463" />
    <path d="M76 36 96 81H87z" fill="#c97a3c" />
    <g transform="translate(-4 6.5) scale(.92)">
      <path d="M14 42h50v32H14z" fill="#6e2a16" />
      <path d="M39 20 70 37v6H8v-6zM9 72h60v4h4v5H5v-5h4z" fill={CREAM} />
      <path d="m39 26 17 9.5H22z" fill="#d9793d" />
      {[12, 27, 42, 57].map((x) => (
        <path key={x} d={`M${x} 45h9v2.5h-1.5v21h1.5v2.5h-9v-2.5h1.5v-21h-1.5z`} fill={CREAM} />
      ))}
    </g>
  </>
);

const Splendor = () => (
  <>
    <path d="m32 29-4-19 12 8 8-13 8 13 12-8-4 19z" fill={GOLD} />
    <path d="M31.4 26h33.2l-.6 4H32z" fill="#d9952b" />
    <path d="M29 35h38l15 17-34 39-34-39z" fill="#55d6c2" />
    <path d="m48 35 14 17H34zM29 35l5 17H14z" fill="#d9fff6" />
    <path d="M34 52h28L48 91zM29 35h19L34 52z" fill="#96efdf" />
    <path d="M62 52h20L48 91zM67 35l-5 17-14-17z" fill="#1fa69a" />
    <path d={sparkle(82, 30, 7) + sparkle(17, 76, 5) + sparkle(13, 30, 3)} fill={CREAM} />
  </>
);

const Unknown = () => (
  <TwoCards back="#3fa79c" ink={GOLD}>
    <path d="m60.5 31 11 16-11 16-11-16z" fill="#14302f" />
  </TwoCards>
);

const PICTURES = new Map([
  ["dream-duel", Dream],
  ["seven-wonders-duel", Wonders],
  ["splendor-duel", Splendor],
]);

/** It is decoration: the game's title stands beside it. */
export function Emblem({ game }: { game?: string }) {
  const Picture = PICTURES.get(game ?? "") ?? Unknown;
  return (
    <span class="game-emblem" data-game={game}>
      <svg viewBox="0 0 96 96" aria-hidden="true">
        <Picture />
      </svg>
    </span>
  );
}
