import { stroke, type Vec2 } from 'raystroke';
import { figure, format, js, point, slider, tex, toggle } from '../../kit.js';

const along = (from: Vec2, direction: Vec2, distance: number): Vec2 => [
  from[0] + direction[0] * distance,
  from[1] + direction[1] * distance,
];

export const normalFigure = () =>
  figure({
    id: 'normal',
    title: 'One segment',
    hint: 'Drag either end.',
    view: { bounds: [-8, -5, 8, 5] },
    inputs: {
      a: point([-4.5, -1.5], { label: 'Start' }),
      b: point([4, 2], { label: 'End' }),
      width: slider(3, { label: 'Width', min: 0.2, max: 6, step: 0.1 }),
      wireframe: toggle(true, { label: 'Wireframe' }),
    },
    cases: [
      {
        name: 'No length',
        note: 'A point has no direction, and so no normal.',
        state: { a: [0, 0], b: [0, 0] },
      },
    ],
    compute({ a, b, width }) {
      const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
      const direction: Vec2 = [(b[0] - a[0]) / length, (b[1] - a[1]) / length];
      const normal: Vec2 = [-direction[1], direction[0]];
      return { length, direction, normal, triangles: stroke([a, b], { width }) };
    },
    steps: () => [
      { caption: 'Find the {orange|direction}.' },
      { caption: 'Turn it into the {green|normal}.' },
    ],
    draw(scene, { state: { a, b, width, wireframe }, result, step }) {
      scene.grid(1);
      scene.triangles(result.triangles, { opacity: 0.25, wireframe });
      scene.line([a, b], { color: 'blue' });
      scene.arrow(a, along(a, result.direction, 1), { color: 'orange' });
      if (step > 0) scene.arrow(a, along(a, result.normal, width / 2), { color: 'green' });
      scene.label(b, '$b$', { color: 'blue', offset: [16, 0] });
    },
    formulas: ({ result }) => [tex`\orange{d} = \frac{b - a}{|b - a|} = \orange{${result.direction}}`],
    readout: ({ result }) => `The segment is ${format(result.length)} long.`,
    code: { file: 'core/src/recipes/miter_strip.cpp', find: 'for (' },
    test: ({ state: { a, b, width }, result }) => js`
      const triangles = stroke(${[a, b]}, ${{ width }});
      near(area(triangles), ${result.length * width}, 1e-4);`,
  });
