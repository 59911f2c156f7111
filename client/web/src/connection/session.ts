/** A seat at a match, kept through any number of connections and reloads. */

import type { Event, Peeked, Seated, State } from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";
import { randomHex } from "@/random.ts";
import { checkOnlyDeal, notePledges, pledgeOf } from "@/seats/fair_deal.ts";
import {
  findSeat,
  forgetSeat,
  lastingTicket,
  latestTicket,
  savedSeats,
  saveSeat,
  seatId,
  type UnsentMove,
} from "@/seats/saved_seats.ts";
import type { Ticket } from "@/seats/ticket.ts";
import { type Since, Witness } from "@/seats/witness.ts";
import { Failure } from "./failure.ts";
import { RoomClient } from "./room_client.ts";

export class Session extends RoomClient {
  /** Whether the seat would survive closing the page. */
  isSaved = true;
  readonly witness: Witness;

  private readonly id: string;
  private readonly client = randomHex(8);
  private since: Since = "resumed";
  /** The seat came by a link, and this server has not yet said that it knows the token. */
  private isUnconfirmed: boolean;

  constructor(public ticket: Ticket) {
    super(ticket.room);
    this.id = seatId(ticket);
    this.witness = new Witness(ticket);
    const saved = findSeat(this.id);
    this.isUnconfirmed = Boolean(saved?.knowsOfLink && !saved.progress);
  }

  /** Whether a move has been confirmed, and is not yet known to be stored. */
  get isSending(): boolean {
    return this.pending.has("act");
  }

  /** Resolves once the move is stored, or the match has ended without it. */
  async act(action: string): Promise<void> {
    if (!this.state?.prompt || this.isSending) return;
    const move = { prompt: this.state.prompt.id, action, version: this.state.version };
    this.witness.sends(move.prompt, action);
    saveSeat(this.ticket, { unsent: move });
    try {
      await this.ask({ type: "act", prompt: move.prompt, action });
    } catch (error) {
      if (!(error instanceof Failure) || error.code === "closed") throw error;
      saveSeat(this.ticket, { unsent: null });
      if (this.state.outcome) return;
      if (error.code === "illegal_action") this.witness.wasRefused(move.prompt, action);
      throw error;
    }
  }

  async end(how: "resign" | "abort"): Promise<void> {
    this.witness.asks(how);
    await this.ask({ type: how });
  }

  /** Offers or accepts a draw in the position of this `version`. Resolves to whether that was in time. */
  async offerDraw(version: number): Promise<boolean> {
    this.witness.asks("draw");
    const answer = await this.ask<State>({ type: "offer", what: "draw", version });
    return answer.outcome !== null || answer.offers.draw.some((seat) => seat === this.ticket.seat);
  }

  protected override entryRequest(): Request {
    const { room, name, token, entropy } = this.ticket = this.upToDateTicket();
    // Joining with a token that the server does not know would take the free seat.
    if (this.isUnconfirmed && this.features.includes("peek")) return { type: "peek", room, token };
    const [pledge, reconnect] = [pledgeOf(entropy), this.state !== null];
    return { type: "join", room, name, token, pledge, client: this.client, reconnect };
  }

  protected override takePeek({ seat }: Peeked): void {
    if (seat === null) throw new Failure("unknown_seat", "This server does not know the seat in that link.");
    this.isUnconfirmed = false;
  }

  protected override hasGoneBack(first: State): boolean {
    return super.hasGoneBack(first) || this.witness.sawBeyond(first);
  }

  protected override rewind(): void {
    this.witness.doubts("rewound");
    if (this.since === "held") this.since = "rewound";
    saveSeat(this.ticket, { unsent: null });
    super.rewind();
  }

  protected override takeState(seated: Seated, state: State, events: Event[]): void {
    const { seat } = seated;
    if ((seat !== 0 && seat !== 1) || (this.ticket.seat ?? seat) !== seat || seated.room !== this.room) {
      throw new Failure("wrong_seat", "The server offered another seat than yours.");
    }
    const saved = findSeat(this.id);
    this.ticket = notePledges({ ...this.upToDateTicket(), seat }, seat, state);
    this.witness.saw(state, seat, this.since, events);
    // A reconnection is no break: the server refuses it if another client has had the seat meanwhile.
    this.since = "held";
    super.takeState(seated, state, events);
    const unsent = saved?.unsent?.prompt === state.prompt?.id ? saved?.unsent ?? null : null;
    const progress = {
      game: seated.game,
      title: seated.title,
      status: state.status,
      opponent: state.players[1 - seat]?.name ?? null,
      isYourMove: state.prompt !== null,
    };
    this.isSaved = saveSeat(this.ticket, { progress, unsent });
    if (this.ticket.pledgesAreFinal && state.unrevealed.includes(seat)) this.reveal();
    if (unsent) this.sendAgain(unsent, state);
  }

  protected override fail(failure: Failure): void {
    const wasNeverSeated = findSeat(this.id)?.ticket.seat === null;
    if (wasNeverSeated && ["room_full", "no_such_room", "bad_message"].includes(failure.code)) {
      forgetSeat(this.ticket);
    }
    super.fail(failure);
  }

  /** Another tab may have got further with the deal. But pledges that this one has revealed for stand. */
  private upToDateTicket(): Ticket {
    const { pledgesAreFinal, isPledgedElsewhere } = this.ticket;
    return pledgesAreFinal && !isPledgedElsewhere ? this.ticket : latestTicket(this.ticket);
  }

  /** The page may have been closed between the player's tap and the server's answer. */
  private sendAgain(move: UnsentMove, state: State): void {
    // If it is refused, the prompt is still there to answer.
    if (move.version === state.version) this.act(move.action).catch(() => {});
  }

  private reveal(): void {
    if (this.pending.has("reveal")) return;
    // With an older ticket in storage, a later visit could be made to reveal for other pledges.
    if (lastingTicket(this.ticket)?.pledgesAreFinal === false) {
      throw new Failure(
        "unsaved",
        "This browser's storage is full. The deal waits until your seat is saved.",
      );
    }
    checkOnlyDeal(this.ticket, savedSeats().map(({ ticket }) => ticket));
    this.ask({ type: "reveal", entropy: this.ticket.entropy }).catch((failure: Failure) => {
      if (failure.code !== "closed" && failure.code !== "rewound") this.fail(failure);
    });
  }
}
