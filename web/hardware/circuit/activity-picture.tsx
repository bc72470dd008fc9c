import { useMemo } from 'react';
import { RAM_ROWS, type ClockState, type Staged } from '../../../library/index.ts';
import { Figure } from '../../pictures/figure.tsx';
import { offsetIn } from '../../pictures/pointer.ts';

interface ActivityProps {
  readonly clocks: readonly ClockState[];
  readonly clock: number;
  readonly onSeek: (clock: number) => void;
}

const PARTS: Readonly<Record<string, (state: ClockState) => Staged<unknown> | undefined>> = {
  read: ({ reading }) => reading,
  'butterflies 1, 2': ({ butterflies }) => butterflies[0]!.top,
  'butterflies 3, 4': ({ butterflies }) => butterflies[2]!.top,
  write: ({ writing }) => writing,
};
const ROW_HEIGHT = 17;
const NAMES_PIXELS = 88;

/** For each part, the clocks at which it takes each pass's steps. */
function passesOf(clocks: readonly ClockState[]): { name: string; passes: number[][] }[] {
  return Object.entries(PARTS).map(([name, stagedIn]) => {
    const passes: number[][] = [];
    for (const [clock, state] of clocks.entries()) {
      const staged = stagedIn(state);
      if (staged) (passes[Math.floor(staged.step / RAM_ROWS)] ??= []).push(clock);
    }
    return { name, passes };
  });
}

export function ActivityPicture({ clocks, clock, onSeek }: ActivityProps): React.JSX.Element {
  const parts = useMemo(() => passesOf(clocks), [clocks]);
  const [cycles, busy, height] = [clocks.length - 1, parts[1]!.passes.flat().length, parts.length * ROW_HEIGHT];
  const caption = `Each butterfly takes new work in ${busy} of the ${cycles} clocks. The rest fill and empty the pipeline.`;
  const draw = (width: number): React.JSX.Element => {
    const scale = (width - NAMES_PIXELS) / cycles;
    const seek = (event: React.MouseEvent): void =>
      onSeek(
        Math.min(Math.max(Math.floor((offsetIn(event.currentTarget, event)[0] - NAMES_PIXELS) / scale), 0), cycles),
      );
    return (
      <svg className="activity" width={width} height={height} role="img" aria-label="When each part is busy">
        {parts.map(({ name, passes }, row) => (
          <g key={name} transform={`translate(${NAMES_PIXELS} ${row * ROW_HEIGHT})`} data-role="operand">
            <text className="doing" x={-6} y={ROW_HEIGHT / 2} textAnchor="end">
              {name}
            </text>
            {passes.map((at, pass) => (
              <g key={pass} className="cell" data-shade={pass % 2}>
                <rect x={at[0]! * scale} y={1} width={(at.at(-1)! + 1 - at[0]!) * scale} height={ROW_HEIGHT - 2} />
                <text x={at[0]! * scale + 5} y={ROW_HEIGHT / 2}>
                  pass {pass + 1}
                </text>
              </g>
            ))}
          </g>
        ))}
        <path className="now" d={`M${NAMES_PIXELS + clock * scale} -2v${height + 4}`} />
        <rect className="target" width={width} height={height} onClick={seek} />
      </svg>
    );
  };
  return (
    <Figure title="Who is busy" caption={caption}>
      {draw}
    </Figure>
  );
}
