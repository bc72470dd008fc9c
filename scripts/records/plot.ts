// Cycles against flash, as an SVG file with a panel for each operation and a point for each constant-time variant.

import { scaleLinear } from 'd3-scale';
import { CPUS, type Cpu } from '../../emulator/boards.ts';
import { CATALOG } from '../../library/catalog/index.ts';
import { costOf } from './measure.ts';

const PANELS: readonly { cpu: Cpu; operation: string }[] = [
  { cpu: 'avr', operation: 'dilithium/ntt' },
  { cpu: 'avr', operation: 'dilithium/intt' },
  { cpu: 'avr', operation: 'ml-dsa-44/verify' },
  { cpu: 'cortex-m3', operation: 'ml-dsa-44/verify' },
];

const [WIDTH, HEIGHT, COLUMNS] = [440, 300, 2];
const [LEFT, RIGHT, TOP, BOTTOM] = [64, WIDTH - 70, 40, HEIGHT - 48];
const [RADIUS, LINE_HEIGHT, LABEL_WIDTH] = [4, 13, 60];
const [INK, GRID, OURS] = ['#333', '#ddd', '#b3400b'];

interface Point {
  readonly name: string;
  readonly kibibytes: number;
  readonly cycles: number;
}

async function pointsOf({ cpu, operation }: (typeof PANELS)[number]): Promise<Point[]> {
  const points = [];
  for (const { variant, ...entry } of CATALOG) {
    if (entry.cpu !== cpu || entry.operation.id !== operation || !variant.constantTime) continue;
    const { cycles, flashBytes } = await costOf({ cpu, operation }, variant.name);
    points.push({ name: variant.name, kibibytes: flashBytes / 1024, cycles });
  }
  return points.sort((a, b) => b.cycles - a.cycles);
}

const text = (x: number, y: number, content: string | number, attributes = ''): string =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;
const line = (path: string): string => `<path d="${path}" stroke="${GRID}"/>`;
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

/** Points that overlap share a label, which stands on the left if another point is in its way. */
function drawMarks(marks: readonly { name: string; x: number; y: number }[]): string[] {
  return marks.flatMap((mark) => {
    const { name, x, y } = mark;
    const fill = `fill="${['tuned', 'compact'].includes(name) ? OURS : INK}"`;
    const dot = `<circle cx="${x}" cy="${y}" r="${RADIUS}" ${fill}/>`;
    const together = marks.filter((other) => Math.hypot(other.x - x, other.y - y) <= RADIUS);
    if (together[0] !== mark) return [dot];
    const label = together.map((each) => each.name).join(', ');
    const isBlocked = marks.some(
      (other) => other.x > x + RADIUS && other.x < x + LABEL_WIDTH && Math.abs(other.y - y) < LINE_HEIGHT,
    );
    return [dot, isBlocked ? text(x - 8, y + 4, label, `${fill} text-anchor="end"`) : text(x + 10, y + 4, label, fill)];
  });
}

function drawPanel(title: string, points: readonly Point[]): string[] {
  const scale = (field: 'kibibytes' | 'cycles', from: number, to: number) =>
    scaleLinear([0, Math.max(...points.map((point) => point[field]))], [from, to])
      .nice(5)
      .interpolate((low, high) => (share) => Math.round(low + (high - low) * share));
  const [x, y] = [scale('kibibytes', LEFT, RIGHT), scale('cycles', BOTTOM, TOP)];
  const middle = 'text-anchor="middle"';
  const marks = drawMarks(points.map(({ name, kibibytes, cycles }) => ({ name, x: x(kibibytes), y: y(cycles) })));
  return [
    text(LEFT, TOP - 16, title, 'font-weight="bold"'),
    ...x.ticks(5).flatMap((tick) => [line(`M${x(tick)} ${TOP}V${BOTTOM}`), text(x(tick), BOTTOM + 16, tick, middle)]),
    ...y
      .ticks(5)
      .flatMap((tick) => [
        line(`M${LEFT} ${y(tick)}H${RIGHT}`),
        text(LEFT - 6, y(tick) + 4, short.format(tick), 'text-anchor="end"'),
      ]),
    text((LEFT + RIGHT) / 2, BOTTOM + 34, 'Flash, KiB', middle),
    text(-(TOP + BOTTOM) / 2, 18, 'Emulated cycles', `${middle} transform="rotate(-90)"`),
    ...marks,
  ];
}

export async function drawPlot(): Promise<string> {
  const panels = [];
  for (const [index, panel] of PANELS.entries()) {
    const marks = drawPanel(`${panel.operation} on the ${CPUS[panel.cpu].title}`, await pointsOf(panel));
    const corner = [WIDTH * (index % COLUMNS), HEIGHT * Math.floor(index / COLUMNS)];
    panels.push(`<g transform="translate(${corner.join(' ')})">`, ...marks, '</g>');
  }
  const size = `width="${WIDTH * COLUMNS}" height="${(HEIGHT * PANELS.length) / COLUMNS}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="${INK}">`,
    `<rect ${size} fill="#fff"/>`,
    ...panels,
    '</svg>\n',
  ].join('\n');
}
