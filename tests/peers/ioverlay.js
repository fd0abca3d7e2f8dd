import load, { FillRule, Overlay, OverlayRule } from 'ishape_wasm';
import { readAsset } from '../support/assets.js';

await load({ module_or_path: await readAsset('tests/peers/node_modules/ishape_wasm/ishape_wasm_bg.wasm') });

/** `operation` is 'Union', 'Intersect' or 'Difference'. Operands and result are the coordinates of MultiPolygons. */
export function iOverlay(operation, a, b) {
  return Overlay.new_with_subj_and_clip(a, b).overlay(OverlayRule[operation], FillRule.NonZero);
}
