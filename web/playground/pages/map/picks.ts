import { h } from '../../kit.js';

export interface Pixel {
  x: number;
  y: number;
}

/**
 * Names what is under the pointer, in a corner of the pane. `describe` gets null once the pointer has left. Returns
 * what to call when the picture has changed under a pointer that stood still.
 */
export function showPicks(pane: HTMLElement, describe: (point: Pixel | null) => string | null): () => void {
  const tag = pane.appendChild(h('output', { class: 'map-pick', 'aria-label': 'Under the pointer' }));
  let point: Pixel | null = null;
  const refresh = () => {
    const name = describe(point) ?? '';
    if (name !== tag.textContent) tag.textContent = name;
  };
  const moveTo = (place: Pixel | null) => {
    point = place;
    refresh();
  };
  for (const type of ['pointermove', 'pointerdown'] as const) {
    pane.addEventListener(type, ({ offsetX: x, offsetY: y }) => moveTo({ x, y }));
  }
  // A finger leaves as it lifts, so its name stays until the next touch, wherever that is.
  pane.addEventListener('pointerleave', ({ pointerType }) => pointerType !== 'touch' && moveTo(null));
  pane.closest('figure')?.addEventListener('pointerdown', () => moveTo(null), { capture: true });
  return refresh;
}
