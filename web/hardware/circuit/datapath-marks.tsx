// The parts of the datapath. Each is drawn at the origin, over lanes that are `lane` pixels wide.

import {
  RAM_LANES as LANES,
  type ButterflyState,
  type ClockState,
  type Role,
  type Staged,
} from '../../../library/index.ts';

export const CELL_HEIGHT = 19;
const GAP = 3;

interface CellProps {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly role: Role;
  /** Without one, the cell is drawn empty. */
  readonly value?: number;
  readonly name?: string;
  /** Tells the four rows of a block apart, from 0 to 3. */
  readonly shade?: number;
  readonly isLeaving?: boolean;
}

export function Cell({ x, y, width, role, value, name, shade, isLeaving }: CellProps): React.JSX.Element {
  const middle = y + CELL_HEIGHT / 2 - 1;
  return (
    <g className="cell" data-role={role} data-empty={value === undefined || undefined} data-shade={shade}>
      <rect
        x={x + GAP / 2}
        y={y}
        width={width - GAP}
        height={CELL_HEIGHT - 2}
        rx={3}
        className={isLeaving ? 'leaving' : undefined}
      />
      {name && (
        <text className="name" x={x + 6} y={middle}>
          {name}
        </text>
      )}
      <text x={name ? x + width - 6 : x + width / 2} y={middle} textAnchor={name ? 'end' : 'middle'}>
        {value}
      </text>
    </g>
  );
}

interface RowProps {
  readonly lane: number;
  readonly role: Role;
  readonly values?: readonly number[];
  readonly shade?: number;
}

export function Row({ lane, values, ...look }: RowProps): React.JSX.Element[] {
  return Array.from({ length: LANES }, (_, index) => (
    <Cell key={index} x={index * lane} y={0} width={lane} value={values?.[index]} {...look} />
  ));
}

/** Rows enter at the top, so the Verilog's row 0 is the lowest. */
export function Transposer({
  lane,
  cells,
  isSideways,
}: { readonly lane: number } & Pick<ClockState, 'cells' | 'isSideways'>): React.JSX.Element[] {
  return cells.map((cell, index) => (
    <Cell
      key={index}
      x={(index % LANES) * lane}
      y={(LANES - 1 - Math.floor(index / LANES)) * CELL_HEIGHT}
      width={lane}
      role="operand"
      value={cell?.value}
      shade={cell && cell.step % LANES}
      isLeaving={cell && (isSideways ? index % LANES === 0 : index < LANES)}
    />
  ));
}

export const BUTTERFLY_HEIGHT = 6 * CELL_HEIGHT;

/** Two lanes wide: its inputs, its three inner registers and its outputs. */
export function Butterfly({
  lane,
  state,
}: {
  readonly lane: number;
  readonly state: ButterflyState;
}): React.JSX.Element {
  const pair = (row: number, role: Role, ...values: (Staged | undefined)[]): React.JSX.Element[] =>
    values.map((each, side) => (
      <Cell key={side} x={side * lane} y={row * CELL_HEIGHT} width={lane} role={role} value={each?.value} />
    ));
  const named = (row: number, role: Role, name: keyof ButterflyState): React.JSX.Element => (
    <Cell x={0} y={row * CELL_HEIGHT} width={2 * lane} role={role} name={name} value={state[name]?.value} />
  );
  return (
    <>
      {pair(0, 'operand', state.top, state.bottom)}
      {named(1, 'constant', 'twiddle')}
      {named(2, 'product', 'product')}
      {named(3, 'quotient', 'quotient')}
      {named(4, 'modulus', 'remainder')}
      {pair(5, 'result', state.topOut, state.bottomOut)}
    </>
  );
}

export const WIRES_HEIGHT = 16;

/** Lane i above leads to lane `to[i]` below. */
export function Wires({ lane, to }: { readonly lane: number; readonly to: readonly number[] }): React.JSX.Element {
  const [centre, half] = [(index: number): number => (index + 0.5) * lane, WIRES_HEIGHT / 2];
  const curve = (end: number, start: number): string =>
    `M${centre(start)} -2C${centre(start)} ${half + 4} ${centre(end)} ${half - 6} ${centre(end)} ${WIRES_HEIGHT}`;
  return <path className="wire" d={to.map(curve).join('')} />;
}
