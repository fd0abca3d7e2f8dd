// The things that the figures cast rays at. Their generators carry no type annotations, so that a copied test
// can include them as JavaScript.

import { BoxSet, Mesh } from 'raystroke';
import { record } from 'raystroke/explain';
import { choice, type PageContext, raw } from '../../kit.js';
import { knot } from './models/knot.js';
import knotSource from './models/knot.ts?raw';
import { straws } from './models/straws.js';
import strawsSource from './models/straws.ts?raw';
import { town } from './models/town.js';
import townSource from './models/town.ts?raw';
import { Tree } from './tree.js';

export const sources = {
  knot: raw(knotSource.replace('export ', '')),
  straws: raw(strawsSource.replace('export ', '')),
  town: raw(townSource.replace('export ', '')),
};

export type ModelName = 'knot' | 'straws';

export const modelChoice = () =>
  choice('knot', { label: 'Model', options: { knot: 'Knot', straws: 'Straws' } });

function buildModel(positions: number[], { own }: PageContext) {
  const { result, steps } = record(() => own(new Mesh(positions)));
  return { positions, count: positions.length / 9, mesh: result, tree: new Tree(steps, 3) };
}

function buildTown(count: number, { own }: PageContext) {
  const flat = town(count);
  const boxes = Array.from({ length: count }, (_, index) => ({
    min: flat.slice(4 * index, 4 * index + 2),
    max: flat.slice(4 * index + 2, 4 * index + 4),
  }));
  const { result, steps } = record(() => own(new BoxSet(boxes)));
  return { boxes, set: result, tree: new Tree(steps, 2) };
}

export type Model = ReturnType<typeof buildModel>;
export type Town = ReturnType<typeof buildTown>;

/** Builds each subject on the recording module when it is first asked for. */
export function subjectsOf(context: PageContext) {
  const models: Partial<Record<ModelName, Model>> = {};
  const towns: Record<number, Town> = {};
  return {
    model: (name: ModelName) => (models[name] ??= buildModel({ knot, straws }[name](), context)),
    town: (count: number) => (towns[count] ??= buildTown(count, context)),
  };
}

export type Subjects = ReturnType<typeof subjectsOf>;
