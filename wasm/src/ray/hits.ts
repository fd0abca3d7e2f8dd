// The results of a batch, on their way out of the heap.

import type { BatchOptions as NativeBatchOptions } from '#glue/raystroke-space.js';
import { readBoolean, readObject, refuseDetached } from '../runtime/checks.js';
import { invalid } from '../runtime/errors.js';
import { type CallScope, emptySpan, type Span, type Typed, type TypedConstructor } from '../runtime/scope.js';
import type { Hits, HitsOptions } from './types.js';
import type { World } from './world.js';

export const hitsOptionNames = ['out', 'normals'] as const;

/** One of the result's arrays, and the room in the heap that the kernel writes it to. */
interface Column {
  Type: TypedConstructor<Typed>;
  width: number;
  result: Typed;
  room: Span;
}

export class HitsWriter {
  readonly hits: Hits;
  readonly t: Span;
  readonly index: Span;
  readonly extras: Pick<NativeBatchOptions, 'objects' | 'normals'> = {
    objects: emptySpan,
    normals: emptySpan,
  };
  private readonly columns: Column[] = [];

  /** For `count` results, of which the kernel gives at most `atOnce` in a call. */
  constructor(
    private readonly scope: CallScope,
    world: World,
    count: number,
    atOnce: number,
    { out, normals }: HitsOptions,
  ) {
    const { call } = scope;
    const given: Partial<Hits> = out === undefined ? {} : readObject(call, 'out', out);
    const hits: Partial<Record<keyof Hits, Typed>> = {};
    let fitsOut = out !== undefined;
    const add = (name: keyof Hits, Type: TypedConstructor<Typed>, width = 1): Span => {
      const length = width * count;
      const required = out !== undefined && (name === 't' || name === 'index');
      const offered: Typed | undefined = given[name];
      const array = offered ?? (required ? undefined : scope.create(Type, length));
      if (!(array instanceof Type)) {
        const wanted = required
          ? 'a Float64Array t and an Int32Array index'
          : `${name} of the type that it is given in`;
        invalid(call, `out must hold ${wanted}`);
      }
      refuseDetached(call, `out.${name}`, array);
      if (array.length < length) {
        invalid(call, `out has room for ${Math.floor(array.length / width)} results; ${count} are needed`);
      }
      const result = array.length === length ? array : array.subarray(0, length);
      fitsOut &&= result === offered;
      hits[name] = result;
      const room = scope.reserve(Type, width * Math.min(count, atOnce));
      this.columns.push({ Type, width, result, room });
      return room;
    };
    this.t = add('t', Float64Array);
    this.index = add('index', Int32Array);
    if (world.hasObjects) this.extras.objects = add('objects', Int32Array);
    if (readBoolean(call, 'normals', normals))
      this.extras.normals = add('normals', Float64Array, world.dimensions);
    else if (given.normals) fitsOut = false;
    this.hits = (fitsOut ? out : hits) as Hits;
  }

  /** Makes the spans as long as `size` results. */
  expect(size: number): void {
    for (const { room, width } of this.columns) room.length = width * size;
  }

  /** Copies out what the kernel wrote, as the results from `first` on. */
  collect(first: number): void {
    for (const { Type, width, result, room } of this.columns)
      result.set(this.scope.view(Type, room), width * first);
  }
}
