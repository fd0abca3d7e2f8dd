export type Gl = WebGL2RenderingContext;

const header = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
`;

/** A linked pair of shaders that remembers where its uniforms are. */
export class Program {
  private readonly handle: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: Gl,
    vertex: string,
    fragment: string,
    defines: readonly string[] = [],
  ) {
    this.handle = gl.createProgram();
    const prefix = header + defines.map((name) => `#define ${name}\n`).join('');
    const shaders = [vertex, fragment].flatMap((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return [];
      gl.shaderSource(shader, prefix + source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return [shader];
    });
    gl.linkProgram(this.handle);
    const failed = !gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost();
    const log = failed && shaders.map((shader) => gl.getShaderInfoLog(shader)).join('');
    for (const shader of shaders) gl.deleteShader(shader);
    if (failed) throw new Error(`A shader did not compile: ${log}${gl.getProgramInfoLog(this.handle)}`);
  }

  use(): this {
    this.gl.useProgram(this.handle);
    return this;
  }

  location(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.locations.get(name) ?? null;
  }

  /** Sets a float, vec2, vec3 or vec4. */
  set(name: string, ...values: number[]): this {
    this.gl[`uniform${values.length as 1 | 2 | 3 | 4}fv`](this.location(name), values);
    return this;
  }

  setInteger(name: string, value: number): this {
    this.gl.uniform1i(this.location(name), value);
    return this;
  }

  /** Sets floats, vectors and 4 x 4 matrices by name. */
  setAll(uniforms: Record<string, number | ArrayLike<number>>): this {
    for (const [name, value] of Object.entries(uniforms)) {
      if (typeof value === 'number') this.set(name, value);
      else if (value.length === 16) this.setMatrix(name, value);
      else this.set(name, ...Array.from(value));
    }
    return this;
  }

  setMatrix(name: string, matrix: ArrayLike<number>): this {
    this.gl.uniformMatrix4fv(this.location(name), false, new Float32Array(matrix));
    return this;
  }

  setTexture(name: string, unit: number, texture: WebGLTexture | null): this {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    return this.setInteger(name, unit);
  }

  dispose(): void {
    this.gl.deleteProgram(this.handle);
  }
}

/** The variants of one pair of shaders, each compiled when first needed. */
export class Programs {
  private readonly variants = new Map<string, Program>();

  constructor(
    private readonly gl: Gl,
    private readonly vertex: string,
    private readonly fragment: string,
  ) {}

  /** Binds the variant in which the names with a true value are defined. */
  use(switches: Record<string, unknown> = {}): Program {
    const defines = Object.keys(switches).filter((name) => switches[name]);
    const key = defines.join();
    const program = this.variants.get(key) ?? new Program(this.gl, this.vertex, this.fragment, defines);
    this.variants.set(key, program);
    return program.use();
  }

  dispose(): void {
    for (const program of this.variants.values()) program.dispose();
    this.variants.clear();
  }
}
