import { useId, useMemo, useState } from 'react';
import { rowIndexAt, type CallRow, type Listing, type ListingRow } from '../../library/index.ts';
import { ROW_PIXELS, useFollowingScroll, VISIBLE_ROWS } from '../explorer/use-following-scroll.ts';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import type { Side } from '../runner/runner.ts';
import { CodeLine } from './code-line.tsx';
import { CODE_FORMS, placeOf, shownRows, type CodeForm } from './code-rows.ts';
import type { Debugging } from './debugging.ts';
import { RowDetail, toRow } from './row-detail.tsx';
import type { Stops } from './use-stops.ts';

const FORM = { name: 'code', codec: oneOf(Object.keys(CODE_FORMS) as CodeForm[]) };
const MOVES: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15 };
/** A chosen row scrolls only when it leaves these. */
const ALL_IN_SIGHT = [0, 15] as const;
const NONE: ReadonlySet<number> = new Set();

function breakpointsAt({ places, addresses }: Stops, row: ListingRow | undefined, form: CodeForm): string[] {
  if (!row || row.kind === 'note') return [];
  return places.filter((place) => place === placeOf(row, form) || addresses?.get(place)?.has(row.address));
}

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

/** The slot among `rows` that is chosen. It is `followed` until the reader chooses, and again from the next step. */
function useChoice({ recording: { listing }, position }: Side, rows: readonly number[], followed: number) {
  const [choice, setChoice] = useState<{ listing: Listing; position: number; index: number }>();
  const chosenSlot = choice?.listing === listing && choice.position === position ? rows.indexOf(choice.index) : -1;
  return {
    slot: chosenSlot < 0 ? rows.indexOf(followed) : chosenSlot,
    isOwn: chosenSlot >= 0,
    choose: (slot: number) =>
      setChoice({ listing, position, index: rows[Math.min(Math.max(slot, 0), rows.length - 1)]! }),
  };
}

function toggleBreakpoint(stops: Stops, row: ListingRow | undefined, form: CodeForm): void {
  if (!row || row.kind === 'note') return;
  const there = breakpointsAt(stops, row, form);
  const others = stops.places.filter((place) => !there.includes(place));
  stops.setPlaces(there.length > 0 ? others : [...others, placeOf(row, form)]);
}

function FormPicker(): React.JSX.Element {
  const [form, setForm] = useLinkState(FORM, 'source');
  return (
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
  );
}

/** The code that runs around this moment, with its breakpoints and what each row costs in the whole run. */
export function CodeView({ name, ...debugging }: Debugging & { readonly name: string }): React.JSX.Element {
  const { side, stops, costs, travel } = debugging;
  const { listing, end } = side.recording;
  const id = useId();
  const [form] = useLinkState(FORM, 'source');
  const next = rowIndexAt(listing, side.state.pc);
  const here = next < 0 ? side.state.previous?.address : side.state.pc;
  const { rows, toggle } = useFolds(listing, form, here);
  const { slot, isOwn, choose } = useChoice(side, rows, rowIndexAt(listing, here));
  const { first, scrollerProps } = useFollowingScroll(slot, rows.length, isOwn ? ALL_IN_SIGHT : undefined);
  const chosen = listing[rows[slot]!];

  const onKeyDown = (event: React.KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey || !chosen) return;
    if (MOVES[key]) choose(slot + MOVES[key]);
    else if (key.toLowerCase() === 'b') toggleBreakpoint(stops, chosen, form);
    else if (key === ' ' && chosen.kind === 'call') toggle(rows[slot]!);
    else if (key === 'Enter' && chosen.kind !== 'note')
      travel.start(toRow(chosen, shiftKey ? 'backwards' : 'forwards'));
    else return;
    event.preventDefault();
  };
  const lineAt = (index: number, at: number): React.JSX.Element => (
    <CodeLine
      key={at - first}
      id={`${id}${at}`}
      row={listing[index]!}
      {...{ form, costs }}
      isChosen={at === slot}
      isNext={index === next}
      isSet={breakpointsAt(stops, listing[index], form).length > 0}
      isOpen={rows[at + 1] === index + 1 && listing[index + 1]!.depth > listing[index]!.depth}
      onChoose={() => choose(at)}
      onBreakpoint={() => toggleBreakpoint(stops, listing[index], form)}
      onFold={() => toggle(index)}
    />
  );

  return (
    <div className="debug-code">
      <FormPicker />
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
          {rows.slice(first, first + VISIBLE_ROWS).map((index, offset) => lineAt(index, first + offset))}
        </div>
      </div>
      <RowDetail
        {...debugging}
        row={chosen?.kind === 'note' ? undefined : chosen}
        isSet={breakpointsAt(stops, chosen, form).length > 0}
        onBreakpoint={() => toggleBreakpoint(stops, chosen, form)}
      />
    </div>
  );
}
