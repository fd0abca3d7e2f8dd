import { RaystrokeError } from 'raystroke';
import { Painter } from '../webgl/paint/painter.js';

/** Each layer's way of asking for a new frame. */
const users = new Set<() => void>();
let shared: WebGL2RenderingContext | undefined;

function create(): WebGL2RenderingContext {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new RaystrokeError('not-initialized', 'strokeLayer: this browser gives no WebGL2 context');
  // Nothing is shown from this canvas, so a new context serves as well as a restored one, and comes sooner.
  canvas.addEventListener('webglcontextlost', () => {
    if (shared === gl) for (const repaint of users) repaint();
  });
  return gl;
}

/** The one context on which all layers draw, bound to a cleared canvas of this size. Browsers allow only a few. */
export function blankContext(width: number, height: number): WebGL2RenderingContext {
  if (shared?.isContextLost()) {
    Painter.forget(shared);
    shared = undefined;
  }
  shared ??= create();
  const { canvas } = shared;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  shared.viewport(0, 0, shared.drawingBufferWidth, shared.drawingBufferHeight);
  shared.clear(shared.COLOR_BUFFER_BIT);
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
