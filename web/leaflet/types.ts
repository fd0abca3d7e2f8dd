import type { FeatureCollection } from 'geojson';
import type * as Leaflet from 'leaflet';
import type { StrokeHit } from '../map/lines/picker.js';
import type { StrokeProblem } from '../map/lines/source.js';
import type { AnyFeature, DataChanges, HighlightStyle, StrokeStyle } from '../map/lines/style.js';

export interface LeafletStrokeOptions<Properties = AnyFeature> extends StrokeStyle<Properties> {
  /** Default 'overlayPane'. */
  pane?: string;
  attribution?: string;
  /** False lets pointer events pass to the layers below. */
  interactive?: boolean;
}

/** Pointer events are Leaflet's, with the fields of a `StrokeHit` added. `error` events are a `StrokeProblem`. */
export type LeafletStrokeLayer<Properties = AnyFeature> = PointerListeners<Properties> &
  StrokeLayerMethods<Properties>;

export interface StrokeLayerMethods<Properties = AnyFeature> extends Leaflet.Layer {
  /** The feature of the latest pointer event, for the content functions of popups and tooltips. */
  feature?: AnyFeature;
  /** The old lines stay on the screen until the new ones are ready. */
  setData(data: object): this;
  /** By feature id. An added feature replaces the one with its id. The cost follows the change, not the layer. */
  updateData(changes: DataChanges): this;
  /** Draws one feature on top in another colour or width, with no rebuild. Null clears it. */
  setHighlight(featureIndex: number | null, style?: HighlightStyle): this;
  /** Merges into the current style; `undefined` restores a default. A bad style throws and changes nothing. */
  setStyle(style: StrokeStyle<Properties>): this;
  /** Resolves once the current data and style are on the screen, or the layer is removed. */
  ready(): Promise<void>;
  /** The topmost feature at a point in CSS pixels of the map's container. */
  pick(point: { x: number; y: number }): StrokeHit<Properties> | null;
  getBounds(): Leaflet.LatLngBounds;
  /** Where popups and tooltips open: under the pointer, or else at the middle vertex of the first line. */
  getCenter(): Leaflet.LatLng;
  /** The layer's features, with coordinates rounded as Leaflet rounds them: by default to 6 decimals. */
  toGeoJSON(precision?: number | false): FeatureCollection;
  bringToFront(): this;
  bringToBack(): this;
}

interface PointerListeners<Properties> {
  on(
    type: PointerType,
    listener: (event: Leaflet.LeafletMouseEvent & StrokeHit<Properties>) => void,
    context?: unknown,
  ): this;
  on(type: 'error', listener: (event: Leaflet.LeafletEvent & StrokeProblem) => void, context?: unknown): this;
}

type PointerType =
  | `mouse${'over' | 'enter' | 'move' | 'out' | 'leave' | 'down' | 'up'}`
  | 'click'
  | 'dblclick'
  | 'contextmenu';
