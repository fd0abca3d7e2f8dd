// Two ways to find the pairs of overlapping rectangles, each given as min x, min y, max x, max y.

import Flatbush from 'flatbush';

export function flatbushPairs(boxes) {
  const count = boxes.length / 4;
  const tree = new Flatbush(count);
  for (let at = 0; at < boxes.length; at += 4)
    tree.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  tree.finish();
  const pairs = [];
  for (let i = 0; i < count; i++) {
    for (const j of tree.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3])) {
      if (i < j) pairs.push(i, j);
    }
  }
  return pairs;
}

export function sortAndSweep(boxes) {
  const order = Array.from({ length: boxes.length / 4 }, (_, at) => at).sort(
    (a, b) => boxes[4 * a] - boxes[4 * b],
  );
  const sorted = new Float64Array(boxes.length).map((_, at) => boxes[4 * order[at >> 2] + (at & 3)]);
  const pairs = [];
  for (let a = 0; a < sorted.length; a += 4) {
    for (let b = a + 4; b < sorted.length && sorted[b] < sorted[a + 2]; b += 4) {
      if (sorted[b + 1] < sorted[a + 3] && sorted[a + 1] < sorted[b + 3])
        pairs.push(order[a / 4], order[b / 4]);
    }
  }
  return pairs;
}
