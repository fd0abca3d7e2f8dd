import { h } from './dom.js';

const tokens =
  /(\/\/.*)|\b(auto|await|bool|break|case|class|const|constexpr|continue|do|double|else|false|float|for|function|if|import|inline|int|let|namespace|new|null|of|return|static|struct|switch|template|true|using|void|while)\b|\b(\d[\w.]*)/g;

/** Colours the comments, keywords and numbers of C++ or JavaScript. */
export function colored(text: string): (Node | string)[] {
  const kinds = ['', 'comment', 'keyword', 'number'];
  return text
    .split(tokens)
    .flatMap((part, at) => (!part ? [] : at % 4 ? h('span', { class: kinds[at % 4] }, part) : part));
}
