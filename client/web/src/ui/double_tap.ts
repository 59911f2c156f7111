/** Drops the second tap of a double tap, if the first has put something else under the finger. */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

function controlAt({ clientX, clientY }: MouseEvent): Element | null {
  return document.elementFromPoint(clientX, clientY)?.closest("button, a, label, summary") ?? null;
}

function isDoubleTap(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

export function guardAgainstDoubleTaps(): void {
  let isTouch = false;
  let last: { click: MouseEvent; control: Element | null } | null = null;
  addEventListener("pointerdown", (event) => isTouch = event.pointerType === "touch", { capture: true });
  addEventListener("click", (click) => {
    // `detail` counts a mouse's clicks, and is 0 for a key. Not every browser counts taps in it.
    if (click.detail === 0) return;
    const isSecond = last && (isTouch ? isDoubleTap(last.click, click) : click.detail > 1);
    if (isSecond && last && controlAt(last.click) !== last.control) {
      click.preventDefault();
      click.stopPropagation();
    }
    last = { click, control: controlAt(click) };
  }, { capture: true });
}
