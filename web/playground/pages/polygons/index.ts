import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/lines';
import type { Page } from '../../kit.js';
import { booleansFigure } from './booleans.js';
import { outlineFigure } from './outline.js';
import { planeSweepFigure } from './plane-sweep.js';
import { roundingFigure } from './rounding.js';
import { trianglesFigure } from './triangles.js';
import { windingFigure } from './winding.js';

export default {
  loadKernel,
  title: 'From a line to a polygon',
  lede: 'The outline of a thick line is easy to draw, if it may cross itself. One sweep across the page then sorts it out.',
  calls: ['buffer', 'union', 'difference', 'intersection', 'xor', 'triangulate'],
  manual: ['buffers', 'overlays'],
  async content() {
    await init();
    return [
      outlineFigure(),
      `
        To [paint a line evenly](#/strokes), or to ask what lies within 500 m of a road, we need its **buffer**: the
        polygon that it covers. Tracing that outline directly is hard, since any part of the line may run into any
        other. So do not try. Walk up the right side and back down the left, and let the ring cross itself where it
        will. What we want is everything that this ring goes round.

        ## Winding numbers

        Stand on a point, and turn to follow someone who walks the whole ring. You end up facing the way you began,
        after some whole number of turns. That is the point’s {purple|winding number}, with counter-clockwise as
        positive. It takes no angles to find it. Come in from the far left, add 1 for each edge that crosses your way
        {blue|downward}, and take away 1 for each that crosses it {orange|upward}.`,
      windingFigure(),
      `
        A *fill rule* says which numbers are inside. The even–odd rule takes the odd ones, and would punch a hole
        wherever a road crosses itself. raystroke fills a ring that you give it wherever the number is not zero.

        ## The plane sweep

        The outline is made of the edges that have the inside on one side only. To find them, every edge must be cut
        where another crosses it, and trying each pair would take $n^2 / 2$ tests.

        Bentley and Ottmann saw how to do better. Move {purple|a line} up the page, and keep a list of the edges that
        it meets, from left to right. The list changes only at a corner or a crossing. And two edges must be
        *neighbours* in the list just before they cross, so only neighbours need testing.`,
      planeSweepFigure(),
      String.raw`
        With $k$ crossings, that takes time in step with $(n + k) \log n$. The winding numbers come for free: a new
        face takes the number on its left, plus or minus one. So does the answer, since {green|an edge is kept} wherever
        its two faces disagree about being inside.

        ## Rounding makes new crossings

        Everything rests on the order of that list, and one wrong answer to “is this corner left of that edge?” spoils
        all that follows. So raystroke puts the corners on a grid of whole numbers, and answers exactly.

        But a crossing falls between the grid’s points, and has to be rounded to be written down. That bends its edges a
        little, and a bent edge can cross something that the straight one missed. The grid is normally some
        $2^{45}$ steps across. To see it, this figure moves its ring $2^{52}$ units from the origin, where a double has no
        room for a fraction.`,
      roundingFigure(),
      `
        The cure is to sweep the output again, until a pass finds nothing to do. That last pass is a proof that the
        polygons are valid, and it is nearly always the second.

        ## Union and difference

        Now put two shapes into the same sweep. For their union, keep each face whose winding number is positive. For the
        other operations, keep one count for {blue|A} and another for {orange|B}. Nothing else changes but the rule that
        says which faces are inside.`,
      booleansFigure(),
      `
        Shared edges and corners on edges, which trouble methods that walk from crossing to crossing, need no rule of
        their own. Edges that lie together become one, and their counts add up.

        ## Triangles

        A GPU still wants triangles, and the sweep has left the corners sorted from the bottom up. Visit them once more.
        In each face, the corners that are still waiting form a chain, the **front**. Each new corner is joined to as much
        of the front as it can see.`,
      trianglesFigure(),
      `
        Each triangle takes a corner off the front for good, so the work is in step with the number of corners. A
        polygon with $n$ corners and $h$ holes always gives $n + 2h - 2$ triangles, if its rings do not touch. One small ring
        takes a shorter way: find an **ear**, a corner whose triangle holds no other, cut it off, and repeat.

        That is the whole of \`triangulate(buffer(line, width / 2))\`, and \`stroke\` does the same when it is asked for
        \`overlap: 'once'\`. Try both on your own lines in [the sandbox](#/sandbox).`,
    ];
  },
} satisfies Page;
