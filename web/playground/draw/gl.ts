// Thin conveniences over WebGL2.

type Uniform = number | ArrayLike<number>;

export class Program {
  private readonly program: WebGLProgram;
  private readonly places = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    this.program = gl.createProgram();
    const logs = [vertex, fragment].map((source, at) => {
      const shader = gl.createShader(at ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return () => '';
      gl.shaderSource(
        shader,
        `#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n${source}`,
      );
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      return () => gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(
        `A shader did not compile: ${logs.map((log) => log()).join('')}${gl.getProgramInfoLog(this.program)}`,
      );
    }
  }

  /** Uniforms are floats, vectors or 4 x 4 matrices. A program's one sampler reads texture unit 0. */
  use(uniforms: Record<string, Uniform>): void {
    const { gl, program, places } = this;

    gl.useProgram(program);
    for (const [name, value] of Object.entries(uniforms)) {
      if (!places.has(name)) places.set(name, gl.getUniformLocation(program, name));
      const place = places.get(name) ?? null;
      const values = typeof value === 'number' ? [value] : Array.from(value);
      if (values.length === 16) gl.uniformMatrix4fv(place, false, values);
      else gl[`uniform${values.length as 1 | 2 | 3 | 4}fv`](place, values);
    }
  }
}

/** Vertex attributes on the GPU, at locations 0, 1 and so on, with optional indices. */
export class Geometry {
  private readonly array: WebGLVertexArrayObject;
  private readonly buffers: WebGLBuffer[] = [];
  private edges?: WebGLBuffer;
  private faces?: WebGLBuffer;
  private readonly count: number;

  /** Each attribute is its values and how many of them a vertex has. Bytes are read as 0 to 1. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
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
      new Uint32Array(2 * count).map((_, end) => {
        const corner = 3 * Math.floor(end / 6) + ((((end % 6) + 1) >> 1) % 3);
        return indices ? indices[corner] : corner;
      }),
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

export function createTexture(gl: WebGL2RenderingContext, filter: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Keeps what was uploaded for an object for as long as each frame draws that object. */
export class Uploads {
  private kept = new Map<object, { dispose(): void }>();
  private used = new Map<object, { dispose(): void }>();

  get<Uploaded extends { dispose(): void }>(key: object, upload: () => Uploaded): Uploaded {
    const uploaded = (this.used.get(key) ?? this.kept.get(key) ?? upload()) as Uploaded;
    this.kept.delete(key);
    this.used.set(key, uploaded);
    return uploaded;
  }

  endFrame(): void {
    for (const uploaded of this.kept.values()) uploaded.dispose();
    this.kept = this.used;
    this.used = new Map();
  }
}
