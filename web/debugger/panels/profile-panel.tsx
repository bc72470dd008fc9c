import { COST_EXPLANATIONS } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import type { Debugging } from '../debugging.ts';
import { signed } from '../row-detail.tsx';
import { nameOfPlace } from '../use-stops.ts';

/** The whole run's costliest lines, each of which leads to a time that it runs, and its stalls. */
export function ProfilePanel({ side, costs, travel }: Debugging): React.JSX.Element {
  if (!costs) return <p className="debug-page">Profiling…</p>;
  const goTo = (place: string): void =>
    travel.start({ goal: { places: [place], directions: ['forwards', 'backwards'] }, describe: () => '' });
  return (
    <div className="debug-page">
      <table className="debug-table" aria-label="Costliest lines">
        <thead>
          <tr>
            <th scope="col">Line</th>
            <th scope="col">In</th>
            <th scope="col" className="count" colSpan={2}>
              Cycles
            </th>
          </tr>
        </thead>
        <tbody>
          {costs.costliest.map(({ file, line, within, cycles }) => {
            const place = file ? `${file}:${line}` : within;
            return (
              <tr key={place}>
                <th scope="row">
                  <button className="link" onClick={() => goTo(place)}>
                    {nameOfPlace(place)}
                  </button>
                </th>
                <td>{within}</td>
                <td className="count">{decimal(cycles)}</td>
                <td className="count">{((100 * cycles) / side.recording.end.cycle).toFixed(1)}%</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <table className="debug-table">
        <caption>Cycles beyond one for each instruction</caption>
        <tbody>
          {costs.stalls.map((term) => (
            <tr key={term.reason}>
              <td>Where {COST_EXPLANATIONS[term.reason]}</td>
              <td className="count">{signed(term)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
