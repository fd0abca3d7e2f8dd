import type { MapMouseEvent } from 'maplibre-gl';
import type { StrokeHit } from '../map/lines/picker.js';
import type { StrokeProblem } from '../map/lines/source.js';
import type { AnyFeature } from '../map/lines/style.js';

/** For 'mouseleave', the hit is the last one before the pointer left. */
export interface StrokePointerEvent<Properties = AnyFeature> extends StrokeHit<Properties> {
  type: 'click' | 'mouseenter' | 'mousemove' | 'mouseleave';
  point: { x: number; y: number };
  lngLat: { lng: number; lat: number };
  originalEvent: MouseEvent;
}

export type StrokeEvents<Properties = AnyFeature> = Record<
  StrokePointerEvent['type'],
  StrokePointerEvent<Properties>
> & {
  error: StrokeProblem & { type: 'error'; message: string };
};

/** A layer's listeners, and the pointer events that it makes of the map's. */
export class Events {
  private readonly listeners = new Map<string, Set<(event: never) => void>>();
  private hovered: StrokeHit | null = null;

  constructor(private readonly pick: (point: { x: number; y: number }) => StrokeHit | null) {}

  add(type: string, listener: (event: never) => void): void {
    this.listeners.set(type, (this.listeners.get(type) ?? new Set()).add(listener));
  }

  delete(type: string, listener: (event: never) => void): void {
    this.listeners.get(type)?.delete(listener);
  }

  readonly report = (problem: StrokeProblem): void => {
    if (this.heard('error'))
      this.emit('error', { type: 'error', message: problem.error.message, ...problem });
    else console.error(problem.error);
  };

  readonly click = (event: MapMouseEvent): void => {
    if (this.heard('click')) this.emitPointer('click', this.pick(event.point), event);
  };

  /** Going straight from one feature to another leaves the first and enters the second. */
  readonly hover = (event: MapMouseEvent): void => {
    if (!this.heard('mouseenter', 'mousemove', 'mouseleave')) return;
    const [before, hit] = [this.hovered, event.type === 'mouseout' ? null : this.pick(event.point)];
    this.hovered = hit;
    if (before?.feature !== hit?.feature) {
      this.emitPointer('mouseleave', before, event);
      this.emitPointer('mouseenter', hit, event);
    }
    this.emitPointer('mousemove', hit, event);
  };

  private heard(...types: string[]): boolean {
    return types.some((type) => this.listeners.get(type)?.size);
  }

  private emitPointer(type: StrokePointerEvent['type'], hit: StrokeHit | null, event: MapMouseEvent): void {
    const { point, lngLat, originalEvent } = event;
    if (hit) this.emit(type, { type, ...hit, point, lngLat, originalEvent });
  }

  private emit<Type extends keyof StrokeEvents>(type: Type, event: StrokeEvents[Type]): void {
    for (const listener of [...(this.listeners.get(type) ?? [])]) listener(event as never);
  }
}
