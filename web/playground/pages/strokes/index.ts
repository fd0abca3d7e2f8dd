import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/lines';
import type { Page } from '../../kit.js';
import { bordersFigure } from './borders.js';
import { compareFigure } from './compare.js';
import { miterExercise } from './exercise.js';
import { joinsFigure } from './joins.js';
import { miterFigure } from './miter.js';
import { normalFigure } from './normal.js';
import { overdrawKey } from './overdraw-key.js';
import { stylesFigure } from './styles.js';

export default {
  loadKernel,
  title: 'Giving a line a width',
  lede: 'A GPU fills triangles, and a line has none. Making them is easy until the line turns a corner.',
  calls: ['stroke', 'buffer', 'triangulate', 'explain:miterStrip', 'explain:segmentCapsules'],
  manual: ['strokes', 'buffers', 'webgl'],
  async content(context) {
    const [borders] = await Promise.all([context.sample('borders'), init()]);
    return [
      normalFigure(),
      `To leave a segment sideways we need its {green|normal}: its {orange|direction}, turned by a quarter.
      That takes no trigonometry. Swap the two coordinates and negate one. Half the width along the normal,
      each way from each end, gives the four corners of a rectangle.

      ## The miter and its spike

      Two rectangles that meet at a corner leave a gap on the outside. The usual recipe closes it by letting them
      share their vertices: push each point out along the {orange|bisector} of its two normals, just far enough to keep
      both edges at the right distance. For a turn of $\\theta$, that is

      $$\\orange{\\ell} = \\frac{r}{\\cos(\\theta / 2)}$$

      It costs two vertices a point, and it looks perfect on gentle lines. Now break it.`,
      miterFigure(),
      `As the turn nears 180° the cosine nears zero, and the tip runs off the page. At exactly 180° there is no
      answer at all. Coastlines and GPS tracks are full of such turns.

      ## Limits, joins and caps

      The fix is to think in pieces, as SVG does. Each segment keeps its own rectangle. Each corner adds a **join**
      on its outside, and each end a **cap**. A miter is allowed only while its tip stays within the
      {purple|miter limit}; past that it is cut off flat.`,
      joinsFigure(),
      `Doubling back, repeated points and segments shorter than the width need no luck now, because no piece depends
      on a distant crossing of two edges.

      ## The dark corner

      A second popular recipe avoids joins altogether. It gives every segment a rectangle and two round ends, and
      lets them overlap. That never spikes. But make the line translucent, as a route on a map usually is, and every
      overlap is painted twice.

      The third recipe first works out the outline of the whole line, its **buffer**, and then cuts that polygon into
      triangles.`,
      compareFigure(),
      overdrawKey(),
      `Only the buffer has one even tone. It is also by far the hardest to compute, since every edge may cross every
      other, and one crossing rounded to the wrong side turns the polygon inside out. raystroke decides those
      questions with exact arithmetic, as [the next lesson](#/polygons) shows.

      ## Choosing what may overlap

      \`stroke\` offers both ways through one option. \`'allow'\` is the fast one, and right for opaque lines.
      \`'once-per-line'\` paints each line evenly while separate lines still add up. \`'once'\` merges them all.
      Dashes, tapers and gradients work in each.`,
      stylesFigure(),
      `## A whole world of lines

      A width in pixels changes with every zoom, and it would be wasteful to stroke the world again each time. So the
      kernel can give each vertex its {green|normal} too, and the vertex shader does the pushing. These triangles are
      made once.`,
      bordersFigure(borders),
      'The [map plugins](#/map) go one step further: their shaders make the joins and caps too.',
      ...miterExercise(context),
    ];
  },
} satisfies Page;
