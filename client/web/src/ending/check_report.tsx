/** What the page has checked of a record, and what that is worth. */

import { useEffect } from "preact/hooks";
import { Failure } from "@/connection/failure.ts";
import { announce } from "@/ui/announcer.tsx";
import { Icon, type IconName } from "@/ui/icon.tsx";
import { count } from "@/ui/words.ts";
import type { Audit } from "./audit.ts";
import { type Result, verdictOf } from "./checks.ts";

const MARKS: Record<Result, [icon: IconName, words: string]> = {
  passed: ["check", "Passed"],
  unchecked: ["info", "Not checked"],
  failed: ["warning", "Failed"],
};

interface CheckReportProps {
  /** Null while the record is on its way. */
  audit: Audit | Error | null;
  isPlayer: boolean;
  onRetry(): void;
}

export function CheckReport({ audit, isPlayer, onRetry }: CheckReportProps) {
  if (!audit) return <p class="checks-line" aria-busy="true">Waiting for the record, to check it…</p>;
  if (!(audit instanceof Error)) return <Checks audit={audit} isPlayer={isPlayer} />;
  // A browser tries a failed module again only on a reload.
  if (audit instanceof Failure && audit.code === "not_loaded") {
    return (
      <div class="checks-line">
        <p>Not checked. {audit.message}</p>
        <button type="button" class="button" onClick={() => location.reload()}>Reload</button>
      </div>
    );
  }
  return (
    <div class="checks-line">
      <p>Not checked: the server did not hand over the record. {audit.message}</p>
      <button type="button" class="button" onClick={onRetry}>Ask again</button>
    </div>
  );
}

function summaryOf({ checks, hasStart }: Audit): string {
  const number = (result: Result) => checks.filter((check) => check.result === result).length;
  if (number("failed")) return `Fair play: ${count(number("failed"), "check")} failed`;
  if (hasStart) return "Not verified: practice from a position";
  const [passed, unchecked] = [number("passed"), number("unchecked")];
  return `Fair play: ${unchecked ? `${passed} passed, ${unchecked} not checked` : `${passed} checks passed`}`;
}

function Checks({ audit, isPlayer }: { audit: Audit; isPlayer: boolean }) {
  const { checks, hasStart } = audit;
  const [verdict, summary] = [verdictOf(checks), summaryOf(audit)];
  useEffect(() => announce(`${summary}.`), [summary]);
  const worstFirst = (["failed", "unchecked", "passed"] as const)
    .flatMap((result) => checks.filter((check) => check.result === result));
  return (
    <details class="check-report" open={verdict === "failed"}>
      <summary class="checks-line" data-result={verdict}>
        <Icon name={MARKS[verdict][0]} />
        <span>{summary}</span>
        <Icon name="next" />
      </summary>
      <ul>
        {worstFirst.map(({ claim, result, reason }) => (
          <li key={claim} data-result={result}>
            <Icon name={MARKS[result][0]} />
            <p>
              <b class={reason ? "" : "visually-hidden"}>{`${MARKS[result][1]}: `}</b>
              {claim}
              {reason && <span class="aside">{` ${reason}`}</span>}
            </p>
          </li>
        ))}
      </ul>
      {hasStart
        ? (
          <p class="aside">
            A practice match from a position has no pledged deal, so neither this page nor{" "}
            <code>duelhall verify</code> can verify it. It counts in no score.
          </p>
        )
        : <WhatIsLeft audit={audit} isPlayer={isPlayer} />}
    </details>
  );
}

function WhatIsLeft({ audit: { fileName, isSealed }, isPlayer }: { audit: Audit; isPlayer: boolean }) {
  return (
    <>
      <p class="aside">
        {isSealed
          ? "In a sealed match, the players draw the cards between them, with signed messages called posts."
          : "The server and the players each add a secret share to the shuffle, and pledge it first by its hash."}
      </p>
      <p class="aside">
        These checks are worth as much as this page, which its host could have changed. It has no rules, so it
        has not checked {isSealed ? "the proofs in the posts" : "the deal itself"}, that each move was legal
        {isPlayer ? ", or that what you were shown was true" : ", or the scores"}. For that, download the
        record and run <code>duelhall verify {fileName}</code>.
      </p>
    </>
  );
}
