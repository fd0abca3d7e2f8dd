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
  buildings: FeatureCollection<Polygon | MultiPolygon, { height: number }>;
}

const openStreetMap = '© [OpenStreetMap contributors](https://www.openstreetmap.org/copyright), ODbL';

export const credits: Record<keyof Samples, string> = {
  volcano: 'Maunga Whau: heights digitised by Ross Ihaka, from R’s datasets by way of vega-datasets.',
  borders: 'Borders and coasts: [Natural Earth](https://www.naturalearthdata.com/), public domain.',
  roads: `Chicago: ${openStreetMap}, from Mapbox’s mvt-fixtures.`,
  water: `Chicago: ${openStreetMap}, from Mapbox’s mvt-fixtures.`,
  tube: `London’s rail lines: ${openStreetMap}, processed by oobrien/vis, from vega-datasets.`,
  buildings: `San Francisco’s buildings: ${openStreetMap}, from Mapbox’s mvt-fixtures.`,
};

export async function loadSample<Name extends keyof Samples>(name: Name): Promise<Samples[Name]> {
  const response = await fetch(`./samples/${name}.json`);
  if (!response.ok) throw new Error(`The sample “${name}” did not load (${response.status}).`);
  return response.json();
}
