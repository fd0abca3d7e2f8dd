// What a three.js mesh puts in the world: one copy of its geometry, or one for each instance.

import { type BatchedMesh, type InstancedMesh, Matrix4, type Mesh } from 'three';

/** A run of a geometry's corners, and the vertices that they use. */
export interface Part {
  start: number;
  count: number;
  vertexStart: number;
  vertexCount: number;
}

/** `matrix` is good until the next visit. `slot` is the instance, and 0 for a plain mesh. */
type Visit = (slot: number, part: Part, matrix: Matrix4) => void;

export const isInstanced = (mesh: Mesh): mesh is InstancedMesh => 'isInstancedMesh' in mesh;
export const isBatched = (mesh: Mesh): mesh is BatchedMesh => 'isBatchedMesh' in mesh;

const matrix = new Matrix4();

function drawnPart({ geometry: { attributes, index, drawRange } }: Mesh): Part {
  const vertexCount = attributes.position.count;
  const start = Math.max(drawRange.start, 0);
  const end = Math.min(index?.count ?? vertexCount, drawRange.start + drawRange.count);
  return { start, count: Math.max(end - start, 0), vertexStart: 0, vertexCount };
}

/** three has no list of a batch's instances, and throws when asked about one that was deleted. */
function visibilityAt(batch: BatchedMesh, slot: number): boolean | undefined {
  try {
    return batch.getVisibleAt(slot);
  } catch {
    return undefined;
  }
}

function visitBatch(batch: BatchedMesh, visit: Visit): void {
  for (let slot = 0, left = batch.instanceCount; left > 0 && slot < batch.maxInstanceCount; slot++) {
    const visible = visibilityAt(batch, slot);
    if (visible !== undefined) left--;
    const part = visible && batch.getGeometryRangeAt(batch.getGeometryIdAt(slot));
    if (part) visit(slot, part, batch.getMatrixAt(slot, matrix).premultiply(batch.matrixWorld));
  }
}

export function forEachCopy(mesh: Mesh, visit: Visit): void {
  if (!mesh.geometry.attributes.position) return;
  if (isBatched(mesh)) visitBatch(mesh, visit);
  else if (!isInstanced(mesh)) visit(0, drawnPart(mesh), mesh.matrixWorld);
  else {
    const part = drawnPart(mesh);
    for (let slot = 0; slot < mesh.count; slot++) {
      mesh.getMatrixAt(slot, matrix);
      visit(slot, part, matrix.premultiply(mesh.matrixWorld));
    }
  }
}
