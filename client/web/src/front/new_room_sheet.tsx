/** Asks for the terms of a new room, against a friend or the computer, and opens it. */

import { useEffect, useId, useState } from "preact/hooks";
import { loadGame } from "@/board/game.ts";
import type { About } from "@/protocol/frames.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { Choice } from "./choice.tsx";
import { useNameField } from "./name_field.tsx";
import { Note } from "./page_parts.tsx";
import { useTermsFields } from "./terms_fields.tsx";
import { LEVELS, useOpening } from "./use_opening.ts";

export interface NewRoom {
  game: string;
  about: About;
  hasRival: boolean;
}

interface NewRoomSheetProps extends NewRoom {
  /** The server's. */
  features: readonly string[];
  onClose(): void;
}

export function NewRoomSheet({ game, about, hasRival, features, onClose }: NewRoomSheetProps) {
  const formId = useId();
  const [nameField, takeName] = useNameField();
  const fields = useTermsFields({ game, about, features, hasRival });
  const [level, setLevel] = useState<typeof LEVELS[number]>("standard");
  const [isPublic, setIsPublic] = useState(false);
  const { isOpening, problem, open } = useOpening();
  // If this fails, the match loads the board again and explains it.
  useEffect(() => void loadGame(game).catch(() => {}), []);

  function submit(form: HTMLFormElement): void {
    const terms = fields.take(form);
    const name = takeName(form);
    if (!name || !terms) return;
    const sealed = terms.sealed ? "require" : undefined;
    open(name, { ...terms, rival: hasRival ? level : null, public: isPublic, sealed });
  }

  const actions = (
    <div class="new-room-actions">
      {problem && <Note>{problem}</Note>}
      <button type="submit" form={formId} class="button primary" aria-disabled={isOpening}>
        {isOpening ? "Opening…" : hasRival ? "Start the match" : "Open the room"}
      </button>
    </div>
  );
  return (
    <Sheet
      title={`${about.title} ${hasRival ? "against the computer" : "with a friend"}`}
      onClose={onClose}
      actions={actions}
    >
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <div class="new-room" inert={isOpening}>
          {nameField}
          {hasRival && <Choice label="Level" values={LEVELS} chosen={level} onChoose={setLevel} />}
          {fields.play}
          {!hasRival && (
            <label class="tick">
              <input type="checkbox" checked={isPublic} onChange={() => setIsPublic(!isPublic)} />
              <span>
                List it in the lobby <span class="aside">Anyone can then join or watch, with no link.</span>
              </span>
            </label>
          )}
          {fields.sealing}
        </div>
      </form>
    </Sheet>
  );
}
