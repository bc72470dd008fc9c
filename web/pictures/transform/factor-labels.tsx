// A tree's factors as they are written, as far as the code has used them.

import { countUpTo, type PlacedButterfly } from '../../../library/index.ts';
import type { FormatValue } from '../../explorer/value-format.tsx';
import type { Split, Tree } from './factors.ts';
import { twiddleKnownAt, type Study } from './study.ts';

export type Node = Pick<Split, 'depth' | 'node'>;

/** x^degree and a constant, such as `− 4`. */
export interface Label {
  readonly degree: number;
  readonly constant: string;
  readonly isKnown: boolean;
}

export const halvesOf = ({ depth, node }: Node): Node[] =>
  [0, 1].map((half) => ({ depth: depth + 1, node: 2 * node + half }));

export const ancestorOf = ({ depth, node }: Node, at: number): Node => ({ depth: at, node: node >> (depth - at) });

/** The split that a factor comes from. */
export const splitAbove = ({ splits }: Tree, { depth, node }: Node): Split | undefined =>
  splits[depth - 1]?.[node >> 1];

export const reachedAt = ({ butterflies }: Split): number => twiddleKnownAt(butterflies[0]!);

/** Labels the tree that `current` is in. A split's factors follow the latest twiddle that the code used for it. */
export function labeller(
  { factors }: Study,
  current: PlacedButterfly,
  position: number,
  format: FormatValue,
): (factor: Node) => Label {
  const { tree } = factors.get(current)!;
  return (factor) => {
    const degree = tree.degree >> factor.depth;
    if (factor.depth === 0) return { degree, constant: tree.isCyclic ? '− 1' : '+ 1', isKnown: true };
    const butterflies = splitAbove(tree, factor)?.butterflies ?? [];
    const latest = butterflies[countUpTo(butterflies, position, twiddleKnownAt) - 1];
    const root = latest && factors.get(latest)!.root;
    const isFirst = factor.node % 2 === 0;
    if (root === undefined) return { degree, constant: isFirst ? '− …' : '+ …', isKnown: false };
    return { degree, constant: `${isFirst === root >= 0 ? '−' : '+'} ${format(Math.abs(root))}`, isKnown: true };
  };
}

/** In a sentence. */
export function Polynomial({ degree, constant }: Label): React.JSX.Element {
  return (
    <span className="polynomial-label">
      (x{degree > 1 && <sup>{degree}</sup>} {constant})
    </span>
  );
}

/** In an SVG's `text`. */
export function PolynomialSpans({ degree, constant }: Label): React.JSX.Element {
  if (degree === 1) return <>x {constant}</>;
  return (
    <>
      x
      <tspan className="exponent" dy={-4}>
        {degree}
      </tspan>
      <tspan dy={4}> {constant}</tspan>
    </>
  );
}
