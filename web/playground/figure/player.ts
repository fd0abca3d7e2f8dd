/** Moves something on with each frame that a figure draws, so it rests whenever the figure does. */
export class Player {
  private running?: { name: string; advance: (seconds: number) => boolean };
  private last?: number;

  constructor(private readonly redraw: () => void) {}

  get playing(): string | undefined {
    return this.running?.name;
  }

  /** `advance` gets the seconds since its last call, and returns whether there is more to come. */
  start(name: string, advance: (seconds: number) => boolean): void {
    this.running = { name, advance };
    this.last = undefined;
    this.redraw();
  }

  stop(): void {
    if (!this.running) return;
    this.running = undefined;
    this.redraw();
  }

  tick(time: number): void {
    if (!this.running) return;
    // The cap keeps time spent off screen from being played in one jump.
    const seconds = Math.min((time - (this.last ?? time)) / 1000, 0.25);
    this.last = time;
    if (this.running.advance(seconds)) this.redraw();
    else this.running = undefined;
  }
}
