import initGeos from 'geos-wasm';

const geos = await initGeos();
const { Module } = geos;
const multiPolygonType = 6;

function withHeap(bytes, use) {
  const address = Module._malloc(bytes + 8);
  try {
    return use(address);
  } finally {
    Module._free(address);
  }
}

function sequenceOf(coords) {
  return withHeap(coords.byteLength, (address) => {
    Module.HEAPF64.set(coords, address / 8);
    return geos.GEOSCoordSeq_copyFromBuffer(address, coords.length / 2, 0, 0);
  });
}

function withPointers(pointers, use) {
  return withHeap(4 * pointers.length, (address) => {
    Module.HEAPU32.set(pointers, address / 4);
    return use(address, pointers.length);
  });
}

function coordsOf(ring) {
  const count = geos.GEOSGetNumCoordinates(ring);
  return withHeap(16 * count, (address) => {
    geos.GEOSCoordSeq_copyToBuffer(geos.GEOSGeom_getCoordSeq(ring), address, 0, 0);
    return Module.HEAPF64.slice(address / 8, address / 8 + 2 * count);
  });
}

/** Buffers a line of x, y in a Float64Array. Each polygon comes back as its rings in that form, shell first. */
export function geosBuffer(line, distance, tolerance) {
  const quadrantSegments = Math.ceil(Math.PI / 4 / Math.acos(1 - tolerance / distance));
  const input = geos.GEOSGeom_createLineString(sequenceOf(line));
  const output = geos.GEOSBuffer(input, distance, quadrantSegments);
  const polygons = Array.from({ length: geos.GEOSGetNumGeometries(output) }, (_, index) => {
    const polygon = geos.GEOSGetGeometryN(output, index);
    const holes = Array.from({ length: geos.GEOSGetNumInteriorRings(polygon) }, (_, hole) =>
      geos.GEOSGetInteriorRingN(polygon, hole),
    );
    return [geos.GEOSGetExteriorRing(polygon), ...holes].map(coordsOf);
  });
  geos.GEOSGeom_destroy(input);
  geos.GEOSGeom_destroy(output);
  return polygons;
}

/** Whether GEOS finds our polygons from `first` up to `last` a valid MultiPolygon. */
export function geosIsValid(
  { coords, ringOffsets, polygonOffsets },
  first = 0,
  last = polygonOffsets.length - 1,
) {
  const polygons = [];
  for (let polygon = first; polygon < last; polygon++) {
    const rings = [];
    for (let ring = polygonOffsets[polygon]; ring < polygonOffsets[polygon + 1]; ring++) {
      const points = coords.subarray(2 * ringOffsets[ring], 2 * ringOffsets[ring + 1]);
      rings.push(geos.GEOSGeom_createLinearRing(sequenceOf(points)));
    }
    polygons.push(
      withPointers(rings.slice(1), (...holes) => geos.GEOSGeom_createPolygon(rings[0], ...holes)),
    );
  }
  const all = withPointers(polygons, (...parts) =>
    geos.GEOSGeom_createCollection(multiPolygonType, ...parts),
  );
  const valid = geos.GEOSisValid(all) === 1;
  geos.GEOSGeom_destroy(all);
  return valid;
}
