export type Gl = WebGL2RenderingContext;

const header = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
`;

/** The location is null for a uniform that the shaders do not use. The numbers are those last set. */
interface Uniform {
  location: WebGLUniformLocation | null;
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A linked pair of shaders that remembers its uniforms, and sends only the numbers that change. */
export class Program {
  private readonly handle: WebGLProgram;
  private readonly uniforms = new Map<string, Uniform>();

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
    return this.uniform(name).location;
  }

  /** Sets a float, vec2, vec3 or vec4. */
  set(name: string, ...values: number[]): this;
  set(name: string, x: number, y?: number, z?: number, w?: number): this {
    const { gl } = this;
    const location = this.change(name, x, y, z, w);
    if (!location) return this;
    if (y === undefined) gl.uniform1f(location, x);
    else if (z === undefined) gl.uniform2f(location, x, y);
    else if (w === undefined) gl.uniform3f(location, x, y, z);
    else gl.uniform4f(location, x, y, z, w);
    return this;
  }

  setInteger(name: string, value: number): this {
    const location = this.change(name, value);
    if (location) this.gl.uniform1i(location, value);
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

  private uniform(name: string): Uniform {
    let uniform = this.uniforms.get(name);
    if (!uniform) {
      uniform = { location: this.gl.getUniformLocation(this.handle, name), x: Number.NaN, y: 0, z: 0, w: 0 };
      this.uniforms.set(name, uniform);
    }
    return uniform;
  }

  /** Notes a uniform's new numbers, and gives its location if they must be sent. */
  private change(name: string, x: number, y = 0, z = 0, w = 0): WebGLUniformLocation | null {
    const last = this.uniform(name);
    if (last.x === x && last.y === y && last.z === z && last.w === w) return null;
    last.x = x;
    last.y = y;
    last.z = z;
    last.w = w;
    return last.location;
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
