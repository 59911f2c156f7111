// Lists what falls short on the screen as it is drawn now: in the open sheet, or else in the whole page.
() => {
  const LEAST_TEXT = 12, LEAST_CONTROL = 44, LEAST_PIECE = 24, SLACK = 0.6;
  const faults = new Set();
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const board = root.querySelector(".board");
  const name = (element) =>
    `<${element.localName} class="${element.getAttribute("class") ?? ""}"> ` +
    (element.getAttribute("aria-label") ?? element.textContent).trim().slice(0, 40);
  const fault = (element, text) => faults.add(`${name(element)}: ${text}`);
  const isDrawn = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".visually-hidden, [inert]");
  const sticksOut = (inner, outer, slack = SLACK) =>
    inner.left < outer.left - slack || inner.right > outer.right + slack ||
    inner.top < outer.top - slack || inner.bottom > outer.bottom + slack;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.add("The page scrolls sideways.");
  if (board && page.scrollHeight > innerHeight) faults.add("The page scrolls.");
  if (board && sticksOut(board.getBoundingClientRect(), screen)) faults.add("The board is larger than the screen.");

  for (const element of root.querySelectorAll("*")) {
    if (!isDrawn(element)) continue;
    const style = getComputedStyle(element);
    const scrolls = (overflow, whole, shown) => /auto|scroll/.test(overflow) && whole > shown + 1;
    if (scrolls(style.overflowX, element.scrollWidth, element.clientWidth)) fault(element, "scrolls sideways");
    // A board marks a list that no move needs, and that may be of any length.
    const mustFit = board?.contains(element) && !element.closest("[data-may-scroll]");
    if (mustFit && scrolls(style.overflowY, element.scrollHeight, element.clientHeight)) fault(element, "scrolls");
    if (mustFit && element.matches("button, .move-bar, .player-tag")) {
      if (sticksOut(element.getBoundingClientRect(), board.getBoundingClientRect())) fault(element, "is off the board");
    }
    for (const text of element.childNodes) {
      if (text.nodeType === Node.TEXT_NODE && text.data.trim()) checkText(element, style, text, mustFit);
    }
    if (element.matches("button, a.button, select, textarea, input:not([type=checkbox], [type=radio])")) {
      checkTarget(element, mustFit);
    }
  }
  return [...faults];

  function checkText(element, style, text, mustFit) {
    const size = parseFloat(style.fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < LEAST_TEXT - 0.05) fault(element, `has text of ${size.toFixed(1)} px`);
    // Only a player's name may be cut, because it can be of any length.
    if (!mustFit || element.closest("bdi")) return;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    for (let around = element; around !== board.parentElement; around = around.parentElement) {
      const clips = getComputedStyle(around).overflow !== "visible" || around.matches("button");
      // A line's box is taller than its letters.
      if (clips && sticksOut(box, around.getBoundingClientRect(), 2.5)) fault(element, "has text that does not fit");
    }
  }

  function checkTarget(element, mustFit) {
    const isPiece = (board?.contains(element) || root !== document.body) &&
      !element.matches(".button, .icon-button, .row, input, select, textarea");
    const least = isPiece ? LEAST_PIECE : LEAST_CONTROL;
    const box = element.getBoundingClientRect();
    if (Math.min(box.width, box.height) < least - SLACK) {
      fault(element, `is ${box.width.toFixed(0)} by ${box.height.toFixed(0)} px`);
    } else if (mustFit && !hasFreeSquare(element, box)) fault(element, "is covered");
  }

  // Cards may overlap, if each keeps a square that a finger can hit.
  function hasFreeSquare(element, box) {
    const side = LEAST_PIECE - 2;
    const hits = (x, y) => element.contains(document.elementFromPoint(x, y));
    const starts = (from, length) => [from + 1, from + (length - side) / 2, from + length - side - 1];
    return starts(box.left, box.width).some((x) =>
      starts(box.top, box.height).some((y) =>
        [[0.5, 0], [0, 0.5], [0.5, 0.5], [1, 0.5], [0.5, 1]].every(([dx, dy]) => hits(x + dx * side, y + dy * side))
      )
    );
  }
}
