// Packs a Filter as the record of wasm/bindings/filter.hpp.

import { countGroups } from '../runtime/checks.js';
import { invalid, show } from '../runtime/errors.js';
import { limits } from '../runtime/limits.js';
import { readOptions } from '../runtime/options.js';
import { emptySpan } from '../runtime/scope.js';
import type { SpaceScope } from './marshal.js';
import type { Filter } from './types.js';

export const filterOptionNames = ['ignore', 'mask'] as const;
const noFilter = 0;
const everyLayer = 2 ** 32 - 1;

/** Signed ones too, which is what JavaScript's bit operators give. */
export function readBits(call: string, name: string, value: unknown): number {
  if (typeof value === 'number' && (value === value >>> 0 || value === (value | 0))) return value >>> 0;
  return invalid(call, `${name} is ${show(value)}; expected a whole number of 32 bits`);
}

/** Returns the record's address. */
export function stageFilter(scope: SpaceScope, { ignore, mask }: Filter): number {
  if (ignore === undefined && mask === undefined) return noFilter;
  const bits = mask === undefined ? everyLayer : readBits(scope.call, 'mask', mask);
  let ignored = emptySpan;
  if (ignore !== undefined) {
    countGroups(scope.call, 'ignore', ignore, 1, limits.primitives);
    ignored = scope.stage('ignore', Uint32Array, ignore);
    scope.view(Uint32Array, ignored).sort();
  }
  const { filterLayout, spanLayout } = scope.kernel.functions;
  const span = scope.reserve(Float64Array, filterLayout.length);
  const record = scope.view(Float64Array, span);
  record[filterLayout.ignore + spanLayout.address] = ignored.address;
  record[filterLayout.ignore + spanLayout.count] = ignored.length;
  record[filterLayout.mask] = bits;
  return span.address;
}

/** For a call whose options are a filter and no more. */
export function stageFilterOption(scope: SpaceScope, options: Filter | undefined): number {
  if (options === undefined) return noFilter;
  return stageFilter(scope, readOptions(scope.call, options, filterOptionNames));
}
