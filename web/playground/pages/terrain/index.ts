import { Terrain } from 'raystroke';
import { figure, format, js, type Page, point } from '../../kit.js';

export default {
  title: 'Asking the ground',
  lede: 'A height grid answers rays without a tree.',
  async content({ sample, own }) {
    const grid = await sample('volcano');
    const terrain = own(new Terrain(grid));
    return [
      figure({
        id: 'height',
        title: 'The height under a point',
        view: {
          target: [430, 300, 120],
          radius: 520,
          tallness: 0.55,
          yaw: -25,
          pitch: 28,
          exaggeration: 1.5,
        },
        inputs: {
          at: point([300, 200], {
            label: 'Place',
            color: 'orange',
            min: [0, 0],
            max: [860, 600],
            place: ([x, y]) => [x, y, 230],
          }),
        },
        compute: ({ at }) => terrain.heightAt(...at) ?? 0,
        draw(scene, { state: { at }, result }) {
          scene.terrain(grid);
          scene.arrow([...at, 230], [...at, result], { color: 'orange' });
          scene.box({ center: [500, 300, 190], halfExtents: [20, 20, 10] }, { color: 'blue', fill: 1 });
        },
        readout: ({ result }) => `The ground is ${format(result)} m high.`,
        test: ({ state, result }) => js`near(new Terrain(${grid}).heightAt(...${state.at}), ${result});`,
      }),
    ];
  },
} satisfies Page;
