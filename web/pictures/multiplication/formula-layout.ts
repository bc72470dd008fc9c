// Sets equations in lines of tiles, each with a letter above its value.

import type { Equation, Term } from './terms.ts';

export const TILE_HEIGHT = 35;
const PURPOSE_HEIGHT = 19;
const LINE_GAP = 4;
const EQUATION_GAP = 7;
export const INSET = 8;
const INDENT = 12;

export interface Placed {
  readonly part: Term | string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

export interface PlacedEquation {
  readonly equation: Equation;
  readonly y: number;
  readonly height: number;
  /** From its term onwards, relative to its own top. */
  readonly parts: readonly Placed[];
}

const isSign = (part: Term | string): boolean => typeof part === 'string' && !/[)⌋]/.test(part);

/** Every tile is as wide as its final value needs, so that nothing moves as the values arrive. */
export function layOut(equations: readonly Equation[], write: (term: Term) => string, width: number): PlacedEquation[] {
  const widthOf = (part: Term | string): number =>
    typeof part === 'string'
      ? 6 + 12 * part.length
      : Math.max(7 * Math.max(write(part).length, part.symbol.length) + 12, 38);
  const total = (parts: readonly (Term | string)[]): number => parts.reduce((sum, part) => sum + widthOf(part), 0);
  const column = Math.max(...equations.map(({ term }) => widthOf(term)));
  const room = width - INSET;
  const isAligned = equations.every(({ parts }) => INSET + column + total(parts) <= room);

  let top = 0;
  return equations.map((equation) => {
    const all = [equation.term, ...equation.parts];
    // The best place for a break is before the equals sign, if the rest then fits on one line.
    const breaksFirst = INSET + total(all) > room && INDENT + total(equation.parts) <= room;
    let [x, y] = [INSET, PURPOSE_HEIGHT];
    const parts = all.map((part, index): Placed => {
      // A line breaks before a sign, which stays with the tile after it.
      const tile = all.findIndex((each, at) => at >= index && typeof each !== 'string');
      const mayBreak = isSign(part) && !isSign(all[index - 1]!);
      const isFull = mayBreak && x + total(all.slice(index, tile + 1)) > room;
      if (isFull || (index === 1 && breaksFirst)) [x, y] = [INDENT, y + TILE_HEIGHT + LINE_GAP];
      const placed = { part, x, y, width: index === 0 && isAligned ? column : widthOf(part) };
      x += placed.width;
      return placed;
    });
    const height = y + TILE_HEIGHT + EQUATION_GAP;
    top += height;
    return { equation, y: top - height, height, parts };
  });
}
