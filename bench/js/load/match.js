// Two seats with at most one move in flight, whichever server they are on.

export class Match {
  moves = 0;
  #flight = null;

  constructor(seats, choose) {
    this.seats = seats;
    this.choose = choose;
    for (const seat of seats) seat.onUpdate = () => this.#check();
  }

  get isOver() {
    return this.seats[0].isOver;
  }

  get bytes() {
    return this.seats[0].bytes + this.seats[1].bytes;
  }

  /** Resolves once both seats have seen the move, with the time at which the opponent did. */
  move() {
    let [mover, opponent] = Math.random() < 0.5 ? this.seats : this.seats.toReversed();
    let actions = mover.actions();
    if (!actions.length) [mover, opponent, actions] = [opponent, mover, opponent.actions()];
    this.moves += 1;
    mover.act(this.choose(actions));
    return this.seenBy(mover, opponent);
  }

  async advance(moves) {
    for (let made = 0; made < moves && !this.isOver; made++) await this.move();
  }

  resign() {
    this.seats[0].resign();
    return this.seenBy(...this.seats);
  }

  leave() {
    return Promise.all(this.seats.map((seat) => seat.leave()));
  }

  seenBy(mover, opponent) {
    return new Promise((resolve) => (this.#flight = { mover, opponent, from: mover.version, resolve }));
  }

  #check() {
    const flight = this.#flight;
    if (!flight || flight.opponent.version <= flight.from) return;
    flight.toldAt ??= performance.now();
    if (flight.mover.version <= flight.from) return;
    this.#flight = null;
    flight.resolve(flight.toldAt);
  }
}
