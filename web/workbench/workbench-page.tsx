import { use, useEffect, useState, useSyncExternalStore } from 'react';
import { CPUS, loadSources, sourcePathsOf, type Cpu, type Entry } from '../../library/index.ts';
import { download } from '../download.ts';
import { changeAddress, useAddress } from '../links/address.ts';
import { workbenchLink, workbenchPath } from '../routes.ts';
import { useLeaveGuard } from '../use-leave-guard.ts';
import { KernelBench } from './kernel-bench.tsx';
import { OwnBench } from './own-bench.tsx';
import { droppedFiles } from './work/read-files.ts';
import { SavedList } from './saved-list.tsx';
import { SAVED, WorkSession, type Opened } from './work/session.ts';
import { useDesk, type Desk, type EditWork } from './use-desk.ts';
import { baseName, bytesOf, type WorkFile } from './work/work.ts';
import './workbench.css';

interface WorkbenchPageProps {
  readonly cpu: Cpu;
  /** Without one, the page is for a user's own files. */
  readonly entry?: Entry;
}

type Originals = Desk['originals'];

const originalsByEntry = new Map<Entry | undefined, Promise<Originals>>();

function originalsOf(entry?: Entry): Promise<Originals> {
  const load = async (): Promise<Originals> => {
    const paths = entry ? sourcePathsOf(entry) : [];
    const rank = (path: string): string => `${Number(path !== paths[0])}${Number(path.includes('/tables/'))}${path}`;
    return new Map([...(await loadSources(paths))].sort(([a], [b]) => rank(a).localeCompare(rank(b))));
  };
  if (!originalsByEntry.has(entry)) originalsByEntry.set(entry, load());
  return originalsByEntry.get(entry)!;
}

async function downloadFiles(files: readonly WorkFile[], title: string): Promise<void> {
  if (files.length === 1) return download(baseName(files[0]!.name), new Blob([bytesOf(files[0]!)]));
  const { zipSync } = await import('fflate');
  const archive = zipSync(Object.fromEntries(files.map((file) => [file.name, bytesOf(file)])));
  download(`${title.replaceAll('/', '-')}.zip`, new Blob([archive.slice()]));
}

function SaveState({ opened: { work, id, isSaving } }: { readonly opened: Opened }): React.JSX.Element | undefined {
  const { isVolatile } = useSyncExternalStore(SAVED.subscribe, SAVED.getSnapshot);
  useLeaveGuard(isSaving);
  if (isSaving) return <span>Saving…</span>;
  if (work.files.length === 0) return undefined;
  if (id === undefined) return <span>Not saved until you edit it</span>;
  if (isVolatile) return <span className="problem">This browser will not save it. Download it, or keep the link.</span>;
  return <span>Saved in this browser</span>;
}

/** Files dropped anywhere on the page, which the browser would otherwise open in its place. */
function useDrops(add: Desk['add']): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setIsOver(event.type === 'dragover');
      if (event.type === 'drop') add(droppedFiles(event.dataTransfer));
    };
    const stop = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, listener, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, [add]);
  return isOver;
}

interface WorkbenchProps extends WorkbenchPageProps {
  readonly opened: Opened;
  readonly originals: Originals;
  readonly edit: EditWork;
}

function Workbench({ cpu, entry, opened, originals, edit }: WorkbenchProps): React.JSX.Element {
  const desk = useDesk(opened.work, edit, originals);
  const isDraggedOver = useDrops(desk.add);
  const [showsSaved, setShowsSaved] = useState(false);
  const subject = entry ? `Edit ${entry.operation.title}, ${entry.variant.name},` : 'Run your own code';
  return (
    <div className="workbench" data-dragged-over={isDraggedOver || undefined}>
      <div className="lead">
        <h1>
          {subject} on the {CPUS[cpu].title}.
        </h1>
        <div className="work-actions">
          <SaveState opened={opened} />
          {desk.files.length > 0 && (
            <button onClick={() => void downloadFiles(desk.files, entry?.id ?? 'workbench')}>Download</button>
          )}
          {opened.work.files.length > 0 && <a href={workbenchLink(entry?.id ?? '', cpu, { work: '' })}>Start again</a>}
          <button aria-expanded={showsSaved} onClick={() => setShowsSaved(!showsSaved)}>
            Saved work
          </button>
        </div>
      </div>
      {showsSaved && <SavedList currentId={opened.id} />}
      {entry ? <KernelBench entry={entry} desk={desk} /> : <OwnBench cpu={cpu} desk={desk} />}
    </div>
  );
}

export default function WorkbenchPage({ cpu, entry }: WorkbenchPageProps): React.JSX.Element | undefined {
  const originals = use(originalsOf(entry));
  const kernel = entry?.id ?? '';
  const [session] = useState(() => new WorkSession(kernel));
  const visit = useAddress((address) => address.visit);
  useEffect(() => {
    changeAddress({ cpu }, workbenchPath(kernel));
    void session.arrive(cpu);
    return () => session.leave();
  }, [session, kernel, cpu, visit]);
  const opened = useSyncExternalStore(session.subscribe, session.getSnapshot);
  return (
    opened && (
      <Workbench key={opened.visit} cpu={cpu} entry={entry} opened={opened} originals={originals} edit={session.edit} />
    )
  );
}
