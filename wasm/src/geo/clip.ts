import type { Members } from '../geojson/walk.js';
import { type ClipOptions, readKeep } from '../planar/overlay.js';
import { fullKernel } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import { PackedFeatures } from './pack.js';
import type { Feature, FeatureCollection, GeoJSONLike, Geometry, Position } from './types.js';
import { featureLike, lineGeometry, pieceReader, polygonReader } from './unpack.js';

const call = 'clip';

function pointGeometry(type: 'Point' | 'MultiPoint', points: Position[]): Geometry | undefined {
  if (points.length === 0) return undefined;
  return type === 'Point' ? { type, coordinates: points[0] } : { type, coordinates: points };
}

/**
 * Each feature's part inside the polygons of `mask`, or outside them, with its id and properties. Points and lines keep
 * their z. Features of which nothing is left are left out. Edges are straight in longitude and latitude.
 */
export function clip<Input extends GeoJSONLike, Mask extends GeoJSONLike>(
  features: Input,
  mask: Mask,
  options?: ClipOptions,
): FeatureCollection {
  const kernel = fullKernel(call);
  const packed = new PackedFeatures(call, { withZ: true }).add(features, 'features');
  const packedMask = new PackedFeatures(call, { polygonsOnly: true }).add(mask, 'mask');
  const types = packed.geometries.map(({ geometry }) => geometry.type);

  const parts = inScope(kernel, call, (scope) => {
    const keep = readKeep(scope, options);
    const clipped = scope.own(kernel.functions.geoClip(packed.stage(scope), packedMask.stage(scope), keep));
    const polygonsOf = polygonReader(clipped.polygons);
    const piecesOf = pieceReader(clipped.lines);
    return types.map((type, index) => {
      if (type === 'Polygon' || type === 'MultiPolygon') return polygonsOf(index);
      const { geometryOffsets, geometries } = packed;
      const pieces = piecesOf(geometryOffsets[index], geometryOffsets[index + 1], geometries[index].hasZ);
      if (type === 'Point' || type === 'MultiPoint') return pointGeometry(type, pieces.flat());
      // A line that never moves comes back as one point, and GeoJSON wants two.
      return lineGeometry(pieces.map((piece) => (piece.length === 1 ? [piece[0], [...piece[0]]] : piece)));
    });
  });

  const kept: Feature[] = [];
  let lastSource: Members | undefined;
  for (const [index, part] of parts.entries()) {
    if (!part) continue;
    const { feature: source, geometry } = packed.geometries[index];
    const isMember = source !== undefined && source.geometry !== geometry;
    const last = kept.at(-1)?.geometry;
    if (isMember && source === lastSource && last?.type === 'GeometryCollection') last.geometries.push(part);
    else kept.push(featureLike(source, isMember ? { type: 'GeometryCollection', geometries: [part] } : part));
    lastSource = source;
  }
  return { type: 'FeatureCollection', features: kept };
}
