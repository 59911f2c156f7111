/** The score against each opponent, and in each game. */

import { type Result, type Score, scoresBy } from "@/seats/results.ts";
import { Section } from "./page_parts.tsx";

export function Scores({ results }: { results: Result[] }) {
  const opponents = scoresBy("opponent", results);
  if (!opponents.length) return null;
  return (
    <Section title="Your score" class="scores">
      <div>
        <ScoreList heading="Against" scores={opponents} />
        <ScoreList heading="Game" scores={scoresBy("title", results)} />
      </div>
      {results.some(({ isPractice }) => isPractice) && <p class="aside">Practice matches are not counted.</p>}
    </Section>
  );
}

function ScoreList({ heading, scores }: { heading: string; scores: Score[] }) {
  return (
    <table>
      <thead>
        <tr>{[heading, "Won", "Lost", "Drawn"].map((words) => <th key={words} scope="col">{words}</th>)}</tr>
      </thead>
      <tbody>
        {scores.map(({ name, won, lost, drawn }) => (
          <tr key={name}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{won}</td>
            <td>{lost}</td>
            <td>{drawn}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
