type Attribute = string | number | boolean | undefined | ((event: never) => void);
export type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text, never markup; `onclick` and the like become listeners. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? '' : `${value}`);
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** Rebuilds an element's children only when `key` has changed since the last time. */
export function fill(element: HTMLElement, key: string, build: () => (Node | string)[]): void {
  if (filledWith.get(element) === key) return;
  filledWith.set(element, key);
  element.replaceChildren(...build());
}
const filledWith = new WeakMap<HTMLElement, string>();

export const prefersReducedMotion = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
