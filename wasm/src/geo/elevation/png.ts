// A module of its own, so that only programs that load tiles download the decoder.

export { convertIndexedToRgb, decode } from 'fast-png';
