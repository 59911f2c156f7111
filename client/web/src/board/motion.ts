/**
 * Animates a move from where the pieces were before it and where they are after. A board only marks them:
 *
 * - `data-piece="ID"`: a piece that has moved slides from its old place, and a new one fades in.
 * - `data-from="ID"`: a new piece slides from where that other piece was, such as a deck.
 * - `data-holds="ID ID"`: a piece that is no longer drawn flies here. With no holder, it fades out.
 */

export const SLIDE_MS = 380;
const TIMING = { duration: SLIDE_MS, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

export type Places = Map<string, { box: DOMRect; element: HTMLElement }>;

export function areAnimationsSeen(): boolean {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function placesIn(board: HTMLElement): Places {
  const places: Places = new Map();
  for (const element of board.querySelectorAll<HTMLElement>("[data-piece]")) {
    const box = element.getBoundingClientRect();
    if (box.width) places.set(element.dataset.piece ?? "", { box, element });
  }
  return places;
}

/** The places before a move, with copies of the pieces, because the redraw may reuse their elements. */
export function snapshot(board: HTMLElement): Places {
  const copied = [...placesIn(board)].map(([id, { box, element }]) =>
    [id, { box, element: element.cloneNode(true) as HTMLElement }] as const
  );
  return new Map(copied);
}

/** Going backwards, a piece neither comes from its source nor goes to its holder, so it only fades. */
export function animateFrom(board: HTMLElement, before: Places, isBackwards = false): void {
  const after = placesIn(board);
  for (const [id, { box, element }] of after) {
    const old = before.get(id) ?? (isBackwards ? undefined : before.get(element.dataset.from ?? ""));
    if (!old) element.animate({ opacity: [0, 1], scale: [0.8, 1] }, TIMING);
    else if (Math.hypot(old.box.x - box.x, old.box.y - box.y) > 1) {
      element.animate(
        [{ ...shift(box, old.box), zIndex: 50 }, { translate: "0 0", scale: 1, zIndex: 50 }],
        TIMING,
      );
    }
  }
  for (const [id, { box, element }] of before) {
    if (!after.has(id)) {
      flyAway(
        board,
        element,
        box,
        isBackwards ? null : board.querySelector(`[data-holds~="${CSS.escape(id)}"]`),
      );
    }
  }
}

/** What takes an element from one box to the middle of another. */
function shift(from: DOMRect, to: DOMRect): { translate: string; scale: number } {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return { translate: `${x}px ${y}px`, scale: Math.min(to.width / from.width, to.height / from.height, 2) };
}

function flyAway(board: HTMLElement, copy: HTMLElement, box: DOMRect, holder: Element | null): void {
  const frame = board.getBoundingClientRect();
  for (const name of ["id", "data-piece", "data-choice", "data-holds"]) {
    for (const part of [copy, ...copy.querySelectorAll(`[${name}]`)]) part.removeAttribute(name);
  }
  copy.inert = true;
  copy.classList.add("leaving");
  const place = { left: box.x - frame.x, top: box.y - frame.y, width: box.width, height: box.height };
  for (const [name, pixels] of Object.entries(place)) {
    copy.style.setProperty(name, `${pixels}px`, "important");
  }
  // Inside the game's own element, the copy keeps the game's styles.
  (board.firstElementChild ?? board).append(copy);
  const end = holder ? shift(box, holder.getBoundingClientRect()) : { scale: 0.8 };
  const steps = [{ opacity: 1 }, { opacity: holder ? 1 : 0.3, offset: 0.7 }, { ...end, opacity: 0 }];
  const flight = copy.animate(steps, TIMING);
  flight.onfinish = flight.oncancel = () => copy.remove();
}
