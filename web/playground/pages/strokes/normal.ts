import { stroke, type Vec2 } from 'raystroke';
import { figure, format, js, point, slider, tex, toggle } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { between } from '../../lessons/vectors.js';
import { namedArrow, pairAt, paper } from './plane.js';

const captions: Captions = {
  'stroke.direction': (values) =>
    `Divide $b - a$ by its length, ${format(values[4])}, to get the {orange|direction $d$}.`,
  'stroke.normals': () =>
    'Turn it by a quarter to get the {green|normal $n$}. Push both ends out by $r$ along that, and back the other way. Triangles fill the rectangle.',
};

export const normalFigure = () =>
  figure({
    id: 'normal',
    title: 'One segment',
    hint: 'Drag either end.',
    view: paper,
    inputs: {
      a: point([-4.5, -1.5], { label: 'Start' }),
      b: point([4, 1.5], { label: 'End' }),
      width: slider(3.6, { label: 'Width', min: 0.2, max: 6, step: 0.1 }),
      wireframe: toggle(true, { label: 'Wireframe', incidental: true }),
    },
    cases: [
      {
        name: 'Upright',
        note: 'A slope would be infinite here. A normal does not mind.',
        state: { a: [0, -3], b: [0, 3] },
      },
      {
        name: 'No length',
        note: 'A point has no direction and so no normal. With butt caps it covers nothing.',
        state: { a: [0, 0], b: [0, 0] },
      },
    ],
    compute({ a, b, width }) {
      const { answer: triangles, story } = tell(() => stroke([a, b], { width }), captions);
      // Both ends take the same step.
      const steps = story.filter(({ name }, index) => name !== story[index - 1]?.name);
      const found = steps.find(({ name }) => name === 'stroke.direction')?.values;
      const direction = found && pairAt(found, 5);
      const normal = direction && ([-direction[1], direction[0]] as Vec2);
      return { triangles, steps, direction, normal, length: found?.[4] ?? 0 };
    },
    steps: ({ steps }) => steps,
    draw(scene, { state: { a, b, width, wireframe }, result: { triangles, direction, normal }, step }) {
      scene.grid(1);
      if (step > 0) scene.triangles(triangles, { opacity: 0.22, wireframe });
      scene.line([a, b], { color: 'blue' });
      if (!direction || !normal) return;
      scene.label(a, '$a$', { color: 'blue', offset: [-16 * direction[0], 16 * direction[1]] });
      scene.label(b, '$b$', { color: 'blue', offset: [16 * direction[0], -16 * direction[1]] });
      const middle = between(a, b);
      namedArrow(scene, middle, direction, 1, '$d$', 'orange');
      if (step === 0) return;
      namedArrow(scene, middle, normal, 1, '$n$', 'green');
      for (const end of [a, b]) {
        namedArrow(scene, end, normal, width / 2, '$+r\\,n$', 'green');
        namedArrow(scene, end, [-normal[0], -normal[1]], width / 2, '$-r\\,n$', 'green');
      }
    },
    formulas: ({ state, result: { direction, normal } }) => [
      direction && tex`\orange{d} = \frac{b - a}{|b - a|} = \orange{${direction}}`,
      normal && tex`\green{n} = (-\orange{d_y},\, \orange{d_x}) = \green{${normal}}`,
      tex`r = w / 2 = ${state.width / 2}`,
    ],
    readout: ({ state, result: { length } }) =>
      length > 0
        ? `A rectangle of ${format(length)} by ${format(state.width)}, with area **${format(length * state.width)}**.`
        : 'No length, so no triangles.',
    test: ({ state: { a, b, width }, result }) => js`
      const triangles = stroke(${[a, b]}, ${{ width, precision: 'float64' }});
      near(area(triangles), ${result.length} * ${width});`,
  });
