import type * as Leaflet from 'leaflet';
import type { StrokeHit } from '../map/lines/picker.js';

/** A layer, as the pointer sees it. */
export interface Target {
  canvas: HTMLElement;
  listens(type: string): boolean;
  pick(point: Leaflet.Point): StrokeHit | null;
  /** For the two events that Leaflet does not hand on. */
  fire(type: 'mouseenter' | 'mouseleave', hit: StrokeHit, event: MouseEvent): void;
}

interface Found {
  target: Target;
  hit: StrokeHit;
}

const pressTypes = ['click', 'dblclick', 'mousedown', 'mouseup', 'contextmenu'] as const;
const domTypes = [...pressTypes, 'mousemove', 'mouseover', 'mouseout'] as const;
const layerTypes = [...domTypes, 'mouseenter', 'mouseleave'];
const pointers = new WeakMap<Leaflet.Map, Pointer>();

/** The events that were sent from here, with the hit that each stands for. */
const sent = new WeakMap<Event, StrokeHit | undefined>();

export const hitOf = (event: Event) => sent.get(event);

/**
 * Makes lines the targets of a map's mouse events, as SVG paths are. A canvas can take all events or none, so it
 * takes none, and an event over a line is caught on its way down and sent to that line's canvas instead. Leaflet
 * then does the rest as for its own layers: popups, bubbling, and telling a click from a drag.
 */
export class Pointer {
  private readonly targets = new Set<Target>();
  private readonly life = new AbortController();
  private readonly container: HTMLElement;
  private hovered?: Found;
  /** The container's own cursor, while ours stands in its place. */
  private cursor?: string;

  static add(map: Leaflet.Map, target: Target): void {
    (pointers.get(map) ?? new Pointer(map)).targets.add(target);
  }

  static remove(map: Leaflet.Map, target: Target): void {
    const pointer = pointers.get(map);
    if (!pointer?.targets.delete(target)) return;
    if (pointer.hovered?.target === target) {
      pointer.hovered = undefined;
      pointer.showHand(false);
    }
    if (pointer.targets.size > 0) return;
    pointer.life.abort();
    pointers.delete(map);
  }

  private constructor(private readonly map: Leaflet.Map) {
    pointers.set(map, this);
    this.container = map.getContainer();
    for (const type of domTypes) {
      this.container.addEventListener(type, this.intercept, { capture: true, signal: this.life.signal });
    }
  }

  private readonly intercept = (event: MouseEvent): void => {
    if (sent.has(event)) return;
    if (event.type === 'mouseover' || event.type === 'mouseout') {
      this.crossElements(event);
      return;
    }
    // A drag costs no picks, and keeps the map's own cursor.
    if (event.type === 'mousemove' && event.buttons) {
      this.showHand(false);
      return;
    }
    const found = this.find(event, event.target);
    if (event.type === 'mousemove') this.hover(event, event.target, event.target, found);
    if (!found) return;
    event.stopImmediatePropagation();
    const Kind = event.constructor as typeof MouseEvent;
    if (!send(new Kind(event.type, event), found.target.canvas, found.hit)) event.preventDefault();
  };

  /** The browser's own crossings stand, but for those that happen beneath a line or lead off one. */
  private crossElements(event: MouseEvent): void {
    const leaving = event.type === 'mouseout';
    const [from, to] = leaving ? [event.target, event.relatedTarget] : [event.relatedTarget, event.target];
    const found = event.buttons && !this.hovered ? undefined : this.find(event, to);
    if (!found && !this.hovered) return;
    event.stopImmediatePropagation();
    // Within the map, a 'mouseover' follows each 'mouseout'.
    if (!leaving || !this.container.contains(to as Node)) this.hover(event, from, to, found);
  }

  /** The line under the pointer, unless it lies beneath `element`, which the browser found there. */
  private find(event: MouseEvent, element: EventTarget | null): Found | undefined {
    const targets = [...this.targets];
    // Layers that nobody listens to never build their index.
    if (!targets.some((target) => layerTypes.some((type) => target.listens(type)))) return undefined;
    const point = this.map.mouseEventToContainerPoint(event);
    const hits = targets.flatMap((target) => {
      const hit = target.pick(point);
      return hit ? { target, hit } : [];
    });
    if (hits.length === 0) return undefined;
    // The browser knows the order of panes, paths, markers and controls.
    for (const { target } of hits) target.canvas.style.pointerEvents = 'auto';
    const stack = (this.container.getRootNode() as Document).elementsFromPoint(event.clientX, event.clientY);
    for (const { target } of hits) target.canvas.style.pointerEvents = 'none';
    // A click by keyboard or by script has a target that is not where its coordinates say.
    if (!stack.includes(element as Element)) return undefined;
    return hits.find(({ target }) => target.canvas === stack[0]);
  }

  /** Tells what the pointer has left, and then what it has entered. Each is a line, or else the given element. */
  private hover(
    event: MouseEvent,
    left: EventTarget | null,
    entered: EventTarget | null,
    found?: Found,
  ): void {
    const { container, hovered: before } = this;
    this.hovered = found;
    this.showHand(Boolean(found));
    if (before?.target === found?.target && before?.hit.feature === found?.hit.feature) return;
    const [from, to] = [before?.target.canvas ?? left, found?.target.canvas ?? entered] as Node[];
    // Between two features of one layer, the pointer passes by way of the map.
    const related = (node: Node) => (from === to ? container : node);
    if (container.contains(from)) send(crossing('mouseout', event, related(to)), from, before?.hit);
    before?.target.fire('mouseleave', before.hit, event);
    if (container.contains(to)) send(crossing('mouseover', event, related(from)), to, found?.hit);
    found?.target.fire('mouseenter', found.hit, event);
  }

  private showHand(shown: boolean): void {
    const { style } = this.container;
    if (shown === (this.cursor !== undefined)) return;
    if (shown) {
      this.cursor = style.cursor;
      style.cursor = 'pointer';
      return;
    }
    if (style.cursor === 'pointer') style.cursor = this.cursor ?? '';
    this.cursor = undefined;
  }
}

/** False where a listener prevented the default. */
function send(event: MouseEvent, to: EventTarget, hit?: StrokeHit): boolean {
  sent.set(event, hit);
  return to.dispatchEvent(event);
}

function crossing(type: string, cause: MouseEvent, relatedTarget: EventTarget | null): MouseEvent {
  const { clientX, clientY, screenX, screenY, buttons, altKey, ctrlKey, metaKey, shiftKey } = cause;
  const state = { clientX, clientY, screenX, screenY, buttons, altKey, ctrlKey, metaKey, shiftKey };
  return new MouseEvent(type, { ...state, relatedTarget, bubbles: true, cancelable: true });
}
