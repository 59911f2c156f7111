/** The keys that every board has. They go by the drawn page, so a board need only use real buttons. */

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A button that is off to one side counts as this many times farther away. */
const SIDEWAYS_COST = 3;

export function handleBoardKey(board: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.altKey || target.closest("dialog, input, select, textarea")) return;
  const hasControl = event.ctrlKey || event.metaKey;
  const direction = hasControl || event.shiftKey ? undefined : DIRECTIONS[event.key];
  const isInBoard = board.contains(target);
  if (direction && (isInBoard || target.matches("body, h1"))) {
    (isInBoard && target.matches("button") ? nearest(board, target, direction) : firstChoice(board))?.focus();
  } else if (event.key === "Enter" && hasControl) board.querySelector<HTMLElement>("[data-confirm]")?.click();
  else if (event.key === "Escape") board.querySelector<HTMLElement>("[data-undo] button")?.click();
  else return;
  event.preventDefault();
}

/** A hidden button may keep its size, but it cannot take the focus, so an arrow key would stop at it. */
function buttonsOf(board: HTMLElement): HTMLElement[] {
  return [...board.querySelectorAll("button")].filter((button) =>
    !button.disabled && button.offsetWidth > 0 && getComputedStyle(button).visibility === "visible"
  );
}

function firstChoice(board: HTMLElement): HTMLElement | undefined {
  const buttons = buttonsOf(board);
  return buttons.find((button) => button.matches("[data-choice]")) ?? buttons[0];
}

function centreOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearest(board: HTMLElement, from: Element, [dx, dy]: [number, number]): HTMLElement | undefined {
  const [fromX, fromY] = centreOf(from);
  let best: HTMLElement | undefined;
  let least = Infinity;
  for (const button of buttonsOf(board)) {
    const [x, y] = centreOf(button);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const cost = ahead + SIDEWAYS_COST * Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 4 && cost < least) [best, least] = [button, cost];
  }
  return best;
}
