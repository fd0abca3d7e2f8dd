import type { Camera } from './camera.js';
import type { State } from './inputs.js';
import type { Snapshot } from './link.js';

const deepestUndo = 200;

/** A figure's state, with its history. Snapshots are never changed in place. */
export class Store {
  private readonly past: Snapshot[] = [];
  private gestureStarted = false;

  constructor(
    public now: Snapshot,
    private readonly changed: () => void,
  ) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  /** The next change becomes a step of the history, so a gesture that changes nothing leaves none. */
  checkpoint(): void {
    this.gestureStarted = true;
  }

  set(change: Partial<Snapshot>): void {
    const next = { ...this.now, ...change };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    if (this.gestureStarted && this.past.push(this.now) > deepestUndo) this.past.shift();
    this.gestureStarted = false;
    this.now = next;
    this.changed();
  }

  /** A change that is a whole gesture. */
  commit(change: Partial<Snapshot>): void {
    this.checkpoint();
    this.set(change);
    this.gestureStarted = false;
  }

  setInput(name: string, value: State[string]): void {
    this.set({ inputs: { ...this.now.inputs, [name]: value } });
  }

  setCamera(camera: Camera): void {
    this.set({ camera });
  }

  undo(): void {
    this.now = this.past.pop() ?? this.now;
    this.changed();
  }
}
