import { BoxSet, Mesh, Scene } from 'raystroke';
import { SceneIndex } from 'raystroke/three';
import { loadDragon } from '../../support/dragon.js';
import { seeded } from '../../support/random.js';

const threePeer = () => import('../../peers/three-mesh-bvh.js');

function sameDistances(ours, theirs) {
  if (ours.some((t, at) => t !== theirs[at] && !(Math.abs(t - theirs[at]) < 1e-4)))
    throw new Error('hits differ');
  if (ours.filter(Number.isFinite).length < ours.length / 4) throw new Error('too few hits');
}

/** The peers test against each plane by itself, and so keep a few more. */
function nearlyAsMany(ours, theirs) {
  const share = ours.length / theirs.length;
  if (!(share > 0.97 && share <= 1)) throw new Error(`we find ${ours.length}, and the peer ${theirs.length}`);
}

/** 3,000 copies of a knot of 1,024 triangles, and rays into them from outside. */
async function knots() {
  const { three, buildPeerScene } = await threePeer();
  const random = seeded(1);
  const within = (reach) =>
    new three.Vector3(random(-reach, reach), random(-reach, reach), random(-reach, reach));
  const geometry = new three.TorusKnotGeometry(1, 0.4, 64, 8);
  const root = new three.Group();
  for (let count = 0; count < 3000; count++) {
    const mesh = new three.Mesh(geometry);
    mesh.position.copy(within(50));
    mesh.rotation.setFromVector3(within(3));
    root.add(mesh);
  }
  root.updateMatrixWorld();
  const raycasters = Array.from({ length: 1000 }, () => {
    const origin = within(1).setLength(120);
    return Object.assign(new three.Raycaster(origin, within(30).sub(origin).normalize()), {
      firstHitOnly: true,
    });
  });
  const peer = buildPeerScene(root);
  const scene = new Scene();
  const mesh = new Mesh(geometry.attributes.position, geometry.index);
  for (const { matrixWorld } of root.children) scene.add(mesh, { matrix: matrixWorld.elements });
  const front = { side: 'front' };
  return {
    root,
    scene,
    peer,
    raycasters,
    ourPick: ({ ray }) => scene.raycast(ray, front)?.t ?? Infinity,
    peerPick: (raycaster) => peer.raycast(raycaster)[0]?.distance ?? Infinity,
  };
}

function picking(throughThree) {
  return async () => {
    const { root, raycasters, ourPick, peerPick } = await knots();
    const index = new SceneIndex(root);
    const indexPick = (raycaster) => index.intersect(raycaster, { firstOnly: true })[0]?.distance ?? Infinity;
    return {
      ours: () => raycasters.map(throughThree ? indexPick : ourPick),
      peers: { ObjectBVH: () => raycasters.map(peerPick) },
      agree: sameDistances,
      items: raycasters.length,
      unit: 'rays',
    };
  };
}

async function moving() {
  const { root, scene, peer, raycasters, ourPick, peerPick } = await knots();
  const aimed = raycasters.find((raycaster) => ourPick(raycaster) < Infinity);
  const meshes = root.children;
  const homes = meshes.map(({ position }) => position.x);
  const frames = (update, pick) => () =>
    [0.5, 0].map((shift) => {
      for (let at = 0; at < meshes.length; at++) {
        meshes[at].position.x = homes[at] + shift * (at % 3);
        meshes[at].matrixWorld.setPosition(meshes[at].position);
      }
      update();
      return pick(aimed);
    });
  const moveOurs = () => {
    for (let at = 0; at < meshes.length; at++) scene.setMatrix(at, meshes[at].matrixWorld.elements);
  };
  return {
    ours: frames(moveOurs, ourPick),
    peers: { ObjectBVH: frames(() => peer.refit(), peerPick) },
    agree: sameDistances,
    items: 2 * meshes.length,
    unit: 'moves',
  };
}

/** As crowded whatever their number. */
function scatteredBoxes(count, dimensions) {
  const random = seeded(1);
  const side = 2 * count ** (1 / dimensions);
  const boxes = Array.from({ length: count }, () => {
    const min = Array.from({ length: dimensions }, () => random(-side / 2, side / 2));
    return [...min, ...min.map((low) => low + random(0.5, 1.5))];
  });
  return new Float64Array(boxes.flat());
}

function pairs(count) {
  return async () => {
    const { flatbushPairs, sortAndSweep } = await import('../../peers/broad-phase.js');
    const boxes = scatteredBoxes(count, 2);
    return {
      ours() {
        const set = new BoxSet(boxes, { dimensions: 2 });
        const found = set.pairs();
        set.dispose();
        return found;
      },
      peers: { flatbush: () => flatbushPairs(boxes), 'sort and sweep': () => sortAndSweep(boxes) },
      agree(ours, theirs) {
        if (ours.length !== theirs.length) throw new Error('the counts of pairs differ');
      },
      items: count,
      unit: 'boxes',
    };
  };
}

function frustumOf(three, fieldOfView, from, to) {
  const camera = new three.PerspectiveCamera(fieldOfView, 1.5, 0.1, 1000);
  camera.position.fromArray(from);
  camera.lookAt(...to);
  camera.updateMatrixWorld();
  return new three.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.multiply(camera.matrixWorldInverse),
  );
}

async function boxesInView() {
  const { three } = await threePeer();
  const numbers = scatteredBoxes(50_000, 3);
  const boxes = Array.from({ length: 50_000 }, (_, at) =>
    new three.Box3().setFromArray(numbers.subarray(6 * at, 6 * at + 6)),
  );
  const frustum = frustumOf(three, 60, [0, 0, 0], [1, 0.2, 0.3]);
  const set = new BoxSet(numbers);
  return {
    ours: () => set.overlapping(frustum),
    peers: { 'three.js': () => boxes.filter((box) => frustum.intersectsBox(box)) },
    agree: nearlyAsMany,
    items: boxes.length,
    unit: 'boxes',
  };
}

async function trianglesInView() {
  const { three, buildPeerTree, peerTrianglesIn } = await threePeer();
  const { positions, indices } = await loadDragon();
  const frustum = frustumOf(three, 20, [30, 150, 250], [0, 120, 0]);
  const [mesh, tree] = [new Mesh(positions, indices), buildPeerTree(positions, indices)];
  return {
    ours: () => mesh.overlapping(frustum),
    peers: { shapecast: () => peerTrianglesIn(tree, frustum) },
    agree: nearlyAsMany,
    items: indices.length / 3,
    unit: 'triangles',
  };
}

/** Laps of a field of uneven steps, among pillars. */
async function walking() {
  const { three } = await threePeer();
  const { PeerMesh } = await import('../../peers/rapier.js');
  const random = seeded(1);
  const blocks = Array.from({ length: 900 }, (_, at) =>
    new three.BoxGeometry(2, 2, at % 13 ? 2 + random(0, 0.4) : 8)
      .translate(2 * (at % 30) - 30, 2 * Math.floor(at / 30) - 30, -1)
      .toNonIndexed(),
  );
  const positions = new Float32Array(blocks.flatMap(({ attributes }) => [...attributes.position.array]));
  const mesh = new Mesh(positions);
  const options = { stepHeight: 0.3, snap: 0.3 };
  const peerStep = new PeerMesh(
    positions,
    new Uint32Array(positions.length / 3).map((_, at) => at),
  ).walker({ halfHeight: 0.6, radius: 0.3, ...options });
  const ourStep = ([x, y, z], step) =>
    mesh.walk({ start: [x, y, z - 0.6], end: [x, y, z + 0.6], radius: 0.3 }, step, options).displacement;
  const items = 1000;
  const laps = (takeStep) => () => {
    let [place, travelled] = [[0, -10, 1.2], 0];
    for (let at = 0; at < items; at++) {
      const [x, y, z] = takeStep(place, [0.1 * Math.cos(at / 100), 0.1 * Math.sin(at / 100), -0.05]);
      place = [place[0] + x, place[1] + y, place[2] + z];
      travelled += Math.hypot(x, y);
    }
    return { height: place[2], travelled };
  };
  return {
    ours: laps(ourStep),
    peers: { Rapier: laps(peerStep) },
    agree(...walks) {
      if (walks.slice(0, 2).some(({ height, travelled }) => travelled < 50 || Math.abs(height - 1) > 0.2)) {
        throw new Error(`a walker stuck or fell: ${JSON.stringify(walks)}`);
      }
    },
    items,
    unit: 'steps',
  };
}

export default [
  { name: 'scene-pick', title: 'Picking among 3,000 placed copies', target: 3, prepare: picking(false) },
  {
    name: 'three-pick',
    title: 'The same through raystroke/three',
    target: 1.5,
    secondary: true,
    prepare: picking(true),
  },
  {
    name: 'scene-move',
    title: 'Moving 3,000 copies, then one ray',
    target: 2,
    secondary: true,
    prepare: moving,
  },
  {
    name: 'pairs-2k',
    title: 'Pairs of 2,000 rectangles, build included',
    target: 2,
    secondary: true,
    prepare: pairs(2000),
  },
  {
    name: 'pairs-50k',
    title: 'Pairs of 50,000 rectangles, build included',
    target: 2,
    prepare: pairs(50_000),
  },
  {
    name: 'frustum-boxes',
    title: '50,000 boxes against a frustum',
    target: 3,
    secondary: true,
    prepare: boxesInView,
  },
  {
    name: 'frustum-triangles',
    title: 'Triangles in a frustum, dragon 203k',
    target: 2,
    secondary: true,
    prepare: trianglesInView,
  },
  { name: 'walk', title: 'A character’s step', target: 5, prepare: walking },
];
