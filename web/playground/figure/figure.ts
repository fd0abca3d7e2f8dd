import { RaystrokeError } from 'raystroke';
import { fill, h, messageOf } from '../shell/dom.js';
import { isTyping, keepingFocus, skipToFigure } from '../shell/focus.js';
import { inline, math } from '../shell/markup.js';
import { onThemeChange } from '../shell/theme.js';
import { homeCamera, type View } from './camera.js';
import { hardCases } from './cases.js';
import { controls, type Part } from './controls.js';
import { type Inputs, initialState, type State } from './inputs.js';
import { fillScreenButton, keepPictureInView, keepSteady } from './layout.js';
import { pageOf, readSnapshot, type Snapshot, writeLink } from './link.js';
import { nodeTest } from './node-test.js';
import { Player } from './player.js';
import { SourcePanel } from './source.js';
import type { FigureSpec, Frame, StageHost, Step } from './spec.js';
import { Stage } from './stage.js';
import { stepAt, stepper } from './stepper.js';
import { Store } from './store.js';
import { toolbar } from './toolbar.js';

interface Solved {
  inputs: State;
  steps: Step[];
  result: unknown;
}

type Outcome = Solved | { inputs: State; steps: Step[]; problem: string };

/** Makes a live figure from its description. */
export function figure<Given extends Inputs, Result>(spec: FigureSpec<Given, Result>): Figure {
  return new Figure(spec as unknown as FigureSpec);
}

/** Bad geometry is the reader's to see. Any other error is a fault of the page, so it reaches the console too. */
function describe(error: unknown): string {
  if (!(error instanceof RaystrokeError)) reportError(error);
  return messageOf(error);
}

export class Figure {
  readonly id: string;
  readonly element: HTMLElement;
  private readonly life = new AbortController();
  private readonly store: Store;
  private readonly player = new Player(() => this.redraw());
  private readonly stage: Stage;
  private readonly parts: Part[];
  private readonly stepper?: ReturnType<typeof stepper>;
  private readonly source: SourcePanel;
  private readonly problem = h('p', { class: 'figure-problem', role: 'status' });
  private readonly readout = h('p', { class: 'readout', 'aria-live': 'polite' });
  private readonly formulas = h('div', {
    class: 'formulas',
    tabindex: 0,
    role: 'group',
    'aria-label': 'Formulas',
  });
  private outcome?: Outcome;
  /** The latest result, or while the inputs have none, that of the nearest inputs that do. */
  private drawable?: Solved;
  private visible = false;
  private stale = true;
  private request = 0;

  constructor(private readonly spec: FigureSpec) {
    const { signal } = this.life;
    const store = new Store(this.home(), () => this.redraw());
    const host: StageHost = {
      signal,
      checkpoint: () => store.checkpoint(),
      setInput: (name, value) => store.setInput(name, value),
      setCamera: (camera) => store.setCamera(camera),
      redraw: () => this.redraw(),
    };
    this.id = spec.id;
    this.store = store;
    this.stage = new Stage(spec, host);
    this.stepper = spec.steps && stepper(store, this.player);
    this.source = new SourcePanel(Boolean(spec.steps));
    this.formulas.hidden = !spec.formulas;
    const panel = controls(spec.inputs, store, this.player);
    const cases = hardCases(
      spec.cases ?? [],
      spec.inputs,
      store,
      () => this.home(),
      (to) => this.go(to),
    );
    const tools = toolbar(store, {
      undo: () => this.undo(),
      reset: () => this.go(this.home()),
      link: () => this.link(),
      test: () => this.test(),
    });
    this.parts = [panel, cases, tools];
    const { head, foot, side } = spec.extras ?? {};
    this.element = h(
      'figure',
      {
        class: spec.wide || spec.panes ? 'figure wide' : 'figure',
        'data-figure': spec.id,
        'aria-label': spec.title,
        tabindex: -1,
      },
      this.caption(),
      h(
        'div',
        { class: 'figure-picture' },
        head,
        this.stage.element,
        this.problem,
        this.stepper?.element,
        foot,
      ),
      h('div', { class: 'figure-side' }, this.readout, panel.element, side, this.formulas, cases.element),
      h('div', { class: 'figure-foot' }, this.source.element, tools.element),
    );
    keepPictureInView(this.element, signal);
    keepSteady(this.element.querySelector('.figure-side') as HTMLElement, signal);
    this.watch(signal);
  }

  /** All that the figure shows, in the form that `restore` takes. */
  get snapshot(): Snapshot {
    return this.store.now;
  }

  /** Shows the state from a share link, or throws a RaystrokeError and changes nothing. */
  restore(state: unknown): void {
    this.go(readSnapshot(state, this.spec.inputs, homeCamera(this.spec.view), this.spec.upgrade));
    // At once, even off screen, so that the page below it is in its place before anyone scrolls there.
    this.guarded(() => this.explain(this.frame()));
  }

  /** Computes again, after a change to something outside the inputs. A new `view` resets the camera. */
  refresh(view?: View): void {
    this.outcome = undefined;
    this.drawable = undefined;
    if (view) {
      this.spec.view = view;
      this.store.setCamera(homeCamera(view));
    }
    this.redraw();
  }

  dispose(): void {
    this.life.abort();
    this.visible = false;
    cancelAnimationFrame(this.request);
  }

  private caption(): HTMLElement {
    const { title, hint } = this.spec;
    const onclick = () => void skipToFigure(1);
    return h(
      'figcaption',
      {},
      h('p', {}, h('strong', {}, title), hint && h('span', {}, ...inline(hint))),
      h('button', { type: 'button', class: 'button skip-figure', onclick }, 'Next figure: N. Previous: P'),
      document.fullscreenEnabled && fillScreenButton(),
    );
  }

  private watch(signal: AbortSignal): void {
    const sight = new IntersectionObserver(
      (entries) => {
        this.visible = entries[entries.length - 1].isIntersecting;
        if (this.visible && this.stale) this.redraw();
      },
      { rootMargin: '80px' },
    );
    sight.observe(this.element);
    signal.addEventListener('abort', () => sight.disconnect());
    onThemeChange(() => this.redraw(), signal);
    this.element.addEventListener('keydown', (event) => {
      if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || isTyping(event)) return;
      event.preventDefault();
      this.undo();
    });
    // Filled in at once, so that the figure has its full height before anyone scrolls to it.
    this.element.ariaBusy = 'true';
    this.guarded(() => this.explain(this.frame()));
  }

  private home(): Snapshot {
    return { inputs: initialState(this.spec.inputs), camera: homeCamera(this.spec.view), step: null };
  }

  private go(to: Snapshot): void {
    this.player.stop();
    this.store.commit(to);
  }

  private undo(): void {
    this.player.stop();
    this.store.undo();
  }

  private link(): string {
    this.player.stop();
    return new URL(writeLink(pageOf(location.hash), this.id, this.store.now), location.href).href;
  }

  private test(): string | undefined {
    const frame = this.frame();
    const body = frame && this.spec.test(frame);
    return body && nodeTest(this.spec.title, body, this.link());
  }

  /** Off screen, a figure only notes that it has something new to show. */
  private redraw(): void {
    this.stale = true;
    this.element?.setAttribute('aria-busy', 'true');
    if (this.visible && !this.request) this.request = requestAnimationFrame((time) => this.render(time));
  }

  private solve(inputs: State): Outcome {
    try {
      const result = this.spec.compute(inputs);
      return { inputs, result, steps: this.spec.steps?.(result, inputs) ?? [] };
    } catch (error) {
      return { inputs, problem: describe(error), steps: [] };
    }
  }

  /** Takes back one input at a time, so that the rest of the picture is as the reader has it. */
  private nearestSolved(inputs: State): Solved | undefined {
    const before = this.drawable?.inputs ?? inputs;
    const changed = Object.keys(inputs).filter((name) => String(inputs[name]) !== String(before[name]));
    for (const name of changed.length > 1 && !this.spec.waiting ? changed : []) {
      const outcome = this.solve({ ...inputs, [name]: before[name] });
      if ('result' in outcome) return outcome;
    }
    return this.drawable;
  }

  private frameOf({ inputs, result, steps }: Solved): Frame {
    return { state: inputs, result, step: stepAt(this.store.now.step, steps.length), pane: 0 };
  }

  private frame(): Frame | undefined {
    const { inputs } = this.store.now;
    if (this.outcome?.inputs !== inputs) {
      this.outcome = this.solve(inputs);
      this.drawable = 'result' in this.outcome ? this.outcome : this.nearestSolved(inputs);
    }
    const { outcome } = this;
    this.problem.textContent = 'problem' in outcome ? outcome.problem : '';
    this.element.classList.toggle('unsolved', 'problem' in outcome);
    return 'result' in outcome ? this.frameOf(outcome) : undefined;
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.problem.textContent = describe(error);
    }
  }

  private render(time: number): void {
    this.request = 0;
    this.stale = false;
    this.player.tick(time);
    const frame = this.frame();
    const { inputs, camera } = this.store.now;
    keepingFocus(this.element, () => {
      this.guarded(() => this.stage.show(inputs, camera, this.drawable && this.frameOf(this.drawable)));
      this.guarded(() => this.explain(frame));
    });
    this.element.ariaBusy = String(this.stale || Boolean(this.spec.waiting?.()));
  }

  /** Brings the words, formulas and controls up to date. */
  private explain(frame: Frame | undefined): void {
    for (const part of this.parts) part.update();
    this.stepper?.update(this.outcome?.steps ?? []);
    const sentence = (frame && this.spec.readout?.(frame)) ?? '';
    fill(this.readout, sentence, () => (sentence ? inline(sentence) : []));
    const lines = ((frame && this.spec.formulas?.(frame)) ?? []).filter((line): line is string =>
      Boolean(line),
    );
    fill(this.formulas, lines.join('\n'), () => lines.map((line) => h('p', {}, math(line, true))));
    this.quote(frame);
  }

  private quote(frame: Frame | undefined): void {
    const { code } = this.spec;
    const fallback = () => (typeof code === 'function' ? frame && code(frame) : code);
    this.source.show((frame && this.outcome?.steps[frame.step]?.code) ?? fallback()).catch(reportError);
  }
}
