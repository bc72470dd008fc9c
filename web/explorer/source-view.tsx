import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect, useRef } from 'react';
import type { ListingRow, Steps } from '../../library/index.ts';
import type { Side } from '../runner/runner.ts';
import './source-view.css';

const ROW_PIXELS = 19;
/** Rows kept in sight around the current one. */
const MARGIN_ROWS = 3;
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

function Code({ row }: { readonly row: ListingRow }): React.JSX.Element {
  const [, head = '', operands = ''] = /^(\S*)(.*)$/.exec(row.code)!;
  return (
    <>
      <span className={row.kind}>{head}</span>
      {operands}
      {row.comment && <span className="comment">{row.code === '' ? row.comment : `  ${row.comment}`}</span>}
    </>
  );
}

/** The source with its macros unfolded, following the instruction that runs next. */
export function SourceView({
  side: { recording, state },
  name,
}: {
  readonly side: Side;
  readonly name: string;
}): React.JSX.Element {
  const { listing, trace } = recording;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here relies on being memoised.
  const rows = useVirtualizer({
    count: listing.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: MARGIN_ROWS,
    // Rows at an offset that is only now being scrolled to must be there in this frame, not the next.
    rangeExtractor: ({ startIndex, endIndex, count }) => {
      const height = endIndex - startIndex + MARGIN_ROWS;
      const around = (first: number, last: number): number[] =>
        Array.from({ length: last - first + 1 }, (_, offset) => first + offset).filter(
          (row) => row >= 0 && row < count,
        );
      const wanted = [...around(startIndex - 1, endIndex + 1), ...around(focus - height, focus + height)];
      return [...new Set(wanted)].sort((a, b) => a - b);
    },
  });
  const indexAt = (address?: number): number =>
    listing.findIndex((row) => row.kind === 'instruction' && row.address === address);
  const next = indexAt(state.pc);
  const focus = next < 0 ? indexAt(state.previous?.address) : next;
  const costs = recentCosts(trace.steps, state.instructions);

  useLayoutEffect(() => {
    const view = scroller.current!;
    const offset = focus * ROW_PIXELS - view.scrollTop;
    const margin = MARGIN_ROWS * ROW_PIXELS;
    if (offset < margin || offset > view.clientHeight - margin)
      view.scrollTop = focus * ROW_PIXELS - view.clientHeight / 3;
  }, [focus, listing]);

  return (
    <div ref={scroller} className="source" role="group" aria-label={`Source of ${name}`} tabIndex={0}>
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const row = listing[index]!;
          const isInstruction = row.kind === 'instruction';
          return (
            <div
              key={index}
              className="source-row"
              aria-current={index === next ? 'step' : undefined}
              title={`${row.file}:${row.line}${isInstruction ? `\n${row.disassembly}` : ''}`}
              style={{ top: start, height: ROW_PIXELS }}
            >
              <span className="gutter">{index === next ? '▶' : isInstruction ? costs.get(row.address) : ''}</span>
              <span className="indent" style={{ width: row.depth * INDENT_PIXELS }} />
              <code>
                <Code row={row} />
              </code>
            </div>
          );
        })}
      </div>
    </div>
  );
}
