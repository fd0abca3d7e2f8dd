import { buildFrame } from './shell/frame.js';
import { startRouter } from './shell/router.js';
import { catchStrayFiles } from './shell/stray-file.js';

catchStrayFiles();
startRouter(buildFrame());
