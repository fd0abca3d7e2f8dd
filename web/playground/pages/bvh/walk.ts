// One ray's way through a tree, replayed from the steps that the kernel recorded.

import { plural, type Scene } from '../../kit.js';
import { tIs } from '../../lessons/rays.js';
import { type Told, tell } from '../../lessons/story.js';
import type { Branch, Tree } from './tree.js';

const reachedBy = (node: Branch, mask: number) => node.children.filter((_, slot) => (mask >> slot) & 1);

export function tellWalk<T>(tree: Tree, things: [one: string, many: string], cast: () => T) {
  return tell(cast, {
    'bvh.visit'([id, mask]) {
      const node = tree.branch(id);
      const reached = reachedBy(node, mask).length;
      const next =
        ['{muted|none}, so back up', '{blue|one}, so go into it'][reached] ??
        `{blue|${reached}}. Take the nearest first`;
      return `${id === 0 ? 'Open the root' : `Open {orange|a box} that holds ${plural(node.count, ...things)}`}. Of the ${node.children.length} boxes in it, the ray meets ${next}.`;
    },
    'bvh.leaf': ([leaf]) =>
      `This is {orange|a leaf}. Test its ${plural(tree.branch(~leaf).count, ...things)}.`,
    'bvh.hit': ([, t]) =>
      `{green|A hit} at ${tIs(t)}. Shorten the ray: nothing beyond this point matters now.`,
  });
}

export interface Progress {
  current: Branch;
  opened: Set<Branch>;
  /** Met by the ray, and not opened yet. */
  waiting: Set<Branch>;
  /** The children that the current step ruled out. */
  missed: Branch[];
  boxTests: number;
  tested: number[];
  nearest?: { index: number; t: number };
}

export function progressAt(tree: Tree, story: Told[], step = story.length): Progress {
  const progress: Progress = {
    current: tree.root,
    opened: new Set(),
    waiting: new Set(),
    missed: [],
    boxTests: 0,
    tested: [],
  };
  for (const { name, values } of story.slice(0, step + 1)) {
    if (name === 'bvh.hit') {
      progress.nearest = { index: values[0], t: values[1] };
      continue;
    }
    const branch = tree.branch(name === 'bvh.leaf' ? ~values[0] : values[0]);
    const reached = reachedBy(branch, values[1]);
    progress.current = branch;
    progress.opened.add(branch);
    progress.waiting.delete(branch);
    for (const child of reached) progress.waiting.add(child);
    progress.missed = branch.children.filter((child) => !reached.includes(child));
    progress.boxTests += branch.children.length;
    if (name === 'bvh.leaf') progress.tested.push(...tree.primitivesOf(branch));
  }
  return progress;
}

export function drawProgress(scene: Scene, { current, opened, waiting, missed }: Progress): void {
  const through = 0.5;
  for (const { box } of opened)
    scene.box(box, { color: 'orange', fill: 0, width: 1, opacity: 0.55, through });
  for (const { box } of missed) scene.box(box, { color: 'muted', fill: 0, width: 1, dashed: true, through });
  for (const { box } of waiting) scene.box(box, { color: 'blue', fill: 0.04, through });
  scene.box(current.box, { color: 'orange', fill: 0.06, width: 2.5, through: 0.9 });
}

/** The tree from the root down, each branch as wide as its share of the primitives. */
export function drawOutline(scene: Scene, tree: Tree, { current, opened, waiting }: Progress): void {
  const gap = scene.pixel;
  for (const branch of tree.branches.values()) {
    const color = opened.has(branch) ? 'orange' : waiting.has(branch) ? 'blue' : 'faint';
    const min = [branch.first + gap, -branch.level - 0.9];
    const max = [branch.first + branch.count - gap, -branch.level - 0.1];
    scene.box({ min, max }, { color, fill: branch === current ? 1 : 0.4, width: 0 });
  }
  scene.label([0, -0.5], 'root', { color: 'muted', offset: [-6, 0], small: true });
  scene.label([0, -0.5 - tree.depth], `level ${tree.depth}`, {
    color: 'muted',
    offset: [-6, 0],
    small: true,
  });
}
