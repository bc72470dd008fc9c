import type { Direction } from '../../library/index.ts';
import { useShortcuts } from '../explorer/use-shortcuts.ts';
import type { Debugging } from './debugging.ts';
import { nameOfWatch, watchpointOf } from './use-stops.ts';
import type { Journey } from './use-travel.ts';

interface DebugBarProps extends Debugging {
  readonly isTinted: boolean;
  readonly onTint: (isTinted: boolean) => void;
}

function toNextStop({ side, stops, areas }: Debugging, direction: Direction): Journey {
  const watches = stops.watches.filter((watch) => watchpointOf(watch, areas));
  const watchpoints = watches.map((watch) => watchpointOf(watch, areas)!);
  return {
    goal: { places: stops.places, watchpoints, directions: [direction] },
    otherwise: direction === 'forwards' ? side.recording.end.position : 0,
    describe(found) {
      if (!found) return `It reached the ${direction === 'forwards' ? 'end' : 'start'} without meeting a breakpoint.`;
      const watch = watches[found.watchpoint ?? -1];
      return watch ? `The next instruction ${watch.on}s ${nameOfWatch(watch, areas)}.` : 'It stopped at a breakpoint.';
    },
  };
}

/** The moves that need a search, and what came of the last one. */
export function DebugBar({ isTinted, onTint, ...debugging }: DebugBarProps): React.JSX.Element {
  const { travel, tint, side } = debugging;
  const step = (kind: 'stepOut' | 'stepOver'): Journey => ({ goal: { step: kind }, describe: () => '' });
  const actions = [
    { name: 'Continue back', keys: 'Shift+C', journey: toNextStop(debugging, 'backwards') },
    { name: 'Continue', keys: 'c', journey: toNextStop(debugging, 'forwards') },
    { name: 'Over call', keys: 'n', journey: step('stepOver') },
    { name: 'Out', keys: 'o', journey: step('stepOut') },
  ].map((action) => ({ ...action, act: () => travel.start(action.journey) }));
  useShortcuts(actions);
  return (
    <div className="debug-bar">
      <div className="debug-moves">
        {actions.map(({ name, keys, act }) => (
          <button
            key={name}
            aria-keyshortcuts={keys}
            title={`${name} (${keys.toUpperCase().replace('SHIFT+', 'Shift ')})`}
            onClick={act}
          >
            {name}
          </button>
        ))}
      </div>
      <div className="debug-status" aria-busy={travel.isSearching && !travel.progress}>
        <p role="status">{travel.progress ? 'Searching…' : travel.message}</p>
        {travel.progress && (
          <>
            <progress
              aria-label="Where the search is"
              max={side.recording.end.position}
              value={travel.progress.reached}
            />
            <button onClick={travel.cancel}>Cancel</button>
          </>
        )}
      </div>
      {tint.share !== undefined && <progress aria-label="Following the secrets" value={tint.share} />}
      {tint.error && <span className="problem">{tint.error}</span>}
      <label>
        <input type="checkbox" checked={isTinted} onChange={({ target }) => onTint(target.checked)} /> Tint{' '}
        <span className="secret">secrets</span>
      </label>
    </div>
  );
}
