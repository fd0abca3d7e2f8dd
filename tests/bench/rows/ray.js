import { Mesh, memoryUsage } from 'raystroke';
import { cameraRays, loadDragon, scatteredRays } from '../../support/dragon.js';
import { seeded } from '../../support/random.js';

const peerName = 'three-mesh-bvh';

/** The peer lets about one ray in 70,000 through where it grazes an edge, so a few may differ. */
function agree(ours, theirs) {
  const differing = ours.filter(
    (value, at) => value !== theirs[at] && !(Math.abs(value - theirs[at]) < 1e-6),
  );
  if (differing.length > ours.length / 20_000) throw new Error(`${differing.length} answers differ`);
  if (!ours.some(Number.isFinite)) throw new Error('nothing was hit');
}

/** A row on one dragon. `contest` gives the two sides, with both trees built. */
function queryRow(size, contest) {
  return async () => {
    const peer = await import('../../peers/three-mesh-bvh.js');
    const { positions, indices, bounds } = await loadDragon(size);
    const mesh = new Mesh(positions, indices);
    const { theirs, ...rest } = contest({ mesh, bounds, peer, tree: peer.buildPeerTree(positions, indices) });
    return { ...rest, peers: { [peerName]: theirs }, agree, dispose: () => mesh.dispose() };
  };
}

function batch(makeRays) {
  return ({ mesh, bounds, peer, tree }) => {
    const rays = makeRays(bounds);
    const items = rays.length / 6;
    return {
      ours: () => mesh.raycastMany(rays).t,
      theirs: () => peer.peerRaycastMany(tree, rays),
      items,
      unit: 'rays',
    };
  };
}

function oneByOne({ mesh, bounds, peer: { three }, tree }) {
  const numbers = scatteredRays(bounds, 20_000);
  const vector = (at) => new three.Vector3().fromArray(numbers, at);
  const rays = Array.from(
    { length: numbers.length / 6 },
    (_, at) => new three.Ray(vector(6 * at), vector(6 * at + 3)),
  );
  return {
    ours: () => rays.map((ray) => mesh.raycast(ray)?.t ?? Infinity),
    theirs: () => rays.map((ray) => tree.raycastFirst(ray, three.DoubleSide)?.distance ?? Infinity),
    items: rays.length,
    unit: 'rays',
  };
}

function closest({ mesh, bounds: { min, max }, peer: { three }, tree }) {
  const random = seeded(2);
  const points = Array.from(
    { length: 3000 },
    () => new three.Vector3(...min.map((low, axis) => random(low, max[axis]))),
  );
  const target = {};
  return {
    ours: () => points.map((point) => mesh.closestPoint(point).distance),
    theirs: () => points.map((point) => tree.closestPointToPoint(point, target).distance),
    items: points.length,
    unit: 'points',
  };
}

function buildRow(size) {
  return async () => {
    const { buildPeerTree, peerRaycastMany } = await import('../../peers/three-mesh-bvh.js');
    const { positions, indices, bounds } = await loadDragon(size);
    const rays = scatteredRays(bounds, 1000);
    let mesh;
    return {
      ours: () => {
        mesh?.dispose();
        mesh = new Mesh(positions, indices);
        return mesh;
      },
      peers: { [peerName]: () => buildPeerTree(positions, indices, 'CENTER') },
      agree: (ours, tree) => agree(ours.raycastMany(rays).t, peerRaycastMany(tree, rays)),
      items: indices.length / 3,
      unit: 'triangles',
      dispose: () => mesh.dispose(),
    };
  };
}

function memoryRow(size, convert) {
  return async () => {
    const { positions, indices } = await loadDragon(size);
    const before = memoryUsage().liveBytes;
    const mesh = new Mesh(convert(positions), indices);
    const bytes = memoryUsage().liveBytes - before;
    mesh.dispose();
    return bytes / (indices.length / 3);
  };
}

const asGiven = (positions) => positions;
const inMercatorMetres = (positions) => Float64Array.from(positions, (value) => value / 3 + 2e7);

function rowsFor(size, secondary) {
  const memory = { atMost: 100, unit: 'bytes a triangle' };
  return [
    {
      name: 'camera-rays',
      title: 'Camera rays',
      target: size === '203k' ? 12 : 10,
      prepare: queryRow(size, batch(cameraRays)),
    },
    {
      name: 'scattered-rays',
      title: 'Scattered rays',
      target: 11,
      prepare: queryRow(
        size,
        batch((bounds) => scatteredRays(bounds, 100_000)),
      ),
    },
    { name: 'single-ray', title: 'One raycast a call', target: 2, prepare: queryRow(size, oneByOne) },
    { name: 'closest-point', title: 'Closest point', target: 3, prepare: queryRow(size, closest) },
    { name: 'mesh-build', title: 'Building the tree', target: 1, prepare: buildRow(size) },
    {
      name: 'mesh-memory',
      title: 'Mesh memory, float32 input',
      ...memory,
      observe: memoryRow(size, asGiven),
    },
    {
      name: 'mesh-memory-double',
      title: 'Mesh memory, float64 input',
      ...memory,
      observe: memoryRow(size, inMercatorMetres),
    },
  ].map((row) => ({
    ...row,
    name: secondary ? `${row.name}-${size}` : row.name,
    title: `${row.title}, dragon ${size}`,
    secondary,
  }));
}

export default [...rowsFor('203k', false), ...rowsFor('871k', true)];
