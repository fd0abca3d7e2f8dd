import * as planar from 'raystroke';
import * as geo from 'raystroke/geo';
import { groundArea, polygonsOf } from '../../support/globe.js';
import { roads } from '../../support/lines.js';
import { buildings, counties, polygonArea, ringArea, sumOf } from '../../support/polygons.js';
import { seeded } from '../../support/random.js';
import { medianMilliseconds, summarise } from '../timing.js';

const collection = (features) => ({ type: 'FeatureCollection', features });
const shifted = (polygons, [east, north]) =>
  polygons.map((rings) => rings.map((ring) => ring.map(([x, y]) => [x + east, y + north])));

function requireSameArea(ours, theirs, peer) {
  if (!(Math.abs(ours / theirs - 1) < 0.002))
    throw new Error(`we cover ${ours}, and ${peer} covers ${theirs}`);
}

/** Valid polygons, all wound one way, as the peers' nonzero rule needs. */
async function districtLayers() {
  const districts = planar.toRings(
    planar.buffer(planar.fromRings((await counties()).flatMap(polygonsOf)), 0, { dissolve: false }),
  );
  return [districts, shifted(districts, [0.23, 0.17])];
}

/** As crowded whatever their number. */
function discs(count) {
  const random = seeded(1);
  const side = 2.5 * Math.sqrt(count);
  const ring = Array.from({ length: 32 }, (_, step) => [
    Math.cos((step * Math.PI) / 16),
    Math.sin((step * Math.PI) / 16),
  ]);
  const all = Array.from({ length: count }, () => shifted([[ring]], [random(0, side), random(0, side)])[0]);
  return [all.slice(0, count / 2), all.slice(count / 2)];
}

const planarCalls = { union: planar.union, intersection: planar.intersection, difference: planar.difference };
const geoCalls = { union: geo.union, intersect: geo.intersect, difference: geo.difference };
const peerNames = { union: 'Union', intersection: 'Intersect', difference: 'Difference' };

function planarRow(name, title, operation, load) {
  const prepare = async () => {
    const { iOverlay } = await import('../../peers/ioverlay.js');
    const { clipperOverlay, clipperPath } = await import('../../peers/clipper.js');
    const layers = await load();
    const flat = layers.map((layer) => planar.fromRings(layer));
    const paths = layers.map((layer) => layer.flat().map(clipperPath));
    const areaOf = (result) =>
      Math.abs(
        sumOf(ArrayBuffer.isView(result[0]) ? result : result.flat().map((ring) => ring.flat()), ringArea),
      );
    return {
      ours: () => planarCalls[operation](...flat),
      peers: {
        iOverlay: () => iOverlay(peerNames[operation], ...layers),
        'clipper2-wasm': () => clipperOverlay(peerNames[operation], ...paths),
      },
      agree: (ours, theirs, peer) => requireSameArea(polygonArea(ours), areaOf(theirs), peer),
      items: sumOf(flat, ({ coords }) => coords.length / 2),
      unit: 'points',
    };
  };
  return { name, title, target: 3, prepare };
}

function turfRow(operation, peerName) {
  const prepare = async () => {
    const peer = (await import('../../peers/turf.js'))[peerName];
    const layers = (await districtLayers()).map((layer) =>
      layer.toSorted((a, b) => b[0][0][0] - a[0][0][0]).slice(0, 300),
    );
    const features = collection(
      layers.map((coordinates) => ({
        type: 'Feature',
        properties: {},
        geometry: { type: 'MultiPolygon', coordinates },
      })),
    );
    return {
      ours: () => geoCalls[operation](features),
      peers: { [`@turf/${operation}`]: () => peer(features) },
      agree: (ours, theirs, name) => requireSameArea(groundArea(ours), groundArea(theirs), name),
      items: 600,
      unit: 'polygons',
    };
  };
  return {
    name: `geo-${operation}`,
    title: `\`${operation}\` of 600 districts, GeoJSON in and out`,
    target: 30,
    onlyInChromium: true,
    prepare,
  };
}

function boxOf(feature) {
  const places = polygonsOf(feature).flat(2);
  return [0, 1].map((axis) =>
    places.reduce(
      ([low, high], place) => [Math.min(low, place[axis]), Math.max(high, place[axis])],
      [180, -180],
    ),
  );
}

async function prepareCorridor() {
  const { turfIntersect } = await import('../../peers/turf.js');
  const houses = await buildings();
  const [longitude, latitude] = polygonsOf(houses[houses.length >> 1])[0][0][0];
  const coordinates = Array.from({ length: 40 }, (_, at) => [
    longitude + (at - 20) / 3000,
    latitude + (at - 20) / 4000 + Math.sin(at / 2) / 1500,
  ]);
  const corridor = geo.buffer({ type: 'LineString', coordinates }, 0.1);
  const reach = boxOf(corridor);
  const isNear = (house) =>
    boxOf(house).every(([low, high], axis) => low <= reach[axis][1] && high >= reach[axis][0]);
  return {
    ours: () => geo.clip(collection(houses), corridor).features,
    peers: {
      '@turf/intersect behind a box test': () =>
        houses
          .filter(isNear)
          .map((house) => turfIntersect(collection([house, corridor])))
          .filter(Boolean),
    },
    agree: (ours, theirs, peer) => requireSameArea(sumOf(ours, groundArea), sumOf(theirs, groundArea), peer),
    items: houses.length,
    unit: 'features',
  };
}

const timeRatio = (slower, faster) =>
  summarise(Array.from({ length: 5 }, () => medianMilliseconds(slower, 3) / medianMilliseconds(faster, 3)));

export default [
  ...Object.keys(peerNames).map((operation) =>
    planarRow(
      `${operation}-districts`,
      `\`${operation}\` of two layers of districts`,
      operation,
      districtLayers,
    ),
  ),
  planarRow('union-discs', '`union` of 5,000 discs', 'union', () => discs(5000)),
  turfRow('union', 'turfUnion'),
  turfRow('intersect', 'turfIntersect'),
  turfRow('difference', 'turfDifference'),
  {
    name: 'clip-buildings',
    title: "`clip` of San Francisco's buildings by a corridor",
    target: 30,
    onlyInChromium: true,
    prepare: prepareCorridor,
  },
  {
    name: 'overlay-growth',
    title: '`union`, time for 10 times the discs',
    atMost: 15,
    unit: 'times',
    observe() {
      const [many, few] = [20_000, 2000].map((count) => discs(count).map((layer) => planar.fromRings(layer)));
      return timeRatio(
        () => planar.union(...many),
        () => planar.union(...few),
      );
    },
  },
  ...[0.03, 30].map((kilometres) => ({
    name: `ellipsoid-${1000 * kilometres}-m`,
    title: `Buffering roads by ${1000 * kilometres} m on WGS 84, against the time on the sphere`,
    atMost: 1.5,
    unit: 'times',
    async observe() {
      const features = collection((await roads()).features.slice(0, 2000));
      return timeRatio(
        () => geo.buffer(features, kilometres, { earth: 'wgs84' }),
        () => geo.buffer(features, kilometres),
      );
    },
  })),
];
