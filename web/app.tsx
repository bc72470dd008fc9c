import { findCpu, findEntry, TwiddleError, type Cpu, type Entry } from '../library/index.ts';
import { Header } from './header.tsx';
import { ComparisonPage } from './pages/comparison-page.tsx';
import { EntryPage } from './pages/entry-page.tsx';
import { useRoute, type Route } from './routes.ts';

/** What an address means, or why it means nothing. */
function resolve(route: Route): { cpu: Cpu; entry?: Entry; problem?: string } {
  try {
    const cpu = findCpu(route.cpu);
    if (route.page === 'missing') return { cpu, problem: 'There is no page at this address.' };
    return route.page === 'entry' ? { cpu, entry: findEntry(route.id, cpu) } : { cpu };
  } catch (error) {
    if (error instanceof TwiddleError) return { cpu: 'cortex-m3', problem: error.message };
    throw error;
  }
}

export function App(): React.JSX.Element {
  const { cpu, entry, problem } = resolve(useRoute());
  return (
    <>
      <Header cpu={cpu} entry={entry} isComparison={!entry && !problem} />
      <main>
        {problem ? (
          <div className="lead">
            <h1>{problem}</h1>
            <a href="#/">Go to the first screen</a>
          </div>
        ) : entry ? (
          <EntryPage key={entry.operation.id} entry={entry} />
        ) : (
          <ComparisonPage cpu={cpu} />
        )}
      </main>
    </>
  );
}
