/** Something that went wrong, in words for the player. `code` is the protocol's, or one of the page's own. */
export class Failure extends Error {
  constructor(readonly code: string, message: string) {
    super(message);
  }
}

/** Whether the same request may work a little later. */
export function isTemporary(code: string): boolean {
  return code === "unavailable" || code === "rate_limited" || code === "unreachable";
}

export function unreachable(): Failure {
  return new Failure("unreachable", navigator.onLine ? "The server cannot be reached." : "You are offline.");
}

export function leftMatch(): Failure {
  return new Failure("closed", "You have left this match.");
}

export function takebackCameFirst(): Failure {
  return new Failure("stale_prompt", "The takeback came first, so that move was not made.");
}
