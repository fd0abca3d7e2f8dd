// The races as the page tells of them. Their code is in contests/, which loads only when one is run.

import type { Samples } from '../../samples/catalog.js';

export const races = {
  strokes: {
    title: 'Stroking roads',
    peer: 'pixi.js',
    job: 'Downtown Chicago’s roads as triangles, 2 m wide with miter joins. The peer is the stroker of pixi’s Graphics, called directly.',
  },
  camera: {
    title: 'Camera rays',
    peer: 'three-mesh-bvh',
    job: 'A picture of 192 by 192 rays at a knot of 98,304 triangles. The peer has its best tree, built by surface area.',
  },
  scattered: {
    title: 'Scattered rays',
    peer: 'three-mesh-bvh',
    job: '20,000 rays at the same knot from all sides, so that each takes its own way through the tree.',
  },
  build: {
    title: 'Building the tree',
    peer: 'three-mesh-bvh',
    job: 'From the knot’s triangles to a tree. The peer builds its quickest, split at the centre; ours is the one raced above.',
  },
  terrain: {
    title: 'Terrain rays',
    peer: 'three-mesh-bvh',
    job: '20,000 scattered rays at Maunga Whau. The peer is given the same ground as triangles.',
  },
  roads: {
    title: 'Buffering roads',
    peer: '@turf/buffer',
    job: '400 of Chicago’s roads widened by 30 m each way, from GeoJSON to GeoJSON.',
  },
  overlay: {
    title: 'Uniting corridors',
    peer: '@turf/union',
    job: '150 of those roads, already widened by 60 m each way, merged into one shape, from GeoJSON to GeoJSON.',
  },
};

export type RaceName = keyof typeof races;

export interface Entry extends Pick<Samples, 'volcano' | 'roads'> {
  name: RaceName;
}

/** Median milliseconds, and in words what was checked. */
export interface Result {
  ours: number;
  peer: number;
  agreement: string;
}
