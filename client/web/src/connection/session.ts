/** A seat at a match, kept through any number of connections and reloads. */

import { isTakeback } from "@/board/takebacks.ts";
import type { Chat, Event, Peeked, Seated, State, Terms } from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";
import { randomHex } from "@/random.ts";
import type { SealedMatch } from "@/sealed/match.ts";
import type { Poster } from "@/sealed/poster.ts";
import { checkOnlyDeal, notePledges, pledgeOf } from "@/seats/fair_deal.ts";
import { type LastPosition, loadLastPosition, PositionKeeper } from "@/seats/last_positions.ts";
import { believedTerms, noteTermsOffered } from "@/seats/rematches.ts";
import { noteResult } from "@/seats/results.ts";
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
import { maySeal, type Seat, type Ticket } from "@/seats/ticket.ts";
import { type Since, Witness } from "@/seats/witness.ts";
import { Failure, takebackCameFirst } from "./failure.ts";
import { CHAT_LINES_KEPT, RoomClient } from "./room_client.ts";
import { checkServerSeals, fetchSealingAhead, loadSealing, withFallback } from "./sealing.ts";
import { Takebacks } from "./takebacks.ts";

/** The features that a server uses only with a client that names them. */
export const FEATURES = ["takeback"];

/** How long the board waits, unchanged, for a post that a connected opponent owes. */
const DUTY_MS = 3_000;

export class Session extends RoomClient {
  /** Whether the seat would survive closing the page. */
  isSaved = true;
  readonly witness: Witness;
  readonly takebacks: Takebacks = new Takebacks(this, () => this.tell());
  /** What the seat was shown before this visit. */
  readonly lastVisit: Promise<LastPosition | null>;
  /** The chat of the matches that this is a rematch of. */
  earlierChat: Chat[] = [];
  /** It is set before the first state of a sealed match is shown. */
  sealed: { match: SealedMatch; poster: Poster } | null = null;

  private readonly id: string;
  private readonly client = randomHex(8);
  private since: Since = "resumed";
  /** The seat came by a link, and this server has not yet said that it knows the token. */
  private isUnconfirmed: boolean;
  private sealing: Promise<void> | null = null;

  constructor(public ticket: Ticket) {
    super(ticket.room);
    this.id = seatId(ticket);
    this.witness = new Witness(ticket);
    const saved = findSeat(this.id);
    this.isUnconfirmed = Boolean(saved?.knowsOfLink && !saved.progress);
    if (maySeal(ticket)) fetchSealingAhead();
    this.lastVisit = loadLastPosition(ticket);
    this.keepPositions();
  }

  override close(): void {
    this.sealed?.poster.close();
    super.close();
  }

  /** Whether a move has been confirmed, and is not yet known to be stored. */
  get isSending(): boolean {
    if (!this.sealed || !this.state) return this.pending.has("act");
    // A sealed move is stored before its cards have come, and until then its prompt stays on the screen.
    return this.sealed.poster.isSending || this.sealed.match.latest.answered > this.state.answered;
  }

  /** Resolves once the move is stored, or the match has ended without it. */
  async act(action: string): Promise<void> {
    if (!this.state?.prompt || this.isSending) return;
    if (this.sealed) return await this.sealed.poster.act(this.state.prompt.id, action);
    // A state can have a prompt beside an outcome, and then no fallback has been agreed to.
    if (maySeal(this.ticket)) return;
    const move = { prompt: this.state.prompt.id, action, version: this.state.version };
    const events = this.history.length;
    this.witness.sends(move.prompt, action);
    saveSeat(this.ticket, { unsent: move });
    try {
      await this.ask({ type: "act", prompt: move.prompt, action });
    } catch (error) {
      if (!(error instanceof Failure) || error.code === "closed") throw error;
      saveSeat(this.ticket, { unsent: null });
      if (this.state.outcome) return;
      if (error.code === "illegal_action") this.witness.wasRefused(move.prompt, action);
      if (error.code === "stale_prompt" && this.history.slice(events).some(isTakeback)) {
        throw takebackCameFirst();
      }
      throw error;
    }
  }

  async end(how: "resign" | "abort"): Promise<void> {
    if (await this.sealed?.poster.end(how)) return;
    this.witness.asks(how);
    await this.ask({ type: how });
  }

  /** Offers or accepts a draw in the position of this `version`. Resolves to whether that was in time. */
  async offerDraw(version: number): Promise<boolean> {
    if (this.sealed) return await this.sealed.poster.offerDraw(version);
    this.witness.asks("draw");
    const answer = await this.ask<State>({ type: "offer", what: "draw", version });
    return answer.outcome !== null || answer.offers.draw.some((seat) => seat === this.ticket.seat);
  }

  /** Offers or accepts a rematch. With no `terms`, they are this match's own. */
  async offerRematch(terms: Terms | null): Promise<void> {
    if (terms) noteTermsOffered(this.ticket, [terms]);
    // The tab may close before the answer, and the front page then follows the rematch.
    if (!this.state?.rematch) saveSeat(this.ticket, { rematchTerms: terms ?? undefined });
    await this.ask({ type: "offer", what: "rematch", ...terms });
  }

  protected override entryRequest(): Request {
    const { room, name, token, entropy } = this.ticket = this.upToDateTicket();
    checkServerSeals(this.ticket, this.features);
    // Joining with a token that the server does not know would take the free seat.
    if (this.isUnconfirmed && this.features.includes("peek")) return { type: "peek", room, token };
    const [pledge, reconnect] = [pledgeOf(entropy), this.state !== null];
    // A server from before sealed matches is sent only what it knows.
    const sealed = maySeal(this.ticket) && this.features.includes("sealed") ? this.ticket.sealed : undefined;
    const features = this.features.includes("takeback") ? FEATURES : undefined;
    return { type: "join", room, name, token, pledge, client: this.client, reconnect, sealed, features };
  }

  protected override takePeek({ seat }: Peeked): void {
    if (seat === null) throw new Failure("unknown_seat", "This server does not know the seat in that link.");
    this.isUnconfirmed = false;
  }

  protected override prepare(seated: Seated, sent: State): Promise<void> | null {
    if (this.sealed) return null;
    const { mode } = this.ticket = this.upToDateTicket();
    if (mode !== "trusting" && !sent.seal) return null;
    if (mode === "ordinary") {
      throw new Failure("changed_mode", "The server now runs this ordinary match as a sealed one.");
    }
    return this.sealing ??= this.beginSealing(this.seatIn(seated), seated, sent);
  }

  protected override interpret(seated: Seated, sent: State, isFirst: boolean): State {
    this.seatIn(seated);
    if (!this.sealed) {
      this.ticket = withFallback(this.ticket, sent, this.features);
      // The server's word alone must not spare an ordinary deal its checks.
      return { ...sent, is_sealed: false };
    }
    // Practice is for a rival's match, and would take a match that was lost out of the score.
    this.sealed.match.take(seated, { ...sent, is_practice: false, has_rival: false }, isFirst);
    this.sealed.poster.wake();
    return this.sealed.match.latest;
  }

  protected override holdMs({ seal, view, outcome }: State): number {
    const match = this.sealed?.match;
    if (!match || match.halted || outcome) return 0;
    if (match.isBehind) return Infinity;
    const isAway = (seat: number) => seat !== match.settings.seat && this.presence?.connected[seat] === false;
    return view && seal?.owing.length && !seal.owing.every(isAway) ? DUTY_MS : 0;
  }

  protected override hasGoneBack(first: State): boolean {
    // Lost posts are sent again, so a sealed match has gone back only if that has failed.
    if (this.sealed) return this.lacksEvents(first);
    return super.hasGoneBack(first) || this.witness.sawBeyond(first);
  }

  protected override rewind(): void {
    this.witness.doubts("rewound");
    if (this.since === "held") this.since = "rewound";
    saveSeat(this.ticket, { unsent: null });
    super.rewind();
  }

  protected override takeState(seated: Seated, state: State, events: Event[]): void {
    const [seat, saved] = [this.seatIn(seated), findSeat(this.id)];
    this.ticket = { ...this.upToDateTicket(), seat };
    // A sealed match has no use for the pledges, and its journal takes the place of the notes.
    const isOrdinary = !this.sealed && this.ticket.sealed !== "require";
    if (isOrdinary) {
      this.ticket = notePledges(this.ticket, seat, state);
      this.witness.saw(state, seat, this.since, events);
    }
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
      isPractice: state.is_practice,
    };
    const rematchTerms = believedTerms(this.ticket, seat, state);
    this.isSaved = saveSeat(this.ticket, { progress, unsent, rematchTerms });
    noteResult(this.ticket, seat, { ...seated, ...state });
    if (maySeal(this.ticket)) return;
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

  private async keepPositions(): Promise<void> {
    const room = this.ticket.earlierRooms?.at(-1);
    const [own, before] = await Promise.all([
      this.lastVisit,
      room && loadLastPosition({ ...this.ticket, room }),
    ]);
    const earlier = before ? [...before.earlierChat, ...before.chat] : own?.earlierChat ?? [];
    this.earlierChat = earlier.slice(-CHAT_LINES_KEPT);
    const keeper = new PositionKeeper(this.ticket);
    this.subscribe(() => {
      const { seated, state, history, chat, earlierChat } = this;
      if (this.sealed?.match.hasMovedOut) keeper.forget();
      else if (seated && state) keeper.keep({ seated, state, history, chat, earlierChat });
    });
    if (!this.isClosed) this.tell();
  }

  private seatIn({ seat, room }: Seated): Seat {
    if ((seat !== 0 && seat !== 1) || (this.ticket.seat ?? seat) !== seat || room !== this.room) {
      throw new Failure("wrong_seat", "The server offered another seat than yours.");
    }
    return seat;
  }

  private async beginSealing(seat: Seat, seated: Seated, sent: State): Promise<void> {
    const { openMatch, Poster } = await loadSealing();
    // Opening the journal would take it from the tab that has replaced this one.
    if (this.isClosed) return;
    const match = await openMatch(this.ticket, seat, seated, sent.seal);
    // A seat that could not begin a journal, and has posted nothing, may try again on its next visit.
    const isBegun = match.journal || sent.seal?.posts.some(([by]) => by === seat);
    this.ticket = { ...this.ticket, seat, mode: isBegun ? "trusting" : this.ticket.mode };
    // The connection may have been lost meanwhile, and a match is never without a state.
    match.take(seated, sent, true);
    const poster = new Poster(match, {
      ask: (request) => this.ask(request),
      recall: () => this.pending.failAll(new Failure("recalled", "Another post came first."), "post"),
      onReplaced: (failure) => this.fail(failure),
      onChange: () => {
        if (match.halted && this.state) {
          this.showHeldWhenDue();
          this.state = { ...this.state, prompt: null };
        }
        this.tell();
      },
    });
    this.sealed = { match, poster };
  }

  /** Another tab may have got further with the deal. But pledges that this one has revealed for stand. */
  private upToDateTicket(): Ticket {
    const { pledgesAreFinal, isPledgedElsewhere } = this.ticket;
    const latest = latestTicket(this.ticket);
    const mode = this.ticket.mode ?? latest.mode;
    return { ...pledgesAreFinal && !isPledgedElsewhere ? this.ticket : latest, ...mode && { mode } };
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
