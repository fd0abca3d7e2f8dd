import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeArrayBuffer } from 'geotiff';
import { assertClose } from '../../support/assertions.js';
import { sampleFiles } from '../../support/sample-files.js';
import { importPlayground } from '../playground/modules.js';

const { readContent } = await importPlayground('pages/sandbox/read/read');
const { readHgt } = await importPlayground('pages/sandbox/read/grids');

const read = (name, content, columns) =>
  readContent(name, new Uint8Array(Buffer.from(content)).buffer, columns);
const positionsOf = async (name, content) =>
  (await read(name, content)).geojson.features.map(({ geometry }) => geometry.coordinates);
const route = [
  [14.125, 45.5],
  [-14.25, 45.375],
];

function areaOf({ positions, indices }) {
  let area = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [...indices.subarray(corner, corner + 3)].map((index) => positions.subarray(3 * index));
    area += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return area;
}

for (const [name, content] of Object.entries(sampleFiles)) {
  test(`${name} reads, also under an upper-case name or none`, async () => {
    for (const given of [name, name.toUpperCase(), '']) {
      const result = await read(given, content);
      if (result.kind === 'surface') assert.equal(areaOf(result), 6);
      else assert.deepEqual(result.geojson.features[0].geometry.coordinates, route);
    }
    if (typeof content !== 'string') return;
    const windows = `\uFEFF${content.replaceAll('\n', ' \r\n')}`;
    for (const encoding of ['utf8', 'utf16le'])
      assert.deepEqual(await read(name, Buffer.from(windows, encoding)), await read(name, content));
  });
}

test('a table reads the same however it was saved', async () => {
  for (const text of [
    'LAT;Name;Lon\n45,5;"a;b";14,125\n45,375;c;-14,25',
    'sep=;\nMy walk;;\n\n Latitude (°) ;GPS_Longitude\n45,5;14,125\n;\n45,375;−14,25\nTotal;90,875\n',
    'lng,lat\n"14,125","45,5"\nlng,lat\n"-14,25","45,375"\n',
    'x y\n14.125   45.5\n-14.25 45.375',
    'longitude|latitude\n14.125° E|45.5 N\n14.25 W|45.375N',
    '14.125,45.5\n-14.25,45.375',
    'x,y\n１４.１２５,45.5\n,\n-14.25,45.375',
  ]) {
    assert.deepEqual(await positionsOf('walk.csv', text), [route], text);
  }
  assert.deepEqual(await positionsOf('a.csv', 'x;y;z\n1.234,5;2.000;7\n500 123,25;3;8'), [
    [
      [1234.5, 2000, 7],
      [500123.25, 3, 8],
    ],
  ]);
  assert.deepEqual(await positionsOf('a.csv', 'track_id,x,y\na,0,0\nb,5,5\na,1,1'), [
    [
      [0, 0],
      [1, 1],
    ],
    [5, 5],
  ]);
});

test('what cannot be read is refused with its cause', async () => {
  for (const [name, content, message] of [
    ['a.csv', 'x;y\n1,234;5\n2,345;6', /Line 2: "1,234" could hold a decimal mark or a thousands/],
    ['a.csv', 'lon,lat\n14,125,45,5', /Line 2 has 4 cells.*decimal commas/],
    ['a.csv', 'lon,lat\n45,120', /Line 2: the latitude 120.*swapped/],
    ['a.csv', 'lon,lat\n1,about 2', /Line 2: "about 2"/],
    ['a.csv', 'price,count\n1,2', /columns named longitude and latitude/],
    ['a.csv', '', /empty/],
    ['a.kmz', 'PK\x03\x04', /ZIP/],
    ['a.geojson', '{"type": "Point", "coordinates": [1,', /not valid JSON/],
    ['a.geojson', '{"type": "Point", "coordinates": [1, null]}', /Feature 1 .*\[1,null\]/],
    ['a.geojson', '{"type": "Point", "coordinates": [1,\nNaN]}', /line 2 has NaN/],
    ['a.gpx', '<gpx><trk>', /broken or cut short/],
    ['a.obj', 'v 0 0 0\nf 1 2 3', /vertex is missing/],
    ['a.stl', sampleFiles['binary.stl'].subarray(0, 100), /cut short/],
    ['a.glb', sampleFiles['model.glb'].subarray(0, 100), /cut short/],
    ['N44W072.hgt', new Uint8Array(10), /has 10 bytes/],
  ]) {
    await assert.rejects(read(name, content), message);
  }
});

test('a concave OBJ face is not cut into a fan', async () => {
  assertClose(
    areaOf(
      await read('l.obj', 'v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nl 1 2\nf -6 -5 -4 -3 -2 -1'),
    ),
    3,
  );
});

test('height grids keep their voids, and get their spacing in metres', async () => {
  const bytes = Buffer.alloc(2 * 1201 ** 2);
  bytes.writeInt16BE(1908, 0);
  bytes.writeInt16BE(-32768, 2);
  const tile = await read('n59e010.HGT', bytes);
  assert.deepEqual([...tile.heights.subarray(0, 3)], [1908, NaN, 0]);
  assertClose(tile.spacing, [47.03, 92.66], 0.01);

  const place = {
    ModelPixelScale: [30, 20, 0],
    ModelTiepoint: [0, 0, 0, 5e5, 4e6, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32619,
  };
  const image = await read(
    'dem.tif',
    await writeArrayBuffer([1, 2, 3, 255], { width: 2, height: 2, GDAL_NODATA: '255', ...place }),
  );
  assert.deepEqual(
    [[...image.heights], image.spacing],
    [
      [1, 2, 3, NaN],
      [30, 20],
    ],
  );
});

test('south and west, minutes, numbered rows, merged cells and a row of means are read as they are meant', async () => {
  const southWest = [
    [-70.5, -33.75],
    [-70.25, -33.5],
  ];
  for (const text of [
    'INDEX,LATITUDE,N/S,LONGITUDE,E/W\n1,33.75,S,70.5,W\n2,33.5,S,70.25,W',
    'Latitude (S),Longitude (°W)\n33.75,70.5\n33.5,70.25',
    'lat;lon\nS 33 45.0;W 70 30\n33°30′00″S;-70:15:00',
    'No,stop_lat,stop_lon\n#1,-33.75,-70.5\n#2,-33.5,-70.25',
    'No,lat,lon\n1,-33.75,-70.5\n#2,0,0\n3,-33.5,-70.25',
    'Route;Breite;Länge\nRidge;-33,75;-70,5\n;-33,5;-70,25',
    'Nr;lat;lon\n1;-33,75;-70,5\n2;-33,5;-70,25\nMittelwert;-33,63;-70,38',
  ]) {
    assert.deepEqual(await positionsOf('a.csv', text), [southWest], text);
  }
  assert.equal(
    (await positionsOf('a.csv', 'track_fid,track_seg_id,x,y\n0,0,0,0\n0,1,1,1\n1,0,2,2')).length,
    3,
  );
  assert.equal((await positionsOf('a.csv', 'Nr,x,y\n1,0,0\n2,1,1\nFinish,5,5'))[0].length, 3);
  await assert.rejects(read('a.csv', 'lat (S),lon\n-3,4'), /sign of its own/);
});

test('GPX with decimal commas, and KML with spaces or a prefix, keep their coordinates', async () => {
  for (const text of [
    '<gpx><trk><trkseg><trkpt lat="45,5" lon="14,125"/><trkpt lat="45,375" lon="-14,25"/></trkseg></trk></gpx>',
    '<kml><Placemark><LineString><coordinates>14.125, 45.5 -14.25 , 45.375</coordinates></LineString></Placemark></kml>',
    '<k:kml xmlns:k="urn:k"><k:Placemark><k:LineString><k:coordinates>14.125,45.5 -14.25,45.375</k:coordinates></k:LineString></k:Placemark></k:kml>',
  ]) {
    assert.deepEqual(await positionsOf('', text), [route], text);
  }
});

test('a PLY keeps a concave face of many corners in every format, and is refused when cut short', async () => {
  const corners = [
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
    [0, 0],
    [2, 0],
  ].flatMap(([x, y]) => [x + 5e6, y, 0]);
  const header = (format) =>
    `ply\nformat ${format} 1.0\nelement vertex 6\nproperty double x\nproperty double y\nproperty double z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n`;
  const face = [6, 0, 1, 2, 3, 4, 5];
  const doubles = () => Buffer.from(Float64Array.from(corners).buffer);
  for (const [format, ...body] of [
    ['ascii', `${corners.join(' ')}\n${face.join(' ')}`],
    ['binary_little_endian', doubles(), face],
    ['binary_big_endian', doubles().swap64(), face],
  ]) {
    const file = Buffer.concat([header(format), ...body].map((part) => Buffer.from(part)));
    assert.equal(areaOf(await read('a.ply', file)), 3);
    await assert.rejects(read('a.ply', file.subarray(0, -2)), /cut short/);
  }
});

test('an OBJ in map coordinates keeps its detail, and Web Mercator cells their size on the ground', async () => {
  const far = await read(
    'a.obj',
    'v 500000 5000000.01 10\nv 500001 5000000.01 10\nv 500000 5000000.21 10\nf 1 2 3',
  );
  assert.deepEqual(
    [...far.positions],
    [500000, 5000000.01, 10, 500001, 5000000.01, 10, 500000, 5000000.21, 10],
  );
  const text = sampleFiles['text.stl'].replace('vertex 0 3 0', 'vertex 0 5000000.21 0');
  assert.equal((await read('a.stl', text)).positions[7], 5000000.21);
  const northing = 6_378_137 * Math.asinh(Math.tan(Math.PI / 3));
  const place = {
    ModelPixelScale: [30, 30, 0],
    ModelTiepoint: [0, 0, 0, 0, northing + 30, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 3857,
  };
  const { spacing } = await read(
    'a.tif',
    await writeArrayBuffer([1, 2, 3, 4], { width: 2, height: 2, ...place }),
  );
  assertClose(spacing, [15, 15], 1e-6);
});

test("a GLB's mirrored node keeps its faces outward", async () => {
  const model = Buffer.from(sampleFiles['model.glb']);
  const length = model.readUInt32LE(12);
  const json = JSON.parse(model.subarray(20, 20 + length));
  json.scenes[0].nodes = [json.nodes.push({ scale: [-1, 1, 1], children: json.scenes[0].nodes }) - 1];
  const text = JSON.stringify(json).padEnd(4000);
  const mirrored = Buffer.concat([model.subarray(0, 20), Buffer.from(text), model.subarray(20 + length)]);
  mirrored.writeUInt32LE(mirrored.length, 8);
  mirrored.writeUInt32LE(text.length, 12);
  const facing = ({ positions, indices }) => {
    const [a, b, c] = [...indices].map((index) => positions.subarray(3 * index));
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  };
  assert.equal(facing(await read('a.glb', mirrored)), facing(await read('a.glb', model)));
});

test('a file that is cut short anywhere is refused as such, in our words, or reads as the whole one does', async () => {
  const place = {
    ModelPixelScale: [1, 1, 0],
    ModelTiepoint: [0, 0, 0, 7, 46, 0],
    GeographicTypeGeoKey: 4326,
  };
  const tiff = await writeArrayBuffer([1, 2, 3, 4, 5, 6], { width: 3, height: 2, ...place });
  for (const [name, content] of Object.entries({ ...sampleFiles, 'dem.tif': tiff })) {
    // A table has no mark at its end, so one that is cut between two digits cannot be told from a whole one.
    if (/\.[ct]sv$/.test(name)) continue;
    const file = Buffer.from(content);
    const whole = await read(name, file);
    for (let length = 10; length < file.length; length++) {
      const outcome = await read(name, file.subarray(0, length)).catch((error) => error);
      if (outcome instanceof Error)
        assert.match(outcome.message, /^(It|In|This) [^()]*cut short[^()]*$/, `${name} ${length}`);
      else assert.deepEqual(outcome, whole, `${name} ${length}`);
    }
  }
  await assert.rejects(
    read('a.obj', `${'v 0 0 0\n'.repeat(12)}f 10 11 1`),
    /cut short: line 13.* 9 vertices/,
  );
  for (const end of ['14.3', '14.3,'])
    await assert.rejects(read('a.csv', `lon,lat\n14.1,45\n14.2,45\n${end}`), /cut short.*line 4/);
  assert.match((await read('a.csv', 'lon,lat,name\n14.1,45,a\n14.2,4')).notes[0], /may be cut short/);
  assert.equal((await positionsOf('a.csv', 'lon,lat\n14.1,45\n14.2,45\n2 rows'))[0].length, 2);
  await assert.rejects(
    read('a.json', '{"type": "Point",\n"coordinates": [1 2]}'),
    /^Error: This is not valid JSON on line 2\./,
  );
  await assert.rejects(
    read('a.gpx', '<gpx>\n<trk></trak>\n</gpx>'),
    /^Error: This XML is broken near line 2: a tag/,
  );
});

test('a table says which columns were taken, and takes the ones that are chosen', async () => {
  const { table } = await read('a.csv', 'track_id,lat,lon,ele\na,45.5,14.125,7');
  assert.deepEqual(table, {
    headings: ['track_id', 'lat', 'lon', 'ele'],
    firstRow: ['a', '45.5', '14.125', '7'],
    columns: { x: 2, y: 1, z: 3, lines: [0], geographic: true },
  });
  const chosen = { x: 2, y: 1, lines: [], geographic: true };
  for (const [text, headings] of [
    ['Маршрут\n\nимя;широта;долгота\nа;45,5;14,125\nб;45,375;-14,25', ['имя', 'широта', 'долгота']],
    ['site,north_pos,east_pos\nA 1,45.5,14.125\nA 2,45°22′30″N,14°15′W', ['site', 'north_pos', 'east_pos']],
    ['a,45.5,14.125\nb,45.375,-14.25', ['Column 1', 'Column 2', 'Column 3']],
    ['lat,lat,lon\n0,45.5,14.125\n0,45.375,-14.25', ['lat', 'lat', 'lon']],
  ]) {
    const refusal = await read('a.csv', text).catch((error) => error);
    assert.deepEqual([refusal.table.headings, refusal.table.columns], [headings, undefined]);
    const { geojson, geographic } = await read('a.csv', text, chosen);
    assert.deepEqual(
      [geojson.features[0].geometry, geographic],
      [{ type: 'LineString', coordinates: route }, true],
    );
  }
  const swapped = 'id,lon,lat\n1,45,120\n2,46,121';
  assert.equal((await read('a.csv', swapped).catch((error) => error)).table.columns.x, 1);
  const { geometry } = (await read('a.csv', swapped, { ...chosen, lines: 'points' })).geojson.features[0];
  assert.deepEqual([geometry.type, geometry.coordinates.flat()], ['MultiPoint', [120, 45, 121, 46]]);
  await assert.rejects(read('a.csv', swapped, { ...chosen, x: 1 }), /two different columns/);
});

test('a grid knows where it lies, whichever way its rows run and whatever its units', async () => {
  const tile = (name) => ({ name, bytes: new ArrayBuffer(2 * 1201 ** 2) });
  const joined = readHgt([tile('N44W071.hgt'), tile('N44W072.hgt')]);
  assert.deepEqual([joined.columns, joined.rows, joined.site.origin], [2401, 1201, [-72, 45]]);
  assert.throws(() => readHgt([tile('hills.hgt')]), /name this file for its south-west corner/);

  const tiff = async (tags) =>
    read('a.tif', await writeArrayBuffer([1, 2, 3, 4], { width: 2, height: 2, ...tags }));
  const matrix = (turn) => [0.5, turn, 0, 7, 0, 0.25, 0, 46, 0, 0, 0, 0, 0, 0, 0, 1];
  const southFirst = await tiff({
    ModelTransformation: matrix(0),
    GeographicTypeGeoKey: 4326,
    GTModelTypeGeoKey: 2,
  });
  assert.deepEqual([...southFirst.heights], [3, 4, 1, 2]);
  assert.deepEqual(southFirst.site, { origin: [7.25, 46.375], step: [0.5, -0.25], system: 'degrees' });
  await assert.rejects(tiff({ ModelTransformation: matrix(0.1), GeographicTypeGeoKey: 4326 }), /rotated/);
  const inFeet = await tiff({
    ModelPixelScale: [10, 10, 0],
    ModelTiepoint: [0, 0, 0, 1000, 2000, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 2222,
    ProjLinearUnitsGeoKey: 9002,
    VerticalUnitsGeoKey: 9002,
  });
  assertClose([...inFeet.spacing, inFeet.heights[0]], [3.048, 3.048, 0.3048], 1e-6);
  assert.equal(inFeet.site.system, undefined);
});
