export { SceneIndex } from './scene-index.js';
