/** A seat's part in a sealed match, with no connection in it: states go in, and posts come out. */

import { isTakeback } from "@/board/takebacks.ts";
import type { Event, Seal, Seated, State } from "@/protocol/frames.ts";
import type { Post as PostRequest } from "@/protocol/requests.ts";
import { isClaim } from "@/connection/sealing.ts";
import { Chain, firstHead, isPost, type Post } from "./chain.ts";
import { BadPost, hex, readHex } from "./encoding.ts";
import { DAMAGED, type Journal, type Settings } from "./journal.ts";
import { isChoice } from "./lines.ts";
import { type Choice, Player } from "./player.ts";
import { Secret } from "./secret.ts";
import { Filler } from "./states.ts";

const OLD_JOURNAL = "This seat has made a post that its journal in this browser does not have, " +
  "so it has been played from another copy. Play on from that one.";
const SENSELESS = "The server's account of the decks does not fit the match's posts.";

export class SealedMatch {
  /** Why the seat will sign nothing more on this visit. */
  halted: string | null = null;
  /** The player has asked for the seat to be moved into a file. */
  hasMovedOut = false;
  /** What `take` returned last. */
  latest!: State;
  /** The `version` of the state that brought the last move, lock or takeback. */
  lastChoiceVersion = 0;
  chain: Chain;

  private player: Player | null = null;
  private filler!: Filler;
  private choices: Choice[] = [];
  /** How many of the chain's posts the server has. */
  private stored = 0;
  private isFrozen = false;

  /** With no `journal` the seat can only look on, and the caller says why with `halt`. */
  constructor(readonly settings: Settings, public journal: Journal | null) {
    this.chain = new Chain(firstHead(settings));
    if (!journal) return;
    const player = this.player = new Player(
      new Secret(readHex(journal.content.secret)),
      settings.seat,
      this.chain,
    );
    try {
      for (const post of journal.content.posts) player.follow(post, { isKnown: true });
    } catch (error) {
      if (!(error instanceof BadPost)) throw error;
      [this.chain, this.player, this.journal] = [new Chain(firstHead(settings)), null, null];
      this.halt(DAMAGED);
    }
  }

  get outstanding(): string | null {
    return this.journal?.content.outstanding ?? null;
  }

  get maySign(): boolean {
    const isFree = !this.halted && !this.isBehind && this.outstanding === null;
    return isFree && this.chain.hasHello(this.settings.seat);
  }

  get hasUsedOffer(): boolean {
    return this.player?.hasOffered ?? false;
  }

  /** Whether the latest request for a takeback was withdrawn by the seat that made it. */
  get wasTakebackWithdrawn(): boolean {
    const texts = this.chain.posts.map(([, text]) => text);
    return texts[texts.lastIndexOf("offer takeback") + 1] === "withdraw";
  }

  /** Whether the server has lost posts, and is being sent them again. */
  get isBehind(): boolean {
    return this.stored < this.chain.posts.length;
  }

  /** A card that is still in a hand has one seat's share, and not the other's. */
  get awaitsClosingShares(): boolean {
    const shared = this.chain.posts.flatMap(([, text]) => text.match(/^share \S+/gm) ?? []);
    return this.latest.seal?.is_over === true && shared.length < 2 * new Set(shared).size;
  }

  halt(cause: string): void {
    this.halted ??= cause;
    if (this.latest) this.latest = { ...this.latest, prompt: null };
  }

  /** Returns the state to show. */
  take(seated: Seated, sent: State, isFirst: boolean): State {
    if (isFirst) [this.filler, this.lastChoiceVersion] = [new Filler(seated, this.settings.seat), 0];
    const known = this.chain.posts.length;
    const fault = this.isFrozen ? null : (isFirst && this.settingsFault(seated)) || this.takePosts(sent);
    if (fault) {
      this.isFrozen = true;
      this.halt(fault);
    }
    const news = this.chain.posts.slice(known);
    if (news.some(([, text]) => isChoice(text)) || (news.length && sent.events.some(isTakeback))) {
      this.lastChoiceVersion = sent.version;
    }
    const blank = { ...sent, view: null, prompt: null, events: [] };
    return this.latest = sent.seal ? this.filled(sent, sent.seal) : blank;
  }

  /** Makes a move or a lock the outstanding text. Returns false if it is not among the prompt's. */
  choose(action: string): boolean {
    const { player, journal, latest: { prompt, seal } } = this;
    const choice = this.choices.find(([each]) => each === action);
    if (!(choice && player && journal && prompt && seal)) return false;
    if (prompt.secret) journal.addText(player.lock(choice), choice);
    else this.ifSensible(() => journal.addText(player.move(seal, choice)));
    return true;
  }

  /** Makes this the outstanding text, which is the next that the seat signs. */
  say(text: string): void {
    this.journal?.addText(text);
  }

  /** The one post that should now be on its way. The journal must be synced before it is sent. */
  nextRequest(): PostRequest | null {
    const { player, journal, latest: { seal } } = this;
    // An ending that is only the server's claim discloses nothing.
    if (this.halted || !(player && journal && seal) || isClaim(this.latest)) return null;
    const post = this.isBehind ? this.lostPost() : this.ifSensible(() => this.ownPost(player, journal, seal));
    return post && { type: "post", after: this.stored, text: post[1], signature: post[2] };
  }

  /** Call it once a post is on its way. */
  workAhead(): void {
    const { player, latest: { seal } } = this;
    if (player && seal && !this.isBehind) this.ifSensible(() => player.workAhead(seal));
  }

  /** The board is drawn from what the server says, and the posts are signed for what the journal says. */
  private settingsFault({ game, options }: Seated): string | null {
    const isSame = hex(firstHead({ ...this.settings, game, options })) === hex(firstHead(this.settings));
    return isSame ? null : "The server now shows another game, or other options, than this seat began with.";
  }

  /** Returns what is wrong with them, if anything is. */
  private takePosts({ seal, players }: State): string | null {
    const { posts } = this.chain;
    // After a failover a room can lack a player again, and is sealed anew when they return.
    if (!seal) {
      this.stored = 0;
      return players.every(Boolean) ? "The server now runs this sealed match as an ordinary one." : null;
    }
    if (!(seal.after <= posts.length)) return "The server has left out some of the match's posts.";
    for (const [index, post] of seal.posts.entries()) {
      const [number, own] = [seal.after + index + 1, posts[seal.after + index]];
      if (own && (own[0] !== post[0] || own[1] !== post[1])) {
        return `The server's post ${number} is not the one that this seat accepted before.`;
      }
      try {
        if (!isPost(post)) throw new BadPost("It is not a seat, a text and a signature.");
        if (!own && this.journal && post[0] === this.settings.seat && post[1] !== this.outstanding) {
          return OLD_JOURNAL;
        }
        if (!own) this.accept(post);
      } catch (error) {
        if (!(error instanceof BadPost)) throw error;
        return `The server has passed on post ${number}, which breaks the rules. ${error.message}`;
      }
    }
    this.stored = seal.after + seal.posts.length;
    return null;
  }

  private accept(post: Post): void {
    if (this.player) this.player.follow(post);
    else this.chain.add(post);
    this.journal?.addPost(post);
  }

  private filled(sent: State, seal: Seal): State {
    const { player, filler } = this;
    const read = (handle: string) => player && this.ifSensible(() => player.card(seal, handle));
    const locks = this.journal?.content.locks ?? [];
    const taken = player && !this.isBehind && !this.isFrozen ? player.locksOfThisRound(seal, locks) : [];
    const unknown = Array<null>(seal.locks[this.settings.seat]).fill(null);
    const view = filler.view(sent.view, seal, read, taken.length ? actionsOf(taken) : unknown);
    const events = filler.events(sent.events, seal, read, actionsOf(locks));
    const { prompt } = sent;
    const mayChoose = player && prompt && !this.halted && !this.isBehind;
    this.choices = mayChoose ? this.ifSensible(() => player.openChoices(seal, prompt, taken)) ?? [] : [];
    return {
      ...sent,
      view,
      events: isClaim(sent) ? events.map(asClaim) : events,
      prompt: prompt && this.choices.length
        ? { id: prompt.id, actions: actionsOf(this.choices), secret: prompt.secret }
        : null,
    };
  }

  private lostPost(): Post | null {
    const post = this.chain.posts[this.stored] as Post;
    // A server takes a `hello` only from its own seat, since nothing else shows whose key it is.
    return post[0] !== this.settings.seat && post[1].startsWith("hello ") ? null : post;
  }

  private ownPost(player: Player, journal: Journal, seal: Seal): Post | null {
    if (seal.is_over) journal.noteTheEnd();
    const owed = this.outstanding === null && player.nextText(seal, journal.content.locks);
    if (owed) journal.addText(owed);
    return this.outstanding === null ? null : player.sign(this.outstanding);
  }

  /** The server can name a deck or a slot that is not there. */
  private ifSensible<Result>(work: () => Result): Result | null {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof BadPost)) throw error;
      this.halt(SENSELESS);
      return null;
    }
  }
}

function actionsOf(choices: readonly Choice[]): string[] {
  return choices.map(([action]) => action);
}

function asClaim(event: Event): Event {
  return event.kind === "end" ? { ...event, text: `The server says: ${event.text}` } : event;
}
