import {
  type BufferGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
  ShapeUtils,
  Vector2,
  Vector3,
} from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { type Content, refuse } from './content.js';

/** Every mesh under `root`, in its place, as one list of triangles. */
function surfaceOf(format: string, root: Object3D): Content & { kind: 'surface' } {
  const positions: number[] = [];
  const indices: number[] = [];
  const add = (geometry: BufferGeometry, place: Matrix4) => {
    const vertices = geometry.getAttribute('position');
    const first = positions.length / 3;
    const vertex = new Vector3();
    for (let index = 0; index < (vertices?.count ?? 0); index++) {
      vertex.fromBufferAttribute(vertices, index).applyMatrix4(place);
      if (!Number.isFinite(vertex.lengthSq()))
        refuse(`This ${format} has a face whose vertex is missing or is not a number. Is it cut short?`);
      positions.push(vertex.x, vertex.y, vertex.z);
    }
    const count = geometry.index?.count ?? vertices?.count ?? 0;
    for (let corner = 0; corner < count - (count % 3); corner++) {
      const index = geometry.index?.getX(corner) ?? corner;
      if (index >= (vertices?.count ?? 0))
        refuse(`This ${format} has a face that uses vertex ${index}, which does not exist.`);
      indices.push(first + index);
    }
  };
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (object instanceof InstancedMesh) {
      for (let copy = 0; copy < object.count; copy++) {
        add(
          object.geometry,
          new Matrix4().fromArray(object.instanceMatrix.array, 16 * copy).premultiply(object.matrixWorld),
        );
      }
    } else if (object instanceof Mesh) add(object.geometry, object.matrixWorld);
  });
  if (indices.length === 0) refuse(`This ${format} has no faces.`);
  return {
    kind: 'surface',
    format,
    notes: [],
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
  };
}

/** The loader cuts every face into a fan, which spills out of a concave one. This cuts the fan at `start` again. */
function recutFan(
  { positions, indices }: Content & { kind: 'surface' },
  start: number,
  triangles: number,
): void {
  const corners = [
    indices[start],
    indices[start + 1],
    ...Array.from({ length: triangles }, (_, index) => indices[start + 3 * index + 2]),
  ];
  const points = corners.map((corner) => new Vector3().fromArray(positions, 3 * corner));
  const fan = points
    .slice(2)
    .map((point, index) => points[index + 1].clone().sub(points[0]).cross(point.clone().sub(points[0])));
  const normal = fan.reduce((sum, part) => sum.add(part), new Vector3());
  if (fan.every((part) => part.dot(normal) >= 0)) return;

  const across = new Vector3(...(Math.abs(normal.x) > Math.abs(normal.y) ? [0, 1, 0] : [1, 0, 0])).cross(
    normal,
  );
  const up = normal.clone().cross(across);
  const cut = ShapeUtils.triangulateShape(
    points.map((point) => new Vector2(point.dot(across), point.dot(up))),
    [],
  ).flat();
  indices.fill(corners[0], start, start + 3 * triangles);
  indices.set(
    cut.map((corner) => corners[corner]),
    start,
  );
}

export function readObj(text: string): Content {
  const plain = text.replaceAll('\\\n', '').replace(/#.*/g, '').replaceAll('\t', ' ');
  const commas = /^ *v +.*\d,\d.*/m.exec(plain);
  // Some exporters write the decimal mark of the machine's language. OBJ has no other use for a comma.
  const source = commas ? plain.replace(/(\d),(\d)/g, '$1.$2') : plain;
  // Lines and points among the faces would turn their whole object into lines or points.
  const surface = surfaceOf('OBJ', new OBJLoader().parse(source.replace(/^ *[lp] .*/gm, '')));
  let start = 0;
  for (const [face] of source.matchAll(/^ *f .*/gm)) {
    const triangles = Math.max(0, face.trim().split(/ +/).length - 3);
    if (triangles > 1) recutFan(surface, start, triangles);
    start += 3 * triangles;
  }
  return surface;
}

export function readStl(data: ArrayBuffer | string): Content {
  return surfaceOf('STL', new Mesh(new STLLoader().parse(data)));
}

export function readPly(data: ArrayBuffer | string): Content {
  const geometry = new PLYLoader().parse(data as ArrayBuffer);
  if (!geometry.index) refuse('This PLY has points but no faces.');
  return surfaceOf('PLY', new Mesh(geometry));
}

export async function readGlb(data: ArrayBuffer): Promise<Content> {
  const header = new DataView(data);
  if (header.getUint32(8, true) > data.byteLength) refuse('This GLB is cut short.');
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
  return surfaceOf('GLB', (await loader.parseAsync(data, '')).scene);
}
