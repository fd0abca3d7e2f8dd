// Everything that a page needs, in one import.

export type { Color } from './draw/palette.js';
export type { Point, Scene } from './draw/scene.js';
export type { View } from './figure/camera.js';
export { type Figure, figure } from './figure/figure.js';
export { choice, path, point, slider, toggle } from './figure/inputs.js';
export { js, raw } from './figure/node-test.js';
export type { CodeRef, Frame, Step } from './figure/spec.js';
export { h } from './shell/dom.js';
export { prose } from './shell/markup.js';
export { distinct, format, plural, tex } from './shell/numbers.js';
export type { Block, Page, PageContext } from './shell/page.js';
