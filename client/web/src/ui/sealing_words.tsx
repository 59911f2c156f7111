/** What the page says of sealing, wherever it says it. A page trusts its server, so it never says just "Sealed". */

export const SEALED_MARK = "Sealed on trust";
export const LIVES_HERE = "A sealed match lives in this browser";
export const FALLBACK_WARNING = "Whoever runs this server could see your cards.";
export const OLDER_COPY_WARNING =
  "Never play from an older copy: the host could replay draws that it has seen.";

export function WhatSealingProtects() {
  return (
    <>
      In a browser, sealing hides your cards from someone who reads the server’s storage, but not from a
      changed server or page: for that, play with <code>duelhall join</code> in a terminal.
    </>
  );
}
