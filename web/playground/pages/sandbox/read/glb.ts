import { type BufferGeometry, InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Content, refuse } from './content.js';
import { surfaceOf } from './faces.js';

/** Every mesh under `root`, in its place, as one list of triangles. */
function flatten(root: Object3D): Content {
  const vertices: number[] = [];
  const faces: number[][] = [];
  const add = (geometry: BufferGeometry, place: Matrix4) => {
    const positions = geometry.getAttribute('position');
    if (!positions) return;
    const first = vertices.length / 3;
    const vertex = new Vector3();
    for (let index = 0; index < positions.count; index++)
      vertices.push(...vertex.fromBufferAttribute(positions, index).applyMatrix4(place));
    const cornerAt = (at: number) => {
      const index = geometry.index?.getX(at) ?? at;
      return index < positions.count ? first + index : Number.NaN;
    };
    // A mirror turns the faces over, so their corners are taken in the other order.
    const order = place.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = 0; at + 2 < (geometry.index ?? positions).count; at += 3)
      faces.push(order.map((corner) => cornerAt(at + corner)));
  };
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (object instanceof InstancedMesh) {
      for (let copy = 0; copy < object.count; copy++) {
        const place = new Matrix4().fromArray(object.instanceMatrix.array, 16 * copy);
        add(object.geometry, place.premultiply(object.matrixWorld));
      }
    } else if (object instanceof Mesh) add(object.geometry, object.matrixWorld);
  });
  return surfaceOf('GLB', vertices, faces);
}

export async function readGlb(data: ArrayBuffer): Promise<Content> {
  const header = new DataView(data);
  const length = header.getUint32(8, true);
  if (length > data.byteLength)
    refuse(`This GLB is cut short: it has ${data.byteLength} of its ${length} bytes.`);
  const json = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 20, header.getUint32(12, true))));
  if (json.extensionsRequired?.includes('KHR_draco_mesh_compression'))
    refuse('This GLB is compressed with Draco. Export it again without.');
  if (json.buffers?.some(({ uri }: { uri?: string }) => uri && !uri.startsWith('data:'))) {
    refuse('This GLB keeps its geometry in another file. Export it as one file.');
  }
  // Only the geometry matters, and so no image is ever fetched.
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => {
    parser.assignTexture = async () => null;
    return { name: 'skip-textures' };
  });
  return flatten((await loader.parseAsync(data, '')).scene);
}
