import { edgesOf } from './edges.js';
import type { Gl } from './program.js';

/** Vertex attributes on the GPU, at locations 0, 1 and so on, with optional indices. */
export class Geometry {
  private readonly array: WebGLVertexArrayObject;
  private readonly buffers: WebGLBuffer[] = [];
  private edges?: WebGLBuffer;
  private faces?: WebGLBuffer;
  private readonly count: number;

  /** Each attribute is its values and how many of them a vertex has. Bytes are read as 0 to 1. */
  constructor(
    private readonly gl: Gl,
    attributes: [Float32Array | Uint8Array, number][],
    private readonly indices?: Uint32Array,
  ) {
    this.array = gl.createVertexArray();
    this.count = indices?.length ?? attributes[0][0].length / attributes[0][1];
    gl.bindVertexArray(this.array);
    for (const [location, [values, size]] of attributes.entries()) {
      this.upload(gl.ARRAY_BUFFER, values);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(
        location,
        size,
        values instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.FLOAT,
        true,
        0,
        0,
      );
    }
    if (indices) this.faces = this.upload(gl.ELEMENT_ARRAY_BUFFER, indices);
  }

  draw(): void {
    const { gl } = this;
    gl.bindVertexArray(this.array);
    if (!this.faces) gl.drawArrays(gl.TRIANGLES, 0, this.count);
    else {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.faces);
      gl.drawElements(gl.TRIANGLES, this.count, gl.UNSIGNED_INT, 0);
    }
  }

  drawEdges(): void {
    const { gl, count, indices } = this;
    gl.bindVertexArray(this.array);
    this.edges ??= this.upload(
      gl.ELEMENT_ARRAY_BUFFER,
      edgesOf(indices ?? new Uint32Array(count).map((_, corner) => corner)),
    );
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.edges);
    gl.drawElements(gl.LINES, 2 * count, gl.UNSIGNED_INT, 0);
  }

  dispose(): void {
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.gl.deleteVertexArray(this.array);
  }

  private upload(target: number, values: ArrayBufferView): WebGLBuffer {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW);
    this.buffers.push(buffer);
    return buffer;
  }
}
