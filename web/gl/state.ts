import type { Gl } from './program.js';

export function blendPremultiplied(gl: Gl): void {
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function setEnabled(gl: Gl, capability: number, enabled: boolean): void {
  if (enabled) gl.enable(capability);
  else gl.disable(capability);
}

/**
 * Runs `work`, which draws to other framebuffers, then puts back the caller's framebuffer, viewport and which tests are on.
 * Browsers know these at once; asking for the depth function or range would wait for the GPU.
 */
export function offscreen(gl: Gl, work: (width: number, height: number) => void): void {
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
  if (width === 0 || height === 0) return;
  const tests = [gl.DEPTH_TEST, gl.SCISSOR_TEST].map((test) => [test, gl.isEnabled(test)] as const);
  gl.disable(gl.SCISSOR_TEST);
  try {
    work(width, height);
  } finally {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(x, y, width, height);
    for (const [test, enabled] of tests) setEnabled(gl, test, enabled);
    blendPremultiplied(gl);
  }
}
