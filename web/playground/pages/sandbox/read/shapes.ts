import { gpx, kml } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import type { Feature, Geometry } from 'geojson';
import { feature } from 'topojson-client';
import { type Content, refuse } from './content.js';

const geometryDepth: Record<string, number> = {
  Point: 0,
  MultiPoint: 1,
  LineString: 1,
  MultiLineString: 2,
  Polygon: 2,
  MultiPolygon: 3,
};

/** Checks the features' coordinates, and splits collections of geometries into features of their own. */
export function shapesOf(
  format: string,
  given: Feature<Geometry | null>[],
  notes: string[] = [],
  planar = false,
): Content {
  const features: Feature[] = [];
  let points = 0;
  let onGlobe = true;

  const checkPositions = (value: unknown, depth: number, number: number): void => {
    if (!Array.isArray(value))
      refuse(
        `Feature ${number} has ${JSON.stringify(value)?.slice(0, 40)} where a list of coordinates should be.`,
      );
    if (depth > 0) {
      for (const item of value) checkPositions(item, depth - 1, number);
    } else if (Number.isFinite(value[0]) && Number.isFinite(value[1])) {
      points++;
      onGlobe &&= Math.abs(value[0]) <= 360 && Math.abs(value[1]) <= 90;
    } else {
      refuse(
        `Feature ${number} has the position ${JSON.stringify(value).slice(0, 40)}, which is not a pair of numbers.`,
      );
    }
  };
  const add = (geometry: Geometry | null, properties: Feature['properties'], number: number): void => {
    if (!geometry) return;
    if (geometry.type === 'GeometryCollection') {
      for (const member of geometry.geometries ?? []) add(member, properties, number);
      return;
    }
    if (!geometry.type) refuse(`Feature ${number} has a geometry with no "type".`);
    if (!Object.hasOwn(geometryDepth, geometry.type))
      refuse(`Feature ${number} has the type "${geometry.type}", which is not GeoJSON.`);
    if (geometry.coordinates?.length === 0) return;
    checkPositions(geometry.coordinates, geometryDepth[geometry.type], number);
    features.push({ type: 'Feature', properties, geometry });
  };
  for (const [index, each] of given.entries()) add(each?.geometry, each?.properties ?? {}, index + 1);

  if (points === 0) refuse(`This ${format} holds no points, lines or polygons.`);
  if (!onGlobe && !planar) {
    notes.push(
      'Some coordinates are not on the globe, so all are read as plain x and y. Are longitude and latitude swapped?',
    );
  }
  return {
    kind: 'shapes',
    format,
    notes,
    geojson: { type: 'FeatureCollection', features },
    geographic: onGlobe && !planar,
  };
}

type Topology = Parameters<typeof feature>[0];

function featuresIn(json: unknown): Feature[] {
  if (Array.isArray(json)) return json.flatMap(featuresIn);
  const object = json as {
    type?: string;
    features?: unknown;
    coordinates?: unknown;
    geometries?: unknown;
  } | null;
  if (object?.type === 'Feature') return [object as Feature];
  if (object?.type === 'FeatureCollection' && Array.isArray(object.features)) return object.features;
  if (object?.coordinates || object?.geometries)
    return [{ type: 'Feature', properties: {}, geometry: object as Geometry }];
  return refuse(
    'This JSON is neither GeoJSON nor TopoJSON: it has no "type" of Feature, FeatureCollection, Topology or a geometry.',
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      // One feature to a line, perhaps after RFC 8142's record separator.
      return text
        .replaceAll('\x1e', '')
        .split('\n')
        .filter((line) => line.trim())
        .map((line) => JSON.parse(line));
    } catch {
      return refuse(`This is not valid JSON: ${(error as Error).message}`);
    }
  }
}

export function readJson(text: string): Content {
  const json = parseJson(text);
  if (Array.isArray(json) && typeof json[0]?.[0] === 'number') {
    const geometry = { type: 'LineString' as const, coordinates: json };
    return shapesOf('list of points', [{ type: 'Feature', properties: {}, geometry }], [], true);
  }
  if ((json as Topology | null)?.type !== 'Topology') return shapesOf('GeoJSON', featuresIn(json));
  const topology = json as Topology;
  return shapesOf(
    'TopoJSON',
    Object.values(topology.objects ?? {}).flatMap((object) => featuresIn(feature(topology, object))),
  );
}

export function readXml(text: string): Content {
  const onError = (level: string, message: string) => {
    if (level === 'fatalError') refuse(message);
  };
  let document: ReturnType<DOMParser['parseFromString']>;
  try {
    document = new DOMParser({ onError }).parseFromString(text.trim(), 'text/xml');
  } catch (error) {
    const { message, locator } = error as Error & { locator?: { lineNumber?: number } };
    refuse(`This XML is broken or cut short near line ${locator?.lineNumber ?? 1}: ${message.slice(0, 160)}`);
  }
  const root = document.documentElement?.localName?.toLowerCase();
  if (root === 'gpx') return shapesOf('GPX', gpx(document).features);
  if (root === 'kml' || root === 'document' || root === 'placemark')
    return shapesOf('KML', kml(document).features);
  return refuse(`This XML is a <${root}> document; only GPX and KML can be read.`);
}
