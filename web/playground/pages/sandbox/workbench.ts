import type { Figure } from '../../kit.js';

export type Exporters = Partial<Record<'svg' | 'geojson' | 'obj', () => string>>;

/** A figure that works on whatever was last put on it. */
export interface Workbench<Content> {
  figure: Figure;
  show(content: Content): void;
  /** Each writes what is on show as the text of a file. */
  exporters: Exporters;
}
