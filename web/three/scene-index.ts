import type { Intersection, Matrix4, Mesh, Object3D, Raycaster } from 'three';
import { Scene } from '../../wasm/src/ray/index.js';
import { readBoolean, readObject } from '../../wasm/src/runtime/checks.js';
import { invalid, show } from '../../wasm/src/runtime/errors.js';
import { readOptions } from '../../wasm/src/runtime/options.js';
import { forEachCopy, isBatched, isInstanced } from './copies.js';
import { addIntersections, type Placed } from './intersections.js';
import { type Tree, Trees } from './trees.js';

interface Entry extends Placed {
  id: number;
  layers: number;
  /** The last update that found it. */
  round: number;
}

const intersectOptionNames = ['firstOnly'] as const;

/** Mirrors the meshes under `root`, instanced and batched ones too, with one tree for each geometry. */
export class SceneIndex {
  /** For sweeps, slides and walks. Each object has its mesh's `layers`. */
  readonly scene: Scene;
  readonly #root: Object3D;
  readonly #trees = new Trees();
  readonly #byId = new Map<number, Entry>();
  readonly #bySlot = new WeakMap<Mesh, (Entry | undefined)[]>();
  #round = 0;

  /** `init` from 'raystroke' or 'raystroke/space' comes first. */
  constructor(root: Object3D) {
    if (!root?.isObject3D) invalid('SceneIndex', `root is ${show(root)}; expected an Object3D`);
    this.#root = root;
    this.scene = new Scene();
    try {
      this.update();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Follows objects that were moved, added, removed, morphed or skinned, and attributes marked `needsUpdate`. */
  update(): void {
    this.scene.handle.nativeToChange('update');
    this.#round++;
    this.#trees.startRound();
    this.#root.parent?.updateWorldMatrix(true, false);
    this.#root.updateMatrixWorld();
    this.#root.traverse((object) => {
      const source = object as Mesh;
      if (!source.isMesh) return;
      forEachCopy(source, (slot, part, matrix) => {
        // Scaling to nothing is the usual way to hide an instance.
        if (matrix.determinant() !== 0) this.#place(source, slot, this.#trees.treeFor(source, part), matrix);
      });
    });
    for (const entry of this.#byId.values()) if (entry.round !== this.#round) this.#remove(entry);
    this.#trees.dropUnused();
  }

  #place(source: Mesh, slot: number, tree: Tree, matrix: Matrix4): void {
    const slots = this.#bySlot.get(source) ?? [];
    const entry = slots[slot];
    const layers = source.layers.mask;
    if (entry?.tree === tree && entry.layers === layers) {
      if (!entry.matrix.equals(matrix)) this.scene.setMatrix(entry.id, matrix.elements);
      entry.matrix.copy(matrix);
      entry.round = this.#round;
      return;
    }
    if (entry) this.#remove(entry);
    const id = this.scene.add(tree.mesh, { matrix: matrix.elements, layers });
    const added = { id, source, slot, tree, layers, matrix: matrix.clone(), round: this.#round };
    slots[slot] = added;
    this.#bySlot.set(source, slots);
    this.#byId.set(id, added);
  }

  #remove({ id, source, slot }: Entry): void {
    this.scene.remove(id);
    this.#byId.delete(id);
    delete this.#bySlot.get(source)?.[slot];
  }

  /**
   * What `raycaster.intersectObject(root)` gives for meshes, as of the last `update`. A ray through an edge that two
   * triangles share gives one intersection, where three gives two or none.
   */
  intersect(raycaster: Raycaster, options?: { firstOnly?: boolean }): Intersection[] {
    const call = 'intersect';
    const firstOnly = readBoolean(
      call,
      'firstOnly',
      readOptions(call, options, intersectOptionNames).firstOnly,
    );
    if (!readObject(call, 'raycaster', raycaster).ray)
      invalid(call, 'raycaster has no ray; expected a Raycaster');
    const { origin, direction } = raycaster.ray;
    const speed = direction.length() || 1;
    const ray = { origin, direction, near: Math.max(raycaster.near, 0) / speed, far: raycaster.far / speed };
    const intersections: Intersection[] = [];
    if (firstOnly) {
      const nearest = this.scene.raycast(ray);
      if (!nearest) return intersections;
      const entry = this.#byId.get(nearest.object);
      if (entry) addIntersections(intersections, entry, nearest, raycaster);
    }
    // The nearest triangle may be one that its material or layer hides.
    for (const hit of intersections.length > 0 ? [] : this.scene.raycastAll(ray)) {
      const entry = this.#byId.get(hit.object);
      if (entry) addIntersections(intersections, entry, hit, raycaster);
      if (firstOnly && intersections.length > 0) break;
    }
    return firstOnly ? intersections.slice(0, 1) : intersections;
  }

  /** The mesh behind an object of `scene`. `instanceId` counts in an InstancedMesh or a BatchedMesh. */
  objectOf(id: number): { object: Object3D; instanceId?: number } | undefined {
    const entry = this.#byId.get(id);
    if (!entry) return undefined;
    const { source: object, slot: instanceId } = entry;
    return isInstanced(object) || isBatched(object) ? { object, instanceId } : { object };
  }

  /** Frees the wasm memory, and disposes of `scene`. */
  dispose(): void {
    this.scene.dispose();
    this.#byId.clear();
    this.#trees.startRound();
    this.#trees.dropUnused();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
