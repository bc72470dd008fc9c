import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { CPUS, findEntry, type Entry } from '../../library/index.ts';
import { FrameContext } from '../explorer/explorer-context.ts';
import { AddressContext, useAddress } from '../links/address.ts';
import { formatLink, type Fields } from '../links/format.ts';
import { addressStore } from '../links/address-store.ts';
import type { Part } from '../links/modes.ts';
import { entryPath } from '../routes.ts';
import { cpuOf, runFields, type RunChoice } from './runs.ts';
import { useIsNear } from './use-is-near.ts';
import '../links/modes.css';

const LiveExplorer = lazy(() => import('./live-explorer.tsx'));

interface LiveProps extends RunChoice {
  /** A second machine, which gets the same inputs. */
  readonly against?: Pick<RunChoice, 'id' | 'cpu'>;
  readonly show?: Part;
  /** The picture that it opens with. */
  readonly tab?: string;
  /** Where it opens: after so many instructions, at the end, or at a region such as `pass.1/butterfly.4`. */
  readonly at?: number | string;
  /** Any other fields of a link, such as `values` and `over`. */
  readonly fields?: Fields;
  /** The caption. */
  readonly children?: ReactNode;
}

function momentFields(at: LiveProps['at'], entries: readonly Entry[]): Fields {
  const forEach = (text: string | number): string => entries.map(() => text).join();
  if (at === undefined) return {};
  if (at === 'end') return { at: forEach(Number.MAX_SAFE_INTEGER) };
  return typeof at === 'number' ? { at: forEach(at) } : { in: forEach(at) };
}

/** Leads to one machine's own page, at the same moment. */
function ExplorerLink({ entry, side }: { readonly entry: Entry; readonly side: number }): React.JSX.Element {
  const link = useAddress(({ fields }) => {
    const own = ['board', 'at', 'in', 'program'].map((name) => [name, fields[name]?.split(',')[side] || undefined]);
    return formatLink({
      path: entryPath(entry.id),
      fields: { cpu: entry.cpu, ...fields, ...(Object.fromEntries(own) as Fields) },
    });
  });
  return (
    <a href={link}>
      <code>{entry.id}</code> on the {CPUS[entry.cpu].title}
    </a>
  );
}

interface LiveFrameProps extends Pick<LiveProps, 'show' | 'children'> {
  /** What its own address holds at first. */
  readonly fields: Fields;
  readonly links: ReactNode;
  readonly view: ReactNode;
}

/** A view in prose. It runs only while it is near the screen, and resumes where it was. */
export function LiveFrame({ show, fields, links, view, children }: LiveFrameProps): React.JSX.Element {
  const [store] = useState(() => addressStore({ path: '', fields }));
  const [frame, isNear] = useIsNear<HTMLElement>();
  // While it is away it keeps its height, so that the text does not jump.
  useEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() => element.style.setProperty('--height', `${element.clientHeight}px`));
    if (isNear) observer.observe(element);
    return () => observer.disconnect();
  }, [frame, isNear]);

  return (
    <figure ref={frame} className="live wide" data-show={show} tabIndex={-1}>
      <AddressContext value={store}>
        <figcaption>
          {children}
          <p className="live-links">
            Open in the explorer:
            {links}
          </p>
        </figcaption>
        <FrameContext value={frame}>
          <Suspense>{isNear && view}</Suspense>
        </FrameContext>
      </AddressContext>
    </figure>
  );
}

/** An explorer in prose. */
export function Live({ against, show, tab, at, fields, children, ...choice }: LiveProps): React.JSX.Element {
  const machines = against ? [choice, { cpu: choice.cpu, ...against }] : [choice];
  const entries = machines.map((machine) => findEntry(machine.id, cpuOf(machine)));
  const board = choice.board && entries.map(() => choice.board).join();
  return (
    <LiveFrame
      show={show}
      fields={{ ...runFields(choice), board, tab, ...momentFields(at, entries), ...fields }}
      links={entries.map((entry, side) => (
        <ExplorerLink key={side} entry={entry} side={side} />
      ))}
      view={<LiveExplorer entries={entries} isSeeded={choice.seed !== undefined} />}
    >
      {children}
    </LiveFrame>
  );
}
