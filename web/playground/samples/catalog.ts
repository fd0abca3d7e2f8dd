import type { FeatureCollection, LineString, MultiLineString, MultiPolygon, Polygon } from 'geojson';

/** A height grid in metres, with its first sample at (0, 0). */
export interface Heights {
  heights: number[];
  columns: number;
  rows: number;
  spacing: number;
}

export interface Samples {
  volcano: Heights;
  borders: FeatureCollection<MultiLineString>;
  roads: FeatureCollection<LineString | MultiLineString, { class: string }>;
  water: FeatureCollection<Polygon | MultiPolygon>;
  tube: FeatureCollection<LineString, { name: string }>;
  /** The tube's lines, whole. One that shares track has a lane for each vertex, in widths to the right of it. */
  routes: FeatureCollection<MultiLineString, { name: string; lanes?: number[] }>;
  /** `times` are the hours of departure and arrival, and `delay` is in minutes. */
  flights: FeatureCollection<LineString, { name: string; delay: number; times: number[] }>;
  states: FeatureCollection<MultiLineString>;
}

const openStreetMap = '© [OpenStreetMap contributors](https://www.openstreetmap.org/copyright), ODbL';

const london = `London’s rail lines: ${openStreetMap}, processed by oobrien/vis, from vega-datasets.`;

export const credits: Record<keyof Samples, string> = {
  volcano: 'Maunga Whau: heights digitised by Ross Ihaka, from R’s datasets by way of vega-datasets.',
  borders: 'Borders and coasts: [Natural Earth](https://www.naturalearthdata.com/), public domain.',
  roads: `Chicago: ${openStreetMap}, from Mapbox’s mvt-fixtures.`,
  water: `Chicago: ${openStreetMap}, from Mapbox’s mvt-fixtures.`,
  tube: london,
  routes: london,
  flights:
    'Flights: U.S. Bureau of Transportation Statistics. Airports: Federal Aviation Administration. Both from vega-datasets.',
  states: 'State borders: U.S. Census Bureau, by way of us-atlas and vega-datasets.',
};

export async function loadSample<Name extends keyof Samples>(name: Name): Promise<Samples[Name]> {
  const response = await fetch(`./samples/${name}.json`);
  if (!response.ok) throw new Error(`The sample “${name}” did not load (${response.status}).`);
  return response.json();
}
