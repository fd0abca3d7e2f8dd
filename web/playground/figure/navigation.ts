// Orbiting, panning and zooming, by pointer, wheel and keyboard.

import type { Vec2, Vec3 } from 'raystroke';
import { h } from '../shell/dom.js';
import { iconButton } from '../shell/icons.js';
import { type Camera, cameraRanges, type Lens } from './camera.js';
import { clamp } from './inputs.js';
import type { StageHost } from './spec.js';

export const arrowKeys: Record<string, Vec2> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const degreesPerPixel = 0.4;

/** Listens on `area`, and returns the zoom buttons. */
export function navigate(
  area: HTMLElement,
  host: StageHost,
  shown: () => { lens: Lens; camera: Camera } | undefined,
): HTMLElement {
  /** Drags the picture by some pixels, and zooms about a place that is given from the middle of the pane. */
  function move([right, down]: Vec2, factor = 1, about: Vec2 = [0, 0]): void {
    const now = shown();
    if (!now) return;
    const { lens, camera } = now;
    // A hard case or a link may start outside the usual range; the reader can then come back, but not go farther.
    const zoom = clamp(
      camera.zoom * factor,
      Math.min(0.25, camera.zoom),
      Math.max(lens.solid ? 50 : 1e5, camera.zoom),
    );
    if (lens.solid) {
      const yaw = (camera.yaw - right * degreesPerPixel) % 360;
      now.camera = {
        ...camera,
        zoom,
        yaw,
        pitch: clamp(camera.pitch + down * degreesPerPixel, ...cameraRanges.pitch),
      };
    } else {
      const pixel = (lens.pixel * lens.zoom) / camera.zoom;
      const pull = 1 - camera.zoom / zoom;
      const shift = [about[0] * pull - right, down - about[1] * pull, 0];
      const center = camera.center.map((value, axis) =>
        clamp(value + shift[axis] * pixel, ...cameraRanges.center),
      );
      now.camera = { ...camera, zoom, center: center as Vec3 };
    }
    host.setCamera(now.camera);
  }

  const fromMiddle = (event: MouseEvent): Vec2 => {
    const { x, y, width, height } = (event.target as Element).getBoundingClientRect();
    return [event.clientX - x - width / 2, event.clientY - y - height / 2];
  };
  const zoomBy = (factor: number) => {
    host.checkpoint();
    move([0, 0], factor);
  };

  const pointers = new Map<number, Vec2>();
  area.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(event));
    host.checkpoint();
  });
  area.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = fromMiddle(event);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((place) => place !== to) ?? null;
    const spread = (place: Vec2) =>
      other ? Math.max(1, Math.hypot(place[0] - other[0], place[1] - other[1])) : 1;
    const share = 1 / pointers.size;
    const about: Vec2 = other ? [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2] : to;
    move([(to[0] - from[0]) * share, (to[1] - from[1]) * share], spread(to) / spread(from), about);
  });
  area.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));

  let lastWheel = Number.NEGATIVE_INFINITY;
  const onWheel = (event: WheelEvent) => {
    // A bare wheel scrolls the page, until the reader has clicked on a flat view.
    if (!event.ctrlKey && (document.activeElement !== area || shown()?.lens.solid)) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel > 500) host.checkpoint();
    lastWheel = event.timeStamp;
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
    move([0, 0], Math.exp(-clamp(pixels, -150, 150) / 400), fromMiddle(event));
  };
  area.addEventListener('wheel', onWheel, { passive: false });

  area.addEventListener('keydown', (event) => {
    const arrow = arrowKeys[event.key];
    if (event.ctrlKey || event.metaKey || !(arrow || '+=-'.includes(event.key))) return;
    event.preventDefault();
    if (!event.repeat) host.checkpoint();
    if (arrow) move([-24 * arrow[0], 24 * arrow[1]]);
    else move([0, 0], event.key === '-' ? 0.8 : 1.25);
  });
  Object.assign(area, {
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'View. Arrow keys move it; plus and minus zoom.',
  });
  area.classList.add('movable');
  return h(
    'div',
    { class: 'zoom' },
    iconButton('plus', 'Zoom in', () => zoomBy(1.6)),
    iconButton('minus', 'Zoom out', () => zoomBy(1 / 1.6)),
  );
}
