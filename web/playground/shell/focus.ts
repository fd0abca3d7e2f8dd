// Keeps the keyboard's place: never dropped, and quick to move from figure to figure.

const focusable = 'a[href], button, input, summary, textarea, [tabindex]';
const isShown = (element: Element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === 'visible';

/** Runs `change`. If that hides the focused part of `root`, focus goes to the nearest part before it. */
export function keepingFocus(root: HTMLElement, change: () => void): void {
  const focused = document.activeElement;
  change();
  if (!focused || !root.contains(focused) || isShown(focused)) return;
  const parts = [...root.querySelectorAll<HTMLElement>(focusable)];
  const before = parts.slice(0, parts.indexOf(focused as HTMLElement));
  (before.findLast((part) => part.tabIndex >= 0 && isShown(part)) ?? root).focus({ preventScroll: true });
}

/** Goes to the next figure, or with -1 the previous one: from the focus if that is in view, or else from the view. */
export async function skipToFigure(way: 1 | -1): Promise<void> {
  const filled = document.fullscreenElement;
  if (filled) await document.exitFullscreen();
  const figures = [...document.querySelectorAll<HTMLElement>('[data-figure]')].filter(isShown);
  const focused = (filled ?? document.activeElement)?.closest('[data-figure]')?.getBoundingClientRect();
  const from = focused && (filled || (focused.bottom > 0 && focused.top < innerHeight)) ? focused.top : 0;
  const lies = (figure: HTMLElement) => way * (figure.getBoundingClientRect().top - from) > 1;
  const next = way > 0 ? figures.find(lies) : figures.findLast(lies);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView();
  // In a lecture, the next figure fills the screen in its turn.
  if (filled) await (next ?? filled).requestFullscreen();
}

const typesText =
  'textarea, select, [contenteditable], input:not([type=range], [type=radio], [type=checkbox])';

/** Whether a key went to a text field or an editor. */
export const isTyping = ({ target }: KeyboardEvent) =>
  target instanceof Element && target.closest(typesText) !== null;

export function listenForSkips(): void {
  addEventListener('keydown', (event) => {
    const way = ({ n: 1, p: -1 } as const)[event.key?.toLowerCase()];
    if (!way || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (!isTyping(event)) void skipToFigure(way);
  });
}
