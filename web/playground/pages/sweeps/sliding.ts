import { BoxSet } from 'raystroke';
import { record } from 'raystroke/explain';
import { choice, figure, format, js, type PageContext, plural, point, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { along, lengthOf, minus, range } from '../../lessons/vectors.js';
import { gripBox, room, solid, stage, upright } from './bodies.js';

const file = 'core/src/sweep/slide.cpp';
const radius = 0.6;
const tile = (x: number, y: number) => ({ min: [x, y], max: [x + 2, y + 2] });
const tiles = [...range(8).map((index) => tile(2 * index - 8, -4)), tile(4, -2), tile(4, 0), tile(-3, 1)];

const captions: Captions = {
  'slide.push': () => 'It starts inside a tile, so first push it out along {green|the normal}.',
  'slide.leg': ([, , , , , , ...rest]) =>
    `Sweep up to the contact, and remove the part of the rest that points against {green|the normal}. ${lengthOf(rest) > 0 ? `{orange|${format(lengthOf(rest))}} is left to go.` : 'Nothing is left.'}`,
};

const shapeAt = (kind: string, center: number[]) =>
  kind === 'ball' ? { center, radius } : upright(center, [radius, radius]);

export function slidingFigure({ own }: PageContext) {
  const world = record(() => own(new BoxSet(tiles))).result;
  return figure({
    id: 'sliding',
    title: 'Along the floor and into the corner',
    hint: 'Drag the outline to where the box wants to go.',
    view: stage,
    aspect: 1.9,
    inputs: {
      from: point([-6.5, 1], { label: 'Where the frame starts', ...room }),
      to: point([2, -3.6], { label: 'Where it wants to end', ...room }),
      shape: choice('box', { label: 'Shape', options: { box: 'Box', ball: 'Ball' } }),
    },
    cases: [
      {
        name: 'Over the seams',
        note: 'It starts resting on the floor, is pressed into it, and crosses four seams.',
        state: { from: [-7, -1.4], to: [1.5, -2.4] },
      },
      {
        name: 'Into the corner',
        note: 'Two normals leave no direction to go in.',
        state: { from: [-4, -0.4], to: [7, -3.6] },
      },
      {
        name: 'Round a corner',
        note: 'A ball’s normal can point any way.',
        state: { from: [-0.7, 3.8], to: [-0.7, -0.5], shape: 'ball' },
      },
    ],
    compute({ from, to, shape }) {
      const wanted = minus(to, from);
      const { answer, story } = tell(() => world.slide(shapeAt(shape, from), wanted), captions);
      const legs = story.map(({ name, values }) => ({
        at: along(from, values),
        normal: values.slice(3, 5),
        rest: name === 'slide.leg' ? values.slice(6, 8) : wanted,
      }));
      return { wanted, answer, story, legs };
    },
    steps: ({ story }) => [
      { caption: 'This is the move that was asked for.', code: { file, find: 'Vec3 move = desired;' } },
      ...story,
      {
        caption: 'Nothing more is in the way. The legs add up to the move that is made.',
      },
    ],
    draw(scene, { state: { from, to, shape }, result: { answer, legs }, step }) {
      const put = (center: number[], style: Parameters<typeof scene.box>[1]) =>
        shape === 'ball'
          ? scene.circle(center, radius, style)
          : scene.box(upright(center, [radius, radius]), style);
      const done = step > legs.length;
      const passed = legs.slice(0, step);
      const stops = [
        from,
        ...passed.map(({ at }) => at),
        ...(done ? [along(from, answer.displacement)] : []),
      ];
      for (const box of tiles) scene.box(box, { ...solid, fill: 0.18, width: 1 });
      put(to, { color: 'blue', fill: 0, dashed: true, width: 1.2 });
      gripBox(scene, 'from', upright(from, [radius, radius]));
      gripBox(scene, 'to', upright(to, [radius, radius]));
      scene.line([from, to], { color: 'blue', width: 1, dashed: true });
      for (const stop of stops) put(stop, { color: 'blue', fill: 0.08, width: 1 });
      put(stops[stops.length - 1], { color: done ? 'green' : 'blue', fill: 0.22, width: 2 });
      scene.line(stops, { color: 'blue', width: 3 });
      for (const { at, normal } of passed)
        scene.arrow(along(at, normal, -radius), along(at, normal, 1.2), { color: 'green', width: 2.5 });
      const leg = legs[step - 1];
      if (leg) scene.arrow(leg.at, along(leg.at, leg.rest), { color: 'orange', width: 3 });
    },
    formulas({ result: { legs, story, wanted, answer }, step }) {
      const leg = legs[step - 1];
      if (!leg)
        return [
          tex`\text{asked} = ${wanted}`,
          step > 0 && tex`\text{moved} = \green{${answer.displacement}}`,
        ];
      return [
        tex`\green{n} = \green{${leg.normal}}`,
        story[step - 1].name === 'slide.leg' &&
          String.raw`\text{along one wall: } r - (r \cdot \green{n})\,\green{n}`,
        tex`\orange{\text{left to go}} = \orange{${leg.rest}}`,
      ];
    },
    readout: ({
      result: {
        answer: { displacement, hits },
      },
    }) =>
      `It moves by (${displacement.map((part) => format(part)).join(', ')}), with ${plural(hits.length, 'contact')} on the way.`,
    code: { file, find: 'void Slider::glide(' },
    test: ({ state: { from, shape }, result: { wanted, answer } }) => js`
      const world = new BoxSet(${tiles.flatMap(({ min, max }) => [...min, ...max])}, { dimensions: 2 });
      const { displacement, hits } = world.slide(${shapeAt(shape, from)}, ${wanted});
      assert.deepEqual(displacement, ${answer.displacement});
      assert.equal(hits.length, ${answer.hits.length});
      world.dispose();`,
  });
}
