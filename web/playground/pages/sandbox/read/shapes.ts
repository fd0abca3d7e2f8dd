import { gpx, kml } from '@tmcw/togeojson';
import { DOMParser } from '@xmldom/xmldom';
import type { Feature, Geometry } from 'geojson';
import { feature } from 'topojson-client';
import { asFeatures, walkGeoJSON } from '../../../../../wasm/src/geojson/walk.js';
import { type Content, refuse } from './content.js';
import { jsonFault, lineAt } from './syntax.js';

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

  const checkPosition = (position: unknown, where: string): void => {
    if (!Array.isArray(position) || !Number.isFinite(position[0]) || !Number.isFinite(position[1])) {
      const shown = JSON.stringify(position)?.slice(0, 40);
      refuse(`${where} has the position ${shown}, which is not a pair of numbers.`);
    }
    points++;
    onGlobe &&= Math.abs(position[0]) <= 360 && Math.abs(position[1]) <= 90;
  };
  for (const [index, each] of given.entries()) {
    if (!each?.geometry) continue;
    const where = `Feature ${index + 1}`;
    const properties = each.properties ?? {};
    let pointsBefore = points;
    walkGeoJSON(each.geometry, where, {
      path(positions) {
        for (let at = 0; at < positions.length; at++) checkPosition(positions[at], where);
      },
      geometry(geometry) {
        if (points === pointsBefore) return;
        features.push({ type: 'Feature', properties, geometry: geometry as unknown as Geometry });
        pointsBefore = points;
      },
    });
  }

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
  const features = asFeatures(json);
  if (features) return features as Feature[];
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
      return refuse(jsonFault(text, error as Error));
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

/** Mends what exporters get wrong, and what the converter would misread: decimal commas, and spaces after commas. */
function tidyCoordinates(document: ReturnType<DOMParser['parseFromString']>): void {
  for (const element of Array.from(document.getElementsByTagName('*'))) {
    for (const name of ['lat', 'lon']) {
      const value = element.getAttribute(name);
      if (value?.includes(',')) element.setAttribute(name, value.replace(',', '.'));
    }
    if (element.localName === 'ele') element.textContent = (element.textContent ?? '').replace(',', '.');
    if (element.localName === 'coordinates')
      element.textContent = (element.textContent ?? '').replace(/[ \t]*,[ \t]*/g, ',');
  }
}

/** The converter knows tags only without a prefix. */
function withoutRootPrefix(text: string): string {
  const prefix = /<(\w+):(?:kml|gpx)[\s>]/.exec(text)?.[1];
  return prefix ? text.replaceAll(`<${prefix}:`, '<').replaceAll(`</${prefix}:`, '</') : text;
}

export function readXml(given: string): Content {
  const text = withoutRootPrefix(given.trim());
  const rootTag = /<([\w:]+)/.exec(text.replace(/<!--[\s\S]*?-->/g, ''))?.[1];
  if (
    !rootTag ||
    !(new RegExp(`</${rootTag}\\s*>`).test(text) || new RegExp(`<${rootTag}[^<]*/>$`).test(text))
  ) {
    const missing = rootTag ? `<${rootTag}> is closed` : 'any element';
    refuse(
      `This XML is broken or cut short: it ends on line ${lineAt(text, text.length)}, before ${missing}.`,
    );
  }
  let document: ReturnType<DOMParser['parseFromString']>;
  try {
    // The parser mends small faults, and throws at the others whatever this does.
    document = new DOMParser({ onError() {} }).parseFromString(text, 'text/xml');
  } catch (error) {
    const { locator } = error as { locator?: { lineNumber?: number } };
    refuse(
      `This XML is broken near line ${locator?.lineNumber || 1}: a tag there is misspelt, or not closed.`,
    );
  }
  tidyCoordinates(document);
  const root = document.documentElement?.localName?.toLowerCase();
  if (root === 'gpx') return shapesOf('GPX', gpx(document).features);
  if (root === 'kml' || root === 'document' || root === 'placemark')
    return shapesOf('KML', kml(document).features);
  return refuse(`This XML is a <${root}> document; only GPX and KML can be read.`);
}
