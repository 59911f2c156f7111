/** Opens a practice match against a rival, from the position before a move. */

import type { Scene } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { FormSheet } from "@/front/form_sheet.tsx";
import { useLevelField } from "@/front/level_field.tsx";
import { useNameField } from "@/front/name_field.tsx";
import { useOpening } from "@/front/use_opening.ts";
import type { JudgedMove } from "@/protocol/frames.ts";
import { numberOf } from "./words.ts";

interface PlayFromHereProps {
  client: RoomClient;
  /** The reviewed match's last position. */
  scene: Scene;
  move: JudgedMove;
  onStart(): void;
  onClose(): void;
}

export function PlayFromHere(
  { client, scene: { viewer, names }, move, onStart, onClose }: PlayFromHereProps,
) {
  const ownName = viewer === null ? undefined : client.state?.players[viewer]?.name;
  const [nameField, takeName] = useNameField(ownName);
  const [levelField, level] = useLevelField();
  const { isOpening, problem, open } = useOpening();

  function submit(form: HTMLFormElement): void {
    const name = takeName(form);
    if (!name || !client.seated) return;
    onStart();
    const start = { room: client.room, step: move.step, seat: move.seat };
    open(name, { game: client.seated.game, rival: level, start });
  }

  return (
    <FormSheet
      title="Play from here"
      submit={isOpening ? "Opening…" : "Start the match"}
      isBusy={isOpening}
      problem={problem}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        You play {move.seat === viewer ? "your own" : [<bdi key="name">{names[move.seat]}</bdi>, "’s"]}{" "}
        side from move{" "}
        {numberOf(move)}, against the computer. The cards that this side had not seen are dealt anew.
      </p>
      {nameField}
      {levelField}
      <p class="aside">It is practice: it counts in no score, and cannot be verified.</p>
    </FormSheet>
  );
}
