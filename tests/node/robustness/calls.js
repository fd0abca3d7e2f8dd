// One good call of every public function and method, as `{ name: [function, arguments] }`.

import * as kernel from 'raystroke';
import * as geo from 'raystroke/geo';

await kernel.init();

const line = [
  [0, 0, 1],
  [10, 0, 2],
  [10, 5, 3],
  [5, -5, 4],
];
const flat = { coords: [0, 0, 10, 0, 10, 5, 3, 3, 4, 9], offsets: Uint32Array.of(0, 3, 5), stride: 2 };
const outline = { join: 'round', cap: 'square', miterLimit: 3, closed: false, tolerance: 0.05 };
const styling = {
  dash: [3, 1],
  dashOffset: 1,
  colors: new Uint8Array(16),
  attributes: ['distances'],
  precision: 'float64',
};
const rings = [
  [
    [
      [0, 0],
      [9, 0],
      [9, 9],
      [0, 9],
    ],
    [
      [2, 2],
      [2, 4],
      [4, 4],
    ],
  ],
];
const polygons = kernel.fromRings(rings);
const wedge = kernel.fromRings([[line]]);
const ray = { origin: [0.2, 0.3, 5], direction: [0.01, 0, -1], near: 0, far: 100 };
const rays = [0.2, 0.3, 5, 0, 0, -9, 3, 3, 3, -3, -3, -3];
const box = { min: [0, 0, 0], max: [1, 1, 1] };
const shapes = {
  box: { min: [0, 0, 3], max: [1, 1, 4] },
  oriented: { center: [0, 0, 3], halfExtents: [1, 0.5, 0.2], rotation: [0, 0.6, 0, 0.8] },
  sphere: { center: { x: 0.3, y: 0.3, z: 3 }, radius: 0.5 },
  capsule: { start: [0, 0, 3], end: [1, 0, 4], radius: 0.2 },
  convex: {
    vertices: [
      [0, 0, 3],
      [1, 0, 3],
      [0, 1, 3],
      [0, 0, 4],
    ],
  },
};
const turning = { translation: [0, 0, -5], spin: [1, 0, 0] };
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const indices = [0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 3, 2];
const grid = {
  heights: [0, 1, 0, 1, 2, 1, 0, 1, -9],
  columns: 3,
  rows: 3,
  origin: [0, 0],
  spacing: [1, 1],
  noData: -9,
};
const route = {
  type: 'LineString',
  coordinates: [
    [0.001, 0.001],
    [0.015, 0.004],
  ],
};
const places = {
  type: 'FeatureCollection',
  features: [route, { type: 'Polygon', coordinates: rings[0] }].map((geometry) => ({
    type: 'Feature',
    geometry,
  })),
};
const zones = {
  type: 'FeatureCollection',
  features: [rings[0], [line]].map((coordinates) => ({
    type: 'Feature',
    geometry: { type: 'Polygon', coordinates },
  })),
};

const worlds = {
  Mesh: new kernel.Mesh(positions, indices),
  BoxSet: new kernel.BoxSet([box]),
  Terrain: new kernel.Terrain(grid),
  Scene: new kernel.Scene(),
};
const matrix = [0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0.1, 0, 0, 1];
for (const name of ['Mesh', 'BoxSet', 'Terrain']) worlds.Scene.add(worlds[name], { matrix });
const filter = { ignore: [2], mask: 3 };
const frustum = {
  planes: [
    { normal: [0, 0, 1], constant: 1 },
    { normal: [1, 1, 0], constant: 0 },
  ],
};

function placeAndMove(options, movedTo) {
  const scene = new kernel.Scene();
  try {
    scene.setMatrix(scene.add(worlds.Mesh, options), movedTo);
    scene.slide(shapes.sphere, [0, 0, -5]);
    return scene.raycast(ray);
  } finally {
    scene.dispose();
  }
}
const elevation = geo.Elevation.fromGrid({ ...grid, spacing: 0.01 });
const method = (object, name, ...parameters) => [(...given) => object[name](...given), parameters];

/** A world that is built must also answer. */
const build =
  (Type) =>
  (...given) => {
    const world = new Type(...given);
    try {
      world.raycastMany(rays);
      if (world.dimensions === 3) world.sweep(shapes.sphere, [0, 0, -5]);
    } finally {
      world.dispose();
    }
  };

export const calls = {
  stroke: [
    kernel.stroke,
    [line, { width: [1, 2, 3, 1], ...outline, ...styling, overlap: 'allow', out: undefined }],
  ],
  'stroke, flat': [kernel.stroke, [flat, { width: 2, attributes: ['normals'] }]],
  'stroke, once': [kernel.stroke, [line, { width: 2, ...outline, ...styling, overlap: 'once' }]],
  'buffer of lines': [kernel.buffer, [flat, 1, { ...outline, side: 'both', dissolve: false }]],
  'buffer of polygons': [kernel.buffer, [polygons, -0.5, { join: 'miter' }]],
  'stroke, by line': [
    kernel.stroke,
    [flat, { lineWidths: [1, 2], lineColors: new Uint8Array(8), origin: [1, 2] }],
  ],
  'buffer, tapered': [kernel.buffer, [line, [1, 2, 0, 1], outline]],
  simplify: [kernel.simplify, [line, 1]],
  offset: [kernel.offset, [line, 1, outline]],
  triangulate: [kernel.triangulate, [polygons, { precision: 'float32' }]],
  union: [kernel.union, [polygons, wedge]],
  intersection: [kernel.intersection, [polygons, wedge, { dissolve: false }]],
  difference: [kernel.difference, [polygons, wedge, { dissolve: true }]],
  xor: [kernel.xor, [polygons, wedge]],
  clip: [kernel.clip, [line, polygons, { keep: 'outside' }]],
  toRings: [kernel.toRings, [polygons]],
  fromRings: [kernel.fromRings, [rings]],
  intersectTriangle: [kernel.intersectTriangle, [ray, [0, 0, 0], [1, 0, 0], [0, 1, 0], { side: 'front' }]],
  intersectBox: [kernel.intersectBox, [ray, box]],
  'sweep in 2D': [
    kernel.sweep,
    [
      { center: [0, 3], halfExtents: [1, 0.1], rotation: 1 },
      { translation: [0, -5], spin: 2 },
      { center: [0, 0], radius: 1 },
    ],
  ],
  'new Mesh': [build(kernel.Mesh), [positions, indices]],
  'new BoxSet': [build(kernel.BoxSet), [[box, shapes.box], { dimensions: 3 }]],
  'new Terrain': [build(kernel.Terrain), [grid]],
  'Mesh.raycastAll': method(worlds.Mesh, 'raycastAll', ray, { side: 'both' }),
  'Mesh.heightAt': method(worlds.Mesh, 'heightAt', 0.2, 0.2, { up: 'y' }),
  'Mesh.closestPoint': method(worlds.Mesh, 'closestPoint', [2, 2, 2]),
  'Mesh.contains': method(worlds.Mesh, 'contains', [0.1, 0.1, 0.1]),
  'Mesh.overlapping': method(worlds.Mesh, 'overlapping', box),
  'Mesh.refit': method(new kernel.Mesh(positions, indices), 'refit', positions),
  'BoxSet.overlapping': method(worlds.BoxSet, 'overlapping', shapes.capsule),
  'BoxSet.raycastAll': method(worlds.BoxSet, 'raycastAll', ray, filter),
  'Scene.add and setMatrix': [placeAndMove, [{ matrix, layers: 2 }, matrix]],
  'Scene.raycastAll': method(worlds.Scene, 'raycastAll', ray, filter),
  'Scene.overlapping': method(worlds.Scene, 'overlapping', frustum, filter),
  'BoxSet.refit': method(new kernel.BoxSet([box]), 'refit', [box]),
  'Terrain.heightAt': method(worlds.Terrain, 'heightAt', 0.5, 0.5),
  'Terrain.heightsAt': method(worlds.Terrain, 'heightsAt', [0.5, 0.5, 9, 9], { out: new Float64Array(2) }),
  'Terrain.lineOfSight': method(worlds.Terrain, 'lineOfSight', [0, 0, 1], [2, 1, 1]),
  'Terrain.drape': method(worlds.Terrain, 'drape', line),
  'Terrain.viewshed': method(worlds.Terrain, 'viewshed', [1, 1, 3], { targetHeight: 1, radius: 5 }),
  'geo buffer': [
    geo.buffer,
    [places, 20, { units: 'kilometers', steps: 2, join: 'miter', cap: 'round', dissolve: true }],
  ],
  'geo union': [geo.union, [zones, {}]],
  'geo intersect': [geo.intersect, [zones]],
  'geo difference': [geo.difference, [zones]],
  'geo clip': [geo.clip, [places, zones, { keep: 'inside' }]],
  'geo area': [geo.area, [places, { earth: 'wgs84', edges: 'geodesic' }]],
  'geo length': [geo.length, [places, { earth: 'wgs84', units: 'miles' }]],
  'geo offset': [geo.offset, [places, 20, { earth: 'wgs84', units: 'kilometers' }]],
  'Elevation.fromGrid': [(given) => geo.Elevation.fromGrid(given).dispose(), [grid]],
  'Elevation.heightAt': method(elevation, 'heightAt', [0.005, 0.005]),
  'Elevation.profile': method(elevation, 'profile', route),
  'Elevation.lineOfSight': method(elevation, 'lineOfSight', [0, 0, 2], [0.01, 0.01, 2], { refraction: 0.13 }),
  'Elevation.link': method(elevation, 'link', [0, 0, 2], [0.01, 0.01, 2], { heights: 'sea', frequency: 5e9 }),
  'Elevation.clearance': method(
    elevation,
    'clearance',
    [
      [0, 0, 9],
      [0.01, 0.005, 9],
      [0.01, 0.01, 5],
    ],
    { heights: 'sea', radius: 300 },
  ),
  'Elevation.viewshed': method(elevation, 'viewshed', [0.005, 0.005, 9], {
    radius: 900,
    targetHeight: 1,
    refraction: 0,
  }),
};

for (const [name, shape] of Object.entries(shapes)) {
  calls[`sweep, ${name}`] = [kernel.sweep, [shape, name === 'box' ? [0, 0, -5] : turning, box, [0, 0, 1]]];
  calls[`penetration, ${name}`] = [kernel.penetration, [shape, shapes.oriented]];
}
for (const [name, world] of Object.entries(worlds)) {
  calls[`${name}.raycast`] = method(world, 'raycast', ray);
  calls[`${name}.raycastMany`] = method(world, 'raycastMany', rays, {
    near: 0,
    far: 9,
    side: 'both',
    out: world.raycastMany(rays),
  });
  calls[`${name}.occludedMany`] = method(world, 'occludedMany', rays, { far: 9 });
  calls[`${name}.sweep`] = method(world, 'sweep', shapes.capsule, turning);
  calls[`${name}.sweepMany`] = method(world, 'sweepMany', shapes.sphere, rays, { normals: true });
  calls[`${name}.walk`] = method(world, 'walk', shapes.capsule, [1, 0, -5], {
    up: [0, 0, 1],
    stepHeight: 0.3,
    maxSlope: 1,
    snap: 0.2,
    ...filter,
  });
  calls[`${name}.overlaps`] = method(world, 'overlaps', frustum, filter);
  calls[`${name}.slide`] = method(world, 'slide', shapes.oriented, [1, 0, -5]);
}
