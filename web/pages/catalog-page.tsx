import { CATALOG, CPUS, TOPICS, type Cpu, type Entry, type Operation } from '../../library/index.ts';
import { shortText } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { entryLink } from '../routes.ts';
import './catalog-page.css';

const SEARCH = { name: 'search', codec: shortText };

interface OperationRowProps {
  readonly operation: Operation;
  readonly entries: readonly Entry[];
  readonly cpu: Cpu;
}

/** Its variants for the chosen CPU. One that only other CPUs have leads to those. */
function OperationRow({ operation, entries, cpu }: OperationRowProps): React.JSX.Element {
  const here = entries.filter((entry) => entry.cpu === cpu);
  const elsewhere = entries.filter((entry, index) => entries.findIndex((other) => other.cpu === entry.cpu) === index);
  return (
    <li>
      <span>{operation.title}</span>
      <span className="variants">
        {(here.length > 0 ? here : elsewhere).map(({ id, cpu: core, variant }) => (
          <a
            key={`${id} ${core}`}
            className={core === cpu ? undefined : 'elsewhere'}
            href={entryLink(id, core)}
            title={id}
          >
            {core === cpu ? variant.name : `on ${CPUS[core].title}`}
          </a>
        ))}
      </span>
    </li>
  );
}

/** The whole catalog by topic, from the simplest to the largest. */
export default function CatalogPage({ cpu }: { readonly cpu: Cpu }): React.JSX.Element {
  const [search, setSearch] = useLinkState(SEARCH, '');
  const words = search.toLowerCase().split(/\s+/);
  const found = CATALOG.filter(({ id, operation }) =>
    words.every((word) => `${id} ${operation.title}`.toLowerCase().includes(word)),
  );
  return (
    <>
      <div className="lead">
        <h1>
          Every kernel opens in the explorer. The topics build on each other, so a newcomer can start at the first.
        </h1>
        <input
          type="search"
          aria-label="Search the kernels"
          placeholder="Search"
          maxLength={100}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </div>
      {found.length === 0 && <p className="loading">No kernel matches that.</p>}
      <div className="topics">
        {Object.entries(TOPICS).map(([topic, { title, summary }]) => {
          const entries = found.filter((entry) => entry.topic === topic);
          return (
            entries.length > 0 && (
              <section key={topic} className="panel topic">
                <h2>{title}</h2>
                <p>{summary}</p>
                <ul>
                  {[...new Set(entries.map(({ operation }) => operation))].map((operation) => (
                    <OperationRow
                      key={operation.id}
                      operation={operation}
                      entries={entries.filter((entry) => entry.operation === operation)}
                      cpu={cpu}
                    />
                  ))}
                </ul>
              </section>
            )
          );
        })}
      </div>
    </>
  );
}
