import { h } from './dom.js';

const outlines = {
  play: 'M7 4.500v11l9-5.500z',
  pause: 'M7 5v10M13 5v10',
  back: 'M12 5l-5 5 5 5',
  forward: 'M8 5l5 5-5 5',
  plus: 'M10 5v10M5 10h10',
  minus: 'M5 10h10',
  undo: 'M7 4L3.500 7.500 7 11M4 7.500h8a4 4 0 010 8H8',
  reset: 'M4 4v4h4M4.300 8A6 6 0 114.500 12.500',
  link: 'M8.500 11.500a3 3 0 004.200 0l3-3a3 3 0 00-4.200-4.200l-1 1M11.500 8.500a3 3 0 00-4.200 0l-3 3a3 3 0 004.200 4.200l1-1',
  code: 'M7 6l-4 4 4 4M13 6l4 4-4 4',
  expand: 'M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4',
  theme: 'M10 3a7 7 0 100 14 7 7 0 000-14v14M10 6.500h5.500M10 10h7M10 13.500h5.500',
};

export type Icon = keyof typeof outlines;

export function icon(name: Icon): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 20 20');
  svg.setAttribute('class', `icon icon-${name}`);
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', outlines[name]);
  return svg;
}

export function iconButton(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  return h(
    'button',
    { type: 'button', class: 'icon-button', 'aria-label': label, title: label, onclick },
    icon(name),
  );
}

/** Shows on a play button what pressing it will do. */
export function showPlaying(button: HTMLButtonElement, playing: boolean): void {
  const label = playing ? 'Pause' : 'Play';
  if (button.title === label) return;
  button.title = label;
  button.ariaLabel = label;
  button.replaceChildren(icon(playing ? 'pause' : 'play'));
}
