/** What the boards' own drawings are made with. */

/** An SVG path. */
export function circle(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

export function times<Part>(number: number, make: (index: number) => Part): Part[] {
  return Array.from({ length: number }, (_, index) => make(index));
}
