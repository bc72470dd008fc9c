import { lazy, Suspense, useState } from 'react';
import { CATALOG, CPUS, FPGA, type Cpu, type Entry } from '../library/index.ts';
import { subjectFor, SUBJECTS } from './hardware/subjects.ts';
import { useAddress } from './links/address.ts';
import type { Fields } from './links/format.ts';
import type { Place } from './place.ts';
import { catalogLink, comparisonLink, courseLink, entryLink, paperLink, workbenchLink } from './routes.ts';

const ShareDialog = lazy(() => import('./links/share-dialog.tsx'));

/** Each opens on a paper's variant, which is the one to read first. */
const SHORTCUTS = [
  { id: 'dilithium/ntt', name: 'NTT' },
  { id: 'polymul/multiply/nussbaumer', name: 'Nussbaumer' },
  { id: 'keccak/permute', name: 'Keccak' },
  { id: 'ml-dsa-44/sign', name: 'Signature' },
];

const OUR_OWN = ['tuned', 'compact'];

const isUnder = (entry: Pick<Entry, 'id'>, id: string): boolean => `${entry.id}/`.startsWith(`${id}/`);

/** The nearest thing to the current view that `cpu` has. */
function linkOn(cpu: Cpu, place: Place, { input, seed, tab, values, search, work, file }: Fields): string {
  if (place.page === 'catalog') return catalogLink(cpu, { search });
  if (place.page === 'own-code') return workbenchLink('', cpu, { work, file });
  if (place.page === 'hardware') {
    const same = CATALOG.find((entry) => entry.cpu === cpu && subjectFor(entry.id) === place.subject);
    return same ? entryLink(same.id, cpu) : catalogLink(cpu);
  }
  if (!('entry' in place)) return comparisonLink(cpu, { input, seed, tab, values });
  const { entry } = place;
  const siblings = CATALOG.filter((other) => other.cpu === cpu && other.operation === entry.operation);
  const family = (other: Entry): string | undefined => other.variant.name.split('-')[0];
  const nearest =
    siblings.find(({ id }) => id === entry.id) ??
    siblings.find((other) => family(other) === family(entry)) ??
    siblings[0];
  const linkTo = place.page === 'edit' ? workbenchLink : entryLink;
  return nearest ? linkTo(nearest.id, cpu, { tab, values }) : catalogLink(cpu);
}

function CpuLink({ cpu, place }: { readonly cpu: Cpu; readonly place: Place }): React.JSX.Element {
  const link = useAddress(({ fields }) => linkOn(cpu, place, fields));
  return (
    <a
      href={link}
      aria-label={CPUS[cpu].title}
      aria-current={cpu === place.cpu && place.page !== 'hardware' ? 'true' : undefined}
    >
      {cpu !== 'avr' && <span>Cortex-</span>}
      {CPUS[cpu].title.replace('Cortex-', '')}
    </a>
  );
}

function FpgaLink({ place }: { readonly place: Place }): React.JSX.Element {
  const isCurrent = place.page === 'hardware';
  const subject = isCurrent ? place.subject : 'entry' in place ? subjectFor(place.entry.id) : undefined;
  return (
    <a href={entryLink((subject ?? SUBJECTS[0]!).id, FPGA)} aria-current={isCurrent ? 'true' : undefined}>
      FPGA
    </a>
  );
}

function ShareButton(): React.JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setIsOpen(true)}>
        Share
      </button>
      <Suspense>{isOpen && <ShareDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}

/** The parts of the site come first, since a phone shows only those until the row is scrolled. */
function tabsFor(place: Place): { name: string; link: string; isCurrent: boolean }[] {
  const { cpu, page } = place;
  const shown = page === 'entry' ? place.entry : page === 'hardware' ? place.subject : undefined;
  const shortcuts = SHORTCUTS.flatMap(({ id, name }) => {
    const entries = CATALOG.filter((entry) => isUnder(entry, id));
    const target = entries.find((entry) => entry.cpu === cpu && !OUR_OWN.includes(entry.variant.name)) ?? entries[0];
    return target
      ? { name, link: entryLink(target.id, target.cpu), isCurrent: shown !== undefined && isUnder(shown, id) }
      : [];
  });
  return [
    { name: 'Course', link: courseLink(''), isCurrent: page === 'course' },
    { name: 'Papers', link: paperLink(''), isCurrent: page === 'papers' },
    { name: 'Workbench', link: workbenchLink('', cpu), isCurrent: page === 'own-code' || page === 'edit' },
    { name: 'All kernels', link: catalogLink(cpu), isCurrent: page === 'catalog' },
    { name: 'Barrett and Montgomery', link: comparisonLink(cpu), isCurrent: page === 'comparison' },
    ...shortcuts,
  ];
}

export function Header({ place }: { readonly place: Place }): React.JSX.Element {
  return (
    <header className="site-header">
      <a className="brand" href={comparisonLink(place.cpu)}>
        <img src="icon.svg" alt="" width={22} height={22} />
        Twiddle Lab
      </a>
      <nav className="tabs" aria-label="Views">
        {tabsFor(place).map(({ name, link, isCurrent }) => (
          <a key={name} href={link} aria-current={isCurrent ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <nav className="switch" aria-label="CPU">
        {(Object.keys(CPUS) as Cpu[]).map((each) => (
          <CpuLink key={each} cpu={each} place={place} />
        ))}
        <FpgaLink place={place} />
      </nav>
      <ShareButton />
    </header>
  );
}
