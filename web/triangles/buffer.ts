import { RaystrokeError } from 'raystroke';
import { edgesOf } from '../gl/edges.js';
import type { Gl } from '../gl/program.js';

/** What `stroke` and `triangulate` return; only `positions` and `indices` are needed. */
export interface TriangleData {
  positions: Float32Array | Float64Array;
  indices: Uint32Array;
  origin?: ArrayLike<number>;
  ranges?: Uint32Array;
  z?: Float32Array;
  colors?: Uint8Array;
  normals?: Float32Array;
}

/** @internal The attribute locations, which the vertex shader repeats. */
export const locations = { position: 0, z: 1, color: 2, normal: 3, line: 4 } as const;

/** Triangles on the GPU. Get one from `Renderer.upload`. */
export class TriangleBuffer {
  /** @internal */
  data!: TriangleData;
  private vertexArray: WebGLVertexArrayObject | null;
  private readonly buffers = new Map<string, WebGLBuffer>();
  /** The buffers that only some views need, and that hold the current data. */
  private readonly derived = new Set<'edges' | 'line'>();

  /** @internal */
  constructor(
    private readonly gl: Gl,
    private readonly onDispose: () => void,
  ) {
    this.vertexArray = gl.createVertexArray();
  }

  /** Replaces the triangles. `indices` and `ranges` are read again by later draws, so leave them unchanged. */
  update(triangles: TriangleData): this {
    const { gl } = this;
    if (!ArrayBuffer.isView(triangles?.positions) || !(triangles.indices instanceof Uint32Array)) {
      throw new RaystrokeError('invalid-input', 'upload: expected typed positions and Uint32Array indices');
    }
    this.bindVertexArray('update');
    this.data = triangles;
    this.derived.clear();
    const { positions, z, colors, normals, indices } = triangles;
    this.setAttribute(
      'position',
      2,
      positions instanceof Float64Array ? new Float32Array(positions) : positions,
    );
    this.setAttribute('z', 1, z);
    this.setAttribute('color', 4, colors);
    this.setAttribute('normal', 2, normals);
    this.setAttribute('line', 1, undefined);
    this.fill('indices', gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bindVertexArray(null);
    return this;
  }

  /** Harmless a second time. */
  dispose(): void {
    for (const buffer of this.buffers.values()) this.gl.deleteBuffer(buffer);
    this.buffers.clear();
    this.gl.deleteVertexArray(this.vertexArray);
    this.vertexArray = null;
    this.onDispose();
  }

  /** @internal */
  bind(edges: boolean, lines: boolean): void {
    const { gl } = this;
    this.bindVertexArray('draw');
    if (edges && !this.derived.has('edges')) {
      this.fill('edges', gl.ELEMENT_ARRAY_BUFFER, edgesOf(this.data.indices));
      this.derived.add('edges');
    }
    if (lines && !this.derived.has('line')) {
      this.setAttribute('line', 1, lineOfEachVertex(this.data));
      this.derived.add('line');
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers.get(edges ? 'edges' : 'indices') ?? null);
  }

  private bindVertexArray(call: string): void {
    if (!this.vertexArray) throw new RaystrokeError('disposed', `${call}: these triangles were disposed`);
    this.gl.bindVertexArray(this.vertexArray);
  }

  private fill(name: string, target: number, values: ArrayBufferView): void {
    const buffer = this.buffers.get(name) ?? this.gl.createBuffer();
    this.buffers.set(name, buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, values, this.gl.STATIC_DRAW);
  }

  private setAttribute(name: keyof typeof locations, size: number, values?: Float32Array | Uint8Array): void {
    const { gl } = this;
    if (!values) {
      gl.disableVertexAttribArray(locations[name]);
      return;
    }
    this.fill(name, gl.ARRAY_BUFFER, values);
    const bytes = values instanceof Uint8Array;
    gl.enableVertexAttribArray(locations[name]);
    gl.vertexAttribPointer(locations[name], size, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes, 0, 0);
  }
}

function lineOfEachVertex({ positions, indices, ranges }: TriangleData): Float32Array {
  const lines = new Float32Array(positions.length / 2);
  for (let line = 0; ranges && line + 1 < ranges.length; line++) {
    for (let corner = ranges[line]; corner < ranges[line + 1]; corner++)
      lines[indices[corner]] = line % 65535;
  }
  return lines;
}
