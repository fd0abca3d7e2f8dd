// The level of the walking figure, seen from the side. Every piece is the same unit box, placed by a matrix.

import { range } from '../../lessons/vectors.js';

export interface Piece {
  name: 'floor' | 'stairs' | 'slope' | 'landing' | 'lift' | 'upper floor' | 'door';
  left: number;
  right: number;
  /** The height of its top, at the left. */
  top: number;
  thickness: number;
  rise?: number;
}

export const unitBox = [0, -1, -1, 1, 0, 1];
export const start = [-7.4, -3.5];

export const liftAt = (height: number): Piece => ({
  name: 'lift',
  left: 0,
  right: 1.5,
  top: height - 1,
  thickness: 0.3,
});

export const piecesWith = (doorOpening: number): Piece[] => [
  { name: 'floor', left: -8, right: 8, top: -3.5, thickness: 0.7 },
  ...range(4).map(
    (step): Piece => ({
      name: 'stairs',
      left: -6.5 + step / 2,
      right: -4,
      top: -3.25 + step / 4,
      thickness: 0.25,
    }),
  ),
  { name: 'slope', left: -4, right: -1.5, top: -2.5, thickness: 0.4, rise: 1.5 },
  { name: 'landing', left: -1.5, right: 0, top: -1, thickness: 0.4 },
  { name: 'upper floor', left: 1.5, right: 8, top: 1.5, thickness: 5 },
  { name: 'door', left: 4.5, right: 4.8, top: 4 + doorOpening, thickness: 2.5 },
];

export function matrixOf({ left, right, top, thickness, rise = 0 }: Piece): number[] {
  return [right - left, rise, 0, 0, 0, thickness, 0, 0, 0, 0, 1, 0, left, top, 0, 1];
}

export function outlineOf({ left, right, top, thickness, rise = 0 }: Piece): number[][] {
  return [
    [left, top],
    [right, top + rise],
    [right, top + rise - thickness],
    [left, top - thickness],
  ];
}

export const walkerAt = ([x, y]: number[]) => ({ start: [x, y + 0.3, 0], end: [x, y + 1.1, 0], radius: 0.3 });
