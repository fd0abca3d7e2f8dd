import { Mesh, Terrain } from 'raystroke';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { CENTER, MeshBVH, SAH, type SplitStrategy } from 'three-mesh-bvh';
import { along, lengthOf, minus, range, scaled } from '../../../lessons/vectors.js';
import type { Heights } from '../../../samples/catalog.js';
import { knot } from '../../bvh/models/knot.js';
import type { Entry, Result } from '../races.js';
import { sameDistances } from './answers.js';
import { judge } from './contest.js';

const knotCorners = () => Float32Array.from(knot(1024, 48));
const knotHalves = [4.25, 1.65, 4.25];

/** The peer measures along unit directions. */
function toward(origin: number[], target: number[]): number[] {
  const direction = minus(target, origin);
  return [...origin, ...scaled(direction, 1 / lengthOf(direction))];
}

function cameraRays(side: number): Float64Array {
  const across = (pixel: number) => 9 * ((pixel + 0.5) / side - 0.5);
  const rays = range(side * side).map((at) =>
    toward([0, -14, 3], [across(at % side), 0, across(Math.floor(at / side))]),
  );
  return Float64Array.from(rays.flat());
}

/** From a sphere round a box toward points inside it, spread by a sequence that is the same every time. */
function scatteredRays(center: number[], halves: number[], count = 20_000): Float64Array {
  const rays = range(count).map((at) => {
    const [height, turn, ...inside] = [2, 3, 5, 7, 11].map(
      (prime) => 2 * (((at + 1) * Math.sqrt(prime)) % 1) - 1,
    );
    const radius = Math.sqrt(1 - height ** 2);
    const outward = [radius * Math.cos(Math.PI * turn), radius * Math.sin(Math.PI * turn), height];
    const offset = inside.map((part, axis) => part * halves[axis]);
    return toward(along(center, outward, lengthOf(halves)), along(center, offset));
  });
  return Float64Array.from(rays.flat());
}

function groundCorners({ heights, columns, rows, spacing }: Heights): Float32Array {
  const cells = range(columns * (rows - 1)).filter((at) => (at + 1) % columns !== 0);
  const samples = cells.flatMap((at) => [at, at + 1, at + columns + 1, at, at + columns + 1, at + columns]);
  return Float32Array.from(
    samples.flatMap((at) => [(at % columns) * spacing, Math.floor(at / columns) * spacing, heights[at]]),
  );
}

function peerTree(corners: Float32Array, strategy: SplitStrategy): MeshBVH {
  return new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3)), {
    strategy,
  });
}

function peerDistances(tree: MeshBVH, rays: Float64Array): Float64Array {
  const ray = new Ray();
  const distances = new Float64Array(rays.length / 6);
  for (let at = 0; at < distances.length; at++) {
    ray.origin.fromArray(rays, 6 * at);
    ray.direction.fromArray(rays, 6 * at + 3);
    distances[at] = tree.raycastFirst(ray, DoubleSide)?.distance ?? Infinity;
  }
  return distances;
}

function raceCasts(target: Mesh | Terrain, corners: Float32Array, rays: Float64Array): Result {
  const tree = peerTree(corners, SAH);
  return judge({
    ours: () => target.raycastMany(rays).t,
    peer: () => peerDistances(tree, rays),
    agree: sameDistances,
  });
}

function raceBuilds(corners: Float32Array): Result {
  const rays = scatteredRays([0, 0, 0], knotHalves, 5000);
  let mesh: Mesh | undefined;
  return judge({
    ours() {
      mesh?.dispose();
      mesh = new Mesh(corners);
      return mesh;
    },
    peer: () => peerTree(corners, CENTER),
    agree: (ours, tree) => sameDistances(ours.raycastMany(rays).t, peerDistances(tree, rays)),
  });
}

export function raceRays({ name, volcano }: Entry): Result {
  if (name === 'terrain')
    return raceCasts(
      new Terrain(volcano),
      groundCorners(volcano),
      scatteredRays([430, 300, 145], [430, 300, 50]),
    );
  const corners = knotCorners();
  if (name === 'build') return raceBuilds(corners);
  const rays = name === 'camera' ? cameraRays(192) : scatteredRays([0, 0, 0], knotHalves);
  return raceCasts(new Mesh(corners), corners, rays);
}
