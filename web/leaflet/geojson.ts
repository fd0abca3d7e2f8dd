import type * as GeoJSON from 'geojson';
import type { AnyFeature } from '../map/lines/style.js';

type Round = (coordinate: number) => number;

function copyCoordinates(value: unknown, round: Round): unknown {
  if (typeof value === 'number') return round(value);
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return value;
  return Array.from(value as ArrayLike<unknown>, (item) => copyCoordinates(item, round));
}

function copyGeometry(geometry: GeoJSON.Geometry | null, round: Round): unknown {
  if (!geometry) return null;
  if (geometry.type !== 'GeometryCollection') {
    return { ...geometry, coordinates: copyCoordinates(geometry.coordinates, round) };
  }
  return {
    ...geometry,
    geometries: Array.from(geometry.geometries ?? [], (one) => copyGeometry(one, round)),
  };
}

/** As Leaflet's own layers give theirs: with new, rounded coordinates, and the very same properties. */
export function exportFeatures(features: AnyFeature[], round: Round): GeoJSON.FeatureCollection {
  return {
    type: 'FeatureCollection',
    features: features
      .filter((feature) => feature?.geometry !== undefined)
      .map((feature) => ({ properties: {}, ...feature, geometry: copyGeometry(feature.geometry, round) })),
  };
}
