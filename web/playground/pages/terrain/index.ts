import { init, record } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/space';
import type { Page } from '../../kit.js';
import { drapeFigure } from './drape.js';
import { heightFigure } from './height.js';
import { sightFigure } from './sight.js';
import { viewshedFigure } from './viewshed.js';
import { Volcano } from './volcano.js';
import { walkFigure } from './walk.js';

export default {
  loadKernel,
  title: 'Asking the ground',
  lede: 'How high is it here, and what can be seen from there? A grid of heights can answer exactly.',
  calls: [
    'Terrain',
    'Terrain.heightAt',
    'Terrain.raycast',
    'Terrain.drape',
    'Terrain.lineOfSight',
    'Terrain.viewshed',
  ],
  manual: ['terrain', 'elevation'],
  async content({ sample, own }) {
    const [grid] = await Promise.all([sample('volcano'), init()]);
    // Made while recording, so that its queries can be traced.
    const volcano = own(record(() => new Volcano(grid)).result);
    return [
      heightFigure(volcano),
      `This is Maunga Whau, a volcano in Auckland, as 87 by 61 heights that stand 10 m apart. It is drawn half as tall
      again as it is. Between the samples, each square cell is split into two flat triangles.

      The textbook way to read a height is to drop a ray from the sky and [test it against the triangles](#/ray-triangle):
      the height is where the ray began, less the distance $t$ that it fell. That works on any mesh. On a grid there is
      nothing to search for, because a division says which cell is underneath. The figure does both, and they agree.

      ## A slanting ray

      A ray that is not vertical passes over many cells, and we want the first that it touches. It could visit them
      all in order, but it is far above most of them. So the terrain keeps the lowest and highest ground of every
      {purple|block} of 4 by 4 cells, of every 4 by 4 of those, and so on. A ray that stays above a block skips it
      whole.`,
      walkFigure(volcano),
      `Over one triangle both the ray and the ground are straight, so the gap $g$ between them changes at a steady
      rate. If it is positive at one edge and negative at the other, the hit lies between. The rest of this page rests on
      that one fact.

      ## Laying a line on the ground

      The usual recipe looks up the height every so many metres and joins the {red|samples}. Whatever happens
      between two of them is lost: the line floats over hollows and dives through ridges.`,
      drapeFigure(volcano),
      `More samples shrink the error but never end it. The ground bends only at the edges of triangles, so the
      {blue|exact line} needs a vertex at each edge that it crosses, and nowhere else.

      ## Sight lines

      The same recipe is used to decide whether one place can see another: check some {gold|samples} along the line,
      and call it clear if they are all in the air. Here a small error becomes a wrong answer.`,
      sightFigure(volcano),
      `The gap is least at an edge, so checking the edges checks everything. If the line passes over a hole in the data,
      \`lineOfSight\` says \`'unknown'\` and does not guess.

      ## Everything in view

      A **viewshed** asks that question of every sample at once. One line to each would cross the ground near the
      eye thousands of times. It is cheaper to sweep outward, a row at a time, and carry along the {purple|horizon}: the
      steepest rise met so far in each direction.`,
      viewshedFigure(volcano),
      'A terrain is solid too. [Sweep a shape](#/sweeps) at it, and it stops where it first touches.',
    ];
  },
} satisfies Page;
