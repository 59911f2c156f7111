import type { ComponentChild } from "preact";
import type { Game, ScoreRow } from "@/board/game.ts";
import { label, type Scene } from "@/board/scene.ts";
import { Icon } from "@/ui/icon.tsx";

const LONGEST_NUMBER = 8;

function isFigure(value: ComponentChild): boolean {
  return typeof value !== "object" && String(value).length <= LONGEST_NUMBER;
}

/** The viewer's column comes first. A long table scrolls between its names and its last row. */
export function ScoreTable({ game, scene }: { game: Game; scene: Scene }) {
  const { outcome, near, far } = scene;
  if (!outcome) return null;
  const rows: ScoreRow[] = game.scoreRows?.(scene) ?? [{ label: "Score", values: outcome.scores }];
  const seats = [near, far];
  const isWordy = rows.some(({ values }) => !values.every(isFigure));
  return (
    <div class="score-table" role="group" aria-label="Scores" tabIndex={0}>
      <table data-is-wordy={isWordy}>
        <thead>
          <tr>
            <td />
            {seats.map((seat) => (
              <th key={seat} scope="col" data-has-won={seat === outcome.winner}>
                <span>
                  {seat === outcome.winner && <Icon name="trophy" />}
                  <bdi title={scene.names[seat]}>{label(scene, seat)}</bdi>
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, values, winner }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {seats.map((seat) => (
                <td key={seat} data-has-won={seat === (winner === undefined ? outcome.winner : winner)}>
                  {seat === winner
                    ? (
                      <b>
                        {values[seat]}
                        <span class="visually-hidden">, won</span>
                      </b>
                    )
                    : values[seat]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
