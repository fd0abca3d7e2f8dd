import type { CustomLayerInterface, Map as MapLibreMap } from 'maplibre-gl';

interface Place {
  beforeId?: string;
  /** The layers that were last seen above this one, nearest first. */
  above: string[];
}

const keepers = new WeakMap<MapLibreMap, Keeper>();

/** Puts a map's layers back, in their order, when a new style has dropped or buried them. */
export class Keeper {
  private readonly places = new Map<CustomLayerInterface, Place>();
  /** The style document and the order of layers, as last seen. */
  private seen?: { stylesheet?: object; order: string[] };

  static keep(map: MapLibreMap, layer: CustomLayerInterface, beforeId?: string): void {
    const keeper = keepers.get(map) ?? new Keeper(map);
    keeper.update();
    const place = { beforeId, above: [] };
    keeper.places.set(layer, place);
    keeper.put(layer, place);
    keeper.remember();
  }

  static keeps(map: MapLibreMap, layer: CustomLayerInterface): boolean {
    return keepers.get(map)?.places.has(layer) ?? false;
  }

  static drop(map: MapLibreMap, layer: CustomLayerInterface): void {
    const keeper = keepers.get(map);
    if (!keeper?.places.delete(layer) || keeper.places.size > 0) return;
    map.off('style.load', keeper.restore);
    map.off('styledata', keeper.update);
    keepers.delete(map);
  }

  private constructor(private readonly map: MapLibreMap) {
    keepers.set(map, this);
    map.on('style.load', this.restore);
    map.on('styledata', this.update);
  }

  /** Before MapLibre 5.16 a patched style fires no 'style.load', and shows only in a new style document. */
  private readonly update = (): void => {
    const { seen, map } = this;
    const stylesheet = map.style?.stylesheet;
    if (!seen || !stylesheet || stylesheet === seen.stylesheet) {
      this.remember();
      return;
    }
    // What the application has put on top since the patch stays on top.
    const known = new Set([...seen.order, ...stylesheet.layers.map(({ id }) => id)]);
    const order = orderOf(map);
    const added = order.slice(order.findLastIndex((id) => known.has(id)) + 1);
    for (const place of this.places.values()) place.above.push(...added);
    this.restore();
  };

  private remember(): void {
    const order = orderOf(this.map);
    this.seen = { stylesheet: this.map.style?.stylesheet, order };
    for (const [{ id }, place] of this.places) {
      const index = order.indexOf(id);
      if (index < 0) continue;
      place.above = order.slice(index + 1);
      // The application has moved it.
      if (place.beforeId && order.slice(0, index).includes(place.beforeId)) place.beforeId = undefined;
    }
  }

  /** From the top down, so that each finds those above it in place. Layers that never had a place go last. */
  private readonly restore = (): void => {
    const topDown = [...this.places].sort(([, a], [, b]) => a.above.length - b.above.length);
    for (const [layer, place] of topDown) this.put(layer, place);
    this.remember();
  };

  private put(layer: CustomLayerInterface, { beforeId, above }: Place): void {
    const { map } = this;
    const order = orderOf(map);
    const kept = [...this.places.keys()].map(({ id }) => id);
    const anchor = [beforeId, ...above].find((id) => id !== undefined && order.includes(id));
    const before = order.find((id) => id === anchor || (kept.includes(id) && above.includes(id)));
    if (holds(map, layer)) {
      map.moveLayer(layer.id, before);
      return;
    }
    try {
      map.addLayer(layer, before);
    } catch (error) {
      // MapLibre has no public test for a style that can take layers. 'style.load' will follow.
      if (map.style && !/not done loading/.test((error as Error).message)) throw error;
    }
  }
}

const orderOf = (map: MapLibreMap) => (map.style ? map.getLayersOrder() : []);

/** Whether this very layer is in the map's style, and not another with its id. */
export function holds(map: MapLibreMap, layer: CustomLayerInterface): boolean {
  const found: object | undefined = map.style && map.getLayer(layer.id);
  return Boolean(found && 'implementation' in found && found.implementation === layer);
}
