import { fullKernel } from '../runtime/kernel.js';
import { readOptions } from '../runtime/options.js';
import { inScope } from '../runtime/scope.js';
import { type EarthOptions, earthOptionNames, readEarth } from './earth.js';
import { PackedFeatures } from './pack.js';
import type { GeoJSONLike } from './types.js';
import { metresPer, type Units } from './units.js';

export interface LengthOptions extends EarthOptions {
  /** Default 'kilometers'. */
  units?: Units;
}

function measure(
  call: string,
  bound: 'geoArea' | 'geoLength',
  geojson: unknown,
  options: EarthOptions,
): number {
  const kernel = fullKernel(call);
  const packed = new PackedFeatures(call).add(geojson, 'geojson');
  return inScope(kernel, call, (scope) => {
    const earth = readEarth(scope, options);
    return scope.check(kernel.functions[bound](packed.stage(scope), earth));
  });
}

/** The square metres of all the polygons. Where two overlap, both count. */
export function area<Input extends GeoJSONLike>(geojson: Input, options?: EarthOptions): number {
  return measure('area', 'geoArea', geojson, readOptions('area', options, earthOptionNames));
}

/** The length of all the lines and of the polygons' rings. */
export function length<Input extends GeoJSONLike>(geojson: Input, options?: LengthOptions): number {
  const given = readOptions('length', options, [...earthOptionNames, 'units']);
  return measure('length', 'geoLength', geojson, given) / metresPer('length', given.units);
}
