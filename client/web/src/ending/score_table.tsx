import type { Game, ScoreRow } from "@/board/game.ts";
import { label, type Scene } from "@/board/scene.ts";
import { Icon } from "@/ui/icon.tsx";

/** The viewer's column comes first. */
export function ScoreTable({ game, scene }: { game: Game; scene: Scene }) {
  const { outcome, near, far } = scene;
  if (!outcome) return null;
  const rows: ScoreRow[] = game.scoreRows?.(scene) ?? [{ label: "Score", values: outcome.scores }];
  const seats = [near, far];
  return (
    <table class="score-table" aria-label="Scores">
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
        {rows.map(({ label, values }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {seats.map((seat) => <td key={seat} data-has-won={seat === outcome.winner}>{values[seat]}</td>)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
