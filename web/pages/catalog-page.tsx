import { CATALOG, CPUS, FPGA, TOPICS, type Cpu, type Entry, type Topic } from '../../library/index.ts';
import { groupsOf, SUBJECTS, type Subject } from '../hardware/subjects.ts';
import { shortText } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { entryLink } from '../routes.ts';
import './catalog-page.css';

const SEARCH = { name: 'search', codec: shortText };

interface RowProps {
  readonly title: string;
  readonly entries: readonly Entry[];
  readonly cpu: Cpu;
}

/** A scheme's titles read "ML-KEM-768: encapsulation". It has one row for them all, and its page offers the variants. */
function namesOf({ operation: { scheme, title }, variant }: Entry): { row: string; link: string } {
  const [subject = title, step = title] = title.split(': ');
  return scheme ? { row: subject, link: step } : { row: title, link: variant.name };
}

/** What it has for the chosen CPU. One that only other CPUs have leads to those. */
function Row({ title, entries, cpu }: RowProps): React.JSX.Element {
  const here = entries.filter((entry) => entry.cpu === cpu);
  const labelOf = (entry: Entry): string => (entry.cpu === cpu ? namesOf(entry).link : `on ${CPUS[entry.cpu].title}`);
  const offered = here.length > 0 ? here : entries;
  const links = offered.filter((entry) => offered.find((other) => labelOf(other) === labelOf(entry)) === entry);
  return (
    <li>
      <span>{title}</span>
      <span className="variants">
        {links.map((entry) => (
          <a
            key={labelOf(entry)}
            className={entry.cpu === cpu ? undefined : 'elsewhere'}
            href={entryLink(entry.id, entry.cpu)}
            title={entry.id}
          >
            {labelOf(entry)}
          </a>
        ))}
      </span>
    </li>
  );
}

function Software({ topic, entries, cpu }: Omit<RowProps, 'title'> & { readonly topic: Topic }): React.ReactNode {
  if (entries.length === 0) return undefined;
  const rows = new Set(entries.map((entry) => namesOf(entry).row));
  return (
    <section className="panel topic" data-topic={topic}>
      <h2>{TOPICS[topic].title}</h2>
      <p>{TOPICS[topic].summary}</p>
      <ul>
        {[...rows].map((row) => (
          <Row key={row} title={row} entries={entries.filter((entry) => namesOf(entry).row === row)} cpu={cpu} />
        ))}
      </ul>
    </section>
  );
}

function Hardware({ subjects }: { readonly subjects: readonly Subject[] }): React.JSX.Element {
  return (
    <section className="panel topic">
      <h2>In hardware</h2>
      <p>An FPGA does the same arithmetic with four butterflies at once, and hashes at the same time.</p>
      <ul>
        {groupsOf(subjects).map(({ title, members }) => (
          <li key={title}>
            <span>{title}</span>
            <span className="variants">
              {members.map(({ id }) => (
                <a key={id} className="elsewhere" href={entryLink(id, FPGA)} title={id}>
                  {id}
                </a>
              ))}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The whole catalog by topic, from the simplest to the largest. */
export default function CatalogPage({ cpu }: { readonly cpu: Cpu }): React.JSX.Element {
  const [search, setSearch] = useLinkState(SEARCH, '');
  const words = search.toLowerCase().split(/\s+/);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const found = CATALOG.filter(({ id, operation }) => matches(`${id} ${operation.title}`));
  const hardware = SUBJECTS.filter(({ id, title }) => matches(`${id} ${title} hardware ${FPGA}`));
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
      {found.length + hardware.length === 0 && <p className="loading">No kernel matches that.</p>}
      <div className="topics">
        {(Object.keys(TOPICS) as Topic[]).map((topic) => (
          <Software key={topic} topic={topic} entries={found.filter((entry) => entry.topic === topic)} cpu={cpu} />
        ))}
        {hardware.length > 0 && <Hardware subjects={hardware} />}
      </div>
    </>
  );
}
