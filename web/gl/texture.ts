import type { Gl } from './program.js';

/** A texture with no storage yet. It is left bound. */
export function createTexture(gl: Gl, filter: number = gl.NEAREST): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return texture;
}

/** A texture of a fixed size that is read texel by texel. It is left bound. */
export function allocateTexture(gl: Gl, format: number, width: number, height: number): WebGLTexture {
  const texture = createTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  return texture;
}
