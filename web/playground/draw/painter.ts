import { Renderer } from 'raystroke/webgl';
import { blendPremultiplied, setEnabled } from '../../gl/state.js';
import type { Command } from './commands.js';
import { LinePainter } from './lines.js';
import type { Scene } from './scene.js';
import { SolidPainter } from './solids.js';
import { TerrainPainter } from './terrain.js';
import { Uploads } from './uploads.js';

/** In 3D: opaque surfaces first, then translucent ones, then lines. */
function layerOf(command: Command): number {
  if (command.kind === 'lines') return 2;
  if (command.kind === 'fill') return command.opaque ? 0 : 1;
  if (command.kind === 'stroke') return 1;
  return command.kind === 'mesh' && command.color[3] < 1 ? 1 : 0;
}

/** Paints scenes on one context. It holds everything that is lost with that context. */
export class Painter {
  private readonly uploads = new Uploads();
  private readonly lines: LinePainter;
  private readonly solids: SolidPainter;
  private readonly strokes: Renderer;
  private ground?: TerrainPainter;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.lines = new LinePainter(gl);
    this.solids = new SolidPainter(gl, this.uploads);
    this.strokes = new Renderer(gl);
  }

  private get terrain(): TerrainPainter {
    this.ground ??= new TerrainPainter(this.gl, this.uploads, this.strokes);
    return this.ground;
  }

  /** `density` is device pixels for each CSS pixel. */
  paint(scenes: Scene[], density: number): void {
    const { gl } = this;
    gl.disable(gl.SCISSOR_TEST);
    gl.depthMask(true);
    gl.clearColor(...scenes[0].palette.paper, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    blendPremultiplied(gl);
    // Surfaces are pushed back a little, so that their wireframes show.
    gl.polygonOffset(1, 1);
    for (const scene of scenes) this.paintScene(scene, density);
    this.uploads.endFrame();
  }

  private paintScene(scene: Scene, density: number): void {
    const { gl } = this;
    const { lens } = scene;
    gl.disable(gl.SCISSOR_TEST);
    for (const command of scene.commands) if (command.kind === 'terrain') this.terrain.prepare(command);
    const [x, y, width, height] = [lens.rect.x, lens.rect.y, lens.rect.width, lens.rect.height].map((value) =>
      Math.round(value * density),
    );
    gl.viewport(x, gl.drawingBufferHeight - y - height, width, height);
    gl.scissor(x, gl.drawingBufferHeight - y - height, width, height);
    gl.enable(gl.SCISSOR_TEST);
    setEnabled(gl, gl.DEPTH_TEST, lens.solid);
    for (const command of lens.solid
      ? scene.commands.toSorted((a, b) => layerOf(a) - layerOf(b))
      : scene.commands) {
      gl.depthMask(layerOf(command) === 0);
      gl.depthFunc(gl.LEQUAL);
      setEnabled(gl, gl.POLYGON_OFFSET_FILL, command.kind !== 'lines');
      if (command.kind === 'lines') this.lines.draw(command.data, lens, density);
      else if (command.kind === 'fill') this.solids.fill(command, lens);
      else if (command.kind === 'mesh') this.solids.mesh(command, lens);
      else if (command.kind === 'image') this.solids.image(command, lens);
      else if (command.kind === 'terrain') this.terrain.draw(command, scene);
      else {
        const buffer = this.uploads.get(command.triangles, () => this.strokes.upload(command.triangles));
        this.strokes.draw(buffer, { ...command.options, matrix: lens.matrixAt() });
      }
    }
  }
}
