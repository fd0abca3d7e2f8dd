import type { Format, Level } from '../../../wasm/src/map/levels.js';
import { RaystrokeError } from '../../../wasm/src/runtime/errors.js';
import { type Gl, Programs } from '../../gl/program.js';
import { allocateTexture } from '../../gl/texture.js';
import type { Look } from '../lines/look.js';
import type { Camera } from './camera.js';
import { fragmentShader } from './fragment.js';
import { switchesFor, Uniforms } from './uniforms.js';
import { vertexShader } from './vertex.js';
import { type Piece, type Run, seenBox, visibleRuns } from './visible.js';

/** As many quads as 16-bit indices can number. */
const batchSize = 16383;
/** Coverage that counts as none, and as full. */
export const [faint, full] = [0.002, 0.998];
const arrayNames = ['places', 'looks', 'extras', 'joints', 'legs'] as const;

export interface PassOptions {
  /** What the fragment shader writes. Default: the line's colour. */
  output?: 'COVERAGE' | 'TONE' | 'OUTLINE' | 'HUE' | 'OPAQUE' | 'MASKED';
  wanted?: [above: number, upTo: number];
  /** From the last segment to the first. */
  backward?: boolean;
  textures?: Record<string, WebGLTexture | null>;
}

/** Draws every visible segment once. */
export type Pass = (options?: PassOptions) => void;

/** WEBGL_provoking_vertex, which TypeScript does not know. */
interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** Holds levels on the GPU, and draws a quad for each of their segments. */
export class SegmentPainter {
  private readonly programs: Programs;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly buffers: WebGLBuffer[];
  private readonly textures = new Map<Level, (WebGLTexture | undefined)[]>();
  private readonly provoking: ProvokingVertex | null;
  /** Read once, since asking waits for the GPU. */
  private readonly hostConvention: number;

  constructor(
    private readonly gl: Gl,
    private readonly format: Format,
  ) {
    this.programs = new Programs(gl, vertexShader(format), fragmentShader(format));
    this.provoking = gl.getExtension('WEBGL_provoking_vertex');
    this.hostConvention = this.provoking && gl.getParameter(this.provoking.PROVOKING_VERTEX_WEBGL);
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint16Array(6 * batchSize).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
    // gl_VertexID would do, but Firefox on desktop GL emulates a draw that leaves attribute 0 disabled.
    const vertices = new Uint32Array(4 * batchSize).map((_, vertex) => vertex);
    this.vertexArray = gl.createVertexArray();
    this.buffers = [gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers[0]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[1]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_INT, 0, 0);
    gl.bindVertexArray(null);
  }

  dispose(): void {
    for (const level of this.textures.keys()) this.unload(level);
    this.programs.dispose();
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.gl.deleteVertexArray(this.vertexArray);
  }

  load(level: Level): (WebGLTexture | undefined)[] {
    let textures = this.textures.get(level);
    if (textures?.length === arrayNames.length) return textures;
    // An upload may throw, and those before it must still be freed.
    textures ??= [];
    this.textures.set(level, textures);
    for (const name of arrayNames.slice(textures.length)) textures.push(this.upload(level[name]));
    return textures;
  }

  unload(level: Level): void {
    for (const texture of this.textures.get(level) ?? []) this.gl.deleteTexture(texture ?? null);
    this.textures.delete(level);
  }

  /** Nothing where no line is in view. */
  prepare(pieces: Piece[], look: Look, camera: Camera): Pass | undefined {
    const { gl, format } = this;
    const { view } = camera;
    const box = seenBox(look, camera);
    const runs = pieces.flatMap((piece) => visibleRuns(piece, format.chunkSize, view, box));
    if (runs.length === 0) return undefined;
    for (const { level } of runs) this.load(level);
    const farthest = Math.hypot(
      Math.max(view.x - box[0], box[2] - view.x),
      Math.max(view.y - box[1], box[3] - view.y),
    );
    const reach = view.globe && box[2] - box[0] >= 1 ? 1e30 : Math.min(1e30, farthest * view.scale);
    const switches = switchesFor(look, camera, runs[0].level);
    return ({ output, wanted = [faint, 1], backward, textures = {} } = {}) => {
      const program = this.programs.use(output ? { ...switches, [output]: true } : switches);
      const uniforms = new Uniforms(gl, program, format.stepsPerWorld, look, camera);
      uniforms.setLook();
      program
        .set('reach', reach)
        .set('wanted', ...wanted)
        .setInteger('direction', backward ? -1 : 1);
      for (const [unit, [name, texture]] of Object.entries(textures).entries()) {
        program.setTexture(name, arrayNames.length + unit, texture);
      }
      const ordered = backward ? [...runs].reverse() : runs;
      this.withQuads(() => {
        let last: Run | undefined;
        for (const run of ordered) {
          const { level, first, end, renumber, copy } = run;
          if (copy !== last?.copy) uniforms.setMiddle(view, copy);
          if (level !== last?.level) {
            const loaded = this.load(level);
            // A sampler that the level has no array for is not read, but must still be of the right kind.
            for (let unit = 0; unit < arrayNames.length; unit++) {
              const name = arrayNames[unit];
              if (program.location(name)) program.setTexture(name, unit, loaded[unit] ?? loaded[0] ?? null);
            }
            uniforms.setLevel(level);
          }
          last = run;
          program.setInteger('renumber', (renumber % format.featureNumbers) + format.featureNumbers);
          for (let done = 0; done < end - first; done += batchSize) {
            program.setInteger('firstPoint', backward ? end - 1 - done : first + done);
            gl.drawElements(gl.TRIANGLES, 6 * Math.min(batchSize, end - first - done), gl.UNSIGNED_SHORT, 0);
          }
        }
      });
    };
  }

  /**
   * A quad's four corners agree on their flat varyings, so any may provide them. On Metal and Direct3D only the
   * first can, without ANGLE rewriting the indices or adding a geometry shader.
   */
  private withQuads(draw: () => void): void {
    const { gl, provoking } = this;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    gl.bindVertexArray(this.vertexArray);
    draw();
    gl.bindVertexArray(null);
    provoking?.provokingVertexWEBGL(this.hostConvention);
  }

  private upload(texels: Int32Array): WebGLTexture | undefined {
    const { gl } = this;
    const { rowLength } = this.format;
    const count = texels.length / 4;
    if (count === 0) return undefined;
    const [width, height] = [Math.min(count, rowLength), Math.ceil(count / rowLength)];
    if (height > rowLength && height > gl.getParameter(gl.MAX_TEXTURE_SIZE)) {
      throw new RaystrokeError('limit-exceeded', 'draw: the layer has too many points for this device');
    }
    const texture = allocateTexture(gl, gl.RGBA32I, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA_INTEGER, gl.INT, texels);
    return texture;
  }
}
