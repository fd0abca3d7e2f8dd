// These have the shapes of @types/geojson's types, so that the two mix freely and users need not install that.

export type Position = number[];

export interface Point {
  type: 'Point';
  coordinates: Position;
}

export interface MultiPoint {
  type: 'MultiPoint';
  coordinates: Position[];
}

export interface LineString {
  type: 'LineString';
  coordinates: Position[];
}

export interface MultiLineString {
  type: 'MultiLineString';
  coordinates: Position[][];
}

export interface Polygon {
  type: 'Polygon';
  coordinates: Position[][];
}

export interface MultiPolygon {
  type: 'MultiPolygon';
  coordinates: Position[][][];
}

export interface GeometryCollection {
  type: 'GeometryCollection';
  geometries: Geometry[];
}

export type Geometry =
  Point | MultiPoint | LineString | MultiLineString | Polygon | MultiPolygon | GeometryCollection;

// biome-ignore lint/suspicious/noExplicitAny: properties are the caller's, and @types/geojson leaves them open too.
export type Properties = Record<string, any>;

export interface Feature<Shape = Geometry> {
  type: 'Feature';
  id?: string | number;
  properties: Properties;
  geometry: Shape;
}

export interface FeatureCollection<Shape = Geometry> {
  type: 'FeatureCollection';
  features: Feature<Shape>[];
}

/** Any GeoJSON object going in. It is loose because a literal in a variable, or imported JSON, has a `type` of string. */
export interface GeoJSONLike {
  type?: string;
  bbox?: unknown;
  id?: unknown;
  properties?: unknown;
  geometry?: unknown;
  geometries?: unknown;
  features?: unknown;
  coordinates?: unknown;
}
