/** Tells a player who is not looking at the board what happens: by title, tab icon, sound and speech. */

import { useEffect, useRef } from "preact/hooks";
import { eventTextOf } from "@/board/game.ts";
import { isShortOfTime } from "@/board/player_tag.tsx";
import type { Playback } from "@/navigation.ts";
import { announce } from "@/ui/announcer.tsx";
import { playSound } from "@/ui/sound.ts";
import { capitalised } from "@/ui/words.ts";
import { lastReadLine } from "./chat.tsx";
import { isOpponentConnected, type MatchView, opponentOf, statusOf } from "./match_view.ts";

const TURN_ICON = "data:image/svg+xml," + encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="15" fill="#f2b441"/>' +
    '<path d="M12 8v16l13-8z" fill="#14302f"/></svg>',
);
const EVENTS_SPOKEN = 12;
const CLOCK_CHECK_MS = 1_000;

export function useAlerts(match: MatchView, isChatInSight: boolean, playback: Playback | null): void {
  const { client, session, seated, state, scene } = match;
  const isYourMove = scene.prompt !== null;

  const title = `${isYourMove ? "▶ " : ""}${
    playback ? capitalised(playback) : statusOf(match)
  } · ${seated.title}`;
  useEffect(() => void (document.title = title), [title]);
  useEffect(() => isYourMove ? showTurnIcon() : undefined, [isYourMove]);
  useEffect(() => {
    if (isYourMove) announce("Your move.");
  }, [isYourMove]);
  useChange(isYourMove, () => isYourMove && playSound("turn"));
  useChange(state.status, () => state.outcome && playSound("end"));

  useEffect(() => {
    if (client.rewinds) match.tell("The server has lost the last moves. This is the position that it has.");
  }, [client.rewinds]);

  const hasOfferedDraw = session !== null && state.offers.draw.includes(scene.near);
  useChange(hasOfferedDraw, () => {
    if (!hasOfferedDraw && !state.outcome) match.tell("Your offer of a draw has lapsed.");
  });

  const isOpponentHere = isOpponentConnected(match);
  const wasOpponentHere = useRef(isOpponentHere);
  useEffect(() => {
    if (isOpponentHere === undefined) return;
    if (wasOpponentHere.current === !isOpponentHere && state.status === "playing") {
      announce(`${opponentOf(match)} ${isOpponentHere ? "is connected" : "is not connected"}.`);
    }
    wasOpponentHere.current = isOpponentHere;
  }, [isOpponentHere]);

  useEffect(() => {
    if (!isYourMove || !state.clock || state.clock.days) return;
    const timer = setInterval(() => {
      if (!isShortOfTime(client, scene.near)) return;
      clearInterval(timer);
      announce(`${Math.ceil(client.secondsLeft(scene.near) ?? 0)} seconds left.`);
      playSound("hurry");
    }, CLOCK_CHECK_MS);
    return () => clearInterval(timer);
  }, [isYourMove]);

  const latest = useRef({ match, isChatInSight });
  latest.current = { match, isChatInSight };
  useEffect(() =>
    client.subscribe((news) => {
      const { match, isChatInSight } = latest.current;
      if (news.type === "events") {
        const spoken = news.events.slice(-EVENTS_SPOKEN);
        announce(spoken.map((event) => eventTextOf(match.game, event, seated.catalogue)).join(" "));
      }
      if (news.type !== "chat" || !session || news.line.seat === scene.viewer) return;
      if (news.line.number <= lastReadLine(session)) return;
      if (isChatInSight) announce(`${opponentOf(match)}: ${news.line.text}`);
      else match.tell(news.line.text, ["Reply", "chat"], opponentOf(match));
      playSound("chat");
    }), [client]);
}

/** Runs after a value has changed, but not for its first. */
function useChange(value: unknown, act: () => unknown): void {
  const last = useRef(value);
  useEffect(() => {
    if (last.current !== value) act();
    last.current = value;
  }, [value]);
}

/** Returns the function that puts the usual icon back. */
function showTurnIcon(): () => void {
  const link = document.querySelector("link[rel=icon]") as HTMLLinkElement;
  const usual = link.href;
  link.href = TURN_ICON;
  return () => void (link.href = usual);
}
