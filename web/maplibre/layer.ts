import type { CustomRenderMethodInput, Map as MapLibreMap } from 'maplibre-gl';
import { RaystrokeError } from 'raystroke';
import { readOptions } from '../../wasm/src/runtime/options.js';
import { checkPoint, type StrokeHit } from '../map/lines/picker.js';
import { StrokeScene } from '../map/lines/scene.js';
import { type Bounds, boundsOf } from '../map/lines/source.js';
import {
  type AnyFeature,
  type DataChanges,
  type HighlightStyle,
  type StrokeStyle,
  show,
  styleNames,
} from '../map/lines/style.js';
import type { View } from '../map/paint/camera.js';
import { LineRenderer } from '../map/paint/renderer.js';
import { Events, type StrokeEvents } from './events.js';
import { heightsOnTerrain } from './ground.js';
import { holds, Keeper } from './keeper.js';
import { mapLibreOf } from './map.js';
import { depthRangeOf, groundAt, scaleOf, screenView, type TerrainTile, tileView } from './views.js';

export interface StrokeLayerOptions<Properties = AnyFeature> extends StrokeStyle<Properties> {
  id: string;
  /** A GeoJSON geometry, Feature or FeatureCollection. Lines and the outlines of polygons are drawn. */
  data: object;
}

/** GeoJSON lines as a custom layer of MapLibre GL. It loads the kernel itself and repaints when it is ready. */
export class StrokeLayer<Properties = AnyFeature> {
  readonly id: string;
  readonly type = 'custom';
  /** Tells MapLibre when the draped picture has changed. */
  terrainTileRevision = 0;

  private readonly scene: StrokeScene;
  private readonly events = new Events((point) => this.pick(point));
  private map?: MapLibreMap;
  private gl?: WebGL2RenderingContext;
  private view?: View;
  /** Whether the map has terrain and did not drape this layer, as MapLibre cannot before 6.13. */
  private undraped = false;
  private groundMoved = false;
  /** Whether the layer is on no map because the last one was not MapLibre's. */
  private refused = false;
  private subscriptions: { unsubscribe(): void }[] = [];

  /** Throws on a bad style. Faults in the data arrive as `error` events. */
  constructor(options: StrokeLayerOptions<Properties>) {
    if (typeof options?.id !== 'string') {
      throw new RaystrokeError('invalid-input', `StrokeLayer: id is ${show(options?.id)}; expected a string`);
    }
    const { id, data, ...style } = options;
    this.id = id;
    this.scene = new StrokeScene('StrokeLayer', data, style, this.events.report);
    readOptions('StrokeLayer', style, styleNames);
  }

  /**
   * Like `map.addLayer(layer, beforeId)`, but it may be called before the style has loaded, and the layer comes
   * back by itself after `map.setStyle` or a lost context. It also takes react-map-gl's wrapper of a map.
   */
  addTo(map: object, beforeId?: string): this {
    const target = this.accept('addTo', map);
    this.attach(target);
    Keeper.keep(target, this, beforeId);
    return this;
  }

  /** Takes the layer off its map and frees its GPU and wasm memory. It can be added again. */
  remove(): this {
    const { map } = this;
    this.detach();
    if (map && holds(map, this)) map.removeLayer(this.id);
    return this;
  }

  /** The old lines stay on the screen until the new ones are ready. */
  setData(data: object): this {
    this.scene.setData(data);
    return this;
  }

  /** By feature id. An added feature replaces the one with its id. The cost follows the change, not the layer. */
  updateData(changes: DataChanges): this {
    this.scene.updateData(changes);
    return this;
  }

  /** Draws one feature on top in another colour or width, with no rebuild. Null clears it. */
  setHighlight(featureIndex: number | null, style?: HighlightStyle): this {
    this.scene.setHighlight(featureIndex, style);
    return this;
  }

  /** Merges into the current style; `undefined` restores a default. A bad style throws and changes nothing. */
  setStyle(style: StrokeStyle<Properties>): this {
    this.scene.setStyle(style);
    readOptions('setStyle', style, styleNames);
    return this;
  }

  /** Resolves once the current data and style are on the screen, or the layer is removed. */
  ready(): Promise<void> {
    return this.refused ? Promise.resolve() : this.scene.ready();
  }

  /** The extent of the data's lines, for `map.fitBounds`; null where it has none. */
  getBounds(): Bounds | null {
    return boundsOf(this.scene.source);
  }

  /** The topmost feature at a point in CSS pixels of the map's container. */
  pick(point: { x: number; y: number }): StrokeHit<Properties> | null {
    checkPoint(point);
    const { map, view } = this;
    if (!map || !view || !holds(map, this) || map.getLayer(this.id)?.isHidden(map.getZoom())) return null;
    const { inAir } = this.scene;
    const isGroundSolid = inAir && Boolean(map.getTerrain() || view.globe);
    return this.scene.pick(
      { ...view, scale: inAir ? view.scale : scaleOf(map) },
      { point, groundAt: (at) => groundAt(map, at), isGroundSolid },
    );
  }

  on<Type extends keyof StrokeEvents>(
    type: Type,
    listener: (event: StrokeEvents<Properties>[Type]) => void,
  ): this {
    if (typeof listener !== 'function') {
      throw new RaystrokeError('invalid-input', `on: listener is ${show(listener)}; expected a function`);
    }
    this.events.add(type, listener);
    return this;
  }

  off(type: string, listener: (event: never) => void): this {
    this.events.delete(type, listener);
    return this;
  }

  // The rest is for MapLibre to call. Its types are kept loose, so that they fit both of its versions.

  get renderingMode(): '2d' | '3d' {
    return this.scene.inAir ? '3d' : '2d';
  }

  /** MapLibre drapes a layer that has this method. */
  get renderToTerrainTile(): ((gl: WebGL2RenderingContext, tile: TerrainTile) => void) | undefined {
    return this.scene.inAir ? undefined : this.drape;
  }

  onAdd(map: object, gl: WebGLRenderingContext | WebGL2RenderingContext): void {
    try {
      this.attach(this.accept('StrokeLayer', map));
    } catch (error) {
      // The map is halfway through adding the layer, and must go on.
      this.events.report({ error: error as Error });
      return;
    }
    if ('texStorage2D' in gl) this.gl = gl;
    else
      this.events.report({ error: new RaystrokeError('invalid-input', 'StrokeLayer: the map lacks WebGL2') });
  }

  onRemove(): void {
    // A lost context takes every layer off the map, and `addTo` promises to come back from that.
    if (this.gl?.isContextLost() && this.map && Keeper.keeps(this.map, this)) return;
    this.detach();
  }

  prerender(_gl: unknown, input: object): void {
    if (this.map) this.view = screenView(this.map, input as CustomRenderMethodInput);
  }

  render(): void {
    const undraped = Boolean(this.map?.getTerrain()) && !this.scene.inAir;
    if (undraped !== this.undraped) this.scene.invalidate();
    this.undraped = undraped;
    const { map, gl, view } = this;
    if (map && gl && view) this.scene.draw(gl, { ...view, depthRange: depthRangeOf(map) });
  }

  private readonly drape = (gl: WebGL2RenderingContext, tile: TerrainTile): void => {
    if (this.map) this.scene.draw(gl, tileView(this.map, tile), tile.width * 2 ** tile.tileID.canonical.z);
  };

  /** Throws on any map but MapLibre's. No picture will come then, so nobody is left waiting for one. */
  private accept(call: string, map: object): MapLibreMap {
    try {
      this.refused = false;
      return mapLibreOf(call, map);
    } catch (error) {
      this.refused = !this.map;
      if (this.refused) this.scene.detach();
      throw error;
    }
  }

  private attach(map: MapLibreMap): void {
    if (this.map === map) return;
    this.remove();
    this.map = map;
    const { scene, events } = this;
    const moveGround = () => {
      this.groundMoved = true;
    };
    const followsGround = () => this.undraped || scene.style.altitude === 'relative';
    this.subscriptions = [
      map.on('click', events.click),
      map.on('mousemove', events.hover),
      map.on('mouseout', events.hover),
      map.on('remove', () => this.detach()),
      map.on('render', () => holds(map, this) && scene.finishFrame()),
      map.on('webglcontextlost', () => this.forgetContext()),
      map.on('terrain', moveGround),
      map.on('moveend', moveGround),
      map.on('sourcedata', ({ sourceId }) => sourceId === map.getTerrain()?.source && moveGround()),
      map.on('idle', () => {
        if (followsGround() && this.groundMoved) scene.invalidate();
        this.groundMoved = false;
      }),
      // A new style drops custom layers without telling them.
      map.on('style.load', () => Keeper.keeps(map, this) || holds(map, this) || this.detach()),
    ];
    scene.attach({
      detail: () => ({
        // A pitched map is magnified at the bottom of the screen.
        scale: scaleOf(map) * Math.min(4, 1 + Math.abs(Math.tan((map.getPitch() * Math.PI) / 180)) / 3),
        zoom: map.getZoom(),
        pixelRatio: map.getPixelRatio(),
        curved: Boolean(this.view?.globe),
      }),
      groundHeights: (source) =>
        followsGround() && map.getTerrain() ? heightsOnTerrain(map, source) : undefined,
      repaint: (changed) => {
        if (changed) this.terrainTileRevision++;
        map.triggerRepaint();
      },
    });
  }

  private forgetContext(): void {
    if (this.gl?.isContextLost()) LineRenderer.forget(this.gl);
    this.scene.releaseContext();
  }

  private detach(): void {
    if (!this.map) return;
    Keeper.drop(this.map, this);
    for (const subscription of this.subscriptions.splice(0)) subscription.unsubscribe();
    this.forgetContext();
    this.scene.detach();
    this.undraped = false;
    this.map = this.gl = this.view = undefined;
  }
}
