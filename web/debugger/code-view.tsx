import { useId, useMemo, useState } from 'react';
import { hex, rowIndexAt, type CallRow, type Listing, type ListingRow } from '../../library/index.ts';
import { RowText } from '../explorer/source-view.tsx';
import { ROW_PIXELS, useFollowingScroll, VISIBLE_ROWS } from '../explorer/use-following-scroll.ts';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import { CODE_FORMS, cyclesOf, placeOf, shownRows, type CodeForm, type CodeRow } from './code-rows.ts';
import type { Debugging } from './debugging.ts';
import { RowDetail, toRow } from './row-detail.tsx';
import type { Stops } from './use-stops.ts';

const FORM = { name: 'code', codec: oneOf(Object.keys(CODE_FORMS) as CodeForm[]) };
const MOVES: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15 };
/** A chosen row scrolls only when it leaves these. */
const ALL_IN_SIGHT = [0, 15] as const;
const NONE: ReadonlySet<number> = new Set();

const breakpointsAt = ({ places, addresses }: Stops, row: CodeRow, form: CodeForm): string[] =>
  places.filter((place) => place === placeOf(row, form) || addresses?.get(place)?.has(row.address));

/** The calls around `address` are always open. */
function useFolds(listing: Listing, form: CodeForm, address = -1): { rows: number[]; toggle: (index: number) => void } {
  const [folds, setFolds] = useState({ listing, form, toggled: NONE });
  const toggled = folds.listing === listing && folds.form === form ? folds.toggled : NONE;
  const rows = useMemo(() => {
    const isOpen = (row: CallRow, index: number): boolean =>
      (row.address <= address && address < row.endAddress) || toggled.has(index) !== (form === 'unfolded');
    return shownRows(listing, form, isOpen);
  }, [listing, form, toggled, address]);
  const toggle = (index: number): void => {
    const next = new Set(toggled);
    if (!next.delete(index)) next.add(index);
    setFolds({ listing, form, toggled: next });
  };
  return { rows, toggle };
}

interface CellsProps {
  readonly row: ListingRow;
  readonly form: CodeForm;
  readonly cycles?: number;
  readonly isOpen: boolean;
  readonly onFold: () => void;
}

function Cells({ row, form, cycles, isOpen, onFold }: CellsProps): React.JSX.Element {
  const isDisassembled = form === 'disassembly' && row.kind === 'instruction';
  const hasOwnLine = row.line > 0 && !(row.kind === 'instruction' && row.statement !== undefined);
  return (
    <>
      <span className="spent">{cycles !== undefined && decimal(cycles)}</span>
      <span className={isDisassembled ? 'address' : 'line'}>
        {isDisassembled ? hex(row.address, 4).slice(2) : hasOwnLine && row.line}
      </span>
      <RowText row={isDisassembled ? { ...row, depth: 0, code: row.disassembly, comment: '' } : row}>
        <span className="fold" aria-hidden onClick={row.kind === 'call' ? onFold : undefined}>
          {row.kind === 'call' && (isOpen ? '−' : '+')}
        </span>
      </RowText>
    </>
  );
}

/** The code that runs around this moment, with its breakpoints and what each row costs in the whole run. */
export function CodeView({ name, ...debugging }: Debugging & { readonly name: string }): React.JSX.Element {
  const { side, stops, costs, travel } = debugging;
  const { listing, end } = side.recording;
  const { pc, previous, instructions: position } = side.state;
  const id = useId();
  const [form, setForm] = useLinkState(FORM, 'source');
  const next = rowIndexAt(listing, pc);
  const here = next < 0 ? previous?.address : pc;
  const { rows, toggle } = useFolds(listing, form, here);
  // The choice follows the run until the reader makes one, and again from the next step.
  const [choice, setChoice] = useState<{ listing: Listing; position: number; index: number }>();
  const chosenSlot = choice?.listing === listing && choice.position === position ? rows.indexOf(choice.index) : -1;
  const slot = chosenSlot < 0 ? rows.indexOf(rowIndexAt(listing, here)) : chosenSlot;
  const { first, scrollerProps } = useFollowingScroll(slot, rows.length, chosenSlot < 0 ? undefined : ALL_IN_SIGHT);
  const chosen = listing[rows[slot]!];

  const choose = (wanted: number): void =>
    setChoice({ listing, position, index: rows[Math.min(Math.max(wanted, 0), rows.length - 1)]! });
  const toggleBreakpoint = (row?: ListingRow): void => {
    if (!row || row.kind === 'note') return;
    const there = breakpointsAt(stops, row, form);
    const others = stops.places.filter((place) => !there.includes(place));
    stops.setPlaces(there.length > 0 ? others : [...others, placeOf(row, form)]);
  };
  const onKeyDown = (event: React.KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey || !chosen) return;
    if (MOVES[key]) choose(slot + MOVES[key]);
    else if (key.toLowerCase() === 'b') toggleBreakpoint(chosen);
    else if (key === ' ' && chosen.kind === 'call') toggle(rows[slot]!);
    else if (key === 'Enter' && chosen.kind !== 'note')
      travel.start(toRow(chosen, shiftKey ? 'backwards' : 'forwards'));
    else return;
    event.preventDefault();
  };

  return (
    <div className="debug-code">
      <div className="debug-tools">
        <select aria-label="Show code as" value={form} onChange={({ target }) => setForm(target.value as CodeForm)}>
          {Object.entries(CODE_FORMS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <span className="aside">Total cycles, then the line.</span>
      </div>
      <div
        {...scrollerProps}
        className="source"
        role="listbox"
        aria-label={`Source of ${name}`}
        aria-activedescendant={slot >= first && slot < first + VISIBLE_ROWS ? `${id}${slot}` : undefined}
        style={{ '--spent': `${decimal(end.cycle).length}ch` } as React.CSSProperties}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: rows.length * ROW_PIXELS, paddingTop: first * ROW_PIXELS }}>
          {rows.slice(first, first + VISIBLE_ROWS).map((index, offset) => {
            const [row, at] = [listing[index]!, first + offset];
            const isSet = row.kind !== 'note' && breakpointsAt(stops, row, form).length > 0;
            return (
              <div
                key={offset}
                id={`${id}${at}`}
                className="source-row"
                role="option"
                aria-selected={at === slot}
                aria-current={index === next ? 'step' : undefined}
                style={{ height: ROW_PIXELS }}
                onClick={() => choose(at)}
              >
                <span className="dot" data-kind={row.kind} onClick={() => toggleBreakpoint(row)}>
                  {isSet && <span role="img" aria-label="Breakpoint" />}
                </span>
                <span className="gutter">{index === next && '▶'}</span>
                <Cells
                  row={row}
                  form={form}
                  cycles={costs && row.kind !== 'note' ? cyclesOf(costs, row) : undefined}
                  isOpen={rows[at + 1] === index + 1 && listing[index + 1]!.depth > row.depth}
                  onFold={() => toggle(index)}
                />
              </div>
            );
          })}
        </div>
      </div>
      <RowDetail
        {...debugging}
        row={chosen?.kind === 'note' ? undefined : chosen}
        isSet={chosen !== undefined && chosen.kind !== 'note' && breakpointsAt(stops, chosen, form).length > 0}
        onBreakpoint={() => toggleBreakpoint(chosen)}
      />
    </div>
  );
}
