import type * as Leaflet from 'leaflet';
import { mercatorX, mercatorY } from '../../wasm/src/geo/mercator.js';
import { orthographic } from '../gl/matrix.js';
import type { StrokeScene } from '../map/lines/scene.js';
import type { View } from '../map/paint/camera.js';
import { blankContext } from './context.js';

/** How far the picture reaches past each side of the map, as a share of its size. */
const padding = 0.1;

/** The z-indices that Leaflet's style sheet gives its two renderers. Among equals, the later element is on top. */
const zIndexOf = { canvas: '100', svg: '200' };

export const scaleOf = (map: Leaflet.Map, zoom = map.getZoom()) =>
  map.options.crs?.scale(zoom) ?? 256 * 2 ** zoom;

/** What the map shows now, with its padding. Its corner is on a whole CSS pixel of the map's pane. */
export function paddedView(map: Leaflet.Map): View {
  const scale = scaleOf(map);
  const pixelRatio = window.devicePixelRatio || 1;
  // Multiples of four CSS pixels are whole device pixels at the usual ratios, so the copy stays sharp.
  const margin = map
    .getSize()
    .multiplyBy(padding / 4)
    .ceil()
    .multiplyBy(4);
  const corner = map.containerPointToLayerPoint(margin.multiplyBy(-1)).round().add(map.getPixelOrigin());
  const { x: width, y: height } = map.getSize().add(margin).add(margin).multiplyBy(pixelRatio).ceil();
  const [left, top] = [corner.x / scale, corner.y / scale];
  const [right, bottom] = [left + width / pixelRatio / scale, top + height / pixelRatio / scale];
  const matrix = orthographic(left, right, bottom, top);
  matrix[10] = 1 / (right - left);
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    scale,
    matrix,
    repeats: true,
    depthRange: [0, 1],
    width,
    height,
    pixelRatio,
  };
}

/** A layer's own canvas in its pane. It keeps the last picture, and moves with the map until the next. */
export class Sheet {
  readonly canvas = document.createElement('canvas');
  private drawn?: View;

  constructor(
    private readonly leaflet: typeof Leaflet,
    private readonly map: Leaflet.Map,
  ) {
    this.canvas.className = 'leaflet-layer leaflet-zoom-animated raystroke-layer';
    const zIndex = map.options.preferCanvas ? zIndexOf.canvas : zIndexOf.svg;
    Object.assign(this.canvas.style, { pointerEvents: 'none', transformOrigin: '0 0', zIndex });
  }

  toFront(): void {
    this.canvas.style.zIndex = zIndexOf.svg;
    this.leaflet.DomUtil.toFront(this.canvas);
  }

  toBack(): void {
    this.canvas.style.zIndex = zIndexOf.canvas;
    this.leaflet.DomUtil.toBack(this.canvas);
  }

  /** False where the context was lost on the way, and the old picture was kept. */
  draw(scene: StrokeScene): boolean {
    const view = paddedView(this.map);
    const { width, height } = view;
    if (width * height === 0) return true;
    const gl = blankContext(width, height);
    // A device may give a smaller buffer than was asked for.
    const buffer = { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight, blank: true };
    const hasLines = scene.draw(gl, { ...view, ...buffer });
    if (gl.isContextLost()) return false;
    this.drawn = view;
    this.place();
    if (hasLines) this.show(gl.canvas, view);
    else this.empty();
    return true;
  }

  /** Whether the last picture still fills the map, at the right scale. */
  get fillsMap(): boolean {
    const { drawn } = this;
    const now = paddedView(this.map);
    if (drawn?.scale !== now.scale || drawn.width !== now.width || drawn.height !== now.height) return false;
    const size = this.map.getSize();
    const [dx, dy] = [Math.abs(now.x - drawn.x) * now.scale, Math.abs(now.y - drawn.y) * now.scale];
    return dx <= padding * size.x && dy <= padding * size.y;
  }

  /** Lays the last picture where it belongs now, or where it will belong at the end of a zoom animation. */
  place(target?: { center: Leaflet.LatLng; zoom: number }): void {
    const { drawn, map, leaflet } = this;
    if (!drawn) return;
    const scale = scaleOf(map, target?.zoom);
    const origin = target
      ? leaflet
          .point(mercatorX(target.center.lng) * scale, mercatorY(target.center.lat) * scale)
          .subtract(map.getSize().divideBy(2))
          .add(map.layerPointToContainerPoint([0, 0]))
          .round()
      : map.getPixelOrigin();
    const corner = leaflet
      .point(drawn.x * drawn.scale, drawn.y * drawn.scale)
      .subtract(leaflet.point(drawn.width, drawn.height).divideBy(2 * drawn.pixelRatio))
      .round();
    const growth = scale / drawn.scale;
    leaflet.DomUtil.setTransform(this.canvas, corner.multiplyBy(growth).subtract(origin), growth);
  }

  remove(): void {
    this.canvas.remove();
    this.empty();
  }

  private show(picture: CanvasImageSource, { width, height, pixelRatio }: View): void {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${width / pixelRatio}px`, height: `${height / pixelRatio}px` });
    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, width, height);
    context?.drawImage(picture, 0, 0, width, height);
    canvas.hidden = false;
  }

  /** A layer that is out of view holds no picture, and gives the browser nothing to composite. */
  private empty(): void {
    if (!this.canvas.hidden) Object.assign(this.canvas, { hidden: true, width: 1, height: 1 });
  }
}
