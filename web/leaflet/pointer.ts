import type * as Leaflet from 'leaflet';
import type { StrokeHit } from '../map/lines/picker.js';

/** A layer, as the pointer sees it. */
export interface Target {
  canvas: HTMLElement;
  listens(type: string): boolean;
  pick(point: Leaflet.Point): StrokeHit | null;
  fire(type: string, hit: StrokeHit, event: Leaflet.LeafletMouseEvent): void;
}

const pressTypes = ['click', 'dblclick', 'mousedown', 'mouseup', 'contextmenu'];
const hoverTypes = ['mouseover', 'mouseenter', 'mousemove', 'mouseout', 'mouseleave'];
const pointers = new WeakMap<Leaflet.Map, Pointer>();

const paneHeight = ({ canvas }: Target) =>
  Number(canvas.parentElement && getComputedStyle(canvas.parentElement).zIndex) || 0;

function topFirst(a: Target, b: Target): number {
  const follows = a.canvas.compareDocumentPosition(b.canvas) & Node.DOCUMENT_POSITION_FOLLOWING;
  return paneHeight(b) - paneHeight(a) || (follows ? 1 : -1);
}

/** Hands each of a map's pointer events to the topmost stroke layer under it. The canvases take none themselves. */
export class Pointer {
  private readonly targets = new Set<Target>();
  private hovered?: { target: Target; hit: StrokeHit };

  static add(map: Leaflet.Map, target: Target): void {
    (pointers.get(map) ?? new Pointer(map)).targets.add(target);
  }

  static remove(map: Leaflet.Map, target: Target): void {
    const pointer = pointers.get(map);
    if (!pointer?.targets.delete(target)) return;
    if (pointer.hovered?.target === target) pointer.setHovered(undefined);
    if (pointer.targets.size > 0) return;
    map.off(pressTypes.join(' '), pointer.press).off('mousemove mouseout', pointer.hover);
    pointers.delete(map);
  }

  private constructor(private readonly map: Leaflet.Map) {
    pointers.set(map, this);
    map.on(pressTypes.join(' '), this.press).on('mousemove mouseout', this.hover);
  }

  private find(event: Leaflet.LeafletMouseEvent, types: string[]) {
    const targets = [...this.targets];
    // Layers that nobody listens to never build their index.
    if (!targets.some((target) => types.some((type) => target.listens(type)))) return undefined;
    for (const target of targets.sort(topFirst)) {
      const hit = event.containerPoint && target.pick(event.containerPoint);
      if (hit) return { target, hit };
    }
    return undefined;
  }

  private readonly press = (given: Leaflet.LeafletEvent): void => {
    const event = given as Leaflet.LeafletMouseEvent;
    const found = this.find(event, [event.type]);
    found?.target.fire(event.type, found.hit, event);
  };

  private readonly hover = (given: Leaflet.LeafletEvent): void => {
    const event = given as Leaflet.LeafletMouseEvent;
    if (event.originalEvent?.buttons) return;
    const before = this.hovered;
    const found = event.type === 'mouseout' ? undefined : this.find(event, [...hoverTypes, 'click']);
    this.setHovered(found);
    if (before?.target !== found?.target || before?.hit.feature !== found?.hit.feature) {
      for (const type of ['mouseout', 'mouseleave']) before?.target.fire(type, before.hit, event);
      for (const type of ['mouseover', 'mouseenter']) found?.target.fire(type, found.hit, event);
    }
    found?.target.fire('mousemove', found.hit, event);
  };

  private setHovered(found: Pointer['hovered']): void {
    this.hovered = found;
    // Leaflet's style sheet gives this class the pointing hand.
    this.map.getContainer().classList.toggle('leaflet-interactive', Boolean(found));
  }
}
