import { countOf } from '../../numbers.tsx';
import type { Debugging } from '../debugging.ts';
import { MOST_STOPS, nameOfPlace, nameOfWatch, watchpointOf } from '../use-stops.ts';

interface StopRowProps {
  readonly name: string;
  readonly kind: string;
  readonly problem?: string | false;
  readonly onRemove: () => void;
}

function StopRow({ name, kind, problem, onRemove }: StopRowProps): React.JSX.Element {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td className={problem ? 'problem' : undefined}>{problem || kind}</td>
      <td className="count">
        <button className="link" aria-label={`Remove ${name}`} onClick={onRemove}>
          Remove
        </button>
      </td>
    </tr>
  );
}

/** Every breakpoint and watchpoint, and a field for one in code that is not on screen. */
export function StopsPanel({ stops, areas }: Debugging): React.JSX.Element {
  const { places, addresses, watches, setPlaces, toggleWatch } = stops;
  const add = (form: FormData): void => {
    const place = (form.get('place') as string).trim();
    if (place) setPlaces([...places, place]);
  };
  return (
    <>
      <form className="debug-tools" action={add}>
        <input name="place" aria-label="Break at" placeholder="function, file.S:12 or 0x…" maxLength={200} />
        <button>Add</button>
      </form>
      <div className="debug-page">
        {Math.max(places.length, watches.length) === MOST_STOPS && (
          <p role="status">There is room for {MOST_STOPS} of each kind, so one more takes the place of the oldest.</p>
        )}
        <table className="debug-table" aria-label="Breakpoints and watchpoints">
          <tbody>
            {places.map((place) => (
              <StopRow
                key={place}
                name={nameOfPlace(place)}
                kind="Breakpoint"
                problem={addresses?.get(place)?.size === 0 && 'This program has no code there.'}
                onRemove={() => setPlaces(places.filter((other) => other !== place))}
              />
            ))}
            {watches.map((watch, index) => (
              <StopRow
                key={index}
                name={nameOfWatch(watch, areas)}
                kind={`Any ${watch.on} of ${countOf(watch.bytes, 'byte')}`}
                problem={areas.length > 0 && !watchpointOf(watch, areas) && 'This run has no such memory.'}
                onRemove={() => toggleWatch(watch)}
              />
            ))}
          </tbody>
        </table>
        <p className="aside">
          Click at the left of a line to break there, or choose something in Memory to watch it. Continue stops before
          the instruction, in either direction.
        </p>
      </div>
    </>
  );
}
