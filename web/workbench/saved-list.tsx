import { useSyncExternalStore } from 'react';
import { workbenchLink } from '../routes.ts';
import { byAge, SAVED } from './work/session.ts';
import { baseName } from './work/work.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const MOST_NAMES_SHOWN = 3;

/** All the work that this browser holds, of any kernel. */
export function SavedList({ currentId }: { readonly currentId?: string }): React.JSX.Element {
  const { records } = useSyncExternalStore(SAVED.subscribe, SAVED.getSnapshot);
  const saved = byAge(records).filter(([, { work }]) => work.files.length > 0);
  return (
    <section className="panel saved-work" aria-label="Saved work">
      {saved.length === 0 && <p>Nothing has been saved in this browser yet. Every edit is.</p>}
      <ul>
        {saved.map(([id, { kernel, cpu, work, savedAt }]) => {
          const title = `${kernel || 'Your own files'} on ${cpu}`;
          const names = work.files.map(({ name }) => baseName(name));
          return (
            <li key={id}>
              <a href={workbenchLink(kernel, cpu, { saved: id })} aria-current={id === currentId || undefined}>
                {title}
              </a>
              <span>
                {names.slice(0, MOST_NAMES_SHOWN).join(', ')}
                {names.length > MOST_NAMES_SHOWN && ' and more'}; {WHEN.format(savedAt)}
              </span>
              {id === currentId ? (
                <em>open here</em>
              ) : (
                <button
                  aria-label={`Delete ${title}`}
                  onClick={() => confirm(`Delete “${title}” for good?`) && void SAVED.remove(id)}
                >
                  Delete
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
