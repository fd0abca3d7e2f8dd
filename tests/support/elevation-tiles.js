// Made-up elevation tiles, and a loopback server for them.

import { createServer } from 'node:http';
import { encode } from 'fast-png';

/** The longitude and latitude of a point given in tiles from the north-west of the world. */
export function tileCorner(zoom, x, y) {
  const northing = Math.PI * (1 - (2 * y) / 2 ** zoom);
  return [(360 * x) / 2 ** zoom - 180, (Math.atan(Math.sinh(northing)) * 180) / Math.PI];
}

export function tileBounds(zoom, left, top, right, bottom) {
  return [...tileCorner(zoom, left, bottom), ...tileCorner(zoom, right, top)];
}

/** The RGBA of a tile whose heights are `height(column, row)`, in pixels of the whole world. */
export function tilePixels(x, y, height, { size = 256, encoding = 'terrarium' } = {}) {
  const data = new Uint8Array(4 * size * size);
  for (let index = 0; index < size * size; index++) {
    const metres = height(x * size + (index % size), y * size + Math.floor(index / size));
    const colour = Math.round(encoding === 'terrarium' ? (metres + 32768) * 256 : (metres + 10000) * 10);
    data[4 * index] = colour >> 16;
    data[4 * index + 1] = colour >> 8;
    data[4 * index + 2] = colour;
    data[4 * index + 3] = 255;
  }
  return { width: size, height: size, data };
}

export const tilePng = (...tile) => encode(tilePixels(...tile), { zlib: { level: 1 } });

/** `answer(z, x, y, response)` gives a tile's bytes or an HTTP status, or nothing if it answers by itself. */
export async function serveTiles(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = request.url.match(/\d+\/\d+\/\d+/)[0];
    requests.push(path);
    response.setHeader('access-control-allow-origin', '*');
    const reply = await answer(...path.split('/').map(Number), response);
    if (typeof reply === 'number') response.writeHead(reply).end();
    else if (reply) response.end(reply);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { tiles: `http://127.0.0.1:${server.address().port}/{z}/{x}/{y}?token=private`, requests, close };
}
