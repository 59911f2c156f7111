/** The eight places, on a grid of 120. A card may crop a picture to its middle 70 in either direction. */

import type { JSX } from "preact";
import { times } from "@/board/shapes.ts";

const fill = (colour: string, d: string) => <path fill={colour} d={d} />;
const line = (colour: string, width: number, d: string) => (
  <path fill="none" stroke={colour} stroke-width={width} stroke-linecap="round" d={d} />
);
const disc = (colour: string, x: number, y: number, r: number) => (
  <circle
    fill={colour}
    cx={x}
    cy={y}
    r={r}
  />
);
const group = (transform: string, ...parts: JSX.Element[]) => <g transform={transform}>{parts}</g>;
const glow = (colour: string, x: number, y: number, r: number) =>
  group("", disc(`${colour}22`, x, y, r * 1.7), disc(`${colour}33`, x, y, r * 1.3), disc(colour, x, y, r));
const stars = () =>
  line("#fffc", 1.1, "M12 30h0M27 14h0M33 38h0M48 9h0M71 17h0M86 31h0M97 12h0M108 40h0M21 52h0M101 57h0");
const crescent = (x: number, y: number) => fill("#fff6d8", `M${x} ${y}a7 7 0 1 0 7 10 7 7 0 0 1-7-10z`);
const cloud = (colour: string, x: number, y: number) =>
  fill(colour, `M${x} ${y}a5 5 0 0 1 6-6 8 8 0 0 1 15-2 6 6 0 0 1 9 3q6 0 6 5z`);

function palace(wall: string, dome: string, window: string) {
  const half = [
    fill(wall, "M60.2 72H27V61h7V47h8v11h7V48h11.2z"),
    fill(dome, "M60.2 48H48c-5-11 8-14 12.2-23zM33 47c-2-6 3-7 5-13 2 6 7 7 5 13zM26 61q1-5 4-7 3 2 4 7z"),
    fill(
      window,
      "M60.2 72H56v-9q0-4 4.2-7zM36.5 57v-5l1.5-2 1.5 2v5zM45 69v-5l2-2 2 2v5zM36 69v-5l2-2 2 2v5z",
    ),
  ];
  return group("", ...half, group("matrix(-1 0 0 1 120 0)", ...half));
}

function house(transform: string, height: number, wall: string, roof: string) {
  const floors = Math.floor(height / 11) - 1;
  return group(
    `${transform} translate(0 ${-height})`,
    fill(wall, `M-9 0H9v${height}H-9z`),
    fill("#0002", `M5 0h4v${height}H5z`),
    fill(roof, "M-12 1 0-14 12 1z"),
    fill("#ffeeb0", `M-6 5${"h3.5v5h-3.5zm6 0h3.5v5h-3.5zm-6 10".repeat(floors)}`),
  );
}

function tent(transform: string, colour: string) {
  return group(
    transform,
    fill("#38234f", "M-17 0h34v24h-34z"),
    fill("#ffcf70", "M0 3q2 14 9 21H-9q7-7 9-21z"),
    fill(
      "#fff1dc",
      "M0-22Q6-7 21 0a4.2 4 0 0 1-8.4 0H-12.6A4.2 4 0 0 1-21 0Q-6-7 0-22zM-12.6 0a4.2 4 0 0 0 8.4 0h8.4a4.2 4 0 0 0 8.4 0z",
    ),
    fill(
      colour,
      "M0-22Q6-7 21 0a4.2 4 0 0 1-8.4 0Q4-8 0-22-4-8-12.6 0A4.2 4 0 0 1-21 0Q-6-7 0-22L4.2 0a4.2 4 0 0 1-8.4 0zv-7l7 2.5-6 2z",
    ),
  );
}

function keep(transform: string, flag: string) {
  return group(
    transform,
    fill("#4a3c78", "M-16 0h32l-5 10-4 2-6 15-6-13-6-3z"),
    fill("#6fc49a", "M-17 1q17-9 34 0-17 4-34 0z"),
    fill("#fdf0e2", "M-8-1v-27l-3-3v-8h4.4v3h4.4v-3h4.4v3h4.4v-3H11v8l-3 3v27z"),
    fill("#d2b4cc", "M3-1v-27l3.6-3v-8H11v8l-3 3v27z"),
    fill("#4a3c78", "M-4-1v-7a3 3 0 0 1 6 0v7zM-2.5-18v-5a1.5 1.5 0 0 1 3 0v5zM-.5-39v-12h1v12z"),
    fill(flag, "M.5-51q5 0 11 3-6 1-11 4z"),
  );
}

/** For each place, its sky from top to bottom, and what stands in front of it. */
const PICTURES: Record<string, [string, () => JSX.Element[]]> = {
  palace: ["#5b48b0, #d98fc6 38%, #ffd9b8 60%", () => [
    stars(),
    glow("#fff0c9", 60, 46, 22),
    fill("#9c6fc0", "M0 72V62q14-9 30 2h60q16-13 30-4v12z"),
    palace("#fffaff", "#7b55c9", "#e79a45"),
    fill("#33287d", "M0 72h120v48H0z"),
    group("matrix(1 0 0 -.8 0 129.6)", disc("#fff1", 60, 46, 26), palace("#8f7fdc", "#f3b9d9", "#ffe9a8")),
    line("#fff6", 0.8, "M0 72h120M20 79h22M72 83h28M34 90h18M62 97h20M44 106h22"),
  ]],
  lighthouse: ["#0e1a45, #1f5580 50%, #7fd0c9 78%", () => [
    stars(),
    crescent(88, 52),
    fill("#fff8d033", "M60 39 0 18v38zl60-23v34z"),
    fill("#fff8d055", "M60 39 0 29v17zl60-13v15z"),
    glow("#fff8d0", 60, 39, 7),
    fill("#17557c", "M0 84h120v36H0z"),
    fill("#f2fbff", "M54 46h12l5 40H49z"),
    fill("#a9cde0", "m53 55 13.6-4 .9 7-15.5 5zm-2 16 17.5-5 .9 7-19.4 6z"),
    fill("#14295233", "M62 46h4l5 40h-7z"),
    fill(
      "#142952",
      "M51 44h18v3H51zM53 34l7-9 7 9zm1.5 0h1v10h-1zm10 0h1v10h-1zM57.5 86v-5a2.5 2.5 0 0 1 5 0v5zM32 98l9-10 8-3h22l10 5 8 8z",
    ),
    fill("#0f3c66", "M0 96q10-7 20 0t20 0 20 0 20 0 20 0 20 0v24H0z"),
    line("#c9f6f0", 1, "M0 96q10-7 20 0t20 0 20 0 20 0 20 0 20 0M24 108q8-5 16 0m30 1q8-5 16 0"),
  ]],
  quarter: ["#e2577c, #ff9f72 45%, #ffe3a0 80%", () => [
    glow("#fff3cf", 86, 34, 9),
    cloud("#fff6", 6, 40),
    house("translate(12 108) rotate(-20)", 42, "#b9577c", "#7c3568"),
    house("translate(104 108) rotate(17)", 46, "#b9577c", "#7c3568"),
    house("translate(42 104) rotate(-14)", 54, "#2f8f9d", "#23305f"),
    house("translate(73 106) rotate(21)", 50, "#7a4bb0", "#33225c"),
    house("translate(55 104) rotate(7)", 66, "#d8483f", "#4a2148"),
    fill("#3d2050", "M0 104q30-18 62-9t58 0v25H0z"),
    line("#ffd98a88", 1.2, "M56 101h6m-13 5h7m4 0h7m-25 6h8m5 0h8"),
    line("#4a2148", 0.8, "m30 26 3 2 3-2m5-6 2.5 2 2.5-2"),
  ]],
  bazaar: ["#31406e, #6f8fa6 50%, #d5e3d3 85%", () => [
    stars(),
    fill("#ffffff2b", "M6 90V48l4-12 4 12v14q12-18 24 0h44q9-16 18 0V42l4-12 4 12v48z"),
    tent("translate(27 72) scale(.8)", "#2f9a8f"),
    tent("translate(93 72) scale(.8)", "#d99226"),
    fill("#76879f", "M0 91h120v29H0z"),
    tent("translate(60 68) scale(1.15)", "#c93f63"),
    line("#1f2548", 0.7, "M0 20q60 24 120 0"),
    ...[[20, 31], [39, 35], [81, 35], [100, 31]].map(([x = 0, y = 0]) => glow("#ffd27a", x, y, 3.2)),
    line("#f4f8f488", 7, "M-5 84h44M84 88h44M14 96h56M56 104h70M-5 112h70"),
    line("#f4f8f444", 5, "M-5 58h34M88 54h40M30 90h70"),
  ]],
  keeps: ["#3f7fd6, #9cc8f2 50%, #ffd6e2", () => [
    glow("#fffbe8", 57, 40, 6),
    disc("#ffd0e0", 66, 47, 3.5),
    cloud("#fff8", -8, 56),
    cloud("#fff8", 92, 46),
    line("#4a3c78", 1, "M50 76q10 9 22 3M48 70q12 11 26 3M55 74.5v5m6-3v4.5m6-5v4.5"),
    keep("translate(38 76)", "#e2476b"),
    keep("translate(82 79) scale(-1 1)", "#f5b32e"),
    group("scale(1.7)", cloud("#fffb", -6, 68), cloud("#fffb", 40, 69), cloud("#fff", 16, 72)),
  ]],
  forum: ["#4a1a4d, #b8384a 45%, #ffb25e 80%", () => {
    const half = [
      fill("#fbe6c8", "M59 30 26 46v6h31l3-7-4-6zM28 84h30l-2 4 2 5H23v-5h5z"),
      fill("#c98f73", "m54 37-19 9h20l1-1.5-3-4zM26 52h31v2H26zM28 87h28v1.5H28z"),
      fill(
        "#f0d2ae",
        "M30 54h9l-1.5 3v24l1.5 3h-9l1.5-3V57zm15 0h9l-1.5 3v8l-6 3V57zm0 30 1.5-3v-8l6-3v11l1.5 3z",
      ),
      line("#c98f73", 0.8, "M34.5 58v22M49.5 58v6m0 11v5"),
    ];
    return [
      stars(),
      glow("#ffdf8e", 60, 70, 17),
      group("rotate(-5 58 93)", ...half),
      group("matrix(-1 0 0 1 120 0) rotate(-8 58 93)", ...half),
      fill("#3a1638", "M0 93q30-3 60-1t60 1v27H0z"),
      fill("#ffc766", "m58 92 5 0-3 7 7 6-5 6 3 9h-8l1-9 4-5-7-6z"),
      fill("#fbe6c8", "m59 22 4 2-2 4-3-2zm3 13 3 1-2 3zM28 99l9-2 1 4-9 2zm56 0 6 1-1 4-6-1z"),
    ];
  }],
  harbour: ["#8fe6d2, #1b93a6 35%, #0a2f5c", () => [
    fill("#e6fff7", "M0 0h120v16q-10 6-20 0t-20 0-20 0-20 0-20 0-20 0z"),
    fill("#ffffff22", "M34 16h10L24 100H2zm24 0h8l2 84H46zm24 0h8l28 84H96z"),
    fill("#0d5678", "M0 100V68l8-9 8 9v6h4V56l6-12 6 12v44zm86 0V66l8-9 8 9v6l9-8 9 8v28z"),
    fill("#ffe08a", "M24 59h4v6h-4zM6 72h4v5H6zm86-3h4v5h-4z"),
    group(
      "rotate(-11 60 90)",
      line("#082240", 1.6, "M54 80V34M72 80V46M82 76l13-6"),
      fill(
        "#d9f7ec",
        "M43 41h22q3 10 0 21l-5-4-4 5-5-5-8 4q3-11 0-21zm24 10h14q2 8 0 16l-4-3-4 4-6-2q2-8 0-15z",
      ),
      fill("#082240", "M32 71h13v6h32l10-3q-3 20-17 21H44q-11-5-12-24z"),
      line("#ffe08a", 3, "M48 84h0m10 0h0m10 0h0"),
    ),
    fill("#061c3c", "M0 98q30-9 60-3t60-2v27H0z"),
    line("#3fc79a", 2, "M27 100q-5-6 0-11t0-11M93 99q5-5 0-10t1-9"),
    fill("#ffab70", "M80 36q5-5 10 0l4-3v6l-4-3q-5 5-10 0zm10 10q4-4 8 0l3-2v4l-3-2q-4 4-8 0z"),
    line("#fff9", 2.4, "M34 46h0m-3-8h0m4-9h0"),
  ]],
  gate: ["#5fb7c9, #ffe7b0 55%, #ffc98a", () => [
    glow("#fffbe6", 24, 40, 7),
    cloud("#fff9", 86, 42),
    fill("#eba55f", "M0 76q24-14 52 0t68-8v52H0z"),
    fill("#cf7d45", "M0 92q40-16 76-6t44-4v38H0z"),
    fill("#8c4436", "M36 88v-5h2V52a22 24 0 0 1 44 0v31h2v5z"),
    line("#f3c489", 1, "M38 72h8m28 0h8M38 58h8m28 0h8M41 41l7 4m31-4-7 4"),
    fill("#231c66", "M46 88V53a14 16 0 0 1 28 0v35z"),
    fill("#f3c489", "M56 26h8l-1.5 11h-5z"),
    fill("#4c3ba0", "M46 88v-9q8-8 15-2t13-3v14z"),
    crescent(61, 45),
    line("#fff", 1.1, "M51 54h0M53 64h0M69 66h0M61 69h0M56 44h0"),
    fill("#ffe9bd", "M55 88h10q-3 8 7 14t8 18H46q12-10 7-18t2-14z"),
    fill("#35183a", "m55 98 2.5-10a2.4 2.4 0 1 1 3 0L63 98zm9.5 0V83h.8v15z"),
  ]],
};

/** A place that a later release adds gets the Gate's picture. */
export function Picture({ card }: { card: string }) {
  const [sky, draw] = (PICTURES[card] ?? PICTURES.gate) as [string, () => JSX.Element[]];
  return (
    <svg
      class="dd-picture"
      viewBox="0 0 120 120"
      preserveAspectRatio="xMidYMid slice"
      style={{ background: `linear-gradient(${sky})` }}
      aria-hidden="true"
    >
      {draw()}
    </svg>
  );
}

/** What lies behind a clash. */
export function Night() {
  // The squares scatter the stars, in the same way each time.
  const scatter = (first: number) =>
    times(30, (n) => `M${(n + first) ** 2 * 37 % 401} ${(n + first) ** 3 % 151}h0`).join(
      "",
    );
  return (
    <svg class="dd-picture" viewBox="0 0 400 200" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      {line("#fff5", 0.8, scatter(3))}
      {line("#fff8", 1.2, scatter(50))}
      {[[-20, 72], [22, 80], [98, 79], [128, 70]].map(([x = 0, y = 0]) =>
        group("scale(2.6)", cloud("#f7b6d91f", x, y))
      )}
      {fill(
        "#2a1c5e88",
        "M0 184q30-14 60-8v-14l4-9 4 9v16q70 18 140 8t118-10v-12h5v-8l4-8 4 8v18q30-2 61 8v18H0z",
      )}
    </svg>
  );
}
