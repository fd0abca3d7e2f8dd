// pixi.js looks at the browser as it loads.
globalThis.navigator ??= { userAgent: '' };
const { buildLine } = await import('pixi.js');

/**
 * Strokes lines given as flat lists of x, y, the form that pixi takes, into its plain arrays: one pair for
 * all lines, or one for each. Which is faster depends on the garbage collector.
 */
export function pixiStroke(lines, { width, join, cap, miterLimit = 4 }, apart = false) {
  const style = { width, join, cap, miterLimit, alignment: 0.5 };
  const parts = [];
  for (const line of lines) {
    const closed = line.length >= 8 && line[0] === line.at(-2) && line[1] === line.at(-1);
    if (apart || parts.length === 0) parts.push({ vertices: [], indices: [] });
    const { vertices, indices } = parts.at(-1);
    buildLine(line, style, false, closed, vertices, indices);
  }
  return parts;
}
