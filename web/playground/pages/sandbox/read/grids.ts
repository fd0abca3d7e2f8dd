import { fromArrayBuffer } from 'geotiff';
import { type Content, mostSamples, refuse } from './content.js';

const metresPerDegree = (6_371_008.8 * Math.PI) / 180;
const mercatorRadius = 6_378_137;
const srtmVoid = -32768;

function groundSpacing(across: number, down: number, latitude: number): [number, number] {
  return [across * metresPerDegree * Math.cos((latitude * Math.PI) / 180), down * metresPerDegree];
}

export function readHgt(data: ArrayBuffer, name: string): Content {
  const side = Math.sqrt(data.byteLength / 2);
  if (side !== 1201 && side !== 3601)
    refuse(`An .hgt tile has 1201² or 3601² two-byte samples, but this file has ${data.byteLength} bytes.`);
  const samples = new DataView(data);
  const heights = Float32Array.from({ length: side * side }, (_, index) => {
    const height = samples.getInt16(2 * index);
    return height === srtmVoid ? Number.NaN : height;
  });
  const [, hemisphere, degrees] = /([NS])(\d\d)[EW]\d{3}/i.exec(name) ?? [];
  const latitude = hemisphere ? (/s/i.test(hemisphere) ? -1 : 1) * Number(degrees) + 0.5 : 0;
  const notes = hemisphere
    ? []
    : ['The name is not like N44W072.hgt, so the cells are sized as at the equator.'];
  const spacing = groundSpacing(1 / (side - 1), 1 / (side - 1), latitude);
  return { kind: 'heights', format: 'SRTM', notes, heights, columns: side, rows: side, spacing };
}

export async function readGeoTiff(data: ArrayBuffer): Promise<Content> {
  const image = await (await fromArrayBuffer(data)).getImage();
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  if (columns * rows > mostSamples)
    refuse(`This GeoTIFF has ${columns} × ${rows} samples; the limit here is ${mostSamples / 1e6} million.`);
  if (columns < 2 || rows < 2) refuse('This GeoTIFF has fewer than 2 × 2 samples.');
  if (image.getSamplesPerPixel() >= 3) refuse('This TIFF is a colour picture, not a grid of heights.');

  const [band] = (await image.readRasters({ samples: [0] })) as unknown as ArrayLike<number>[];
  const noData = Math.fround(image.getGDALNoData() ?? srtmVoid);
  const heights = Float32Array.from(band, (height) =>
    Math.fround(height) === noData || !(Math.abs(height) < 1e30) ? Number.NaN : height,
  );
  const grid = { kind: 'heights' as const, format: 'GeoTIFF', heights, columns, rows };

  let resolution: number[];
  try {
    resolution = image.getResolution();
  } catch {
    return {
      ...grid,
      spacing: [1, 1],
      notes: ['This TIFF does not say where it lies, so its cells are taken to be 1 m wide.'],
    };
  }
  const [across, down] = resolution.map(Math.abs);
  const [, south, , north] = image.getBoundingBox();
  const inDegrees = image.getGeoKeys()?.GTModelTypeGeoKey === 2;
  // Web Mercator's metres are true on the equator alone.
  const isMercator = [3857, 3785].includes(image.getGeoKeys()?.ProjectedCSTypeGeoKey);
  const scale = isMercator ? 1 / Math.cosh((south + north) / 2 / mercatorRadius) : 1;
  return {
    ...grid,
    notes: [],
    spacing: inDegrees ? groundSpacing(across, down, (south + north) / 2) : [across * scale, down * scale],
  };
}
