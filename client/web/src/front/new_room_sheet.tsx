/** Asks for the terms of a new room, against a friend or the computer, and opens it. */

import { useEffect, useState } from "preact/hooks";
import { loadGame } from "@/board/game.ts";
import type { About } from "@/protocol/frames.ts";
import { FormSheet } from "./form_sheet.tsx";
import { useLevelField } from "./level_field.tsx";
import { useNameField } from "./name_field.tsx";
import { useTermsFields } from "./terms_fields.tsx";
import { useOpening } from "./use_opening.ts";

export interface NewRoom {
  game: string;
  about: About;
  hasRival: boolean;
}

interface NewRoomSheetProps extends NewRoom {
  /** What the server's greeting lists. */
  features: readonly string[];
  onClose(): void;
}

export function NewRoomSheet({ game, about, hasRival, features, onClose }: NewRoomSheetProps) {
  const [nameField, takeName] = useNameField();
  const fields = useTermsFields({ game, about, features, hasRival });
  const [levelField, level] = useLevelField();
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

  return (
    <FormSheet
      title={`${about.title} ${hasRival ? "against the computer" : "with a friend"}`}
      submit={isOpening ? "Opening…" : hasRival ? "Start the match" : "Open the room"}
      isBusy={isOpening}
      problem={problem}
      onSubmit={submit}
      onClose={onClose}
    >
      {nameField}
      {hasRival && levelField}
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
    </FormSheet>
  );
}
