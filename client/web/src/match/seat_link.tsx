/** The private link that takes a seat to another browser, another address of the server, or a terminal. */

import { useEffect, useState } from "preact/hooks";
import { isLoopback } from "@/address.ts";
import { findSeat, saveSeat, seatId } from "@/seats/saved_seats.ts";
import { seatLinkOf } from "@/seats/seat_link.ts";
import { LinkBox, QrCode } from "@/ui/link_box.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import type { MatchView, PlayerProps } from "./match_view.ts";

/** Mentions the link once, when a first match has been dealt. */
export function useSeatLinkOffer({ session, state, tell }: MatchView): void {
  useEffect(() => {
    if (!session || session.sealed || state.status !== "playing" || state.series) return;
    // Practice from a position is short, and one may be started after another.
    if (state.is_practice || findSeat(seatId(session.ticket))?.knowsOfLink) return;
    saveSeat(session.ticket, { knowsOfLink: true });
    tell("Keep your seat link, to come back from anywhere.", ["Link", "seat"]);
  }, [state.status]);
}

export function SeatLinkSheet({ match, session }: PlayerProps) {
  const [isShown, setIsShown] = useState(false);
  const { ticket } = session;
  const link = seatLinkOf(ticket);
  const reveal = () => {
    // From now on, a move that this page did not send may still be the player's own.
    session.witness.doubts("moved");
    setIsShown(true);
  };
  return (
    <Sheet title="Your private seat link" onClose={() => match.show(null)}>
      {ticket.mode === "trusting"
        ? (
          <p>
            This seat is sealed, so its link has no secret in it.{" "}
            <strong>Whoever has it can watch, and resign for you</strong>, so send it only to yourself. To
            play somewhere else, choose Move this seat in the menu.
          </p>
        )
        : (
          <p>
            It brings you back to this seat on another device, or here if this browser forgets it. Some do
            after a week.{" "}
            <strong>Whoever has it can see your cards and play them</strong>, so send it only to yourself.
          </p>
        )}
      {isShown
        ? (
          <>
            <div class="invite">
              <QrCode label="Your seat link as a QR code" link={link} />
              <LinkBox label="Your private seat link" link={link} />
            </div>
            <p class="aside">
              {!ticket.invite && isLoopback() && "This address works only on this computer. "}
              If the server gets a new address, paste this link on its front page. In a terminal, run{" "}
              <code>duelhall join -</code> and paste it.
            </p>
          </>
        )
        : <button type="button" class="button primary" onClick={reveal}>Show the link</button>}
    </Sheet>
  );
}
