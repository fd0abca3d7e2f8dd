// The kernel's tree, pieced together from the steps that built it.

import type { Step } from 'raystroke/explain';

export interface Branch {
  /** A node's index, or the complement of a leaf's. */
  id: number;
  box: { min: number[]; max: number[] };
  /** 0 for the root. */
  level: number;
  /** By slot; none for a leaf. */
  children: Branch[];
  /** The triangles or boxes below it are `tree.order[first]` and the `count - 1` after. */
  first: number;
  count: number;
}

export class Tree {
  readonly root: Branch;
  readonly branches = new Map<number, Branch>();
  /** The primitives, leaf by leaf. */
  readonly order: number[] = [];
  readonly depth: number;

  constructor(steps: Step[], dimensions: number) {
    const valuesOf = (name: string) => steps.filter((step) => step.name === name).map(({ values }) => values);
    const leaves = new Map(
      valuesOf('bvh.primitives').map(([leaf, ...ids]) => [~leaf, ids.filter((id) => id >= 0)]),
    );
    const slots = new Map<number, number[][]>();
    for (const values of valuesOf('bvh.child'))
      slots.set(values[0], [...(slots.get(values[0]) ?? []), values]);

    const grow = (id: number, level: number, box: Branch['box']): Branch => {
      const first = this.order.length;
      this.order.push(...(leaves.get(id) ?? []));
      const children = (slots.get(id) ?? []).map(([, , , ...rest]) =>
        grow(rest[6], level + 1, { min: rest.slice(0, dimensions), max: rest.slice(3, 3 + dimensions) }),
      );
      const branch = { id, level, box, children, first, count: this.order.length - first };
      this.branches.set(id, branch);
      return branch;
    };
    this.root = grow(0, 0, { min: [], max: [] });
    const parts = this.root.children.map(({ box }) => box);
    for (let axis = 0; axis < dimensions; axis++) {
      this.root.box.min[axis] = Math.min(...parts.map(({ min }) => min[axis]));
      this.root.box.max[axis] = Math.max(...parts.map(({ max }) => max[axis]));
    }
    this.depth = Math.max(...Array.from(this.branches.values(), ({ level }) => level));
  }

  branch(id: number): Branch {
    return this.branches.get(id) ?? this.root;
  }

  /** The branches at a level, with the leaves that ended above it. */
  cut(level: number, from = this.root): Branch[] {
    if (from.level === level || from.children.length === 0) return [from];
    return from.children.flatMap((child) => this.cut(level, child));
  }

  primitivesOf({ first, count }: Branch): number[] {
    return this.order.slice(first, first + count);
  }
}
