import { init } from 'raystroke/explain';
import { init as loadKernel } from 'raystroke/space';
import type { Page } from '../../kit.js';
import { contactFigure } from './contact.js';
import { cornerRaysFigure } from './corner-rays.js';
import { exactFigure } from './exact.js';
import { movingBoxesExercise } from './exercise.js';
import { halfStepsFigure } from './half-steps.js';
import { pushOutFigure } from './push-out.js';
import { slidingFigure } from './sliding.js';
import { tunnelFigure } from './tunnel.js';
import { turningFigure } from './turning.js';
import { walkingFigure } from './walking.js';

export default {
  loadKernel,
  title: 'Stopping a fast box',
  lede: 'A simulation sees the world in snapshots, and a fast body can cross a wall between two of them.',
  calls: [
    'sweep',
    'penetration',
    'BoxSet.slide',
    'Scene.walk',
    'explain:overlapAtEnd',
    'explain:halfSteps',
    'explain:cornerRays',
  ],
  manual: ['sweeps', 'scenes'],
  async content(context) {
    await init();
    return [
      tunnelFigure(),
      `
        The usual recipe is to move everything, then look for overlaps. It works until a body goes farther in one frame
        than its own length and the wall’s together. Past that speed it is luck whether any frame lands on the wall.
        This is *tunnelling*, and we will come back to it. First, what does the recipe do when it is lucky?

        ## The shortest way out

        Shine a light along the sides of two boxes. If there is a gap between their shadows, the boxes are apart. In
        the plane there are only four directions worth trying, two for each box. If the shadows overlap on all four,
        the smallest overlap is the shortest push that parts them: the {orange|minimum translation vector}.`,
      pushOutFigure(),
      `
        It knows nothing of where the box came from. Once the box is more than halfway through a wall, it helps it on
        its way.

        ## Half steps

        To find when the touch happened, the recipe takes the {red|deepest vertex} and goes back half a frame. If the
        vertex is still inside, it goes back a quarter more; if not, forward a quarter. It goes on halving until the
        vertex is near enough to the face, and then moves the body back there.`,
      halfStepsFigure(),
      `
        Two of its faults are slips. It reports the size of its last step as the time, where it should add the steps up.
        And it measures the vertex’s distance from the origin, so it works only on a wall that stands there.

        Mend both and two remain. It can stop with the box still in the wall. And when the box turns, it can follow the
        wrong vertex from the start.

        ## Rays from the corners

        None of that helps with tunnelling, since it all begins with an overlap. For bullets, the recipe casts a ray
        from each leading corner instead.`,
      cornerRaysFigure(),
      `
        Rays cannot tunnel, but a box is more than its corners. More rays only narrow the gaps.

        ## The fix: sweep the shadows

        Go back to the shadows, and let them move. On each axis, they overlap for one interval of time, and a division
        gives each end of it. The boxes overlap only while *all* their shadows do. It is the
        [slab test](#/ray-box) again, with time in place of distance.`,
      exactFigure(),
      `
        There is no loop to stop, no threshold, and nothing that depends on speed. In three dimensions there are fifteen
        axes: three for each box’s faces, and nine across pairs of edges. Contact is then a patch, and a physics engine
        needs its corners to keep a box from rocking.`,
      contactFigure(),
      `
        ## Turning

        A turning body’s shadow grows and shrinks, so there is no simple formula for the time. Halving is unsafe, since
        both ends of the frame can be clear. Instead, find {orange|a gap} between the bodies, work out the soonest that
        any corner could cross it, and go forward by just that much. This is *conservative advancement*.`,
      turningFigure(),
      `
        Every step is safe, so it cannot skip a contact. Far from the post the steps are long. Close to it, each one
        removes most of the gap that is left.

        ## Sliding

        Stopping dead at a wall feels wrong in a game. So move up to the contact, take what is left of the move, remove
        the part that points into the wall, and sweep again.`,
      slidingFigure(context),
      `
        The hard part is the second sweep, which starts in contact. raystroke counts a gap or an overlap within rounding
        error as touching, and touching as no obstacle to moving along. That is why the box does not catch on the seams
        between the floor tiles.

        ## Walking

        A character wants more than a slide. It should stand still on a slope, where a slide would let gravity drag it
        down, and take a low ledge in its stride. So each step is made of sweeps: across, and where a ledge is in the way,
        up, across and down again. The last of them finds {green|the ground}, which is how a lift knows whom to carry.`,
      walkingFigure(context),
      ...movingBoxesExercise(context),
    ];
  },
} satisfies Page;
