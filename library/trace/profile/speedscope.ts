// A profile in the format of https://www.speedscope.app/file-format-schema.json.

import { checkMadeBy } from '../../misuse.ts';
import type { CallSpan, Profile } from './model.ts';

interface Frame {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
}

const CROWD = '(short calls)';

function eventsOf(spans: readonly CallSpan[], frameOf: (name: string) => number): object[] {
  const events: object[] = [];
  const open: CallSpan[] = [];
  const closeDownTo = (depth: number): void => {
    while ((open.at(-1)?.depth ?? -1) >= depth) {
      const { name = CROWD, end } = open.pop()!;
      events.push({ type: 'C', frame: frameOf(name), at: end.cycle });
    }
  };
  for (const span of spans) {
    closeDownTo(span.depth);
    open.push(span);
    events.push({ type: 'O', frame: frameOf(span.name ?? CROWD), at: span.start.cycle });
  }
  closeDownTo(0);
  return events;
}

/** The text of a file with two views: exact totals for each stack, and the calls in the order in which they ran. */
export function toSpeedscope(profile: Profile, name: string): string {
  checkMadeBy('The profile', profile, 'timeline', 'profile');
  const { functions, tree, timeline, cycles } = profile;
  const frames: Frame[] = [...functions.map(({ name, file, line }) => ({ name, file, line })), { name: CROWD }];
  const indices = new Map(frames.map((frame, index) => [frame.name, index]));
  const stacks: number[][] = [];
  for (const node of tree) stacks.push([...(stacks[node.parent] ?? []), node.function]);
  // The format has no unit for cycles.
  const totals = {
    type: 'sampled',
    name: `${name}: cycles by stack`,
    unit: 'none',
    startValue: 0,
    endValue: cycles,
    samples: stacks,
    weights: tree.map(({ selfCycles }) => selfCycles),
  };
  const inOrder = {
    type: 'evented',
    name: `${name}: cycles in order`,
    unit: 'none',
    startValue: timeline.from,
    endValue: timeline.to,
    events: eventsOf(timeline.spans, (each) => indices.get(each)!),
  };
  return JSON.stringify({
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    exporter: 'twiddle-lab',
    name,
    shared: { frames },
    profiles: [totals, inOrder],
  });
}
