// Says in our own words where a text breaks off or goes wrong.

export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function endsOpen(text: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const letter = text[at];
    if (letter === '"') quoted = !quoted;
    else if (quoted && letter === '\\') at++;
    // A string cannot run over a line's end, so here a quotation mark is missing and nothing is cut.
    else if (quoted && letter === '\n') return false;
    else if (!quoted && '{['.includes(letter)) depth++;
    else if (!quoted && '}]'.includes(letter)) depth--;
  }
  return depth > 0;
}

/** Why `JSON.parse` threw. Only the position is taken from its error, where the browser gives one. */
export function jsonFault(given: string, { message }: Error): string {
  const text = given.trimEnd();
  if (endsOpen(text)) {
    return `It is cut short or lacks a closing bracket, and so is not valid JSON: it ends on line ${lineAt(text, text.length)} with brackets still open.`;
  }
  const stranger = /[[,:]\s*(-?Infinity|NaN)\s*[,\]}]/.exec(text);
  if (stranger)
    return `This is not valid JSON: line ${lineAt(text, stranger.index + stranger[0].indexOf(stranger[1]))} has ${stranger[1]}, which JSON cannot hold.`;
  const position = /position (\d+)/.exec(message)?.[1];
  const line = position ? lineAt(text, Number(position)) : /line (\d+)/.exec(message)?.[1];
  return `This is not valid JSON${line ? ` on line ${line}` : ''}. Look for a missing or stray comma, bracket or quotation mark.`;
}
