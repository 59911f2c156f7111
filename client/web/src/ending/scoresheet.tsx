/** The end of a match: who won and why, the scores, what was checked, and what to do next. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "@/board/game.ts";
import { type Scene, shortHeadline } from "@/board/scene.ts";
import type { RoomClient } from "@/connection/room_client.ts";
import { Session } from "@/connection/session.ts";
import type { Playback } from "@/navigation.ts";
import { useLoaded } from "@/ui/hooks.ts";
import { Icon, type IconName } from "@/ui/icon.tsx";
import { useKeys } from "@/ui/keys.ts";
import { FALLBACK_WARNING } from "@/ui/sealing_words.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { audit } from "./audit.ts";
import { CheckReport } from "./check_report.tsx";
import { seriesScore, whyItEnded, whyItIsPractice } from "./outcome_words.ts";
import { ScoreTable } from "./score_table.tsx";

interface ScoresheetProps {
  client: RoomClient;
  game: Game;
  /** Its `view` is null if the match ended before the deal. */
  scene: Scene;
  /** The match screen's buttons, such as the one for a rematch. */
  actions: ComponentChildren;
  /** What each player has proposed to play next. */
  proposals: ComponentChildren;
  onOpen(playback: Playback): void;
  onClose(): void;
}

const EMBLEMS = { won: "trophy", lost: "flag", drawn: "draw", void: "stop" } satisfies Record<
  string,
  IconName
>;

/** To a spectator, any match with a winner is won. */
function moodOf({ outcome, viewer }: Scene): keyof typeof EMBLEMS {
  if (!outcome) return "void";
  if (outcome.winner !== null) return viewer === null || viewer === outcome.winner ? "won" : "lost";
  return outcome.reason === "aborted" || outcome.reason === "resigned" ? "void" : "drawn";
}

/** A server that loses its last moves can take an ending back, and then there is nothing to show. */
export function Scoresheet(props: ScoresheetProps) {
  return props.scene.outcome && <FinishedMatch {...props} />;
}

function FinishedMatch({ client, game, scene, actions, proposals, onOpen, onClose }: ScoresheetProps) {
  const [attempt, setAttempt] = useState(0);
  const audited = useLoaded(attempt, () => audit(client));
  const download = audited instanceof Error ? undefined : audited?.download;
  const { state } = client;
  const isFallback = client instanceof Session && client.ticket.mode === "ordinary";
  const mood = moodOf(scene);
  const review = scene.view !== null && client.features.includes("review") && (() => onOpen("review"));
  useKeys({ r: review }, "scoresheet");
  return (
    <Sheet
      title={shortHeadline(scene)}
      class={`scoresheet ${mood}`}
      onClose={onClose}
      actions={actions}
    >
      <div class="result">
        <span class="medal">
          <Icon name={EMBLEMS[mood]} />
        </span>
        <div>
          <p>{state && whyItEnded(game, scene, state)}</p>
          {state?.is_practice && <p class="series">{whyItIsPractice(scene)}</p>}
          {state?.series && <p class="series">{seriesScore(scene, state.series)}</p>}
        </div>
      </div>
      {proposals}
      {scene.view !== null && <ScoreTable game={game} scene={scene} />}
      <div class="buttons">
        {review && (
          <button type="button" class="button review-button" aria-keyshortcuts="R" onClick={review}>
            <Icon name="chart" />
            Review
          </button>
        )}
        {scene.view !== null && (
          <button type="button" class="button" onClick={() => onOpen("replay")}>
            <Icon name="history" />
            Replay
          </button>
        )}
        <button
          type="button"
          class="button"
          aria-label="Download the record"
          aria-disabled={!download}
          onClick={download}
        >
          <Icon name="download" />
          {review ? "Record" : "Download the record"}
        </button>
      </div>
      <CheckReport audit={audited} isPlayer={scene.viewer !== null} onRetry={() => setAttempt(attempt + 1)} />
      {isFallback && <p class="aside">Not sealed, and a rematch may not be. {FALLBACK_WARNING}</p>}
    </Sheet>
  );
}
