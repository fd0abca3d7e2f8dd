// A tiny file in each of the sandbox's formats. The shapes are one route; the meshes, one triangle of area 6.

const corners = Buffer.from(Float32Array.of(0, 0, 0, 4, 0, 0, 0, 3, 0).buffer);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const plyHeader = (format) =>
  `ply\nformat ${format} 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n` +
  'element face 1\nproperty list uchar int vertex_indices\nend_header\n';

function glb() {
  const scene = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [2, 0.5, 1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'missing.png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [4, 3, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  });
  const json = scene.padEnd(4 * Math.ceil(scene.length / 4));
  const chunks = [words(json.length), Buffer.from(`JSON${json}`), words(36), Buffer.from('BIN\0'), corners];
  return Buffer.concat([Buffer.from('glTF'), words(2, 64 + json.length), ...chunks]);
}

export const sampleFiles = {
  'route.geojson': '{"type": "LineString",\n"coordinates": [[14.125, 45.5], [-14.25, 45.375]]}',
  'route.topojson':
    '{"type": "Topology", "objects": {"a": {"type": "LineString", "arcs": [0]}},\n"arcs": [[[14.125, 45.5], [-14.25, 45.375]]]}',
  'route.gpx':
    '<?xml version="1.0"?>\n<gpx><trk><trkseg><trkpt lon="14.125" lat="45.5"/><trkpt lon="-14.25" lat="45.375"/></trkseg></trk></gpx>',
  'route.kml':
    '<kml><Placemark><LineString><coordinates>14.125,45.5\n-14.25,45.375</coordinates></LineString></Placemark></kml>',
  'route.csv': 'longitude,latitude\n14.125,45.5\n-14.25,45.375\n',
  'route.tsv': 'lat\tlon\n45.5\t14.125\n45.375\t-14.25\n',
  'model.obj': 'v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n',
  'text.stl':
    'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid a\n',
  'binary.stl': Buffer.concat([Buffer.from('solid'.padEnd(80)), words(1, 0, 0, 0), corners, Buffer.alloc(2)]),
  'text.ply': `${plyHeader('ascii')}0 0 0\n4 0 0\n0 3 0\n3 0 1 2\n`,
  'binary.ply': Buffer.concat([
    Buffer.from(plyHeader('binary_little_endian')),
    corners,
    Buffer.of(3),
    words(0, 1, 2),
  ]),
  'model.glb': glb(),
};
