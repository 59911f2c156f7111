/** Opens a practice match against a rival, from the position before a move. */

import { useId, useState } from "preact/hooks";
import type { Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Choice } from "@/front/choice.tsx";
import { useNameField } from "@/front/name_field.tsx";
import { Note } from "@/front/page_parts.tsx";
import { LEVELS, useOpening } from "@/front/use_opening.ts";
import type { JudgedMove } from "@/protocol/frames.ts";
import { Sheet } from "@/ui/sheet.tsx";
import { numberOf } from "./words.ts";

interface PlayFromHereProps {
  client: RoomClient;
  /** The reviewed match's last. */
  scene: Scene;
  move: JudgedMove;
  onStart(): void;
  onClose(): void;
}

export function PlayFromHere(
  { client, scene: { viewer, names }, move, onStart, onClose }: PlayFromHereProps,
) {
  const formId = useId();
  const ownName = viewer === null ? undefined : client.state?.players[viewer]?.name;
  const [nameField, takeName] = useNameField(ownName);
  const [level, setLevel] = useState<typeof LEVELS[number]>("standard");
  const { isOpening, problem, open } = useOpening();

  function submit(form: HTMLFormElement): void {
    const name = takeName(form);
    if (!name || !client.seated) return;
    onStart();
    const start = { room: client.room, step: move.step, seat: move.seat };
    open(name, { game: client.seated.game, rival: level, start });
  }

  const actions = (
    <div class="new-room-actions">
      {problem && <Note>{problem}</Note>}
      <button type="submit" form={formId} class="button primary" aria-disabled={isOpening}>
        {isOpening ? "Opening…" : "Start the match"}
      </button>
    </div>
  );
  return (
    <Sheet title="Play from here" onClose={onClose} actions={actions}>
      <p>
        You play {move.seat === viewer ? "your own" : [<bdi key="name">{names[move.seat]}</bdi>, "’s"]}{" "}
        side from move{" "}
        {numberOf(move)}, against the computer. The cards that this side had not seen are dealt anew.
      </p>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <div class="new-room" inert={isOpening}>
          {nameField}
          <Choice label="Level" values={LEVELS} chosen={level} onChoose={setLevel} />
        </div>
      </form>
      <p class="aside">It is practice: it counts in no score, and cannot be verified.</p>
    </Sheet>
  );
}
