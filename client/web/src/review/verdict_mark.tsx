import type { Verdict } from "./words.ts";

/** Each verdict has a shape as well as a colour. It is decoration: the word stands beside it. */
export function VerdictMark({ verdict }: { verdict: Verdict | null }) {
  return verdict && <span class="verdict-mark" data-verdict={verdict} aria-hidden="true" />;
}
