import { butterflyValues, describeQuantity, type Butterfly, type Trace } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';

interface ButterflyDetailProps {
  readonly trace: Trace;
  readonly butterfly: Butterfly;
  readonly position: number;
}

/** One butterfly with the numbers that the code has loaded and computed so far. */
export function ButterflyDetail({ trace, butterfly, position }: ButterflyDetailProps): React.JSX.Element {
  const { top, bottom, isInverse } = butterfly;
  const known = butterflyValues(trace, butterfly, position);
  const eventual = butterflyValues(trace, butterfly, Infinity);
  const twiddle = eventual.has('twiddle_montgomery') ? 'twiddle_montgomery' : 'twiddle';
  const term = (name: string, label: string, role = describeQuantity(name).role): React.JSX.Element => (
    <div className="term" data-role={role} data-term={name}>
      <dt>{label}</dt>
      <dd>{known.has(name) ? decimal(known.get(name)!.value) : '…'}</dd>
    </div>
  );
  const isMultiplied = eventual.has('result');
  const addend = isMultiplied ? 't' : 'y';

  return (
    <div className="butterfly">
      <dl>
        {term('top', `x = a[${top}]`)}
        {term('bottom', `y = a[${bottom}]`)}
      </dl>
      <svg viewBox="0 0 10 10" preserveAspectRatio="none" aria-hidden>
        <path d="M0 2.5h10L0 7.5h10z" />
      </svg>
      <dl>
        {term('top_out', isInverse ? 'x + y' : `x + ${addend}`)}
        {term('bottom_out', isInverse ? '(x − y)·w' : `x − ${addend}`)}
      </dl>
      <dl className="factors">
        {term(twiddle, twiddle === 'twiddle' ? 'twiddle w' : 'twiddle w, times R')}
        {isInverse ? term('difference', 'x − y', 'product') : isMultiplied && term('result', 't ≡ y·w', 'product')}
      </dl>
    </div>
  );
}
