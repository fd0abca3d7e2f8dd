import { buildFrame } from './shell/frame.js';
import { startRouter } from './shell/router.js';

startRouter(buildFrame());
