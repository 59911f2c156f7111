/** A replay's controls, in the place of the match's bar. */

import type { Seat } from "@/seats/ticket.ts";
import { Icon, IconButton } from "@/ui/icon.tsx";
import { StepButtons } from "./playback_parts.tsx";
import type { Cursor } from "./replay_steps.ts";

interface ReplayBarProps {
  cursor: Cursor;
  last: number;
  /** Where the cursor is, in words. */
  place: string;
  names: [string, string];
  onMove(cursor: Cursor): void;
  /** It is left out where the events are in sight already. */
  onShowEvents?(): void;
  onClose(): void;
}

export function ReplayBar({ cursor, last, place, names, onMove, onShowEvents, onClose }: ReplayBarProps) {
  const { viewer, step } = cursor;
  const goTo = (step: number) => onMove({ viewer, step });
  return (
    <header class="match-bar replay-bar">
      <IconButton icon="close" label="Close the replay" onClick={onClose} />
      <StepButtons noun="step" lastLabel="Last step" index={step} last={last} goTo={goTo}>
        <div class="replay-slider">
          <p aria-hidden="true" data-step={step}>
            <span>{place}</span>
          </p>
          <input
            type="range"
            aria-label="Step"
            aria-valuetext={place}
            min={0}
            max={last}
            value={step}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
        </div>
      </StepButtons>
      <div class="replay-viewer">
        <Icon name="eye" />
        <bdi aria-hidden="true">{viewer === null ? "Public" : names[viewer]}</bdi>
        <select
          aria-label="Whose view"
          title="Whose view"
          value={viewer ?? ""}
          onChange={({ currentTarget: { value } }) =>
            onMove({ viewer: value ? Number(value) as Seat : null, step })}
        >
          {names.map((name, seat) => <option key={seat} value={seat}>{`${name}'s view`}</option>)}
          <option value="">A spectator's view</option>
        </select>
      </div>
      {onShowEvents && <IconButton icon="history" label="What happened" onClick={onShowEvents} />}
    </header>
  );
}
