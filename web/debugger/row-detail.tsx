import { useMemo } from 'react';
import { COST_EXPLANATIONS, hex, type CostTerm, type Direction } from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { useReply } from '../runner/use-reply.ts';
import { endOf, type CodeRow } from './code-rows.ts';
import type { Debugging } from './debugging.ts';
import type { RowCost } from './session.ts';
import { nameOfPlace } from './use-stops.ts';
import type { Journey } from './use-travel.ts';

interface RowDetailProps extends Debugging {
  readonly row?: CodeRow;
  readonly isSet: boolean;
  readonly onBreakpoint: () => void;
}

export const toRow = ({ address }: CodeRow, direction: Direction): Journey => ({
  goal: { places: [hex(address)], directions: [direction] },
  describe: (found) => (found ? '' : direction === 'forwards' ? 'It does not run again.' : 'It has not run before.'),
});

export const signed = ({ cycles }: CostTerm): string => `${cycles > 0 ? '+' : ''}${decimal(cycles)}`;

function describeCost({ executions, cycles, terms, lineCycles = cycles }: RowCost): string {
  if (executions === 0) return 'It never runs.';
  const reasons = terms.map((term) => `${signed(term)} where ${COST_EXPLANATIONS[term.reason]}`).join('; ');
  const elsewhere = lineCycles > cycles ? ` In all, its line takes ${decimal(lineCycles)}.` : '';
  const times = executions === 1 ? 'once' : `${decimal(executions)} times`;
  return `It runs ${times}, for ${countOf(cycles, 'cycle')}${reasons && `: ${reasons}`}.${elsewhere}`;
}

/** What the chosen row does, what it costs and why, and the ways to stop at it. */
export function RowDetail({ target, travel, row, isSet, onBreakpoint }: RowDetailProps): React.JSX.Element {
  const { answer: cost, isPending } = useReply(
    useMemo(() => row && (() => target.ask('rowCost', row.address, endOf(row), row.file, row.line)), [target, row]),
  );
  return (
    <div className="debug-detail" role="group" aria-label="Chosen row" aria-busy={isPending}>
      <div className="debug-actions">
        <button disabled={!row} aria-pressed={isSet} aria-keyshortcuts="b" onClick={onBreakpoint}>
          Breakpoint
        </button>
        <button disabled={!row} onClick={() => travel.start(toRow(row!, 'backwards'))}>
          Back to here
        </button>
        <button disabled={!row} onClick={() => travel.start(toRow(row!, 'forwards'))}>
          On to here
        </button>
        <strong title={row?.file}>
          {row && (row.file ? `${nameOfPlace(row.file)}:${row.line}` : hex(row.address))}
        </strong>
      </div>
      <p>
        {row?.kind === 'instruction' && (
          <>
            <code>{row.disassembly}</code> {row.help}{' '}
          </>
        )}
        {row && cost && describeCost(cost)}
      </p>
    </div>
  );
}
