import { init, memoryUsage } from 'raystroke';
import { Bench } from 'tinybench';
import { median, summarise } from './timing.js';

/** The median milliseconds of one call, over at least a quarter of a second. */
function time(work) {
  const bench = new Bench({ time: 250, iterations: 1, warmup: false, throws: true });
  const [task] = bench.add('work', work, { async: false }).runSync();
  return task.result.latency.p50;
}

/**
 * Times a row: ours and each peer in turn, `rounds` times, after checking that their answers agree.
 * A row is `{ name, title, target, prepare }`, and `prepare()` resolves to:
 *   ours     a function that does the job and returns the answer
 *   peers    the same by each peer's name; the fastest one sets the ratio
 *   agree    (ourAnswer, peerAnswer, peerName), which throws where they differ
 *   items, unit   how much one call does, such as 80000 and 'points'
 *   dispose  optional
 * A row against turf has `onlyInChromium`, because a fault in the V8 of Node 20 slows turf several times over.
 */
async function compare(row, rounds) {
  const { ours, peers, agree, items, unit, dispose } = await row.prepare();
  for (const [name, peer] of Object.entries(peers)) agree(ours(), peer(), name);

  const contenders = [ours, ...Object.values(peers)];
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of contenders.entries()) samples[index].push(time(work));
  }
  dispose?.();

  const [ourTimes, ...peerTimes] = samples;
  const fastest = peerTimes.toSorted((a, b) => median(a) - median(b))[0];
  const ratios = ourTimes.map((ourTime, round) => fastest[round] / ourTime);
  return {
    ...summarise(ratios),
    milliseconds: median(ourTimes),
    peers: Object.fromEntries(Object.keys(peers).map((name, index) => [name, median(peerTimes[index])])),
    items,
    unit,
  };
}

/**
 * A row without `prepare` has `observe()`, which resolves to a number or to `{ value, spread, note }`, and a
 * `unit`; it has `atMost` for a limit or `target` for a least value. `secondary` marks a second data set.
 */
export async function runRow(row, rounds) {
  await init();
  const result = row.prepare ? await compare(row, rounds) : await row.observe();
  return { ...(typeof result === 'number' ? { value: result } : result), heapBytes: memoryUsage().heapBytes };
}
