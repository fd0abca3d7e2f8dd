import { RaystrokeError } from 'raystroke';
import { LineRenderer } from '../map/paint/renderer.js';

/** Each layer's way of asking for a new frame. */
const users = new Set<() => void>();
let shared: WebGL2RenderingContext | undefined;

function create(): WebGL2RenderingContext {
  // Not an OffscreenCanvas, which has no WebGL2 before Safari 17.
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new RaystrokeError('not-initialized', 'strokeLayer: this browser gives no WebGL2 context');
  // This canvas is not in the page, so a new context serves as well as a restored one, and comes sooner.
  canvas.addEventListener('webglcontextlost', () => {
    if (shared === gl) for (const repaint of users) repaint();
  });
  return gl;
}

/** The one context on which all layers draw, since browsers allow only a few. */
export function blankContext(width: number, height: number): WebGL2RenderingContext {
  if (shared?.isContextLost()) {
    LineRenderer.forget(shared);
    shared = undefined;
  }
  shared ??= create();
  const { canvas } = shared;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  shared.viewport(0, 0, shared.drawingBufferWidth, shared.drawingBufferHeight);
  shared.clearBufferfv(shared.COLOR, 0, [0, 0, 0, 0]);
  return shared;
}

export function joinContext(repaint: () => void): void {
  users.add(repaint);
}

/** The last layer to leave gives the context back. */
export function leaveContext(repaint: () => void): void {
  users.delete(repaint);
  if (users.size > 0) return;
  shared?.getExtension('WEBGL_lose_context')?.loseContext();
  shared = undefined;
}
