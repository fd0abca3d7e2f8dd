import type { Scene } from '../draw/scene.js';
import { fill, h } from '../shell/dom.js';
import { inline } from '../shell/markup.js';
import { clamp } from './inputs.js';

/** Text over the canvas. It is HTML, so it stays sharp and can hold formulas. */
export class Labels {
  readonly element = h('div', { class: 'labels', 'aria-hidden': 'true' });

  show(scenes: Scene[]): void {
    const wanted = scenes.flatMap(({ labels, lens: { rect } }) =>
      labels
        .filter(
          ({ at: [x, y] }) =>
            x >= rect.x - 1 &&
            x <= rect.x + rect.width + 1 &&
            y >= rect.y - 1 &&
            y <= rect.y + rect.height + 1,
        )
        .map((label) => ({ ...label, rect })),
    );
    while (this.element.children.length > wanted.length) this.element.lastChild?.remove();
    const spans = wanted.map(({ text, color, small }, index) => {
      const span = (this.element.children[index] as HTMLElement) ?? this.element.appendChild(h('span'));
      span.className = small ? `${color} small` : color;
      fill(span, text, () => inline(text));
      return span;
    });
    // Measured together, so that the page is laid out once.
    const sizes = spans.map((span) => [span.offsetWidth, span.offsetHeight]);
    for (const [index, { at, offset, rect }] of wanted.entries()) {
      const [width, height] = sizes[index];
      const lean = Math.max(Math.abs(offset[0]), Math.abs(offset[1])) || 1;
      const x = at[0] + offset[0] + ((offset[0] / lean - 1) * width) / 2;
      const y = at[1] + offset[1] + ((offset[1] / lean - 1) * height) / 2;
      const left = clamp(x, rect.x + 2, rect.x + rect.width - width - 2);
      const top = clamp(y, rect.y + 2, rect.y + rect.height - height - 2);
      spans[index].style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
    }
  }
}
