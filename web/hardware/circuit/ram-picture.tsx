import { RAM_LANES as LANES, RAM_ROWS as ROWS, type ClockState, type Role } from '../../../library/index.ts';
import { Figure } from '../../pictures/figure.tsx';
import { Cell, CELL_HEIGHT } from './datapath-marks.tsx';

interface RamProps {
  readonly clocks: readonly ClockState[];
  readonly clock: number;
  readonly onSeek: (clock: number) => void;
}

const PORT_ROLES: Readonly<Record<string, Role>> = { reading: 'operand', writing: 'product' };
const ROW_HEIGHT = 14;
const ADDRESS_PIXELS = 22;
const LEAST_BANK_PIXELS = 230;
const FIFO_HEIGHT = 18 + CELL_HEIGHT + 8;

function AddressFifo({
  addresses,
  width,
}: Pick<ClockState, 'addresses'> & { readonly width: number }): React.JSX.Element {
  const cell = Math.min(width / addresses.length, 44);
  return (
    <g data-block="Address FIFO">
      <text className="block-name" y={8}>
        Address FIFO <tspan className="doing">read → waiting → written</tspan>
      </text>
      {addresses.map((each, age) => (
        <Cell key={age} x={age * cell} y={18} width={cell} role="other" value={each?.value} />
      ))}
    </g>
  );
}

function Drawing({ clocks, clock, onSeek, width }: RamProps & { readonly width: number }): React.JSX.Element {
  const { ram, reading, writing, addresses } = clocks[clock]!;
  const banks = width >= 4 * LEAST_BANK_PIXELS ? 4 : width >= 2 * LEAST_BANK_PIXELS ? 2 : 1;
  const [bank, perBank] = [width / banks, ROWS / banks];
  const lane = (bank - ADDRESS_PIXELS - (banks > 1 ? 8 : 0)) / LANES;
  const stateOf = (address: number): string | undefined => {
    if (reading?.value.address === address) return 'reading';
    if (writing?.value.address === address) return 'writing';
    return addresses.some((each) => each?.value === address) ? 'away' : undefined;
  };
  const passesOf = (address: number): number =>
    clocks.filter((each, at) => at < clock && each.writing?.value.address === address).length;
  const seekRead = (address: number): void => {
    const reads = clocks.flatMap((each, at) => (each.reading?.value.address === address ? at : []));
    onSeek(reads.find((at) => at > clock) ?? reads[0]!);
  };
  return (
    <svg width={width} height={FIFO_HEIGHT + perBank * ROW_HEIGHT} role="img" aria-label="The RAM">
      <AddressFifo addresses={addresses} width={width} />
      {Array.from({ length: ROWS }, (_, address) => (
        <g
          key={address}
          className="ram-row"
          transform={`translate(${Math.floor(address / perBank) * bank} ${FIFO_HEIGHT + (address % perBank) * ROW_HEIGHT})`}
          data-role={PORT_ROLES[stateOf(address) ?? ''] ?? 'result'}
          data-state={stateOf(address)}
          style={{ '--passes': passesOf(address) } as React.CSSProperties}
          onClick={() => seekRead(address)}
        >
          <text className="row-name" x={ADDRESS_PIXELS - 5} y={ROW_HEIGHT / 2}>
            {address}
          </text>
          <rect x={ADDRESS_PIXELS} y={0.5} width={LANES * lane} height={ROW_HEIGHT - 1} rx={2} />
          {ram.slice(LANES * address, LANES * (address + 1)).map((value, index) => (
            <text key={index} className="coefficient" x={ADDRESS_PIXELS + (index + 1) * lane - 5} y={ROW_HEIGHT / 2}>
              {value}
            </text>
          ))}
        </g>
      ))}
    </svg>
  );
}

export function RamPicture(props: RamProps): React.JSX.Element {
  const { reading, writing } = props.clocks[props.clock]!;
  const caption = (
    <>
      64 rows of four coefficients, which turn greener with each pass. Grey ones are in the datapath. Choose a row to go
      to its next read.
      <span className="ports">
        <span data-role={PORT_ROLES.reading}>Read: {reading?.value.address ?? 'none'}</span>
        <span data-role={PORT_ROLES.writing}>Write: {writing?.value.address ?? 'none'}</span>
      </span>
    </>
  );
  return (
    <Figure title="The RAM" caption={caption}>
      {(width) => <Drawing width={width} {...props} />}
    </Figure>
  );
}
