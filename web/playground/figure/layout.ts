// What styles/layouts.css cannot do by itself: filling the screen, and a picture that stays in view.

import { iconButton } from '../shell/icons.js';

const wideScreen = matchMedia('(min-aspect-ratio: 1)');
const phoneOnItsSide = matchMedia('(min-aspect-ratio: 1) and (max-height: 30rem) and (min-width: 34rem)');

export function fillScreenButton(): HTMLElement {
  const button = iconButton('expand', 'Fill the screen', () =>
    document.fullscreenElement ? document.exitFullscreen() : button.closest('figure')?.requestFullscreen(),
  );
  return button;
}

/** The bottom of whatever stays put above `part` while the figure scrolls. */
function coveredDownTo(figure: HTMLElement, part: Element): number {
  const { left, right } = part.getBoundingClientRect();
  const covers = [...figure.querySelectorAll('.figure-picture, .stepper')]
    .filter((cover) => !cover.contains(part) && getComputedStyle(cover).position === 'sticky')
    .filter((cover) => cover.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING)
    .map((cover) => cover.getBoundingClientRect())
    .filter((cover) => cover.left < right && cover.right > left);
  return Math.max(Number.NEGATIVE_INFINITY, ...covers.map(({ bottom }) => bottom));
}

export function keepPictureInView(figure: HTMLElement, signal: AbortSignal): void {
  const arrange = () => {
    const fills = document.fullscreenElement === figure;
    const split = (fills ? wideScreen : phoneOnItsSide).matches && !figure.matches('.wide');
    figure.classList.toggle('split', split);
  };
  for (const query of [wideScreen, phoneOnItsSide]) query.addEventListener('change', arrange, { signal });
  figure.addEventListener('fullscreenchange', () => {
    arrange();
    // The page behind it had larger text too, and so has moved.
    if (!document.fullscreenElement) figure.scrollIntoView();
  });
  arrange();

  figure.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof Element) || target === figure || !target.matches(':focus-visible')) return;
    target.scrollIntoView({ block: 'nearest' });
    const covered = coveredDownTo(figure, target) - target.getBoundingClientRect().top;
    if (covered > 0) (document.fullscreenElement ?? window).scrollBy(0, -covered - 8);
  });
}

/** The picture is as tall as the panel beside it. So that it does not jump under a drag, the panel never shrinks. */
export function keepSteady(panel: HTMLElement, signal: AbortSignal): void {
  const size = new ResizeObserver(() => {
    panel.style.minHeight = `${panel.getBoundingClientRect().height}px`;
  });
  size.observe(panel);
  signal.addEventListener('abort', () => size.disconnect());
  for (const type of ['resize', 'fullscreenchange']) {
    addEventListener(type, () => panel.style.removeProperty('min-height'), { signal });
  }
}
