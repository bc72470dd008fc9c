import { memo, type ReactNode } from 'react';
import { rowIndexAt, type ListingRow, type Steps } from '../../library/index.ts';
import type { Side } from '../runner/runner.ts';
import { ROW_PIXELS, useFollowingScroll, VISIBLE_ROWS } from './use-following-scroll.ts';
import './source-view.css';

const INDENT_PIXELS = 9;
/** How far back the costs beside the lines reach. */
const RECENT_STEPS = 400;

/** The cycles that each recent instruction took when it last ran, by address. */
function recentCosts({ addresses, cycles }: Steps, position: number): Map<number, number> {
  const costs = new Map<number, number>();
  for (let step = Math.max(position - RECENT_STEPS, 0); step < position; step++) {
    costs.set(addresses[step]!, cycles[step + 1]! - cycles[step]!);
  }
  return costs;
}

interface RowTextProps {
  readonly row: ListingRow;
  /** Stands just before the code. */
  readonly children?: ReactNode;
}

export function RowText({ row: { kind, depth, code, comment }, children }: RowTextProps): React.JSX.Element {
  const [, head = '', operands = ''] = /^(\S*)(.*)$/.exec(code)!;
  return (
    <>
      <span className="indent" style={{ width: depth * INDENT_PIXELS }} />
      {children}
      <code>
        <span className={kind}>{head}</span>
        {operands}
        <span className="comment">{code && comment ? `  ${comment}` : comment}</span>
      </code>
    </>
  );
}

interface RowProps {
  readonly row: ListingRow;
  readonly isNext: boolean;
  readonly cycles?: number;
}

const Row = memo(function Row({ row, isNext, cycles }: RowProps) {
  // A line of C can have more instructions than the view has rows, so the current one repeats it.
  const comment = (isNext && row.kind === 'instruction' && row.statement) || row.comment;
  return (
    <div
      className="source-row"
      aria-current={isNext ? 'step' : undefined}
      title={`${row.file ? `${row.file}:${row.line}` : 'No source'}${row.kind === 'instruction' ? `\n${row.disassembly}` : ''}`}
      style={{ height: ROW_PIXELS }}
    >
      <span className="gutter">{isNext ? '▶' : cycles}</span>
      <RowText row={{ ...row, comment }} />
    </div>
  );
});

/** The source with its macros unfolded, following the instruction that runs next. */
export function SourceView({
  side: { recording, state, position },
  name,
}: {
  readonly side: Side;
  readonly name: string;
}): React.JSX.Element {
  const { listing, trace } = recording;
  const next = rowIndexAt(listing, state.pc);
  const focus = next < 0 ? rowIndexAt(listing, state.previous?.address) : next;
  const costs = recentCosts(trace.steps, position);
  const { first, scrollerProps } = useFollowingScroll(focus, listing.length);

  return (
    <div {...scrollerProps} className="source" role="group" aria-label={`Source of ${name}`}>
      <div style={{ height: listing.length * ROW_PIXELS, paddingTop: first * ROW_PIXELS }}>
        {listing.slice(first, first + VISIBLE_ROWS).map((row, slot) => (
          <Row
            key={slot}
            row={row}
            isNext={first + slot === next}
            cycles={row.kind === 'instruction' ? costs.get(row.address) : undefined}
          />
        ))}
      </div>
    </div>
  );
}
