import { withStorage } from './storage.js';

const storageKey = 'raystroke-theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

function apply(theme: string | null): void {
  const dark = theme ? theme === 'dark' : systemDark.matches;
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  changes.dispatchEvent(new Event('change'));
}

const isDark = () => document.documentElement.dataset.theme === 'dark';

export function followTheme(): void {
  const refresh = () => apply(withStorage('localStorage', (storage) => storage.getItem(storageKey)));
  systemDark.addEventListener('change', refresh);
  refresh();
}

export function switchTheme(): void {
  const theme = isDark() ? 'light' : 'dark';
  const followsSystem = (theme === 'dark') === systemDark.matches;
  withStorage('localStorage', (storage) =>
    followsSystem ? storage.removeItem(storageKey) : storage.setItem(storageKey, theme),
  );
  apply(theme);
}

export function onThemeChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}
