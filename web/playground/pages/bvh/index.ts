import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/space';
import type { Page } from '../../kit.js';
import { costFigure } from './cost.js';
import { levelsFigure } from './levels.js';
import { subjectsOf } from './subjects.js';
import { everyFigure, walkFigure } from './town-figures.js';
import { visitsFigure } from './visits.js';

export default {
  loadKernel,
  title: 'Boxes within boxes',
  lede: 'The fastest test is the one you never make. A bounding volume hierarchy lets a ray skip nearly everything.',
  calls: ['Mesh', 'Mesh.raycast', 'Mesh.closestPoint', 'BoxSet.raycast', 'explain:countSteps'],
  manual: ['rays', 'scenes'],
  async content(context) {
    await init();
    const subjects = subjectsOf(context);
    return [
      everyFigure(subjects),
      `
        The recipe for casting a ray at a scene is a loop: test everything, and keep the nearest hit. It is always
        right, and it breaks only by being slow. Double the items and every ray does twice the work.

        But a ray that misses a box misses all that is in it, and [a box is cheap to test](#/ray-box). So put
        neighbours in a box, put neighbouring boxes in a bigger box, and go on until one box holds everything.

        ## The tree

        raystroke builds it from the top. It splits a box’s triangles into as many as four groups, and does the same to
        each group, until a group of four or fewer becomes a *leaf*. Four, because one SIMD instruction works on four
        numbers: testing four boxes takes the same instructions as testing one.`,
      levelsFigure(subjects),
      `
        Where should a group be split? The chance that a random line meets a box is proportional to the box’s surface
        area. So the builder tries a row of cuts along each axis, and takes the one that makes area times contents,
        summed over the two sides, least. That is the *surface area heuristic*.

        On the knot it works well: at the bottom there are more than a thousand boxes, and a random line meets only a
        few of them.

        ## The walk

        A ray opens the root and tests the boxes in it. Those that it misses are gone for good. Of those that it meets,
        it opens the nearest, and the others {blue|wait}.`,
      walkFigure(subjects),
      `
        Nearest first matters. Once the ray has {green|a hit}, any waiting box that begins beyond it is dropped unopened.
        The ray cannot simply stop at its first hit, though. Boxes overlap, and a waiting one may hold something nearer.

        The same loop runs in three dimensions.`,
      visitsFigure(subjects),
      `
        ## Where the time goes

        Cast one ray for each pixel, count the nodes and leaves that it opens, and colour the pixel by the count.`,
      costFigure(subjects),
      `
        You can see the tree in the picture. The faint rectangles in the empty space are its upper levels. A ray that
        hits the knot opens about ten boxes, and the hot streaks are seams, where boxes overlap and a ray must search both.

        The straws show the tree’s limit. A box round a long, slanting triangle is nearly all air, and no grouping can
        mend that. If your mesh is made of such slivers, cut them shorter.

        The same tree also carries moving shapes, which is how a [sweep](#/sweeps) finds its first obstacle.`,
    ];
  },
} satisfies Page;
