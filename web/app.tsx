import { lazy, Suspense } from 'react';
import { CATALOG, findCpu, findEntry, isFpga, TwiddleError, type Cpu, type Entry } from '../library/index.ts';
import { subjectFor, SUBJECTS, type Subject } from './hardware/subjects.ts';
import { Header } from './header.tsx';
import { useMode, useShownPart } from './links/modes.ts';
import { Notices } from './links/notices.tsx';
import { ComparisonPage } from './pages/comparison-page.tsx';
import { EntryPage } from './pages/entry-page.tsx';
import { useRoute, type Route } from './routes.ts';

const CatalogPage = lazy(() => import('./pages/catalog-page.tsx'));
const HardwarePage = lazy(() => import('./hardware/hardware-page.tsx'));
const SchemePage = lazy(() => import('./scheme/scheme-page.tsx'));
const WorkbenchPage = lazy(() => import('./workbench/workbench-page.tsx'));
const PapersPage = lazy(() => import('./papers/papers-page.tsx'));
const CoursePage = lazy(() => import('./course/course-page.tsx'));
const ModeBar = lazy(() => import('./links/mode-bar.tsx'));

/** What an address means, or why it means nothing. */
export type Place = { readonly cpu: Cpu } & (
  | { readonly page: 'comparison' | 'catalog' | 'own-code' }
  | { readonly page: 'hardware'; readonly subject: Subject }
  | { readonly page: 'entry' | 'edit'; readonly entry: Entry }
  | { readonly page: 'papers'; readonly paper: string }
  | { readonly page: 'course'; readonly lesson: string }
  | { readonly page: 'missing'; readonly problem: string }
);

/** Its `cpu` is where the header's links to software lead. */
function resolveHardware(route: Route): Place {
  const cpu = 'cortex-m3';
  if (route.page === 'comparison') return { page: 'hardware', cpu, subject: SUBJECTS[0]! };
  if (route.page === 'edit' || route.page === 'own-code')
    return { page: 'missing', cpu, problem: 'The workbench is for software, and the FPGA runs none.' };
  if (route.page !== 'entry') return resolve({ ...route, cpu });
  const subject = subjectFor(route.id);
  return subject
    ? { page: 'hardware', cpu, subject }
    : { page: 'missing', cpu, problem: `The FPGA has no "${route.id}".` };
}

function resolve(route: Route): Place {
  if (isFpga(route.cpu)) return resolveHardware(route);
  try {
    const cpu = findCpu(route.cpu);
    if (route.page === 'papers' || route.page === 'course') return { ...route, cpu };
    if ('id' in route) {
      const entry = findEntry(route.id, cpu);
      if (route.page === 'entry' || !entry.operation.scheme) return { page: route.page, cpu, entry };
      return { page: 'missing', cpu, problem: 'A whole scheme cannot be edited. Edit one of its kernels instead.' };
    }
    const isEmpty = route.page === 'comparison' && !CATALOG.some((entry) => entry.cpu === cpu);
    return route.page === 'missing' || isEmpty
      ? { page: 'missing', cpu, problem: 'There is no page at this address.' }
      : { page: route.page, cpu };
  } catch (error) {
    if (error instanceof TwiddleError) return { page: 'missing', cpu: 'cortex-m3', problem: error.message };
    throw error;
  }
}

function Page({ place }: { readonly place: Place }): React.JSX.Element {
  switch (place.page) {
    case 'comparison':
      return <ComparisonPage cpu={place.cpu} />;
    case 'catalog':
      return <CatalogPage cpu={place.cpu} />;
    case 'hardware':
      return <HardwarePage subject={place.subject} />;
    case 'entry': {
      const { operation } = place.entry;
      const OperationPage = operation.scheme ? SchemePage : EntryPage;
      return <OperationPage key={`${operation.id} ${place.cpu}`} entry={place.entry} />;
    }
    case 'own-code':
      return <WorkbenchPage key="" cpu={place.cpu} />;
    case 'edit':
      return <WorkbenchPage key={`${place.entry.id} ${place.cpu}`} cpu={place.cpu} entry={place.entry} />;
    case 'papers':
      return <PapersPage key={place.paper} paper={place.paper} />;
    case 'course':
      return <CoursePage key={place.lesson} id={place.lesson} />;
    case 'missing':
      return (
        <div className="lead">
          <h1>{place.problem}</h1>
          <a href="#/">Go to the first screen</a>
        </div>
      );
  }
}

export function App(): React.JSX.Element {
  const place = resolve(useRoute());
  const mode = useMode();
  const [part] = useShownPart();
  return (
    <>
      {!mode && <Header place={place} />}
      <main data-mode={mode} data-show={part}>
        <Notices />
        <Suspense>
          <Page place={place} />
        </Suspense>
      </main>
      <Suspense>{mode && <ModeBar mode={mode} />}</Suspense>
    </>
  );
}
