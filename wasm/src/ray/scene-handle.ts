import type { Scene as NativeScene, World as NativeWorld } from '#glue/raystroke-space.js';
import { Handle } from '../runtime/handle.js';
import type { SpaceFunctions } from '../runtime/kernel.js';
import { inScope } from '../runtime/scope.js';
import type { WorldHandle } from './world.js';

/** A scene's share in a world, which keeps it alive after its owner has disposed of it. */
interface Share {
  source: WorldHandle;
  native: NativeWorld;
  objectCount: number;
}

const scenesOf = new WeakMap<WorldHandle, Set<SceneHandle>>();

/** Tells the scenes that place a world that it has changed. */
export function noteRefit(world: WorldHandle): void {
  for (const scene of scenesOf.get(world) ?? []) scene.stale = true;
}

/** Brings the scene's tree up to date before a query, so that any number of changes cost one update. */
export class SceneHandle extends Handle<NativeScene, SpaceFunctions> {
  stale = false;
  readonly #shares = new Map<WorldHandle, Share>();
  readonly #objects = new Map<number, Share>();

  override native(call: string): NativeScene {
    const scene = super.native(call);
    if (this.stale) this.#update(call, scene);
    return scene;
  }

  #update(call: string, scene: NativeScene): void {
    inScope(this.kernel, call, (scope) => scope.check(scene.update()));
    this.stale = false;
  }

  nativeToChange(call: string): NativeScene {
    const scene = super.native(call);
    this.stale = true;
    return scene;
  }

  has(object: number): boolean {
    return this.#objects.has(object);
  }

  hold(object: number, source: WorldHandle, native: NativeWorld): void {
    const share = this.#shares.get(source) ?? { source, native: native.clone(), objectCount: 0 };
    share.objectCount++;
    this.#shares.set(source, share);
    this.#objects.set(object, share);
    scenesOf.set(source, (scenesOf.get(source) ?? new Set()).add(this));
  }

  drop(object: number): void {
    const share = this.#objects.get(object);
    this.#objects.delete(object);
    if (!share || --share.objectCount > 0) return;
    this.#shares.delete(share.source);
    scenesOf.get(share.source)?.delete(this);
    share.native.delete();
  }

  override release(): void {
    super.release();
    for (const object of this.#objects.keys()) this.drop(object);
  }
}
