import {
  BufferGeometry,
  Float32BufferAttribute,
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
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { type Content, refuse } from './content.js';
import { parsePly } from './ply.js';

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
    // A mirror turns the faces over, so their corners are taken in the other order.
    const order = place.determinant() < 0 ? [0, 1, -1] : [0, 0, 0];
    for (let at = 0; at < count - (count % 3); at++) {
      const corner = at + order[at % 3];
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

/** A model that lies far from the origin would lose its detail in float32, so it is moved there, by whole units. */
function shiftFor(vertices: number[]): { shift: number[]; notes: string[] } {
  const first = vertices.slice(0, 3);
  const size = vertices.reduce((most, value, at) => Math.max(most, Math.abs(value - first[at % 3])), 0);
  if (!(Math.max(...first.map(Math.abs)) > Math.max(100 * size, 1000)))
    return { shift: [0, 0, 0], notes: [] };
  const shift = first.map(Math.round);
  return {
    shift,
    notes: [`To keep their precision, coordinates are shown and exported less (${shift.join(', ')}).`],
  };
}

/** `sizes` are the numbers of corners of the faces, which have been cut into fans. */
function recutFaces(surface: Content & { kind: 'surface' }, sizes: number[]): void {
  let start = 0;
  for (const size of sizes) {
    const triangles = Math.max(0, size - 2);
    if (triangles > 1) recutFan(surface, start, triangles);
    start += 3 * triangles;
  }
}

export function readObj(text: string): Content {
  const plain = text.replaceAll('\\\n', '').replace(/#.*/g, '').replaceAll('\t', ' ');
  const commas = /^ *v +.*\d,\d.*/m.exec(plain);
  // Some exporters write the decimal mark of the machine's language. OBJ has no other use for a comma.
  const source = commas ? plain.replace(/(\d),(\d)/g, '$1.$2') : plain;
  const vertexLine = /^ *v +(\S+) +(\S+) +(\S+)/gm;
  const { shift, notes } = shiftFor(
    [...source.matchAll(vertexLine)].flatMap(([, ...parts]) => parts.map(Number)),
  );
  const moved =
    notes.length === 0
      ? source
      : source.replace(
          vertexLine,
          (_, ...parts) => `v ${shift.map((by, axis) => parts[axis] - by).join(' ')}`,
        );
  // Lines and points among the faces would turn their whole object into lines or points.
  const surface = surfaceOf('OBJ', new OBJLoader().parse(moved.replace(/^ *[lp] .*/gm, '')));
  recutFaces(
    surface,
    Array.from(source.matchAll(/^ *f .*/gm), ([face]) => face.trim().split(/ +/).length - 1),
  );
  return { ...surface, notes };
}

export function readStl(data: ArrayBuffer | string): Content {
  return surfaceOf('STL', new Mesh(new STLLoader().parse(data)));
}

export function readPly(data: ArrayBuffer | string): Content {
  const { vertices, faces } = parsePly(data);
  if (faces.length === 0) refuse('This PLY has points but no faces.');
  const corners = faces.flatMap((face) =>
    face.slice(2).flatMap((corner, at) => [face[0], face[at + 1], corner]),
  );
  const stray = corners.find(
    (corner) => !(Number.isInteger(corner) && corner >= 0 && 3 * corner < vertices.length),
  );
  if (stray !== undefined) refuse(`This PLY has a face that uses vertex ${stray}, which does not exist.`);
  const { shift, notes } = shiftFor(vertices);
  const positions = new Float32BufferAttribute(
    vertices.map((value, at) => value - shift[at % 3]),
    3,
  );
  const surface = surfaceOf(
    'PLY',
    new Mesh(new BufferGeometry().setAttribute('position', positions).setIndex(corners)),
  );
  recutFaces(
    surface,
    faces.map((face) => face.length),
  );
  return { ...surface, notes };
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
