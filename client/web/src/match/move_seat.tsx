/** Moves a sealed seat, with its secret and its journal, into a file. */

import { useState } from "preact/hooks";
import type { Failure } from "@/connection/failure.ts";
import { loadSealing } from "@/connection/sealing.ts";
import { Question } from "@/ui/question.tsx";
import { OLDER_COPY_WARNING } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import type { PlayerProps } from "./match_view.ts";

type Stage = "asking" | "saving" | { saveAgain(): void } | { fault: string };

export function MoveSeatSheet({ match, session }: PlayerProps) {
  const close = () => match.show(null);
  const [stage, setStage] = useState<Stage>("asking");

  async function move(): Promise<void> {
    if (stage !== "asking" || !session.sealed) return;
    setStage("saving");
    try {
      const { moveSeatOut } = await loadSealing();
      setStage({ saveAgain: await moveSeatOut(session.ticket, session.sealed.match, session.sealed.poster) });
    } catch (failure) {
      setStage({ fault: (failure as Failure).message });
    }
  }

  if (typeof stage === "string") {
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
  if ("fault" in stage) {
    return (
      <Sheet key="fault" title="The seat has not been moved" onClose={close}>
        <p>{stage.fault}</p>
      </Sheet>
    );
  }
  const actions = (
    <>
      <button type="button" class="button" onClick={stage.saveAgain}>Save it again</button>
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
