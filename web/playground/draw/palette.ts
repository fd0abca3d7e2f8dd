export const hues = ['blue', 'orange', 'green', 'red', 'purple', 'gold'] as const;
const names = [...hues, 'ink', 'muted', 'faint', 'grid', 'paper', 'lowland', 'highland'] as const;

/** A colour of the theme; styles/theme.css gives the values. */
export type Color = (typeof names)[number];
/** Red, green and blue, from 0 to 1. */
export type Rgb = readonly [number, number, number];
export type Palette = Record<Color, Rgb>;

const palettes = new Map<string | undefined, Palette>();

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const parse = (name: Color) => {
    const digits = style.getPropertyValue(`--${name}`).trim().slice(1);
    // The build shortens #ffffff to #fff.
    const pairs =
      digits.length === 3 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) ?? []);
    return pairs.map((pair) => Number.parseInt(pair, 16) / 255);
  };
  return Object.fromEntries(names.map((name) => [name, parse(name)])) as unknown as Palette;
}

export function currentPalette(): Palette {
  const { theme } = document.documentElement.dataset;
  const palette = palettes.get(theme) ?? readPalette();
  palettes.set(theme, palette);
  return palette;
}
