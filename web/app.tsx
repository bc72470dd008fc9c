import { lazy, Suspense } from 'react';
import { Header } from './header.tsx';
import { useMode, useShownPart } from './links/modes.ts';
import { Notices } from './links/notices.tsx';
import { PageGuard } from './page-guard.tsx';
import { PageTitle } from './page-title.tsx';
import { ComparisonPage } from './pages/comparison-page.tsx';
import { EntryPage } from './pages/entry-page.tsx';
import { resolve, titleOf, type Place } from './place.ts';
import { useRoute } from './routes.ts';

const CatalogPage = lazy(() => import('./pages/catalog-page.tsx'));
const HardwarePage = lazy(() => import('./hardware/hardware-page.tsx'));
const SchemePage = lazy(() => import('./scheme/scheme-page.tsx'));
const WorkbenchPage = lazy(() => import('./workbench/workbench-page.tsx'));
const PapersPage = lazy(() => import('./papers/papers-page.tsx'));
const CoursePage = lazy(() => import('./course/course-page.tsx'));
const ModeBar = lazy(() => import('./links/mode-bar.tsx'));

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
  const title = titleOf(place);
  const mode = useMode();
  const [part] = useShownPart();
  return (
    <>
      {!mode && <Header place={place} />}
      <main data-mode={mode} data-show={part}>
        <Notices />
        {title && <PageTitle text={title} />}
        <PageGuard>
          <Suspense>
            <Page place={place} />
          </Suspense>
        </PageGuard>
      </main>
      <Suspense>{mode && <ModeBar mode={mode} />}</Suspense>
    </>
  );
}
