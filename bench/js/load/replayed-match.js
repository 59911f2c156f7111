// A sealed match, played by posting a transcript that `bench/transcripts.py` has signed beforehand.

import { Match } from "./match.js";

export class ReplayedMatch extends Match {
  #movesToCome;

  /** Resolves once the cards are dealt. */
  static async deal(seats, { deal, moves }) {
    const match = new ReplayedMatch(seats);
    match.#movesToCome = [...moves];
    await match.#post(deal);
    return match;
  }

  /** A move is its own post, and all those that follow until someone has another choice to make. */
  move() {
    this.moves += 1;
    return this.#post(this.#movesToCome.shift());
  }

  async #post(posts) {
    let toldAt;
    for (const [seat, text, signature] of posts) {
      this.seats[seat].post(text, signature);
      toldAt = await this.seenBy(this.seats[seat], this.seats[1 - seat]);
    }
    return toldAt;
  }
}
