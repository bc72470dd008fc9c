import { CATALOG, CPUS, type Cpu, type Entry } from '../library/index.ts';
import { comparisonLink, entryLink } from './routes.ts';

interface HeaderProps {
  readonly cpu: Cpu;
  readonly entry?: Entry;
  readonly isComparison: boolean;
}

const TRANSFORMS = [
  { id: 'dilithium/ntt', name: 'NTT' },
  { id: 'dilithium/intt', name: 'Inverse NTT' },
];

/** The nearest thing to the current view that `cpu` has. */
function linkOn(cpu: Cpu, entry?: Entry): string {
  const siblings = CATALOG.filter((other) => other.cpu === cpu && other.operation === entry?.operation);
  if (!entry || siblings.length === 0) return comparisonLink(cpu);
  const family = (other: Entry): string | undefined => other.variant.name.split('-')[0];
  const nearest =
    siblings.find(({ id }) => id === entry.id) ?? siblings.find((other) => family(other) === family(entry));
  return entryLink(nearest?.id ?? entry.operation.id, cpu);
}

export function Header({ cpu, entry, isComparison }: HeaderProps): React.JSX.Element {
  return (
    <header className="site-header">
      <a className="brand" href={comparisonLink(cpu)}>
        <img src="icon.svg" alt="" width={22} height={22} />
        Twiddle Lab
      </a>
      <nav className="tabs" aria-label="Views">
        <a href={comparisonLink(cpu)} aria-current={isComparison ? 'page' : undefined}>
          Barrett and Montgomery
        </a>
        {TRANSFORMS.map(({ id, name }) => (
          <a key={id} href={entryLink(id, cpu)} aria-current={entry?.operation.id === id ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <nav className="switch" aria-label="CPU">
        {(Object.keys(CPUS) as Cpu[]).map((each) => (
          <a key={each} href={linkOn(each, entry)} aria-current={each === cpu ? 'true' : undefined}>
            {CPUS[each].title}
          </a>
        ))}
      </nav>
    </header>
  );
}
