import type { ReactNode } from 'react';
import { RAM_LANES as LANES, RAM_ROWS as ROWS, type ClockState, type UnitOperation } from '../../../library/index.ts';
import { Figure } from '../../pictures/figure.tsx';
import { Butterfly, BUTTERFLY_HEIGHT, CELL_HEIGHT, Row, Transposer, Wires, WIRES_HEIGHT } from './datapath-marks.tsx';

interface DatapathProps {
  readonly command: UnitOperation;
  readonly state: ClockState;
}

interface Block {
  readonly name: string;
  /** What it is doing now. */
  readonly doing?: string;
  readonly height: number;
  readonly draw: (lane: number) => ReactNode;
  /** To the block below. */
  readonly wires?: readonly number[];
}

const STRAIGHT = [0, 1, 2, 3];
const CROSSED = [0, 2, 1, 3];
/** Narrower pictures have each block's name above it, and wider ones beside it. */
const SIDE_BY_SIDE_PIXELS = 520;
const PAIR_GAP = 6;
const NAMES_PIXELS = 150;

const FORMULAS: Readonly<Record<UnitOperation, string>> = {
  ntt: 'left ± twiddle · right',
  intt: '(left + right) / 2 and twiddle · (right − left) / 2',
  multiply: '0 + a · b, with a as its twiddle',
  accumulate: 'c + a · b, with b as its twiddle',
  add: 'a + 1 · b',
  subtract: 'a − 1 · b',
};

function butterflies({ command, state }: DatapathProps, column: number): Block {
  const pair = state.butterflies.slice(2 * column, 2 * column + 2);
  const step = pair[0]!.top?.step;
  const layer = step === undefined ? undefined : 2 * Math.floor(step / ROWS) + column;
  return {
    name: `Butterflies ${2 * column + 1} and ${2 * column + 2}`,
    doing: command.endsWith('ntt') && layer !== undefined ? `on layer ${layer + 1} of 8` : undefined,
    height: BUTTERFLY_HEIGHT,
    draw: (lane) =>
      pair.map((each, side) => (
        <g key={side} transform={`translate(${side * (2 * lane + PAIR_GAP)})`}>
          <Butterfly lane={lane - PAIR_GAP / 2} state={each} />
        </g>
      )),
  };
}

/** In the order in which the data passes them. */
function blocksOf(props: DatapathProps): Block[] {
  const { read, writing, cells, isSideways } = props.state;
  const shade = props.command === 'ntt' && read ? read.step % LANES : undefined;
  const source: Block = {
    name: 'From the RAM',
    height: CELL_HEIGHT,
    draw: (lane) => <Row lane={lane} role="operand" values={read?.value} shade={shade} />,
  };
  const transposer: Block = {
    name: 'Transposing FIFOs',
    doing: isSideways ? '← the left column leaves' : '↓ the bottom row leaves',
    height: LANES * CELL_HEIGHT,
    draw: (lane) => <Transposer lane={lane} cells={cells} isSideways={isSideways} />,
  };
  const sink: Block = {
    name: 'To the RAM',
    doing: writing && `at address ${writing.value.address}`,
    height: CELL_HEIGHT,
    draw: (lane) => <Row lane={lane} role="result" values={writing?.value.coefficients} />,
  };
  const [first, second] = [butterflies(props, 0), butterflies(props, 1)];
  const wired = (...steps: [Block, readonly number[]][]): Block[] => [
    ...steps.map(([block, wires]) => ({ ...block, wires })),
    sink,
  ];
  if (props.command === 'ntt')
    return wired([source, STRAIGHT], [transposer, CROSSED], [first, CROSSED], [second, STRAIGHT]);
  if (props.command === 'intt')
    return wired([source, STRAIGHT], [first, CROSSED], [second, CROSSED], [transposer, STRAIGHT]);
  return wired([source, []], [first, []], [second, []]);
}

function Drawing({ width, ...props }: DatapathProps & { readonly width: number }): React.JSX.Element {
  const isWide = width >= SIDE_BY_SIDE_PIXELS;
  const [left, above] = isWide ? [NAMES_PIXELS, 0] : [0, 18];
  const lane = Math.min((width - left) / LANES, 130);
  const blocks = blocksOf(props);
  const topOf = (count: number): number =>
    blocks.slice(0, count).reduce((top, { height }) => top + above + height + WIRES_HEIGHT, 0);
  return (
    <svg className="datapath" width={width} height={topOf(blocks.length)} role="img" aria-label="The datapath">
      {blocks.map(({ name, doing, height, draw, wires = [] }, index) => (
        <g key={name} transform={`translate(0 ${topOf(index)})`} data-block={name}>
          <text className="block-name" y={8}>
            {name}
          </text>
          <text
            className="doing"
            x={isWide ? 0 : LANES * lane}
            y={isWide ? 23 : 8}
            textAnchor={isWide ? 'start' : 'end'}
          >
            {doing}
          </text>
          <g transform={`translate(${left} ${above})`}>
            {draw(lane)}
            <g transform={`translate(0 ${height})`}>
              <Wires lane={lane} to={wires} />
            </g>
          </g>
        </g>
      ))}
    </svg>
  );
}

export function DatapathPicture(props: DatapathProps): React.JSX.Element {
  const caption = (
    <>
      Everything moves on in each clock. A butterfly gives {FORMULAS[props.command]}, modulo q. That takes four clocks:
      the product, Barrett’s quotient, the remainder and the result. So four pairs are inside it at once, one at each
      stage.
    </>
  );
  return (
    <Figure title="The datapath" caption={caption}>
      {(width) => <Drawing width={width} {...props} />}
    </Figure>
  );
}
