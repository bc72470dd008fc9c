import { describeQuantity, type PlacedButterfly } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { namedTwiddle } from './factors.ts';

const BOX_HEIGHT = 38;
const ROW_PIXELS = 46;
const GAP = 14;
const NARROWEST_IN_LINE = 560;

/** A narrow screen has the factors in a row of their own. */
export const detailHeight = (width: number): number => (width < NARROWEST_IN_LINE ? 3 : 2) * ROW_PIXELS;

interface Term {
  readonly name: string;
  readonly label: string;
}

/** What happens on the lower wire, in order. */
function factorsOf(butterfly: PlacedButterfly): Term[] {
  const { values, isInverse } = butterfly;
  const name = namedTwiddle(butterfly)?.name ?? 'twiddle';
  const twiddle = { name, label: name === 'twiddle' ? 'twiddle w' : 'twiddle w, as w·R' };
  const terms = isInverse
    ? [{ name: 'difference', label: 'x − y' }, twiddle]
    : [twiddle, { name: 'result', label: 'y·w, reduced' }];
  return terms.filter((term) => values.has(term.name));
}

interface ButterflyDetailProps {
  readonly butterfly: PlacedButterfly;
  readonly position: number;
  readonly width: number;
}

/** One butterfly with the numbers that the code has loaded and computed so far. */
export function ButterflyDetail({ butterfly, position, width }: ButterflyDetailProps): React.JSX.Element {
  const format = useFormat();
  const { top, bottom, isInverse, values } = butterfly;
  const isInLine = width >= NARROWEST_IN_LINE;
  const boxWidth = Math.min(isInLine ? (width - 120) / 4 : (width - 70) / 2, 130);
  const [pitch, last] = [boxWidth + GAP, width - boxWidth];
  const factors = factorsOf(butterfly);
  const taken = isInLine ? factors.length * pitch : 0;
  const [left, right] = isInverse ? [pitch, last - taken - GAP] : [pitch + taken, last - GAP];
  const [upper, lower] = [BOX_HEIGHT / 2, ROW_PIXELS + BOX_HEIGHT / 2];

  const box = ({ name, label }: Term, x: number, row: number): React.JSX.Element => {
    const value = values.get(name);
    const isKnown = value && value.position <= position;
    return (
      <g
        key={name}
        className={isKnown ? 'term' : 'term awaited'}
        data-term={name}
        data-role={name === 'result' ? 'product' : describeQuantity(name).role}
        transform={`translate(${x} ${row * ROW_PIXELS})`}
      >
        <rect width={boxWidth} height={BOX_HEIGHT} rx={6} />
        <text x={9} y={11}>
          {label}
        </text>
        <text className="amount" x={9} y={26}>
          {isKnown ? format(value.value, value.type) : '…'}
        </text>
      </g>
    );
  };
  return (
    <g className="detail">
      <path d={`M${boxWidth} ${upper}H${last}M${boxWidth} ${lower}H${last}`} />
      <path className="crossing" d={`M${left} ${upper}L${right} ${lower}M${left} ${lower}L${right} ${upper}`} />
      {box({ name: 'top', label: `x = a[${top}]` }, 0, 0)}
      {box({ name: 'bottom', label: `y = a[${bottom}]` }, 0, 1)}
      {factors.map((term, index) =>
        isInLine ? box(term, (isInverse ? last - taken : pitch) + index * pitch, 1) : box(term, index * last, 2),
      )}
      {box({ name: 'top_out', label: isInverse ? 'x + y' : 'x + y·w' }, last, 0)}
      {box({ name: 'bottom_out', label: isInverse ? '(x − y)·w' : 'x − y·w' }, last, 1)}
    </g>
  );
}
