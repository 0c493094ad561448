// The players' clocks, in milliseconds.

export class Clocks {
  private running?: { seat: number; since: number };

  /** `left` is by seat, empty for no clock, and is kept up to date in place. */
  constructor(
    private readonly left: number[],
    readonly increment: number,
  ) {}

  /** Charges the running clock for the time that has passed, and gives its seat if it has run out. */
  tick(): number | undefined {
    if (!this.running) return undefined;
    const [{ seat, since }, now] = [this.running, performance.now()];
    this.left[seat - 1] = Math.max(0, (this.of(seat) ?? 0) - (now - since));
    this.running.since = now;
    return this.of(seat) === 0 ? seat : undefined;
  }

  /** Runs the clock of `seat`, or none. */
  run(seat?: number): void {
    this.tick();
    this.running = seat && this.left.length ? { seat, since: performance.now() } : undefined;
  }

  /** Stops the running clock for a move that has been made. */
  press(): void {
    const seat = this.running?.seat;
    this.run();
    if (seat) this.add(seat, this.increment);
  }

  /** Adds `ms`, which may be negative, to the clock of `seat`. */
  add(seat: number, ms: number): void {
    const left = this.of(seat);
    if (left !== undefined) this.left[seat - 1] = Math.max(0, left + ms);
  }

  /** The seat whose clock is running. */
  get seat(): number | undefined {
    return this.running?.seat;
  }

  of(seat: number): number | undefined {
    return this.left[seat - 1];
  }

  text(seat: number): string {
    const left = this.of(seat);
    if (left === undefined) return "";
    const seconds = Math.ceil(left / 1000);
    return left < 10_000
      ? (left / 1000).toFixed(1)
      : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
