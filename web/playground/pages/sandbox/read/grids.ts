import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { joinHgt } from '../../../../../wasm/src/geo/elevation/hgt.js';
import { degree, metresPerDegree } from '../globe.js';
import { type Content, mostSamples, refuse, type Site } from './content.js';

const mercatorRadius = 6_378_137;
const srtmVoid = -32768;
const hgtBytes = [1201, 3601].map((side) => 2 * side * side);
/** By EPSG code: the metre, the foot and the US survey foot. */
const metresPerUnit: Record<number, number> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937 };

function spacingInDegrees({ origin, step }: Site, rows: number): [number, number] {
  const latitude = origin[1] + (step[1] * (rows - 1)) / 2;
  return [step[0] * metresPerDegree * Math.cos(latitude * degree), -step[1] * metresPerDegree];
}

/** One SRTM tile, or neighbours as one ground. */
export function readHgt(tiles: { name: string; bytes: ArrayBuffer }[]): Content {
  for (const { name, bytes } of tiles) {
    const subject = tiles.length > 1 ? name : 'this file';
    if (!hgtBytes.includes(bytes.byteLength)) {
      refuse(
        `An .hgt tile has ${hgtBytes.join(' or ')} bytes, but ${subject} has ${bytes.byteLength} bytes. It is cut short, or still zipped.`,
      );
    }
    if (!/[NS]\d\d?_?[EW]\d{1,3}(?!\d)/i.test(name))
      refuse(
        `Only its name places an .hgt tile, so name ${subject} for its south-west corner, as in N44W072.hgt.`,
      );
  }
  let joined: ReturnType<typeof joinHgt>;
  try {
    joined = joinHgt(tiles);
  } catch (error) {
    refuse(`${(error as Error).message.replace('fromHgt:', 'These cannot be placed:')}.`);
  }
  const { columns, rows } = joined;
  if (columns * rows > mostSamples)
    refuse(`The tiles span ${columns} × ${rows} samples; the limit here is ${mostSamples / 1e6} million.`);
  const site = { origin: joined.origin, step: joined.spacing, system: 'degrees' } as Site;
  const heights = new Float32Array(joined.heights).map((height) =>
    height === srtmVoid ? Number.NaN : height,
  );
  const spacing = spacingInDegrees(site, rows);
  return { kind: 'heights', format: 'SRTM', notes: [], heights, columns, rows, spacing, site };
}

/** Web Mercator and the UTM zones. NAD83 and ETRS89 are within a metre or two of WGS 84, whose zones stand in. */
function projectionOf(code: number): string | undefined {
  const within = (first: number, last: number) => code >= first && code <= last;
  if (code === 3857 || code === 3785) return 'EPSG:3857';
  if (within(32601, 32660) || within(32701, 32760)) return `EPSG:${code}`;
  return within(26901, 26923) || within(25828, 25838) ? `EPSG:${32600 + (code % 100)}` : undefined;
}

/** The first sample and the steps from it, which may have either sign. Missing where the file does not say. */
function placementOf(image: GeoTIFFImage): Site | undefined {
  const tags = image.fileDirectory;
  const [matrix, scale, tie] = (['ModelTransformation', 'ModelPixelScale', 'ModelTiepoint'] as const).map(
    (name) => tags.getValue(name) as number[] | undefined,
  );
  if (matrix?.[1] || matrix?.[4]) refuse('This GeoTIFF is rotated. Warp it so that north is up.');
  const [x, y, across, down] = matrix
    ? [matrix[3], matrix[7], matrix[0], matrix[5]]
    : scale && tie
      ? [tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1], scale[0], -scale[1]]
      : [0, 0, 0, 0];
  if (!across || !down) return undefined;
  // The file places a pixel's corner, unless it says that its pixels are points.
  const inset = image.getGeoKeys()?.GTRasterTypeGeoKey === 2 ? 0 : 0.5;
  return { origin: [x + inset * across, y + inset * down], step: [across, down] };
}

async function refuseCutShort({ fileDirectory: tags, isTiled }: GeoTIFFImage, size: number): Promise<void> {
  const starts = (await tags.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const lengths = (await tags.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  const needed = Array.from(starts).reduce(
    (most, start, at) => Math.max(most, Number(start) + Number(lengths[at])),
    0,
  );
  if (needed > size) refuse(`This GeoTIFF is cut short: it has ${size} of its ${needed} bytes.`);
}

export async function readGeoTiff(data: ArrayBuffer): Promise<Content> {
  const image = await (await fromArrayBuffer(data)).getImage();
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  if (!(columns > 0 && rows > 0)) refuse('This GeoTIFF is damaged or cut short.');
  if (columns * rows > mostSamples)
    refuse(`This GeoTIFF has ${columns} × ${rows} samples; the limit here is ${mostSamples / 1e6} million.`);
  if (columns < 2 || rows < 2) refuse('This GeoTIFF has fewer than 2 × 2 samples.');
  if (image.getSamplesPerPixel() >= 3) refuse('This TIFF is a colour picture, not a grid of heights.');
  await refuseCutShort(image, data.byteLength);

  const keys = image.getGeoKeys() ?? {};
  const placed = placementOf(image);
  const { origin, step } = placed ?? { origin: [0, rows - 1], step: [1, -1] };
  const [mirrored, upsideDown] = [step[0] < 0, step[1] > 0];
  const [band] = (await image.readRasters({ samples: [0] })) as unknown as ArrayLike<number>[];
  const noData = Math.fround(image.getGDALNoData() ?? srtmVoid);
  const heightUnit = metresPerUnit[keys.VerticalUnitsGeoKey] ?? 1;
  const heights = new Float32Array(columns * rows).map((_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const height =
      band[(upsideDown ? rows - 1 - row : row) * columns + (mirrored ? columns - 1 - column : column)];
    return Math.fround(height) === noData || !(Math.abs(height) < 1e30) ? Number.NaN : height * heightUnit;
  });
  const site: Site = {
    origin: [
      origin[0] + (mirrored ? (columns - 1) * step[0] : 0),
      origin[1] + (upsideDown ? (rows - 1) * step[1] : 0),
    ],
    step: [Math.abs(step[0]), -Math.abs(step[1])],
    system: placed && (keys.GTModelTypeGeoKey === 2 ? 'degrees' : projectionOf(keys.ProjectedCSTypeGeoKey)),
  };
  const grid = { kind: 'heights' as const, format: 'GeoTIFF', heights, columns, rows, site };
  if (site.system === 'degrees') return { ...grid, notes: [], spacing: spacingInDegrees(site, rows) };

  const notes: string[] = [];
  const unit = metresPerUnit[keys.ProjLinearUnitsGeoKey];
  if (!placed) notes.push('This TIFF does not say where it lies, so its cells are taken to be 1 m wide.');
  else if (!site.system)
    notes.push(
      `Its projection is not known here, so places are its own x and y${unit ? '' : ', taken as metres'}.`,
    );
  if (unit && unit !== 1 && !keys.VerticalUnitsGeoKey)
    notes.push('Its cells are in feet, but its heights name no unit and are taken as metres.');
  // Web Mercator's metres are true on the equator alone.
  const shrinkAt = (row: number) =>
    site.system === 'EPSG:3857' ? 1 / Math.cosh((site.origin[1] + row * site.step[1]) / mercatorRadius) : 1;
  const shrink = shrinkAt((rows - 1) / 2);
  const drift = Math.abs(shrinkAt(0) / shrink - 1);
  if (drift > 0.005)
    notes.push(
      `It is in Web Mercator, so distances at its north and south edges are off by ${(100 * drift).toFixed(1)}%.`,
    );
  const scale = shrink * (unit ?? 1);
  return { ...grid, notes, spacing: [site.step[0] * scale, -site.step[1] * scale] };
}
