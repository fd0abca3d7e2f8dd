import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/space';
import type { Page } from '../../kit.js';
import { cracksFigure } from './cracks.js';
import { rayTriangleExercise } from './exercise.js';
import { facingFigure } from './facing.js';
import { slackFigure } from './slack.js';
import { smallFigure } from './small.js';
import { shippedFigure, taughtFigure } from './solve.js';
import { weightsFigure } from './weights.js';

export default {
  loadKernel,
  title: 'Where a ray meets a triangle',
  lede: 'A dozen lines of algebra find the hit. Two small constants, copied from tutorial to tutorial, then lose it again.',
  calls: ['intersectTriangle', 'explain:mollerTrumbore'],
  manual: ['rays', 'explain'],
  async content(context) {
    await init();
    return [
      taughtFigure(),
      `
        Picking an object with the mouse, casting a shadow and reading the height of a terrain all come down to this
        test. The figure runs it as it is usually taught, after Möller and Trumbore’s paper of 1997. Let us take it
        apart, break it, and mend it.

        ## Two numbers name a point

        Stand at corner $a$. Walk some fraction {orange|$u$} of the edge {orange|$e_1$}, then some fraction
        {green|$v$} of the edge {green|$e_2$}. You can reach any point of the triangle’s plane that way.`,
      weightsFigure(),
      String.raw`
        You are inside the triangle when neither fraction is negative and together they come to at most 1. A point of
        the ray needs just one number, {blue|$t$}: how many times its direction $d$ you have gone from its origin
        $o$. A hit is a point with both kinds of name.

        $$o + \blue{t}\,d = a + \orange{u\,e_1} + \green{v\,e_2}$$

        That is three equations, one each for $x$, $y$ and $z$, in three unknowns. Cramer’s rule gives each unknown
        as a ratio, and all three ratios have the same number underneath.

        ## The determinant knows which way it faces

        That number is the {purple|determinant}: the volume of the slanted box that the two edges and the direction
        span. It shrinks to zero as the triangle turns edge on, and changes sign as the other face comes into view.`,
      facingFigure(),
      `
        Dividing by zero would be bad, so the recipe gives up unless the determinant is below $-0.00001$. In one
        comparison it has thrown away every front face. Load a mesh that was wound the other way, and it is not there.

        ## Small is not the same as edge on

        The comparison hides a second fault. A determinant is a volume, so it has units. Make a triangle ten times
        smaller and its determinant is a hundred times smaller, however squarely it faces the ray.`,
      smallFigure(),
      `
        A smaller epsilon only moves the hole to another scale. No constant suits both a jewel and a mountain.

        ## Cracks

        Two triangles share an edge, and a ray is aimed right at it. Each triangle works out its own $u$ and $v$, from
        its own corner, with its own rounding. Each can conclude that the ray belongs to the other.`,
      cracksFigure(),
      `
        These rays are not rare. Terrains are grids and queries are round numbers, so rays land on edges all the time.

        ## An epsilon is no cure

        The recipe plugs the cracks by letting $u$ and $v$ stray 0.001 outside the triangle. But they are fractions of
        an edge, so the fringe grows with the triangle.`,
      slackFigure(),
      `
        ## The fix: get the signs right

        Inside or outside is a question about three signs: those of $u$, $v$ and $1 - u - v$. raystroke does the same
        algebra, and also works out how far rounding could have moved each of them. Nearly always they are well clear
        of zero, and that is the end of it. When one is too close to call, it is computed again exactly.`,
      shippedFigure(),
      `
        Exact signs cannot disagree about which side of an edge a ray passes, so there is no crack and no need for a
        fringe. The error bound scales with the triangle, so there is no unit to get wrong. And the determinant’s sign
        is reported as \`frontFace\`, for you to use or ignore.

        A mesh has a great many triangles, and a ray should test few of them. For that we need [boxes](#/ray-box).`,
      ...rayTriangleExercise(context),
    ];
  },
} satisfies Page;
