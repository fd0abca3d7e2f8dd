import type { FeatureCollection } from 'geojson';
import type * as Leaflet from 'leaflet';
import { RaystrokeError } from 'raystroke';
import { readOptions } from '../../wasm/src/runtime/options.js';
import { checkPoint, type StrokeHit } from '../map/lines/picker.js';
import { StrokeScene } from '../map/lines/scene.js';
import { boundsOf, type StrokeProblem } from '../map/lines/source.js';
import {
  type AnyFeature,
  type DataChanges,
  type HighlightStyle,
  type StrokeStyle,
  styleNames,
} from '../map/lines/style.js';
import { joinContext, leaveContext } from './context.js';
import { exportFeatures } from './geojson.js';
import { hitOf, Pointer, type Target } from './pointer.js';
import { paddedView, Sheet, scaleOf } from './sheet.js';
import type { LeafletStrokeOptions, StrokeLayerMethods } from './types.js';

const optionNames = [...styleNames, 'pane', 'attribution', 'interactive'] as const;

/** Leaflet has no third dimension, so heights are left out. */
const onGround = (style: StrokeStyle) =>
  style?.altitude === 'absolute' || style?.altitude === 'relative'
    ? { ...style, altitude: undefined }
    : style;

/** The class extends Leaflet's, so it can be made only once Leaflet is there. */
export function defineLayer(
  leaflet: typeof Leaflet,
): new (
  data: object,
  options: LeafletStrokeOptions,
) => StrokeLayerMethods {
  return class extends leaflet.Layer {
    feature?: AnyFeature;
    declare options: LeafletStrokeOptions;
    // Leaflet's way to name the element whose DOM events are a layer's. Its declarations lack them.
    declare addInteractiveTarget: (element: HTMLElement) => this;
    declare removeInteractiveTarget: (element: HTMLElement) => this;
    private readonly scene: StrokeScene;
    private mounted?: { map: Leaflet.Map; sheet: Sheet; target: Target };
    private pointedAt?: Leaflet.LatLng;
    private frame = 0;
    private changed = false;
    private animatingZoom = false;

    constructor(data: object, options: LeafletStrokeOptions) {
      super();
      this.scene = new StrokeScene('strokeLayer', data, onGround(options), (problem) => this.report(problem));
      leaflet.Util.setOptions(this, readOptions('strokeLayer', options, optionNames));
    }

    setData(data: object): this {
      this.scene.setData(data);
      return this;
    }

    updateData(changes: DataChanges): this {
      this.scene.updateData(changes);
      return this;
    }

    setHighlight(featureIndex: number | null, style?: HighlightStyle): this {
      this.scene.setHighlight(featureIndex, style);
      return this;
    }

    setStyle(style: StrokeStyle): this {
      this.scene.setStyle(onGround(style));
      leaflet.Util.setOptions(this, readOptions<LeafletStrokeOptions>('setStyle', style, optionNames));
      return this;
    }

    ready(): Promise<void> {
      return this.scene.ready();
    }

    pick(point: { x: number; y: number }): StrokeHit | null {
      checkPoint(point);
      const map = this.mounted?.map;
      if (!map) return null;
      const { x, y } = map
        .containerPointToLayerPoint([point.x, point.y])
        .add(map.getPixelOrigin())
        .divideBy(scaleOf(map));
      return this.scene.pick(paddedView(map), { point, groundAt: () => ({ x, y, height: 0 }) });
    }

    getBounds(): Leaflet.LatLngBounds {
      const bounds = boundsOf(this.scene.source);
      if (!bounds) return leaflet.latLngBounds([]);
      const [west, south, east, north] = bounds;
      return leaflet.latLngBounds([south, west], [north, east]);
    }

    getCenter(): Leaflet.LatLng {
      const { coords, offsets } = this.scene.source;
      const middle = (offsets[1] ?? 0) >> 1;
      return this.pointedAt ?? leaflet.latLng(coords[2 * middle + 1] ?? 0, coords[2 * middle] ?? 0);
    }

    toGeoJSON(precision?: number | false): FeatureCollection {
      return exportFeatures(this.scene.source.features, (value) => leaflet.Util.formatNum(value, precision));
    }

    bringToFront(): this {
      this.mounted?.sheet.toFront();
      return this;
    }

    bringToBack(): this {
      this.mounted?.sheet.toBack();
      return this;
    }

    override beforeAdd(map: Leaflet.Map): this {
      const { projection } = map.options.crs as { projection?: unknown };
      if (projection !== leaflet.Projection.SphericalMercator) {
        throw new RaystrokeError(
          'invalid-input',
          'strokeLayer: the map must use Web Mercator, L.CRS.EPSG3857',
        );
      }
      return this;
    }

    override onAdd(map: Leaflet.Map): this {
      const sheet = new Sheet(leaflet, map);
      const target: Target = {
        canvas: sheet.canvas,
        listens: (type) => this.isHeard(type),
        pick: (point) => this.pick(point),
        fire: (type, hit, originalEvent) => {
          const containerPoint = map.mouseEventToContainerPoint(originalEvent);
          const layerPoint = map.containerPointToLayerPoint(containerPoint);
          const latlng = map.layerPointToLatLng(layerPoint);
          this.fireHit(type, hit, { latlng, layerPoint, containerPoint, originalEvent });
        },
      };
      this.getPane()?.append(sheet.canvas);
      this.mounted = { map, sheet, target };
      this.addInteractiveTarget(sheet.canvas);
      if (this.options.interactive !== false) Pointer.add(map, target);
      joinContext(this.redraw);
      this.scene.attach({
        detail: () => ({
          scale: scaleOf(map),
          zoom: map.getZoom(),
          pixelRatio: window.devicePixelRatio,
          curved: false,
        }),
        repaint: (changed) => this.requestFrame(changed),
      });
      return this;
    }

    override onRemove(map: Leaflet.Map): this {
      if (!this.mounted) return this;
      cancelAnimationFrame(this.frame);
      this.scene.detach();
      leaveContext(this.redraw);
      Pointer.remove(map, this.mounted.target);
      this.removeInteractiveTarget(this.mounted.sheet.canvas);
      this.mounted.sheet.remove();
      this.mounted = this.pointedAt = undefined;
      this.frame = 0;
      this.animatingZoom = false;
      return this;
    }

    override getEvents(): Record<string, Leaflet.LeafletEventHandlerFn> {
      const follow = () => this.follow();
      return {
        move: follow,
        zoom: follow,
        viewreset: follow,
        resize: follow,
        zoomanim: (event) => {
          this.animatingZoom = true;
          this.mounted?.sheet.place(event as Leaflet.ZoomAnimEvent);
        },
        moveend: () => {
          this.animatingZoom = false;
          follow();
        },
      };
    }

    /** Adds the hit to the mouse events that Leaflet fires on this layer. */
    override fire(
      type: string,
      data?: Partial<Leaflet.LeafletMouseEvent & Leaflet.ErrorEvent>,
      propagate?: boolean,
    ): this {
      // Leaflet takes any layer but a path for a marker, whose open popup stops 'preclick' and shuts at a click.
      // On a line a click moves the popup, so the stop is spent on a copy, and the popup is shut beforehand.
      if (type === 'preclick') {
        return super.fire(type, { ...data, originalEvent: { ...data?.originalEvent } }, propagate);
      }
      const hit = data?.originalEvent && hitOf(data.originalEvent);
      if (!hit) return super.fire(type, data, propagate);
      if (type === 'click') this.closePopup();
      return this.fireHit(type, hit, data);
    }

    private fireHit(type: string, hit: StrokeHit, data: Partial<Leaflet.LeafletMouseEvent>): this {
      this.feature = hit.feature;
      this.pointedAt = type === 'mouseout' || type === 'mouseleave' ? undefined : data.latlng;
      return super.fire(type, { ...hit, ...data }, true);
    }

    private readonly redraw = () => this.requestFrame(true);

    private follow(): void {
      if (!this.animatingZoom) this.mounted?.sheet.place();
      this.requestFrame(false);
    }

    private requestFrame(changed: boolean): void {
      this.changed ||= changed;
      this.frame ||= requestAnimationFrame(() => this.drawFrame());
    }

    /** While Leaflet animates a zoom the old picture is stretched with the tiles, and 'moveend' brings a new one. */
    private drawFrame(): void {
      this.frame = 0;
      const sheet = this.mounted?.sheet;
      if (!sheet || this.animatingZoom) return;
      try {
        if ((this.changed || !sheet.fillsMap) && !sheet.draw(this.scene)) return;
      } catch (error) {
        if (this.changed) this.report({ error: error as Error });
      }
      this.changed = false;
      this.scene.finishFrame();
    }

    /** By this layer's listeners, or by those of a group that holds it. */
    private isHeard(type: string): boolean {
      return this.listens(type as 'click', true);
    }

    private report(problem: StrokeProblem): void {
      if (this.isHeard('error')) this.fire('error', { message: problem.error.message, ...problem }, true);
      else console.error(problem.error);
    }
  };
}
