// The parts of the layers' kernel that the figures quote. Each is shown only while it helps to make the picture.

import type { CodeRef } from '../../kit.js';

export const layerCode = {
  pack: { file: 'core/src/map/pack.cpp', find: 'Result<Level> Packer::pack(' },
  packPoint: { file: 'core/src/map/pack.cpp', find: 'void addPoint(' },
  project: { file: 'core/src/map/project.cpp', find: 'Vertex vertexAt(' },
  greatCircle: { file: 'core/src/map/project.cpp', find: 'void addArc(' },
  offsetCorner: { file: 'core/src/map/wavefront.cpp', find: 'Vec2 bisectorVelocity(' },
} satisfies Record<string, CodeRef>;
