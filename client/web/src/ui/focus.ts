/**
 * Moves a lost focus to the sheet's content or the board's move bar, or else to the screen's heading. Otherwise,
 * when the focused element is removed, a keyboard or a screen reader would have to start from the top.
 */
export function keepFocusIn(root: HTMLElement): void {
  let last: { element: Element; area: Element | null } | null = null;
  root.addEventListener("focusin", (event) => {
    const element = event.target as Element;
    last = { element, area: element.closest("dialog, .board") };
  });
  new MutationObserver(() => {
    if (!last || last.element.isConnected || document.activeElement !== document.body) return;
    const nearby = last.area?.isConnected ? last.area.querySelector<HTMLElement>("[data-takes-focus]") : null;
    (nearby ?? root.querySelector<HTMLElement>("h1[tabindex]"))?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
