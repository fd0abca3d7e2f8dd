import type { Feature, Geometry, Position } from 'geojson';
import type { Question, TerrainAnswer } from './answer.js';
import type { Land } from './land.js';
import { straightProfile, trackOver } from './routes.js';
import { sightLine, viewshed } from './sights.js';

const queries = { viewshed, lineOfSight: sightLine, drape: straightProfile, track: trackOver };

export async function answer(question: Question): Promise<TerrainAnswer> {
  const { query } = question.state;
  const { value: ground } = await question.land.elevation.ready(question.control);
  return { ...(await queries[query](question, ground)), query };
}

/** The features in longitude and latitude, or in the file's x and y where the grid has no place on the globe. */
export function placed(land: Land, features: Feature[]): Feature[] {
  if (land.grid.site.system === 'degrees') return features;
  const move = (part: Position | Position[]): unknown[] =>
    typeof part[0] === 'number'
      ? [...land.toPlace(land.fromKernel(part as Position)), ...part.slice(2)]
      : (part as Position[]).map(move);
  return features.map((each) => {
    const { type, coordinates } = each.geometry as Geometry & { coordinates: Position[] };
    return { ...each, geometry: { type, coordinates: move(coordinates) } as Geometry };
  });
}
