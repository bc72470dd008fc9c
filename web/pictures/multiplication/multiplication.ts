// One modular multiplication of a run, explained.

import { valuesIn, type Recording, type TracedValue } from '../../../library/index.ts';
import {
  barrett,
  folding,
  fraction,
  lastNamed,
  montgomery,
  plantard,
  type Explanation,
  type Setting,
} from './equations.ts';
import { methodOf, sitesOf, type Method, type Site } from './methods.ts';
import { operandFinder } from './operands.ts';
import { checked, termOf, type Term } from './terms.ts';

export type Multiplication = Explanation &
  Pick<Setting, 'values' | 'modulus' | 'a' | 'q'> & {
    readonly site: Site;
    /** The range that the kernel promises for the result. */
    readonly bounds: TracedValue['bounds'];
  };

const EXPLAINERS = { barrett, montgomery, plantard, fraction, folding };

function plainFactor({ inputs: { b } }: Recording, named?: TracedValue): Term | undefined {
  if (named) return termOf('b', named);
  if (typeof b !== 'number' && typeof b !== 'bigint') return undefined;
  return { symbol: 'b', role: 'constant', value: BigInt(b), position: 0 };
}

/** Undefined if the annotations leave out something that the method needs. */
export function explain(recording: Recording, site: Site): Multiplication | undefined {
  const { trace } = recording;
  const values = valuesIn(trace, site.index);
  const method = methodOf(values.map(({ name }) => name));
  const around = trace.regions[site.parent]?.keys;
  const find = operandFinder(trace, site);
  const operand = around ? find(around.inverse ? 'difference' : 'bottom', 'a') : find('a');
  const knownModulus = around?.modulus ?? recording.modulus ?? recording.wideModulus;
  if (!method || !operand || knownModulus === undefined) return undefined;

  const [modulus, namedModulus] = [BigInt(knownModulus), find('q')];
  const q: Term = namedModulus
    ? checked('q', namedModulus, modulus)
    : { symbol: 'q', role: 'modulus', value: modulus, position: 0 };
  const [a, b] = [termOf('a', operand), plainFactor(recording, find('b', 'twiddle'))];
  const result = lastNamed(values, 'result')!;
  const explanation = EXPLAINERS[method]({ values, find, modulus, bits: site.keys.bits, a, b, q, result });
  if (!explanation) return undefined;
  // The code decides the order: Barrett's estimate may come before the product or after it.
  const equations = explanation.equations.toSorted((x, y) => x.term.position - y.term.position);
  return { ...explanation, equations, site, values, modulus, a, q, bounds: result.bounds };
}

/** Whether the run's first multiplication can be explained. Without a method, any will do. */
export const hasMethod =
  (wanted?: Method) =>
  (recording: Recording): boolean => {
    const [site] = sitesOf(recording);
    const method = site && explain(recording, site)?.method;
    return method !== undefined && method === (wanted ?? method);
  };
