import { hex, type ListingRow } from '../../library/index.ts';
import { RowText } from '../explorer/source-view.tsx';
import { ROW_PIXELS } from '../explorer/use-following-scroll.ts';
import { decimal } from '../numbers.tsx';
import { cyclesOf, type CodeForm } from './code-rows.ts';
import type { Costs } from './session.ts';

interface CodeLineProps {
  readonly id: string;
  readonly row: ListingRow;
  readonly form: CodeForm;
  readonly costs?: Costs;
  readonly isChosen: boolean;
  readonly isNext: boolean;
  /** It has a breakpoint. */
  readonly isSet: boolean;
  /** It is a call that is unfolded. */
  readonly isOpen: boolean;
  readonly onChoose: () => void;
  readonly onBreakpoint: () => void;
  readonly onFold: () => void;
}

/** One row of the code view. */
export function CodeLine(props: CodeLineProps): React.JSX.Element {
  const { id, row, form, costs, isChosen, isNext, isSet, isOpen, onChoose, onBreakpoint, onFold } = props;
  const cycles = costs && row.kind !== 'note' ? cyclesOf(costs, row) : undefined;
  const isDisassembled = form === 'disassembly' && row.kind === 'instruction';
  const hasOwnLine = row.line > 0 && !(row.kind === 'instruction' && row.statement !== undefined);
  return (
    <div
      id={id}
      className="source-row"
      role="option"
      aria-selected={isChosen}
      aria-current={isNext ? 'step' : undefined}
      style={{ height: ROW_PIXELS }}
      onClick={onChoose}
    >
      <span className="dot" data-kind={row.kind} onClick={onBreakpoint}>
        {isSet && <span role="img" aria-label="Breakpoint" />}
      </span>
      <span className="gutter">{isNext && '▶'}</span>
      <span className="spent">{cycles !== undefined && decimal(cycles)}</span>
      <span className={isDisassembled ? 'address' : 'line'}>
        {isDisassembled ? hex(row.address, 4).slice(2) : hasOwnLine && row.line}
      </span>
      <RowText row={isDisassembled ? { ...row, depth: 0, code: row.disassembly, comment: '' } : row}>
        <span className="fold" aria-hidden onClick={row.kind === 'call' ? onFold : undefined}>
          {row.kind === 'call' && (isOpen ? '−' : '+')}
        </span>
      </RowText>
    </div>
  );
}
