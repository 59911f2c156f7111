/** Keeps up with one room across reconnections, as a spectator. `Session` adds a seat. It knows no game. */

import type {
  About,
  Chat,
  Clock,
  Error,
  Event,
  Frame,
  Peeked,
  Presence,
  Seated,
  State,
} from "@/protocol/frames.ts";
import type { Request } from "@/protocol/requests.ts";
import { Failure, isTemporary, leftMatch, unreachable } from "./failure.ts";
import { PendingRequests } from "./pending.ts";
import { Reconnector } from "./reconnector.ts";

const RESEND_MS = 1_000;
export const CHAT_LINES_KEPT = 500;
/** The server charges no clock for a longer gap between its stamps. */
const LONGEST_CHARGED_GAP_SECONDS = 15;
/** A spectator is not told of duties, and sees them only as states in which nothing happens. */
const SPECTATORS_HOLD_MS = 400;

/** A state that is not shown yet, with the events of those that came just before it. */
interface Held {
  seated: Seated;
  state: State;
  /** It began a connection, and so has the whole history. */
  isFirst: boolean;
}

/** What has just happened. It is for announcing: everything to draw is in the client's fields. */
export type News =
  | { type: "events"; events: Event[] }
  | { type: "chat"; line: Chat }
  | { type: "change" };

export function isPastDeadline(clock: Clock | null, seat: number): boolean {
  return Boolean(clock?.days && clock.running.includes(seat) && clock.remaining[seat] === 0);
}

export class RoomClient {
  /** These two are set together, by the first connection that enters the room. */
  seated: Seated | null = null;
  state: State | null = null;
  history: Event[] = [];
  chat: Chat[] = [];
  presence: Presence | null = null;
  features: string[] = [];
  /** The server's games. Release 0.1's says nothing of them. */
  about: Record<string, About> = {};
  /** How many connections have entered the room. */
  connections = 0;
  /** How often the server has been found to have lost moves that it had shown. */
  rewinds = 0;
  /** Why moves cannot be stored just now. The client keeps trying. */
  trouble: string | null = null;
  /** Why the client has stopped for good. */
  failure: Failure | null = null;

  /** It has a connection, and that has entered the room. */
  isInRoom = false;

  protected readonly pending = new PendingRequests();
  protected isClosed = false;
  private readonly listeners = new Set<(news: News) => void>();
  private link: Reconnector | null = null;
  private entering: Seated | null = null;
  /** The frames that have come while one of them waits for `prepare`. */
  private delayed: Frame[] | null = null;
  private held: Held | null = null;
  private holdTimer?: ReturnType<typeof setTimeout>;
  private resendTimer?: ReturnType<typeof setTimeout>;
  private clock: { value: Clock; receivedAt: number } | null = null;

  constructor(readonly room: string) {}

  open(): void {
    if (this.isClosed) return;
    this.link = new Reconnector({
      onHello: (hello) => {
        [this.features, this.about] = [hello.features ?? [], hello.about ?? {}];
        this.guard(() => this.link?.send(this.entryRequest()));
      },
      onFrame: (frame) => this.receive(frame),
      onLost: () => this.leaveRoom(unreachable().message),
    });
  }

  /** The room stays on the server. */
  close(): void {
    this.isClosed = true;
    this.isInRoom = false;
    this.dropUnshown();
    this.link?.close();
    clearTimeout(this.resendTimer);
    this.pending.failAll(leftMatch());
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (news: News) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Sends a request, again after each reconnection, until it is answered. Rejects with a `Failure`. */
  async ask<Answer extends Frame>(bare: Request): Promise<Answer> {
    if (this.isClosed) throw this.failure ?? leftMatch();
    const [request, answer] = this.pending.add(bare);
    if (this.isInRoom) this.link?.send(request);
    this.tell();
    return await answer as Answer;
  }

  get unsentChat(): string[] {
    return this.pending.requests.flatMap((request) => request.type === "chat" ? request.text : []);
  }

  /** The time on a seat's clock at this moment, or null in a match without one. */
  secondsLeft(seat: number): number | null {
    if (!this.clock) return null;
    const { value, receivedAt } = this.clock;
    const isRunning = value.running.includes(seat) && this.presence?.connected.some(Boolean) !== false;
    const gap = isRunning ? (Date.now() - receivedAt) / 1000 : 0;
    return Math.max(
      (value.remaining[seat] ?? 0) - (gap >= 0 && gap <= LONGEST_CHARGED_GAP_SECONDS ? gap : 0),
      0,
    );
  }

  /** Under a clock of days. Only the server's word counts, since it charges no time while it is down. */
  isPastDeadline(seat: number): boolean {
    return isPastDeadline(this.clock?.value ?? null, seat) && !this.state?.outcome;
  }

  /** Throws a `Failure` to go no further. */
  protected entryRequest(): Request {
    return { type: "watch", room: this.room };
  }

  /** Takes the answer to an entry request that was only a `peek`. Throws a `Failure` to go no further. */
  protected takePeek(_answer: Peeked): void {}

  /** Returns what must be done before this state can be taken, if anything. That may reject with a `Failure`. */
  protected prepare(_seated: Seated, _sent: State): Promise<void> | null {
    return null;
  }

  /** Every state passes through this as it comes, shown or not. Throws a `Failure` to refuse it. */
  protected interpret(_seated: Seated, sent: State, _isFirst: boolean): State {
    return sent;
  }

  /** How long to wait for a later state before showing this one. A sealed move takes a quick run of them. */
  protected holdMs({ is_sealed, view, events, outcome }: State): number {
    return is_sealed && view && !events.length && !outcome ? SPECTATORS_HOLD_MS : 0;
  }

  /** Shows the state that is held, now or when its time is up. */
  protected showHeldWhenDue(): void {
    clearTimeout(this.holdTimer);
    const wait = this.held && this.state ? this.holdMs(this.held.state) : 0;
    if (!wait) this.showHeld();
    else if (wait < Infinity) this.holdTimer = setTimeout(() => this.guard(() => this.showHeld()), wait);
  }

  /** A connection's first state has the whole history, which should begin with what is known. */
  protected hasGoneBack(first: State): boolean {
    return first.version < (this.state?.version ?? 0) || this.lacksEvents(first);
  }

  protected lacksEvents(first: State): boolean {
    return this.history.some((event, index) => event.text !== first.events[index]?.text);
  }

  protected rewind(): void {
    this.pending.failAll(
      new Failure("rewound", "The match went back, so your last action was not sent again."),
    );
    this.history = [];
    this.rewinds++;
  }

  /** Throws a `Failure` to refuse the state, which closes the client. */
  protected takeState(seated: Seated, state: State, events: Event[]): void {
    this.seated = seated;
    this.state = state;
    if (events.length) this.history = [...this.history, ...events];
    this.pending.confirmMoves(state, events);
  }

  protected fail(failure: Failure): void {
    this.failure ??= failure;
    this.close();
    this.tell();
  }

  protected tell(news: News = { type: "change" }): void {
    for (const listener of this.listeners) listener(news);
  }

  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.fail(error);
    }
    this.tell();
  }

  private receive(frame: Frame): void {
    this.guard(() => {
      if (frame.type === "error") this.takeError(frame);
      else if (this.delayed) this.delayed.push(frame);
      else if (frame.type === "state" && this.isDelayed(frame)) return;
      else if (this.isInRoom) this.takeFrame(frame);
      else if (frame.type === "seated") this.entering = frame;
      else if (frame.type === "state" && this.entering) this.enterRoom(this.entering, frame);
      else if (frame.type === "peeked") {
        this.takePeek(frame);
        this.link?.send(this.entryRequest());
      }
    });
  }

  private isDelayed(sent: State): boolean {
    const preparation = this.entering && this.prepare(this.entering, sent);
    if (!preparation) return false;
    const frames = this.delayed = [sent];
    preparation.then(() => {
      if (this.delayed !== frames) return;
      this.delayed = null;
      for (const frame of frames) if (this.entering && !this.isClosed) this.receive(frame);
    }, (failure: Failure) => this.fail(failure));
    return true;
  }

  private enterRoom(seated: Seated, first: State): void {
    this.hold(seated, first, true);
    this.isInRoom = true;
    this.connections++;
    this.trouble = null;
    this.link?.succeeded();
    this.resend();
  }

  private hold(seated: Seated, sent: State, isFirst: boolean): void {
    const state = this.interpret(seated, sent, isFirst);
    const events = [...this.held?.state.events ?? [], ...state.events];
    this.held = { seated, state: { ...state, events }, isFirst: this.held?.isFirst ?? isFirst };
    this.clock = state.clock && { value: state.clock, receivedAt: Date.now() };
    this.showHeldWhenDue();
  }

  private showHeld(): void {
    if (!this.held) return;
    const [{ seated, state, isFirst }, isFirstEntry] = [this.held, !this.state];
    this.held = null;
    if (isFirst && this.hasGoneBack(state)) this.rewind();
    const events = state.events.slice(isFirst ? this.history.length : 0);
    this.takeState(seated, state, events);
    if (!isFirstEntry) this.tell({ type: "events", events });
  }

  /** The next connection brings all of it again. */
  private dropUnshown(): void {
    clearTimeout(this.holdTimer);
    this.held = this.delayed = null;
  }

  private leaveRoom(trouble: string): void {
    this.isInRoom = false;
    this.entering = this.presence = null;
    this.dropUnshown();
    this.trouble = trouble;
    this.tell();
  }

  private takeFrame(frame: Frame): void {
    if (frame.type === "state" && this.entering) this.hold(this.entering, frame, false);
    else if (frame.type === "presence") {
      this.presence = frame;
      this.showHeldWhenDue();
    } else if (frame.type === "clock") this.clock = { value: frame.clock, receivedAt: Date.now() };
    else if (frame.type === "chat") this.takeChat(frame);
    if ("ref" in frame) this.pending.settle(frame.ref, frame);
    if (!this.pending.requests.length) this.trouble = null;
  }

  private takeChat(line: Chat): void {
    // Each reconnection repeats the chat. The text is compared as well as the number, because a server
    // that has lost a line gives its number to the next.
    const isSame = (old: Chat) =>
      old.number === line.number && old.seat === line.seat && old.text === line.text;
    if (this.chat.some(isSame)) return;
    this.chat = [...this.chat, line].slice(-CHAT_LINES_KEPT);
    this.tell({ type: "chat", line });
  }

  private takeError(frame: Error): void {
    const failure = new Failure(frame.code, frame.message);
    const asked = this.pending.typeOf(frame.ref);
    // A chat line that was sent again later would be out of its context.
    const mayPass = isTemporary(frame.code) && !(asked === "chat" && frame.code === "rate_limited");
    if (frame.same_client || (mayPass && !asked)) {
      this.link?.retry();
      this.leaveRoom(frame.same_client ? unreachable().message : frame.message);
    } else if (mayPass) {
      this.trouble = frame.message;
      clearTimeout(this.resendTimer);
      this.resendTimer = setTimeout(() => this.resend(), RESEND_MS);
    } else if ((frame.ref ?? null) === null || frame.code === "replaced") throw failure;
    else this.pending.settle(frame.ref, failure);
  }

  private resend(): void {
    if (this.isInRoom) this.pending.requests.forEach((request) => this.link?.send(request));
  }
}
