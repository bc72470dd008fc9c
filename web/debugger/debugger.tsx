import { useCallback, useMemo, useState, type ComponentType } from 'react';
import { CPUS, registerNames, type AddressRange, type MemoryArea } from '../../library/index.ts';
import { DEBUG, type ExplorerAccess, type Panel } from '../explorer/explorer-context.ts';
import { Registers } from '../explorer/registers.tsx';
import { oneOf } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { useRovingFocus } from '../pictures/use-roving-focus.ts';
import type { Side } from '../runner/runner.ts';
import { useReply } from '../runner/use-reply.ts';
import { BoardPanel } from './panels/board-panel.tsx';
import { ChecksPanel } from './panels/checks-panel.tsx';
import { CodeView } from './code-view.tsx';
import { DebugBar } from './debug-bar.tsx';
import type { Debugging } from './debugging.ts';
import { FloatPanel } from './panels/float-panel.tsx';
import { MemoryPanel, type MemoryPanelProps } from './panels/memory-panel.tsx';
import { ProfilePanel } from './panels/profile-panel.tsx';
import { StackPanel } from './panels/stack-panel.tsx';
import { StopsPanel } from './panels/stops-panel.tsx';
import { useTarget } from './target.ts';
import { useSecrets } from './use-secrets.ts';
import { useStops } from './use-stops.ts';
import { useTravel, writerOf } from './use-travel.ts';
import '../pictures/picture-tabs.css';
import './debugger.css';

interface DebuggerProps {
  readonly access: ExplorerAccess;
  readonly side: Side;
  readonly name: string;
}

const PANELS: Readonly<Record<Panel, readonly [title: string, ComponentType<MemoryPanelProps>]>> = {
  memory: ['Memory', MemoryPanel],
  calls: ['Calls', StackPanel],
  breakpoints: ['Breakpoints', StopsPanel],
  profile: ['Profile', ProfilePanel],
  checks: ['Checks', ChecksPanel],
  board: ['Board', BoardPanel],
  float: ['FPU', FloatPanel],
};

const SECRETS = { name: 'secrets', codec: oneOf(['on', 'off']) };
/** In instructions. The secrets of a longer run take over a second to follow, so they wait to be asked for. */
const LONGEST_TINTED = 10_000_000;
const NO_AREAS: readonly MemoryArea[] = [];

/** Each register leads to the instruction that wrote it. */
function TracedRegisters({ side, travel, tint, name }: Debugging & { readonly name: string }): React.JSX.Element {
  const names = registerNames(CPUS[side.recording.cpu].instructionSet);
  const { groupProps, targetProps } = useRovingFocus([...names.keys()].filter((number) => names[number] !== 'pc'));
  const bitsProps = (register: number): React.HTMLAttributes<HTMLElement> => {
    const trace = (): void => travel.start(writerOf(names[register]!, { register }));
    const isSecret = Boolean(tint.bits?.registers[register]);
    return {
      ...targetProps(register),
      role: 'button',
      className: isSecret ? 'secret' : undefined,
      title: `${isSecret ? 'Secret. ' : ''}Where was ${names[register]} written?`,
      onClick: trace,
      onKeyDown(event) {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        trace();
      },
    };
  };
  return (
    <div className="debug-registers" {...groupProps}>
      <p className="debug-tools aside">Choose a register to see where it was written.</p>
      <Registers
        side={side}
        name={name}
        bitsProps={(register) => (names[register] === 'pc' ? {} : bitsProps(register))}
        secretFlags={tint.bits?.flags}
      />
    </div>
  );
}

function Panels(props: MemoryPanelProps): React.JSX.Element {
  const [chosen, setPanel] = useLinkState(DEBUG, undefined);
  const offered = (Object.keys(PANELS) as Panel[]).filter(
    (each) => each !== 'float' || props.side.state.floatRegisters,
  );
  const panel = offered.find((each) => each === chosen) ?? 'memory';
  const [title, Shown] = PANELS[panel];
  return (
    <div className="debug-panels">
      <div className="picture-tabs" role="group" aria-label="Panels">
        {offered.map((each) => (
          <button key={each} aria-pressed={each === panel} onClick={() => setPanel(each)}>
            {PANELS[each][0]}
          </button>
        ))}
      </div>
      <div className="debug-panel" data-panel={panel} role="group" aria-label={title}>
        <Shown {...props} />
      </div>
    </div>
  );
}

/** It may open below a flame chart or an editor. One that a link opens must not move an embedding page. */
function reveal(element: HTMLElement | null): void {
  if (document.activeElement?.matches('.transport [aria-pressed]')) element?.scrollIntoView({ block: 'nearest' });
}

/** Stands in place of a machine's source and registers. */
export default function Debugger({ access, side, name }: DebuggerProps): React.JSX.Element {
  const target = useTarget(access, access.sides.indexOf(side));
  const position = side.state.instructions;
  const overview = useReply(
    useCallback(async () => {
      const { request, index } = target;
      const { areas, inputs } = await target.ask('overview');
      return { areas, ownRun: { ...request, machines: [request.machines[index]!], input: inputs } };
    }, [target]),
  );
  const { answer: costs } = useReply(useCallback(() => target.ask('costs'), [target]));
  const { areas = NO_AREAS, ownRun } = overview.answer ?? {};
  const [secrets, setSecrets] = useLinkState(SECRETS, side.recording.end.position > LONGEST_TINTED ? 'off' : 'on');
  const [[address, bytes], setInSight] = useState([0, 0]);
  const inSight = useMemo(() => (bytes ? { address, bytes } : undefined), [address, bytes]);
  const onSight = useCallback((range?: AddressRange) => setInSight([range?.address ?? 0, range?.bytes ?? 0]), []);
  const tint = useSecrets(secrets === 'on' ? ownRun : undefined, position, inSight);
  const [travel, stops] = [useTravel(target, position), useStops(target)];
  const debugging: Debugging = { side, target, travel, stops, tint, areas, costs, ownRun };
  return (
    <div ref={reveal} className="debugger" role="group" aria-label={`Debugger of ${name}`}>
      <DebugBar {...debugging} isTinted={secrets === 'on'} onTint={(isOn) => setSecrets(isOn ? 'on' : 'off')} />
      <CodeView {...debugging} name={name} />
      <TracedRegisters {...debugging} name={name} />
      <Panels {...debugging} onSight={onSight} />
    </div>
  );
}
