import loadClipper from 'clipper2-wasm/dist/es/clipper2z.js';
import { readAsset } from '../support/assets.js';

const clipper = await loadClipper({
  wasmBinary: await readAsset('tests/peers/node_modules/clipper2-wasm/dist/es/clipper2z.wasm'),
});
const scale = 1e4;

/** A list of [x, y] in the form that Clipper takes fastest: x, y, z as scaled integers. */
export function clipperPath(points) {
  return BigInt64Array.from(points.flatMap(([x, y]) => [x * scale, y * scale, 0]).map(Math.round), BigInt);
}

/**
 * Buffers paths with round joins and caps, as lines or as the rings of a polygon. Each ring comes back as x, y in a
 * Float64Array, shells first.
 */
export function clipperBuffer(paths, distance, tolerance, asPolygon = false) {
  const input = pathsOf(paths);
  const end = asPolygon ? clipper.EndType.Polygon : clipper.EndType.Round;
  const output = clipper.InflatePaths64(
    input,
    distance * scale,
    clipper.JoinType.Round,
    end,
    2,
    tolerance * scale,
  );
  input.delete();
  return takeRings(output);
}

function pathsOf(paths) {
  const input = new clipper.Paths64();
  for (const coordinates of paths) {
    const path = new clipper.Path64();
    path.assign(coordinates);
    input.push_back(path);
    path.delete();
  }
  return input;
}

function takeRings(output) {
  const [shells, holes] = [[], []];
  for (let index = 0, count = output.size(); index < count; index++) {
    const path = output.get(index);
    const { buffer, byteOffset, length } = path.view();
    // Reading the halves of each integer is several times faster than going through BigInt.
    const halves = new Int32Array(buffer, byteOffset, 2 * length);
    const ring = new Float64Array((length / 3) * 2);
    for (let at = 0; at < ring.length; at++) {
      const low = 6 * (at >> 1) + 2 * (at & 1);
      ring[at] = (halves[low + 1] * 2 ** 32 + (halves[low] >>> 0)) / scale;
    }
    (clipper.IsPositive64(path) ? shells : holes).push(ring);
    path.delete();
  }
  output.delete();
  return [...shells, ...holes];
}

/** `operation` is 'Union', 'Intersect' or 'Difference', and the operands are lists of `clipperPath`s. */
export function clipperOverlay(operation, a, b) {
  const operands = [a, b].map(pathsOf);
  const output = clipper[`${operation}64`](...operands, clipper.FillRule.NonZero);
  for (const operand of operands) operand.delete();
  return takeRings(output);
}
