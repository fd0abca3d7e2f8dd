// Runs at build time. The data gives a shared track to just one of its lines, so those that share are routed here.

import type { Feature, LineString, Position } from 'geojson';
import type { Samples } from './catalog.js';

type Stretch = Feature<LineString, { name: string }>;

const stations = {
  aldgate: [-0.0757, 51.5141],
  aldgateEast: [-0.0719, 51.5151],
  amersham: [-0.6085, 51.6742],
  bakerStreet: [-0.1555, 51.5225],
  barking: [0.0812, 51.5395],
  chesham: [-0.611, 51.7054],
  cockfosters: [-0.1493, 51.6516],
  ealingBroadway: [-0.3015, 51.5152],
  ealingCommon: [-0.2881, 51.5099],
  earlsCourt: [-0.1942, 51.4915],
  edgwareRoad: [-0.1681, 51.5197],
  elephant: [-0.1006, 51.4954],
  embankment: [-0.1226, 51.507],
  gloucesterRoad: [-0.1835, 51.4944],
  hammersmith: [-0.225, 51.4941],
  harrow: [-0.3363, 51.5792],
  heathrow4: [-0.4454, 51.4587],
  heathrow5: [-0.49, 51.4725],
  highStreetKensington: [-0.1926, 51.5009],
  lambethNorth: [-0.1122, 51.4988],
  northGreenwich: [0.0039, 51.5005],
  paddington: [-0.1745, 51.5159],
  piccadillyCircus: [-0.1342, 51.5098],
  raynersLane: [-0.3713, 51.5752],
  richmond: [-0.3012, 51.4633],
  stanmore: [-0.3028, 51.6194],
  stJohnsWood: [-0.174, 51.5347],
  stratford: [-0.0042, 51.5416],
  upminster: [0.253, 51.559],
  uxbridge: [-0.4784, 51.5464],
  watford: [-0.4174, 51.6574],
  wealdstone: [-0.3354, 51.5923],
  wimbledon: [-0.2061, 51.4216],
};

/** A station, and the lane there: how many line widths to the right of the track. */
type Stop = [station: keyof typeof stations, lane: number];

const through = (lane: number, ...names: Stop[0][]) => names.map((name): Stop => [name, lane]);

/** Each line's branches, and the other lines on whose tracks they run. Where two share a track they head the same way. */
const sharing: Record<string, { over: string[]; branches: Stop[][] }> = {
  Piccadilly: {
    over: [],
    branches: [
      [...through(0.5, 'uxbridge', 'raynersLane'), ...through(1.5, 'ealingCommon', 'cockfosters')],
      through(1.5, 'heathrow5', 'earlsCourt'),
      through(1.5, 'heathrow4', 'earlsCourt'),
    ],
  },
  Bakerloo: {
    over: ['Northern'],
    branches: [through(1, 'wealdstone', 'piccadillyCircus', 'lambethNorth', 'elephant')],
  },
  Jubilee: {
    over: ['Metropolitan', 'DLR'],
    branches: [through(-0.5, 'stanmore', 'stJohnsWood', 'northGreenwich', 'stratford')],
  },
  District: {
    over: ['Piccadilly'],
    branches: [
      through(0.5, 'ealingBroadway', 'embankment', 'upminster'),
      through(0.5, 'richmond', 'earlsCourt'),
      [
        ...through(0.5, 'wimbledon', 'earlsCourt'),
        ...through(-0.5, 'highStreetKensington', 'paddington'),
        ['edgwareRoad', -0.5],
      ],
    ],
  },
  Metropolitan: {
    over: ['Piccadilly'],
    branches: [
      through(-1.5, 'amersham', 'bakerStreet', 'aldgate'),
      through(-1.5, 'chesham', 'harrow'),
      through(-1.5, 'watford', 'harrow'),
      [...through(-0.5, 'uxbridge', 'raynersLane'), ['harrow', -1.5]],
    ],
  },
  'Hammersmith & City': {
    over: ['Circle', 'District', 'Metropolitan'],
    branches: [through(-0.5, 'hammersmith', 'bakerStreet', 'aldgateEast', 'barking')],
  },
  Circle: {
    over: ['District', 'Metropolitan', 'Piccadilly'],
    branches: [
      through(
        0.5,
        'hammersmith',
        'bakerStreet',
        'aldgate',
        'embankment',
        'gloucesterRoad',
        'paddington',
        'edgwareRoad',
      ),
    ],
  },
};

/** Stretches that meet in the world can end this many metres apart in the data. */
const widestGap = 45;
/** A step of fewer metres mostly hops sideways between two such ends, and would show as a kink. */
const shortestStep = 12;

const metresBetween = (a: Position, b: Position) =>
  Math.hypot(69_200 * (a[0] - b[0]), 111_200 * (a[1] - b[1]));

const nearest = (points: Position[], place: Position) =>
  points.reduce((best, point) => (metresBetween(point, place) < metresBetween(best, place) ? point : best));

/** Each point's neighbours: along its stretch, and from a stretch's end to any other that passes by. */
function network(tracks: Position[][]): Map<Position, Position[]> {
  const neighbours = new Map(tracks.flat().map((point) => [point, [] as Position[]]));
  const link = (a: Position, b: Position) => {
    neighbours.get(a)?.push(b);
    neighbours.get(b)?.push(a);
  };
  for (const track of tracks) {
    for (let at = 1; at < track.length; at++) link(track[at - 1], track[at]);
    for (const end of [track[0], track[track.length - 1]]) {
      for (const other of tracks.filter((each) => each !== track).map((each) => nearest(each, end))) {
        if (metresBetween(end, other) < widestGap) link(end, other);
      }
    }
  }
  return neighbours;
}

/** Dijkstra's shortest path, with the metres to each of its points. */
function shortestPath(neighbours: Map<Position, Position[]>, from: Position, to: Position) {
  type Visit = { point: Position; metres: number; previous?: Visit };
  const settled = new Set<Position>();
  const frontier: Visit[] = [{ point: from, metres: 0 }];
  let visit = frontier.pop();
  for (; visit && visit.point !== to; visit = frontier.sort((a, b) => b.metres - a.metres).pop()) {
    if (settled.has(visit.point)) continue;
    settled.add(visit.point);
    for (const point of neighbours.get(visit.point) ?? []) {
      frontier.push({ point, metres: visit.metres + metresBetween(visit.point, point), previous: visit });
    }
  }
  if (!visit) throw new Error(`No track leads from ${from} to ${to}.`);
  const path: Visit[] = [];
  for (; visit; visit = visit.previous) path.unshift(visit);
  return path;
}

/** A branch's points. Between two stops its lane changes evenly. */
function follow(neighbours: Map<Position, Position[]>, stops: Stop[]) {
  const points = stops.map(([name]) => nearest([...neighbours.keys()], stations[name]));
  return stops.slice(1).flatMap(([, to], leg) => {
    const from = stops[leg][1];
    const path = shortestPath(neighbours, points[leg], points[leg + 1]);
    const whole = path[path.length - 1].metres;
    return path
      .filter(({ metres, previous }) => (previous ? metres - previous.metres > shortestStep : leg === 0))
      .map(({ point, metres }) => ({ point, lane: from + ((to - from) * metres) / whole }));
  });
}

/** One feature for each tube line, with a lane for each vertex of those that share. They come last, to lie on top. */
export function tubeRoutes(stretches: Stretch[]): Samples['routes']['features'] {
  const tracksOf = (...names: string[]) =>
    stretches
      .filter(({ properties }) => names.includes(properties.name))
      .map(({ geometry }) => geometry.coordinates);
  const route = (name: string, coordinates: Position[][], lanes?: number[]) => ({
    type: 'Feature' as const,
    properties: { name, lanes },
    geometry: { type: 'MultiLineString' as const, coordinates },
  });
  const alone = [...new Set(stretches.map(({ properties }) => properties.name))].filter(
    (name) => !sharing[name] && name !== 'DLR',
  );
  return [
    ...alone.map((name) => route(name, tracksOf(name))),
    ...Object.entries(sharing).map(([name, { over, branches }]) => {
      const neighbours = network(tracksOf(name, ...over));
      const paths = branches.map((stops) => follow(neighbours, stops));
      const coordinates = paths.map((path) => path.map(({ point }) => point));
      return route(
        name,
        coordinates,
        paths.flat().map(({ lane }) => lane),
      );
    }),
  ];
}
