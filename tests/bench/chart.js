const [width, left, right, rowHeight, top] = [860, 400, 810, 24, 44];

const escapeText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** An SVG of bars on a logarithmic scale, from `{ label, ratio, target }`. */
export function drawChart(bars) {
  const low = Math.min(1, ...bars.map((bar) => bar.ratio));
  const high = Math.max(...bars.flatMap((bar) => [bar.ratio, bar.target ?? 1]));
  const x = (ratio) => Math.round(left + ((right - left) * Math.log(ratio / low)) / Math.log(high / low));
  const bottom = top + rowHeight * bars.length;
  const grid = [1, 2, 5, 10, 20, 50, 100, 200, 500]
    .filter((tick) => tick <= high)
    .map(
      (tick) =>
        `<path d="M${x(tick)} ${top}V${bottom}" stroke="#d5dae0"/><text x="${x(tick)}" y="${bottom + 16}" text-anchor="middle">${tick}×</text>`,
    );
  const drawn = bars.map(({ label, ratio, target }, index) => {
    const y = top + rowHeight * index;
    const colour = ratio < (target ?? 0) ? '#d98324' : '#2673c9';
    return [
      `<text x="${left - 10}" y="${y + 16}" text-anchor="end">${escapeText(label)}</text>`,
      `<path d="M${x(1)} ${y + 12}H${x(ratio)}" stroke="${colour}" stroke-width="14"/>`,
      target ? `<path d="M${x(target)} ${y + 2}v20" stroke="#1b2530" stroke-width="2"/>` : '',
      `<text x="${x(Math.max(ratio, target ?? 1)) + 6}" y="${y + 16}">${Number(ratio.toPrecision(2))}×</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 28}" font-family="sans-serif" font-size="12" fill="#1b2530">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    '<text x="16" y="26" font-size="14" font-weight="bold">Times faster than the fastest peer: the lower of Node and Chromium. A black mark is the target.</text>',
    ...grid,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
