// Runs one race off the main thread. Ending the worker stops the race and frees all that it made.

import { init } from 'raystroke';
import { serveJob } from '../../shell/jobs.js';
import type { Entry } from './races.js';

serveJob(async (entry: Entry) => {
  await init();
  if (entry.name === 'strokes') return (await import('./contests/strokes.js')).raceStrokes(entry);
  if (entry.name === 'roads') return (await import('./contests/roads.js')).raceRoads(entry);
  if (entry.name === 'overlay') return (await import('./contests/overlay.js')).raceOverlay(entry);
  return (await import('./contests/rays.js')).raceRays(entry);
});
