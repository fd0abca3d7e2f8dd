import type { Page } from '../../kit.js';
import { normalFigure } from './normal.js';

export default {
  title: 'Giving a line a width',
  lede: 'A GPU draws triangles, and a line has none.',
  content: () => [normalFigure(), '## One segment\n\nPush both ends out along the {green|normal} $n$.'],
} satisfies Page;
