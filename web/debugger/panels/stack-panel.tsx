import { useCallback } from 'react';
import type { StackFrame } from '../../../library/index.ts';
import { countOf, decimal } from '../../numbers.tsx';
import { useReply } from '../../runner/use-reply.ts';
import type { Debugging } from '../debugging.ts';
import { nameOfPlace } from '../use-stops.ts';

/** Runaway recursion has thousands. */
const MOST_FRAMES = 100;

const ENTRIES: Readonly<Record<StackFrame['entry'], string>> = {
  call: '',
  'tail-call': ', by a tail call',
  exception: ', by an exception',
};

/** The functions and macros that are open, innermost first. Each function leads to the moment when it began. */
export function StackPanel({ side: { state }, target }: Debugging): React.JSX.Element {
  const { instructions: position } = state;
  const { answer: frames, isPending } = useReply(
    useCallback(() => target.ask('callStack', position), [target, position]),
  );
  const rows = frames?.slice(-MOST_FRAMES).flatMap(({ name, entry, start, source }, depth) => {
    const [own, ...macros] = source.map(({ file, line, macro }) => ({ macro, place: `${nameOfPlace(file)}:${line}` }));
    const row = (
      <tr key={depth}>
        <th scope="row">
          <button className="link" title="Go to the start of this call" onClick={() => target.seek(start.position)}>
            {name}
          </button>
          {ENTRIES[entry]}
        </th>
        <td>{own?.place}</td>
        <td className="count">{decimal(Math.max(state.cycles - start.cycle, 0))}</td>
      </tr>
    );
    return [
      row,
      ...macros.map(({ macro, place }, level) => (
        <tr key={`${depth} ${level}`} className="aside">
          <th scope="row">macro {macro}</th>
          <td colSpan={2}>{place}</td>
        </tr>
      )),
    ];
  });
  return (
    <div className="debug-page" tabIndex={0}>
      <table className="debug-table" aria-label="Call stack" aria-busy={isPending}>
        <thead>
          <tr>
            <th scope="col">Function</th>
            <th scope="col">Is at</th>
            <th scope="col" className="count">
              Cycles so far
            </th>
          </tr>
        </thead>
        <tbody>{rows?.reverse()}</tbody>
      </table>
      {frames && frames.length > MOST_FRAMES && <p>And {countOf(frames.length - MOST_FRAMES, 'more call')}.</p>}
      <p className="aside">So far the stack has been {countOf(state.stackBytes, 'byte')} deep at most.</p>
    </div>
  );
}
