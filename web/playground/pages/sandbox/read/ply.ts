// three's PLYLoader drops faces of more than four corners, and takes a file that is cut short for a whole one.

import { refuse } from './content.js';

interface Element {
  name: string;
  count: number;
  /** The words after "property": a type and a name, or "list", two types and a name. */
  properties: string[][];
}

const scalars = [
  [/^(char|int8)$/, 'getInt8', 1],
  [/^(uchar|uint8)$/, 'getUint8', 1],
  [/^(short|int16)$/, 'getInt16', 2],
  [/^(ushort|uint16)$/, 'getUint16', 2],
  [/^(int|int32)$/, 'getInt32', 4],
  [/^(uint|uint32)$/, 'getUint32', 4],
  [/^(float|float32)$/, 'getFloat32', 4],
  [/^(double|float64)$/, 'getFloat64', 8],
] as const;

const cutShort = () => refuse('This PLY is cut short: it ends before all that its header announces.');

/** For a type's name, a function that reads the next value of that type. */
type Readers = (type: string) => () => number;

function textReaders(body: string): Readers {
  const words = /\S+/g;
  return () => () => Number(words.exec(body)?.[0] ?? cutShort());
}

function binaryReaders(body: DataView, littleEndian: boolean): Readers {
  let at = 0;
  return (type) => {
    const [, getter, size] =
      scalars.find(([names]) => names.test(type)) ?? refuse(`This PLY has the unknown type "${type}".`);
    return () => {
      at += size;
      return at > body.byteLength ? cutShort() : body[getter](at - size, littleEndian);
    };
  };
}

function elementsIn(header: string): Element[] {
  const elements: Element[] = [];
  for (const line of header.split(/[\r\n]+/)) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === 'element') elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    if (keyword === 'property') elements.at(-1)?.properties.push(words);
  }
  return elements;
}

export function parsePly(data: ArrayBuffer | string): { vertices: number[]; faces: number[][] } {
  const text = typeof data === 'string' ? data : new TextDecoder('latin1').decode(data.slice(0, 2 ** 16));
  const header = /^[\s\S]*?^end_header[ \t]*(\r\n|\r|\n)/m.exec(text)?.[0] ?? cutShort();
  const readerOf =
    typeof data === 'string'
      ? textReaders(data.slice(header.length))
      : binaryReaders(new DataView(data, header.length), /^format binary_little/m.test(header));
  const vertices: number[] = [];
  const faces: number[][] = [];
  for (const { name, count, properties } of elementsIn(header)) {
    const steps = properties.map((words) => {
      const property = words[words.length - 1];
      const read = readerOf(words[words.length - 2]);
      if (words[0] !== 'list') {
        const axis = name === 'vertex' ? ['x', 'y', 'z'].indexOf(property) : -1;
        return (item: number) => {
          const value = read();
          if (axis >= 0) vertices[3 * item + axis] = value;
        };
      }
      const readLength = readerOf(words[1]);
      const isFace = name === 'face' && /^vertex_ind(ex|ices)$/.test(property);
      return () => {
        const list = [];
        for (let left = readLength(); left > 0; left--) list.push(read());
        if (isFace) faces.push(list);
      };
    });
    for (let item = 0; item < count && steps.length > 0; item++) for (const step of steps) step(item);
  }
  return { vertices, faces };
}
