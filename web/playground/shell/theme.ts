const storageKey = 'raystroke-theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

function apply(theme: string | null): void {
  const dark = theme ? theme === 'dark' : systemDark.matches;
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  changes.dispatchEvent(new Event('change'));
}

/** Storage throws where the reader has blocked it; the choice then lasts until the page is closed. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const isDark = () => document.documentElement.dataset.theme === 'dark';

export function followTheme(): void {
  const refresh = () => apply(withStorage((storage) => storage.getItem(storageKey)));
  systemDark.addEventListener('change', refresh);
  refresh();
}

export function switchTheme(): void {
  const theme = isDark() ? 'light' : 'dark';
  const followsSystem = (theme === 'dark') === systemDark.matches;
  withStorage((storage) =>
    followsSystem ? storage.removeItem(storageKey) : storage.setItem(storageKey, theme),
  );
  apply(theme);
}

export function onThemeChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}
