// The first butterfly that goes wrong, and what it spoils.

import { reference, type PlacedButterfly, type Transform } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import type { Factors } from './factors.ts';

const { centred, mod, multiply } = reference.modular;

export interface Fault {
  readonly butterfly: PlacedButterfly;
  readonly kind: 'place' | 'input' | 'twiddle' | 'output';
  /** A sentence. */
  readonly reason: string;
  /** Every wrong butterfly, and each that takes a value that came from one. */
  readonly spoiled: ReadonlySet<PlacedButterfly>;
}

type Finding = Pick<Fault, 'kind' | 'reason'> | undefined;

/** NaN if the butterfly does not name it. */
const valueOf = ({ values }: PlacedButterfly, name: string): number => Number(values.get(name)?.value);

/** What is not named is not judged. */
const differ = (a: number, b: number, q: number): boolean => mod(a - b, q) > 0;

const wiresOf = ({ top, bottom }: PlacedButterfly): number[] => [top, bottom];

export const inputName = ({ top }: PlacedButterfly, wire: number): string => (wire === top ? 'top' : 'bottom');
export const outputName = (butterfly: PlacedButterfly, wire: number): string => `${inputName(butterfly, wire)}_out`;

function wrongInput({ layers }: Transform, butterfly: PlacedButterfly, q: number): Finding {
  const before = layers[butterfly.column - 1];
  for (const wire of before ? wiresOf(butterfly) : []) {
    const source = before!.byWire[wire];
    if (!source || source.order > butterfly.order)
      return { kind: 'input', reason: `It takes a[${wire}], which layer ${before!.layer} has not yet made.` };
    const [taken, made] = [valueOf(butterfly, inputName(butterfly, wire)), valueOf(source, outputName(source, wire))];
    if (differ(taken, made, q)) {
      const reason = `It takes ${decimal(taken)} for a[${wire}], where layer ${source.layer} made ${decimal(made)}.`;
      return { kind: 'input', reason };
    }
  }
  return undefined;
}

function wrongTwiddle({ twiddle = NaN, needed = NaN }: Factors, q: number): Finding {
  if (!differ(twiddle, needed, q)) return undefined;
  return { kind: 'twiddle', reason: `Its twiddle is ${decimal(twiddle)}, and this place needs ${decimal(needed)}.` };
}

function wrongOutput(butterfly: PlacedButterfly, { twiddle: w = NaN }: Factors, q: number): Finding {
  const [x, y] = [valueOf(butterfly, 'top'), valueOf(butterfly, 'bottom')];
  if (Number.isNaN(x + y + w)) return undefined;
  const rules: [name: string, formula: string, due: number][] = butterfly.isInverse
    ? [
        ['top_out', 'x + y', x + y],
        ['bottom_out', '(x − y)·w', multiply(x - y, w, q)],
      ]
    : [
        ['top_out', 'x + y·w', x + multiply(y, w, q)],
        ['bottom_out', 'x − y·w', x - multiply(y, w, q)],
      ];
  const broken = rules.find(([name, , due]) => differ(valueOf(butterfly, name), due, q));
  if (!broken) return undefined;
  const [name, formula, due] = broken;
  const given = decimal(valueOf(butterfly, name));
  return {
    kind: 'output',
    reason: `It gives ${given}, but ${formula} is ${decimal(centred(due, q))} modulo ${decimal(q)}.`,
  };
}

function findingIn(transform: Transform, butterfly: PlacedButterfly, factors: Factors | undefined, q: number): Finding {
  if (!factors) return { kind: 'place', reason: `No butterfly of ${transform.size} coefficients pairs these two.` };
  return wrongInput(transform, butterfly, q) ?? wrongTwiddle(factors, q) ?? wrongOutput(butterfly, factors, q);
}

export function firstFault(
  transform: Transform,
  factors: ReadonlyMap<PlacedButterfly, Factors>,
  q: number,
): Fault | undefined {
  const [spoiled, spoiledWires] = [new Set<PlacedButterfly>(), new Set<number>()];
  let first: Fault | undefined;
  for (const butterfly of transform.butterflies) {
    const finding = findingIn(transform, butterfly, factors.get(butterfly), q);
    if (finding) first ??= { ...finding, butterfly, spoiled };
    if (!finding && !wiresOf(butterfly).some((wire) => spoiledWires.has(wire))) continue;
    spoiled.add(butterfly);
    for (const wire of wiresOf(butterfly)) spoiledWires.add(wire);
  }
  return first;
}
