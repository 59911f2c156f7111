/** Moves a sealed seat, with its secret and its journal, into a file. */

import { loadSealing } from "@/connection/sealing.ts";
import type { Session } from "@/connection/session.ts";
import { useLoaded, useRedraw } from "@/ui/hooks.ts";
import { Question } from "@/ui/question.tsx";
import { OLDER_COPY_WARNING } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import type { PlayerProps } from "./match_view.ts";

/** A move outlasts its sheet. If that is closed meanwhile, it opens again with the result. */
const moves = new WeakMap<Session, Promise<{ saveAgain(): void }>>();

export function MoveSeatSheet({ match, session }: PlayerProps) {
  const redraw = useRedraw();
  const moving = moves.get(session);
  const result = useLoaded(moving, async () => await moving);

  function move(): void {
    const { ticket, sealed } = session;
    if (moves.has(session) || !sealed) return;
    const begun = loadSealing()
      .then(async ({ moveSeatOut }) => ({
        saveAgain: await moveSeatOut(ticket, sealed.match, sealed.poster),
      }));
    const showResult = () => match.show("move");
    begun.then(showResult, showResult);
    moves.set(session, begun);
    redraw();
  }

  function close(): void {
    if (result) moves.delete(session);
    match.show(null);
  }

  if (!result) {
    return (
      <Question title="Move this seat?" yes="Save the file" no="Not now" onYes={move} onNo={close}>
        <p>
          The seat goes into a file, and its secret is deleted from this browser.{" "}
          <strong>Whoever has the file can see your cards and play them.</strong>
        </p>
        <p>The match waits for you until you open the file, and any clock keeps running.</p>
      </Question>
    );
  }
  if (result instanceof Error) {
    return (
      <Sheet key="fault" title="The seat has not been moved" onClose={close}>
        <p>{result.message}</p>
      </Sheet>
    );
  }
  const actions = (
    <>
      <button type="button" class="button" onClick={result.saveAgain}>Save it again</button>
      <button type="button" class="button primary" onClick={close}>I have the file</button>
    </>
  );
  return (
    <Sheet key="moved" title="The file now has your seat" onClose={close} actions={actions}>
      <p>
        <strong>Check that it was saved before you close this.</strong>{" "}
        Open it on this server’s front page in another browser, or run <code>duelhall seat import FILE</code>.
      </p>
      <p>Then delete it. {OLDER_COPY_WARNING}</p>
    </Sheet>
  );
}
