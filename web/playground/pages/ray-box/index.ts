import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/space';
import type { Page } from '../../kit.js';
import { behindFigure } from './behind.js';
import { rayBoxExercise } from './exercise.js';
import { oneSlabFigure } from './one-slab.js';
import { parallelFigure } from './parallel.js';
import { insideFigure, solidFigure, taughtFigure } from './slabs.js';

export default {
  loadKernel,
  title: 'Where a ray meets a box',
  lede: 'Forget the six faces. A box is where a few slabs overlap, and a hit is where a few intervals do.',
  calls: ['intersectBox', 'explain:clampedSlabs'],
  manual: ['rays', 'explain'],
  async content(context) {
    await init();
    return [
      oneSlabFigure(),
      String.raw`
        A *slab* is the space between two parallel planes. The ray $o + t\,d$ crosses one plane and then the other, so
        it is in the slab for one interval of $t$. Each end of that interval costs a subtraction and a division, and
        only the $x$ coordinates take part.

        ## Two slabs make a box

        A point is in the box when it is in the {orange|$x$ slab} and the {green|$y$ slab} at once. So the ray is in the
        box from the *later* of its two entries to the *earlier* of its two exits. If it leaves one slab before it has
        entered the other, it has missed.`,
      taughtFigure(),
      `
        That is the whole idea, and it is sound. The trouble is in three details that this common version gets wrong.

        ## The box behind

        A ray starts at $t = 0$, so the recipe clamps both ends of each interval to 0. Then it asks whether the
        interval is negative, which by now it cannot be. An interval that lay wholly behind the ray has become
        $[0, 0]$, and two of those overlap nicely.`,
      behindFigure(),
      `
        The cure is to leave the intervals alone, and to compare with the start of the ray once, at the end.

        ## Parallel rays

        A ray with no $y$ in its direction never crosses the $y$ planes, and the formula divides by zero. No division
        is needed: the ray is in that slab always or never, and its origin says which. The recipe asks whether the
        origin is *strictly* between the planes.`,
      parallelFigure(),
      `
        Stack two such boxes and the seam belongs to neither. In raystroke a box includes its faces, so a wall of boxes
        is a wall.

        ## A start inside

        From inside, every entry lies behind the ray. The recipe answers “yes” and no more, which is little help if you
        want to know where you come out. The test that ships keeps both ends of the overlap, and says which case it is.`,
      insideFigure(),
      `
        ## One more slab

        In three dimensions nothing changes but the length of the loop. The slab that is entered last holds the face
        that is hit, which gives the normal for free.`,
      solidFigure(),
      `
        The test is so cheap that it pays to wrap anything costly in a box and try the box first. Do that to the boxes
        too, and you have [a tree](#/bvh).`,
      ...rayBoxExercise(context),
    ];
  },
} satisfies Page;
