import { memo, useLayoutEffect, useRef, useState } from 'react';
import { rowIndexAt, type ListingRow, type Steps } from '../../library/index.ts';
import type { Side } from '../runner/runner.ts';
import './source-view.css';

const ROW_PIXELS = 19;
/** As many as the view's greatest height can show in part. Only these are in the document. */
const VISIBLE_ROWS = 19;
/** The current row stays between these two of the visible rows, and is put at the third when it leaves. */
const [HIGHEST_ROW, LOWEST_ROW, RESTING_ROW] = [2, 10, 4];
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

interface RowProps {
  readonly row: ListingRow;
  readonly isNext: boolean;
  readonly cycles?: number;
}

const Row = memo(function Row({ row, isNext, cycles }: RowProps) {
  const [, head = '', operands = ''] = /^(\S*)(.*)$/.exec(row.code)!;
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
      <span className="indent" style={{ width: row.depth * INDENT_PIXELS }} />
      <code>
        <span className={row.kind}>{head}</span>
        {operands}
        <span className="comment">{row.code && comment ? `  ${comment}` : comment}</span>
      </code>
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

  // A reader may scroll away, and is brought back by the next step.
  const [view, setView] = useState({ focus: -1, first: 0, followed: 0 });
  if (view.focus !== focus) {
    const isInSight = focus >= view.first + HIGHEST_ROW && focus <= view.first + LOWEST_ROW;
    const first = isInSight ? view.first : Math.max(Math.min(focus - RESTING_ROW, listing.length - LOWEST_ROW - 2), 0);
    setView({ focus, first, followed: isInSight ? view.followed : view.followed + 1 });
  }
  const scroller = useRef<HTMLDivElement>(null);
  const scrolledFor = useRef(0);
  useLayoutEffect(() => {
    if (scrolledFor.current !== view.followed) scroller.current!.scrollTop = view.first * ROW_PIXELS;
    scrolledFor.current = view.followed;
  }, [view]);
  const onScroll = ({ currentTarget }: React.UIEvent): void => {
    const first = Math.floor(currentTarget.scrollTop / ROW_PIXELS + 0.05);
    if (first !== view.first) setView({ ...view, first });
  };

  return (
    <div
      ref={scroller}
      className="source"
      role="group"
      aria-label={`Source of ${name}`}
      tabIndex={0}
      onScroll={onScroll}
    >
      <div style={{ height: listing.length * ROW_PIXELS, paddingTop: view.first * ROW_PIXELS }}>
        {listing.slice(view.first, view.first + VISIBLE_ROWS).map((row, slot) => (
          <Row
            key={slot}
            row={row}
            isNext={view.first + slot === next}
            cycles={row.kind === 'instruction' ? costs.get(row.address) : undefined}
          />
        ))}
      </div>
    </div>
  );
}
