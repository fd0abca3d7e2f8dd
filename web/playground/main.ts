import { listenForSkips } from './shell/focus.js';
import { buildFrame } from './shell/frame.js';
import { startRouter } from './shell/router.js';
import { catchStrayFiles } from './shell/stray-file.js';

catchStrayFiles();
listenForSkips();
startRouter(buildFrame());
