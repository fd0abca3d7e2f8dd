import type { Page } from './page.js';

const modules = import.meta.glob<{ default: Page }>('../pages/*/index.ts');

/** The reading order. A folder of pages/ that is not named here comes last, under its own name. */
const described: Record<string, [label: string, summary: string]> = {
  home: ['Home', 'All three verbs on one volcano.'],
  strokes: ['Strokes', 'Give a line a width, and meet the spike and the dark corner.'],
  polygons: ['Polygons', 'Winding numbers and one sweep turn a tangled outline into triangles.'],
  'ray-triangle': ['Ray and triangle', 'Three unknowns, one determinant, and the cracks between triangles.'],
  'ray-box': ['Ray and box', 'A box is three slabs, and a hit is where their intervals overlap.'],
  bvh: ['BVH', 'Boxes within boxes let a ray skip nearly every triangle.'],
  terrain: ['Terrain', 'Heights, draped routes, sight lines and all that one eye can see.'],
  sweeps: ['Sweeps', 'Why fast things pass through walls, and how to stop them.'],
  map: ['Map', 'The MapLibre and Leaflet plugins, beside the maps’ own lines.'],
  sandbox: ['Sandbox', 'Bring your own files and try every option.'],
  benchmarks: ['Benchmarks', 'Race the kernel against its peers in this browser.'],
};

export interface Entry {
  name: string;
  href: string;
  label: string;
  summary: string;
  load(): Promise<{ default: Page }>;
}

const loaders = new Map(Object.entries(modules).map(([path, load]) => [path.split('/')[2], load]));

export const catalog: Entry[] = [...new Set([...Object.keys(described), ...loaders.keys()])].flatMap(
  (name) => {
    const load = loaders.get(name);
    const [label, summary] = described[name] ?? [name, ''];
    return load ? [{ name, href: name === 'home' ? '#/' : `#/${name}`, label, summary, load }] : [];
  },
);
