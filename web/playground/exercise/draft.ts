// The student's code, kept in this browser and nowhere else.

import { withStorage } from '../shell/storage.js';
import type { Task } from './task.js';

export class Draft {
  code: string;
  /** The student's own code, while the starting point or the worked answer stands in its place. */
  setAside?: string;
  /** False where the browser blocks storage, or it is full. */
  isKept = true;
  private readonly key: string;

  constructor(private readonly task: Pick<Task, 'name' | 'starter' | 'worked'>) {
    this.key = `raystroke-exercise-v1-${task.name}`;
    // What cannot be read is left where it is until the student types.
    const kept = withStorage('localStorage', (storage) => JSON.parse(storage.getItem(this.key) ?? 'null'));
    this.code = typeof kept?.code === 'string' ? kept.code : task.starter;
    if (typeof kept?.setAside === 'string') this.setAside = kept.setAside;
  }

  edit(code: string): void {
    this.code = code;
    if (code === this.setAside) this.setAside = undefined;
    const text = JSON.stringify({ code, setAside: this.setAside });
    this.isKept = withStorage('localStorage', (storage) => storage.setItem(this.key, text)) !== null;
  }

  /** Puts other code in the place of the student's, which is not lost. */
  replace(code: string): void {
    if (![code, this.task.starter, this.task.worked].includes(this.code)) this.setAside = this.code;
    this.edit(code);
  }
}
