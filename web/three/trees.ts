// The kernel's meshes for three.js geometries: one for each geometry, and one for each mesh that bends its own.

import {
  type BufferAttribute,
  type InterleavedBufferAttribute,
  type Mesh as ThreeMesh,
  Vector3,
} from 'three';
import { Mesh } from '../../wasm/src/ray/index.js';
import type { Part } from './copies.js';

export interface Tree {
  mesh: Mesh;
  /** The corner of the geometry at which the tree's first triangle starts. */
  start: number;
  /** What the triangles and the vertices were read from, to tell when they have changed. */
  topology: unknown[];
  pose: unknown[];
  /** The last round in which it was used. */
  round: number;
}

const vertex = new Vector3();

const isSkinned = (mesh: ThreeMesh) => 'isSkinnedMesh' in mesh;
const bends = (mesh: ThreeMesh) =>
  isSkinned(mesh) || Boolean(mesh.morphTargetInfluences && mesh.geometry.morphAttributes.position);
const versionOf = (attribute: BufferAttribute | InterleavedBufferAttribute) =>
  'isInterleavedBufferAttribute' in attribute ? attribute.data.version : attribute.version;
const same = (a: unknown[], b: unknown[]) => a.length === b.length && a.every((item, at) => item === b[at]);

function verticesOf(source: ThreeMesh, { vertexStart, vertexCount }: Part): Float32Array | Float64Array {
  const single = !bends(source) && source.geometry.attributes.position.array instanceof Float32Array;
  const numbers = new (single ? Float32Array : Float64Array)(3 * vertexCount);
  for (let at = 0; at < vertexCount; at++)
    source.getVertexPosition(vertexStart + at, vertex).toArray(numbers, 3 * at);
  return numbers;
}

function cornersOf({ geometry: { index } }: ThreeMesh, { start, count, vertexStart }: Part): Uint32Array {
  return new Uint32Array(count - (count % 3)).map(
    (_, at) => (index ? index.getX(start + at) : start + at) - vertexStart,
  );
}

export class Trees {
  readonly #byOwner = new Map<object, Map<string, Tree>>();
  #round = 0;

  /** The tree for a part of a mesh's geometry, as that is now. */
  treeFor(source: ThreeMesh, part: Part): Tree {
    const { geometry } = source;
    const owner = bends(source) ? source : geometry;
    const trees = this.#byOwner.get(owner) ?? new Map<string, Tree>();
    this.#byOwner.set(owner, trees);
    const key = `${part.start} ${part.count}`;
    let tree = trees.get(key);
    if (tree?.round === this.#round) return tree;

    const { position } = geometry.attributes;
    const topology = [geometry.index, geometry.index?.version, part.vertexStart, part.vertexCount];
    const targets = geometry.morphAttributes.position ?? [];
    const pose = [
      position,
      versionOf(position),
      ...targets,
      ...targets.map(versionOf),
      ...(source.morphTargetInfluences ?? []),
    ];
    if (!tree || !same(tree.topology, topology)) {
      const mesh = new Mesh(verticesOf(source, part), cornersOf(source, part));
      tree?.mesh.dispose();
      tree = { mesh, start: part.start, topology, pose, round: this.#round };
      trees.set(key, tree);
    } else if (isSkinned(source) || !same(tree.pose, pose)) {
      tree.mesh.refit(verticesOf(source, part));
    }
    tree.pose = pose;
    tree.round = this.#round;
    return tree;
  }

  startRound(): void {
    this.#round++;
  }

  /** Frees the trees that were not asked for in this round. */
  dropUnused(): void {
    for (const [owner, trees] of this.#byOwner) {
      for (const [key, tree] of trees) {
        if (tree.round === this.#round) continue;
        tree.mesh.dispose();
        trees.delete(key);
      }
      if (trees.size === 0) this.#byOwner.delete(owner);
    }
  }
}
