/** Carries a sealed seat's posts to the server, one at a time, and each only once its journal is on the disk. */

import { Failure, leftMatch, takebackCameFirst } from "@/connection/failure.ts";
import type { Post as PostRequest } from "@/protocol/requests.ts";
import { isChoice } from "./lines.ts";
import type { SealedMatch } from "./match.ts";

/** What a poster needs of its session. */
export interface Channel {
  /** Sends it, again after each reconnection, until it is answered. Rejects with a `Failure`. */
  ask(request: PostRequest): Promise<unknown>;
  /** Stops sending the post that is not answered yet. */
  recall(): void;
  /** The seat has halted, or what it is sending has changed. */
  onChange(): void;
  onReplaced(failure: Failure): void;
}

type Offering = "draw" | "takeback";

/** These say nothing against the post. A state follows, and it is then sent again if it is still wanted. */
const HARMLESS = ["stale_prompt", "recalled", "rewound", "closed"];

export class Poster {
  /** Why the server will not store the outstanding text. It is sent again whenever the room changes. */
  refusal: Failure | null = null;

  private current: PostRequest | null = null;
  private isActing = false;
  private closed: Failure | null = null;
  private waiting: (() => void)[] = [];

  constructor(private readonly match: SealedMatch, private readonly channel: Channel) {}

  /** Whether a move has been confirmed, and is not yet known to be stored. */
  get isSending(): boolean {
    const { outstanding, halted, latest } = this.match;
    return !halted && !latest.outcome && (this.isActing || isChoice(outstanding ?? ""));
  }

  /** Call it with each state, before anything is sent again on a new connection. */
  wake(): void {
    const request = this.closed ? null : this.match.nextRequest();
    if (request?.signature !== this.current?.signature) {
      // After a failover, a post that has been overtaken could land where the journal has another.
      this.channel.recall();
      [this.current, this.refusal] = [request, null];
      if (request) this.send(request);
    }
    if (!request) this.refusal = null;
    // While duties are owed, the next post will sync the journal anyway.
    if (!request && !this.match.halted && !this.match.latest.seal?.owing.length) this.sync();
    this.notify();
  }

  close(): void {
    this.closed = leftMatch();
    this.notify();
  }

  halt(cause: string): void {
    this.match.halt(cause);
    this.wake();
    this.channel.onChange();
  }

  /** Resolves once the move is stored, or its prompt has gone. */
  async act(prompt: number, action: string): Promise<void> {
    const [{ match }, hasAsked] = [this, this.hasOffered("takeback")];
    this.isActing = true;
    this.channel.onChange();
    try {
      await this.untilFree();
      // While its offer stands, a seat may post nothing else.
      while (this.hasOffered("draw") || this.hasOffered("takeback")) await this.post("withdraw");
      // Only a takeback can end the prompt of a seat that has asked for one and has not moved.
      if (hasAsked && !match.latest.outcome && match.latest.prompt?.id !== prompt) throw takebackCameFirst();
      if (match.latest.prompt?.id !== prompt) return;
      if (!match.choose(action)) throw new Failure("illegal_action", "That is not among your actions.");
      await this.untilStored();
    } finally {
      this.isActing = false;
      this.channel.onChange();
    }
  }

  /** Offers or accepts a draw in the position of this `version`. Resolves to whether that was in time. */
  async offerDraw(version: number): Promise<boolean> {
    const { match } = this;
    while (!match.latest.outcome && !this.hasOffered("draw")) {
      if (version < match.lastChoiceVersion) return false;
      this.checkAtRest("A draw cannot be offered");
      if (match.hasUsedOffer && !match.latest.offers.draw.length) {
        throw new Failure("illegal_action", "You have offered a draw already since the last move.");
      }
      // An offer that was overtaken is made afresh, unless that was by a move.
      if (await this.offer("draw")) break;
    }
    return true;
  }

  /** A request that is overtaken is made afresh. One that the server would refuse is never signed. */
  async askForTakeback(): Promise<void> {
    const { match } = this;
    while (!match.latest.outcome && !match.latest.offers.takeback?.length) {
      this.checkAtRest("A takeback cannot be asked for");
      const { why_no_takeback: reason, opponent_knows_takebacks: isKnown } = match.latest.seal ?? {};
      if (reason || !isKnown) {
        throw new Failure("illegal_action", reason ?? "Your opponent's client is too old for takebacks.");
      }
      if (await this.offer("takeback")) break;
    }
  }

  /** It answers only the request in the state of this `version`. */
  async answerTakeback(agrees: boolean, version: number): Promise<void> {
    const { latest } = this.match;
    if (latest.version !== version || latest.outcome) return;
    this.checkAtRest("A takeback cannot be answered");
    // A client that knows only `offer takeback` would stop the match at a `decline`.
    if (!agrees && !latest.seal?.opponent_knows_takebacks) {
      throw new Failure("illegal_action", "Your opponent's client is too old for that. Decline by moving.");
    }
    await this.post(agrees ? "offer takeback" : "decline");
  }

  /** Resolves to false if the seat cannot sign it just now, and has to ask the server in so many words. */
  async end(how: "resign" | "abort"): Promise<boolean> {
    const { match } = this;
    if (!match.maySign || !match.latest.seal || match.latest.outcome) return false;
    // After the opponent's first link the server may refuse it, and the seat could then never move again.
    if (how === "abort" && match.chain.hasLink(match.settings.seat ? 0 : 1)) return false;
    await this.post(how).catch((failure: Failure) => {
      if (failure.code === "closed") throw failure;
    });
    return match.latest.outcome !== null;
  }

  /** Resolves once both seats' closing shares are in, or the time is up. */
  async finish(milliseconds: number): Promise<void> {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.notify();
    }, milliseconds);
    while (!isLate && !this.closed && this.match.awaitsClosingShares) await this.nextChange();
    clearTimeout(timer);
  }

  private hasOffered(what: Offering): boolean {
    const { latest: { offers, outcome }, settings } = this.match;
    return !outcome && (offers[what]?.includes(settings.seat) ?? false);
  }

  /** Resolves to false if it was overtaken, or if the seat first had to withdraw an offer of the other kind. */
  private async offer(what: Offering): Promise<boolean> {
    const mustWithdraw = this.hasOffered(what === "draw" ? "takeback" : "draw");
    return await this.post(mustWithdraw ? "withdraw" : `offer ${what}`) && !mustWithdraw;
  }

  private checkAtRest(whatCannotBe: string): void {
    const { match } = this;
    if (match.halted) throw new Failure("halted", match.halted);
    if (match.latest.seal?.owing.length || !match.maySign || this.isActing) {
      throw new Failure("illegal_action", `${whatCannotBe} while a card is on its way.`);
    }
  }

  private async send(request: PostRequest): Promise<void> {
    if (!await this.sync() || this.current !== request) return;
    const answer = this.channel.ask(request).then(() => null, (failure: Failure) => failure);
    this.match.workAhead();
    const failure = await answer;
    // A post that is stored has given way to the next by now.
    if (this.current !== request) return;
    [this.current, this.refusal] = [null, failure && !HARMLESS.includes(failure.code) ? failure : null];
    this.notify();
    this.channel.onChange();
  }

  private async sync(): Promise<boolean> {
    try {
      await this.match.journal?.sync();
      return true;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code === "replaced") this.channel.onReplaced(error);
      this.halt(error.message);
      return false;
    }
  }

  private post(text: string): Promise<boolean> {
    this.match.say(text);
    return this.untilStored();
  }

  /** Resolves to false if the text is dropped, or the match ends without it. */
  private async untilStored(): Promise<boolean> {
    const { chain: { posts }, settings, outstanding } = this.match;
    const before = posts.length;
    const isStored = () => posts.slice(before).some(([seat]) => seat === settings.seat);
    this.wake();
    await this.until(() => isStored() || this.match.outstanding !== outstanding);
    return isStored();
  }

  private untilFree(): Promise<void> {
    const { match } = this;
    return this.until(() =>
      match.outstanding === null && !match.isBehind && !match.latest.seal?.owing.length
    );
  }

  private async until(isDone: () => boolean): Promise<void> {
    while (!this.match.latest.outcome) {
      if (this.closed) throw this.closed;
      if (this.match.halted) throw new Failure("halted", this.match.halted);
      if (isDone()) return;
      if (this.refusal) throw this.refusal;
      await this.nextChange();
    }
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private notify(): void {
    this.waiting.splice(0).forEach((resolve) => resolve());
  }
}
