export {
  cornerRays,
  type HalfStepOptions,
  type HalfSteps,
  halfSteps,
  overlapAtEnd,
  type RecipeBox,
  type RecipeMotion,
} from './collisions.js';
export { init } from './init.js';
export { miterStrip, type RecipeStrokeOptions, type RecipeTriangles, segmentCapsules } from './lines.js';
export { clampedSlabs, type Epsilons, mollerTrumbore, type RecipeRay } from './rays.js';
export { countSteps, record, type Step, type StepCounts, type Trace } from './trace.js';
