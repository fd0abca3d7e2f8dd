import { init, stroke } from 'raystroke';

init().then(() =>
  postMessage(
    stroke(
      [
        [0, 0],
        [10, 0],
      ],
      { width: 2 },
    ).indices.length,
  ),
);
