// CodeMirror, in a module of its own so that it is downloaded only by a reader who starts to write.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

export interface Editor {
  focus(): void;
  replace(code: string): void;
  /** The first line that does not parse. Browsers give a syntax error no line of their own. */
  brokenLine(): number | undefined;
  dispose(): void;
}

interface Options {
  code: string;
  label: string;
  onChange(code: string): void;
  onCheck(): void;
}

const colors = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--purple)' },
  { tag: tags.number, color: 'var(--blue)' },
  { tag: tags.string, color: 'var(--green)' },
]);

const look = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: '2px solid var(--blue)', outlineOffset: '-2px' },
  '.cm-scroller': { font: 'inherit' },
  '.cm-content': { padding: '0.6rem 0', caretColor: 'var(--ink)' },
  '.cm-gutters': { border: 'none', background: 'var(--paper)', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.6rem', padding: '0 0.6rem 0 0' },
});

/** Tab is left to move the focus, so the keyboard is never trapped. */
export function openEditor(parent: HTMLElement, { code, label, onChange, onCheck }: Options): Editor {
  const check = () => {
    onCheck();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      javascriptLanguage,
      syntaxHighlighting(colors),
      look,
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      keymap.of([
        { key: 'Mod-Enter', run: check },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  return {
    focus: () => view.focus(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    brokenLine() {
      const { doc } = view.state;
      const cursor = javascriptLanguage.parser.parse(doc.toString()).cursor();
      while (cursor.next()) if (cursor.type.isError) return doc.lineAt(cursor.from).number;
      return undefined;
    },
    dispose: () => view.destroy(),
  };
}
