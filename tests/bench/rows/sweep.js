import { Mesh, sweep } from 'raystroke';
import { loadDragon, scatteredRays } from '../../support/dragon.js';
import { seeded } from '../../support/random.js';

const peerName = 'Rapier';
const unitLength = (parts) => parts.map((part) => part / Math.hypot(...parts));
const ball = { center: [0, 0, 0], radius: 2 };
const tiltedBox = { center: [0, 0, 0], halfExtents: [2, 2, 2], rotation: unitLength([0.3, 0.5, 0.2, 0.8]) };

/** The peer iterates in float32, so its times are rough and a few grazes differ. */
function agree(ours, theirs) {
  const differing = ours.filter((time, at) => time !== theirs[at] && !(Math.abs(time - theirs[at]) < 1e-3));
  if (differing.length > ours.length / 200) throw new Error(`${differing.length} answers differ`);
  if (ours.filter(Number.isFinite).length < ours.length / 4) throw new Error('too few hits');
}

function throughDragon(size, shape) {
  return async () => {
    const { PeerMesh, peerBody } = await import('../../peers/rapier.js');
    const { positions, indices, bounds } = await loadDragon(size);
    const items = 2000;
    const moves = scatteredRays(bounds, items).map((value, at) => (at % 6 < 3 ? value : 400 * value));
    const mesh = new Mesh(positions, indices);
    const peer = new PeerMesh(positions, indices);
    const body = peerBody(shape);
    return {
      ours: () => mesh.sweepMany(shape, moves).t,
      peers: { [peerName]: () => peer.sweepMany(body, moves) },
      agree,
      items,
      unit: 'sweeps',
      dispose() {
        mesh.dispose();
        peer.dispose();
      },
    };
  };
}

/** Pairs of moving boxes, about half of which meet. */
function boxPairs(tilted) {
  return async () => {
    const { peerBody, peerSweep } = await import('../../peers/rapier.js');
    const random = seeded(1);
    const numbers = (count, low, high) => Array.from({ length: count }, () => random(low, high));
    const mover = (x) => {
      const center = [x, ...numbers(2, -2, 2)];
      const halfExtents = numbers(3, 0.3, 1.5);
      const box = { center, halfExtents, rotation: tilted ? unitLength(numbers(4, -1, 1)) : undefined };
      const corner = (side) => center.map((at, axis) => at + side * halfExtents[axis]);
      const [y, z] = numbers(2, -1, 1);
      return {
        shape: tilted ? box : { min: corner(-1), max: corner(1) },
        motion: [-2 * x, y, z],
        body: peerBody(box),
        velocity: { x: -2 * x, y, z },
      };
    };
    const pairs = Array.from({ length: 2000 }, () => [mover(-5), mover(5)]);
    return {
      ours: () => pairs.map(([a, b]) => sweep(a.shape, a.motion, b.shape, b.motion)?.time ?? Infinity),
      peers: { [peerName]: () => pairs.map(([a, b]) => peerSweep(a.body, a.velocity, b.body, b.velocity)) },
      agree,
      items: pairs.length,
      unit: 'sweeps',
    };
  };
}

export default [
  {
    name: 'box-sweeps',
    title: 'Box sweeps, dragon 203k',
    target: 25,
    prepare: throughDragon('203k', tiltedBox),
  },
  {
    name: 'sphere-sweeps',
    title: 'Sphere sweeps, dragon 203k',
    target: 25,
    prepare: throughDragon('203k', ball),
  },
  {
    name: 'box-pair',
    title: 'Two aligned boxes, call by call',
    target: 10,
    secondary: true,
    prepare: boxPairs(false),
  },
  {
    name: 'box-sweeps-871k',
    title: 'Box sweeps, dragon 871k',
    target: 25,
    secondary: true,
    prepare: throughDragon('871k', tiltedBox),
  },
  {
    name: 'sphere-sweeps-871k',
    title: 'Sphere sweeps, dragon 871k',
    target: 25,
    secondary: true,
    prepare: throughDragon('871k', ball),
  },
  {
    name: 'tilted-box-pair',
    title: 'Two tilted boxes, call by call',
    target: 8,
    prepare: boxPairs(true),
  },
];
