// The assembler from cold, as a command or a page meets it: each measurement is the first work of a new process.

import { execFileSync } from 'node:child_process';
import { BUILT_LIBRARY, median, ROUNDS } from './measure.ts';

const LINES = 30_000;

/** The assembler keeps the words of instructions that it has seen, so these vary as much as they can. */
function thumbBlock(n: number): string[] {
  const [a, b, c, d] = [1 + (n % 6), 7 + (Math.floor(n / 6) % 6), Math.floor(n / 36) % 12, Math.floor(n / 432) % 12];
  return [
    `block${n}: // a butterfly`,
    `ldr.w r${a}, [r0, #${n}]`,
    `ldrd r${a}, r${b}, [r0], #${4 * (n % 251)}`,
    `smull r${a}, r${b}, r${c}, r${d} @ the product`,
    `mla r${d}, r${c}, r${b}, r${a}`,
    `smlal r${b}, r${a}, r${c}, r${d}`,
    `eor r${c}, r${a}, r${b}, ror #${1 + (n % 31)}`,
    `addw r${d}, r${b}, #${n}`,
    `str.w r${b}, [r0, #${n}]`,
    n % 4 === 0 ? `bne.w block${n}` : `subs r${a}, r${b}, r${c}, lsl #${d}`,
  ];
}

function avrBlock(n: number): string[] {
  const [a, b] = [n % 26, Math.floor(n / 26) % 32];
  return [
    `block${n}: // a product`,
    `ldd r${b}, Z+${n % 61}`,
    `lds r${a}, ${n}`,
    `mul r${a}, r${b} ; the low bytes`,
    `mov r${b}, r${a}`,
    `add r${a}, r${b}`,
    `adc r${b}, r${a}`,
    `subi r22, lo8(${n})`,
    `std Y+${n % 61}, r${a}`,
    n % 4 === 0 ? `brne block${n}` : `sbc r${a}, r${b}`,
  ];
}

function written(block: (n: number) => string[]): string {
  const lines = Array.from({ length: LINES / block(0).length }, (_, n) => block(n)).flat();
  return lines.map((line) => `    ${line}\n`).join('');
}

const withDefines = (text: string): string =>
  `#define poly r0\n#define OFFSET(n) (n)\n${text.replace(/\[r0, #(\d+)/g, '[poly, #OFFSET($1)')}`;

const CASES = [
  { title: '30,000 lines', cpu: 'cortex-m3', path: 'lines.S', text: written(thumbBlock) },
  {
    title: '30,000 lines, a fifth with #defines',
    cpu: 'cortex-m3',
    path: 'lines.S',
    text: withDefines(written(thumbBlock)),
  },
  { title: '30,000 lines', cpu: 'avr', path: 'lines.S', text: written(avrBlock) },
  { title: 'dilithium/ntt', cpu: 'cortex-m3', path: 'native/armv7m/dilithium/ntt_barrett_ct.S' },
  { title: 'dilithium/ntt', cpu: 'avr', path: 'native/avr/dilithium/ntt_barrett_ct.S' },
];

/** Processor time counts V8's compiler and collector too, which on an idle machine work beside the main thread. */
const PROBE = `
  import { readFileSync } from 'node:fs';
  import { assemble, findBoard } from '${BUILT_LIBRARY}';
  const { cpu, path, text } = JSON.parse(readFileSync(0, 'utf8'));
  const options = { board: findBoard(cpu), read: (name) => text ?? readFileSync(name, 'utf8') };
  const [start, before] = [performance.now(), process.cpuUsage()];
  assemble(path, options);
  const { user, system } = process.cpuUsage(before);
  console.log(performance.now() - start, (user + system) / 1000);`;

export function benchAssembler(): object[] {
  return CASES.map((source) => {
    const runs = Array.from({ length: 3 * ROUNDS }, () =>
      execFileSync(process.execPath, ['--input-type=module', '--eval', PROBE], { input: JSON.stringify(source) })
        .toString()
        .split(' ')
        .map(Number),
    );
    const [wall, processor] = [0, 1].map((index) => Math.round(median(runs.map((run) => run[index]!))));
    return { case: source.title, cpu: source.cpu, 'wall, ms': wall, 'CPU, ms': processor };
  });
}
