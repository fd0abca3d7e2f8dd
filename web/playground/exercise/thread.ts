// The worker that holds the student's function. It talks over a port that the student's code has no name for.

import type { Reply } from './task.js';

export interface Program {
  code: string;
  name: string;
}

/** The answer to a Program: why it cannot be called, if it cannot. */
export interface Compiled {
  problem?: string;
  isSyntaxError?: boolean;
}

const sourceName = 'your-code.js';
const mostLogs = 20;
const longestText = 300;
let logs: string[] = [];

function show(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  // JSON would print NaN as null, and NaN is often the very thing that the student is looking for.
  const spelled = (_: string, item: unknown) =>
    typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item)) ? `\0${item}\0` : item;
  try {
    return JSON.stringify(value, spelled).replace(/"\\u0000|\\u0000"/g, '');
  } catch {
    return 'an object that holds itself';
  }
}

console.log = (...values: unknown[]) => {
  if (logs.length < mostLogs) logs.push(values.map(show).join(' ').slice(0, longestText));
};

function explain(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const line = stack.split(`${sourceName}:`)[1]?.match(/^\d+/);
  return `${line ? `Line ${line}: ` : ''}${show(error).slice(0, longestText)}`;
}

function compile({ code, name }: Program): unknown {
  const found = `typeof ${name} === 'undefined' ? undefined : ${name}`;
  // biome-ignore lint/security/noGlobalEval: running the student's code is this worker's job
  return globalThis.eval(`'use strict'; ${code}\n;${found}\n//# sourceURL=${sourceName}`);
}

function serve(port: MessagePort, written: (...parameters: unknown[]) => unknown): void {
  const reply = (message: Reply) => port.postMessage(message);
  port.onmessage = ({ data }: MessageEvent<unknown[]>) => {
    logs = [];
    let value: unknown;
    try {
      value = written(...data);
    } catch (error) {
      return reply({ logs, error: explain(error) });
    }
    try {
      reply({ logs, value });
    } catch {
      reply({ logs, error: 'What it returns is not plain data: it holds a function or a promise.' });
    }
  };
}

self.onmessage = ({ ports: [port] }) => {
  const compiled = (message: Compiled) => port.postMessage(message);
  port.onmessage = ({ data: program }: MessageEvent<Program>) => {
    try {
      const written = compile(program);
      if (typeof written !== 'function')
        return compiled({ problem: `It has no function named ${program.name}.` });
      serve(port, written as () => unknown);
      compiled({});
    } catch (error) {
      compiled({ problem: explain(error), isSyntaxError: error instanceof SyntaxError });
    }
  };
  port.postMessage('ready');
};
