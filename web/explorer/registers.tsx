import {
  CPUS,
  describeQuantity,
  formingValues,
  heldValues,
  registerNames,
  type InstructionSet,
  type TracedValue,
} from '../../library/index.ts';
import type { Side } from '../runner/runner.ts';
import { useFormat } from './value-format.tsx';
import './registers.css';

/** Each flag's letter and bit. */
const FLAGS: Readonly<Record<InstructionSet, Readonly<Record<string, number>>>> = {
  thumb: { N: 31, Z: 30, C: 29, V: 28, Q: 27 },
  avr: { I: 7, T: 6, H: 5, S: 4, V: 3, N: 2, Z: 1, C: 0 },
};

const ROW_COUNT = 16;

interface Row {
  /** Most significant first: one register on Arm, and a pair on AVR. */
  readonly registers: readonly number[];
  readonly held: readonly TracedValue[];
}

/** The rows never move, so that the eye can stay on a register. A quantity that fills several of them spans them. */
function rowsOf(registerCount: number, held: readonly TracedValue[]): Row[] {
  const perRow = registerCount / ROW_COUNT;
  return Array.from({ length: ROW_COUNT }, (_, row) => {
    const registers = Array.from({ length: perRow }, (_, offset) => (row + 1) * perRow - 1 - offset);
    const holders = registers.flatMap((register) => held.find((value) => value.registers.includes(register)) ?? []);
    return { registers, held: [...new Set(holders)] };
  });
}

const holdSame = (row: Row, other?: Row): boolean =>
  row.held.length === 1 && other?.held.length === 1 && row.held[0] === other.held[0];

function Held({ value, isWhole }: { readonly value: TracedValue; readonly isWhole: boolean }): React.JSX.Element {
  const { label, role } = describeQuantity(value.name);
  const format = useFormat();
  const isPointer = value.type.length !== undefined;
  return (
    <span className={isWhole ? 'held' : 'held forming'} data-role={role}>
      <span className="quantity">{isPointer ? `pointer to ${label}` : label}</span>
      {!isPointer && role !== 'other' && (
        <span className="number">{isWhole ? format(value.value, value.type) : '…'}</span>
      )}
    </span>
  );
}

interface RegistersProps {
  readonly side: Side;
  readonly name: string;
  /** What a debugger adds to a register's digits. */
  readonly bitsProps?: (register: number) => React.HTMLAttributes<HTMLElement>;
  readonly secretFlags?: readonly string[];
}

/** Every register's bits, beside the quantity that the source says it holds. */
export function Registers({ side, name, bitsProps, secretFlags }: RegistersProps): React.JSX.Element {
  const { recording, state, position } = side;
  const { instructionSet, registerBits } = CPUS[recording.cpu];
  const names = registerNames(instructionSet);
  const held = heldValues(recording.trace, position);
  const rows = rowsOf(names.length, [...formingValues(recording.trace, position, held), ...held]);
  const written = recording.trace.steps.writes[position - 1] ?? 0;
  const spanFrom = (first: number): number => (holdSame(rows[first]!, rows[first + 1]) ? 1 + spanFrom(first + 1) : 1);

  return (
    <table className="registers" aria-label={`Registers of ${name}`}>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">{row.registers.map((register) => names[register]).join(':')}</th>
            <td className="bits">
              {row.registers.map((register) => {
                const Bits = (written >> register) & 1 ? 'mark' : 'span';
                return (
                  <Bits key={register} {...bitsProps?.(register)}>
                    {state.registers[register]!.toString(16).padStart(registerBits / 4, '0')}
                  </Bits>
                );
              })}
            </td>
            {!holdSame(row, rows[index - 1]) && (
              <td className="meaning" rowSpan={spanFrom(index)}>
                <div>
                  {row.held.map((value) => (
                    <Held key={value.registers[0]} value={value} isWhole={held.includes(value)} />
                  ))}
                </div>
              </td>
            )}
          </tr>
        ))}
        <tr>
          <th scope="row">flags</th>
          <td className="flags" colSpan={2}>
            {Object.entries(FLAGS[instructionSet]).map(([letter, bit]) => (
              <span
                key={letter}
                className={secretFlags?.includes(letter) ? 'secret' : undefined}
                data-set={(state.flags >> bit) & 1 ? '' : undefined}
              >
                {letter}
                {(state.flags >> bit) & 1}
              </span>
            ))}
          </td>
        </tr>
      </tbody>
    </table>
  );
}
