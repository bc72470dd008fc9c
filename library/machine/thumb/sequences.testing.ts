// Random instruction sequences that stress the timing rules.

import type { Board } from '../../../emulator/boards.ts';
import { CONDITIONS, PC } from '../../../emulator/isa/thumb/fields.ts';
import { registerNames } from '../../assembler/index.ts';
import type { Program } from '../program/program.ts';
import { loadSnippet } from '../snippet.testing.ts';
import { Dice } from '../dice.testing.ts';
import { Roles, tablesSource, type Role } from './roles.testing.ts';

// Marks in the templates:
//   D P T I Z J  a register whose role is data, pointer, table, index, zero or target; with the same digit, the same
//                one, and with another digit, another one
//   S            a pointer that may be sp
//   B            any base to load from: a pointer, sp or a table
//   (a|b)        one of the choices
//   {s}          `s` if that makes a 16-bit instruction likely
//   ?            the condition inside an IT block, and sometimes `.w`
//   =D =P =T     a constant for that role
//   <D> <P>      a list of registers with that role
//   …            a few more instructions

const ARITHMETIC = [
  '(add|sub|and|orr|eor|bic|adc|sbc|lsl|lsr|asr|ror){s}? D1, D1, D',
  '(add|sub){s}? D, D, (D|#1|#200)',
  '(add|eor|rsb|orn)(s|)? D, D, D, (lsl|ror) #7',
  '(mov|mvn){s}? D, (D|#0|#77)',
  '(cmp|cmn|tst)? D, (D|#0)',
  '(uxth|sxtb|rev|clz|rbit)? D, D',
  '(ubfx|sbfx|bfi)? D, D, #4, #12',
  '(ssat|usat)? D, #13, D',
  '(movw|movt)? D, #(0|0x8001)',
  'mul? D1, D, D1',
  '(nop|nop|nop|sev)?',
  '(dmb|dsb)? sy',
  'pld? [B, #4]',
];

const ADDRESS_ARITHMETIC = [
  '(add|sub){s}? P, P, #(4|8)',
  '(add|sub){s}? T, T, #4',
  '(add|sub)? sp, #8',
  'add? P, sp, #4',
  'mov? (P, S|sp, P|T, T)',
  'mov{s}? I, #(0|1|2|4|8)',
  'and? I, D, #15',
  '(mul|udiv|sdiv|lsl|ror|bic)? Z, Z, D',
  '(uxtb|sxth|rev|rev16|revsh|rbit|neg{s})? Z, Z',
  '(ubfx|sbfx|bfi)? Z, Z, #4, #12',
  '(ssat|usat)? Z, #13, Z',
  '(movt? Z, #0|bfc? Z, #0, #8|(addw|subw)? P, P, #4)',
  '(mla|mls)? P, Z, D, P',
  '(umull|smull)? (Z, D|D, Z), Z, D',
  '(umlal|smlal)? (Z, P|P, Z), Z, D',
];

const MULTIPLICATIONS = ['(mla|mls)? D, D, D, D', '(umull|smull|umlal|smlal)? D1, D2, D, D', '(udiv|sdiv)? D, D, D'];

const LOADS = [
  'ldr? D, [B, #(0|4|8|-4)]',
  'ldr? D, [B, #(0|4|8)]',
  '(ldr|ldrh|ldrsh|ldrb|ldrsb)? D, [B, #(0|1|2|3)]',
  '(ldr|ldrh|ldrsb)? D, [B, (I|Z|I, lsl #2)]',
  '(ldr|ldrh|ldrb)? D, ([B, #(4|-4)]!|[B], #(4|-4))',
  'ldr? S, ([T, #(0|4)]|[T, Z]|[T], #4|[T, #-4]!)',
  'ldrb? Z, [T, #(0|4)]',
  '(ldrt|ldrbt|ldrsht)? D, [B, #(0|1|4)]',
  '(ldr|ldrsh|ldrb)? D, [pc, #-(4|5|6)]',
  'ldrd? D1, D2, [pc, #0]',
  'ldr? (D, =D|P, =P|T, =T)',
];

/** On some boards these compete with the fetching of instructions. */
const FLASH_LOADS = ['ldr? (D, =D|T, =flash_table)', 'ldr? D, [T, #(0|1|4)]', 'ldrd? D1, D2, [T]', 'ldm? T, <D>'];

const STORES = [
  'str? D, [S, #(0|4|8|-4)]',
  '(str|strh|strb)? D, [S, #(0|1|2|3)]',
  '(str|strh|strb)? D, [S, (I|Z|I, lsl #2)]',
  '(str|strh|strb)? D, ([S, #(4|-4)]!|[S], #(4|-4))',
];

const MULTIPLES = [
  'ldrd? D1, D2, ([B, #8]|[B, #-8]!|[B], #8)',
  'ldrd? (P, D|D, P|P1, P2), ([T]|[T], #8)',
  'strd? D, D, ([S, #8]|[S, #-8]!|[S], #8)',
  '(ldm|ldmdb)? (P|T)(!|), <D>',
  'ldm? T(!|), <P>',
  '(stm|stmdb)? P(!|), <D>',
  '(push|pop)? <D>',
];

const SINGLES = [
  ARITHMETIC,
  ARITHMETIC,
  ADDRESS_ARITHMETIC,
  MULTIPLICATIONS,
  LOADS,
  LOADS,
  FLASH_LOADS,
  STORES,
  MULTIPLES,
];

/** Neighbours that chance would seldom bring together. */
const PHRASES = [
  '(umull|smull) D1, D2, D, D; mla D, D, D, D2',
  'ldr D1, =D; ldr D2, =D; (umull|smull|umlal|smlal) D3, D4, D1, D2',
  'ldr D1, =D; ldr D2, =D; (udiv|sdiv) D, D1, D2',
  'str? D, [S1], #4; (str|ldr)? D, [S1, #-4]',
  'str? P, [S1]; ldr? P2, [S1]; ldr? D, [P2]',
  'ldrex(|b|h) D, [S1]; …; clrex; strex(|b|h) D1, D2, [S]',
  'ldrex D, [S1]; strex Z, D, [S1]; ldr? D, [B, Z]',
  'push {r0-r12, lr}; ldm T, {r0-r12, lr}; (nop|b? 3f|b(eq|ne) 3f); 3: pop {r0-r12, lr}',
  'str P, [P1]; ldm P1, {P1}; ldr? D, [P1]',
  'adr.w J, .; ldr? D, [J]',
  '(mrs Z, primask|mrs D, apsr); ldr? D, [B, Z]',
  '(msr apsr_nzcvq, D|cpsie i)',
];

const DSP = [
  '(sadd16|uqsub8|shasx|qadd|sel|smulbt|smulwb|smuadx|smmulr|usad8|sxtab16|uxtah|pkhbt)? D, D, D',
  '(smlatb|smlawt|smlad|smlsdx|smmla|smmls|usada8)? D, D, D, D',
  '(smlalbb|smlald|smlsldx|umaal)? D1, D2, D, D',
  '(ssat16|usat16)? (D, #9, D|Z, #9, Z)',
  '(uadd16|qsub|uxtab|sxtab16)? P, P, Z',
  '(smlabb|smlawb|smlad|smmla)? P, Z, D, P',
  '(smlaltt|smlald)? (Z, P|P, Z), Z, D',
];

const FLOATS = [
  'vmov? (s(0|1|2), D|D, s(0|1|2)|s0, s1|s2, #0.5|d0[1], D|D, d1[0])',
  'vmov? ((d0|s1, s2), D, D|D1, D2, (d0|s1, s2))',
  '(vmrs? (D|apsr_nzcv), fpscr|vmsr? fpscr, D)',
  'vldr? (s0|s1|d1), [(B|B|pc), #(0|4|-8)]',
  'vstr? (s0|s1|d1), [S, #(0|4|-8)]',
  '(vldm? (B|P!|T!)|vldmdb? T!|vstm? (S|P!)|vstmdb? P!), {(s0|s1-s3|d0-d1)}',
  '(vpush|vpop)? {(s0|s1-s2|d1)}',
];

const CORTEX_M4_PHRASES = [
  'vmov s3, P; vmov P1, s3; ldr? D, [P1]',
  'vmov d2, P, P; vmov P1, P2, d2; (ldr? D|vldr? s0), [(P1|P2)]',
  'vpush {s0-s31}; vldm T, {d0-d15}; (nop|b? 3f|b(eq|ne) 3f); 3: vpop {s0-s31}',
  'msr apsr_(g|nzcvqg), D',
];

/** Each goes to the label 1. A `?` here may become an IT block's last instruction. */
const JUMPS = [
  'b? 1f',
  'b(eq|ne|cs|cc|mi|pl|hi|ls|ge|lt)(.w|) 1f',
  'b(eq|ne|cs|cc|mi|pl|hi|ls|ge|lt)(.w|) 1f',
  '(cbz|cbnz) r(0|1|2|3|4|5|6|7), 1f; nop',
  'ldr J, =1f+1; …; (bx?|mov? pc,) J',
  'ldr J, =1f+1; str J, [S1]; ldr? pc, [S1]',
  'ldr J, =1f+1; push {J}; (pop {pc}|ldr pc, [sp], #4)',
  'ldr J, =1f+1; str J, [P1, #4]; ldm P1, {J, pc}',
  'ldr? pc, =1f+1',
  'add? pc, Z; nop.n',
  '(tbb [pc, Z]; 2: .byte|tbh [pc, Z, lsl #1]; 2: .short) 1, 0',
  'isb? sy',
];

/** These need lr to be free. */
const CALLS = [
  'bl 2f; b 1f; 2: …; (bx?|mov? pc,) lr',
  'bl 2f; b 1f; 2: push {lr}; (pop {pc}|pop.w {lr}; bx lr)',
  'ldr J, =1f+1; …; (blx? J|mov lr, J; (bx|blx)? lr)',
  'ldr lr, =1f+1; …; bx? lr',
  'bl? 1f',
];

const ROLES: Readonly<Record<string, Role>> = {
  D: 'data',
  P: 'pointer',
  S: 'pointer',
  T: 'table',
  I: 'index',
  Z: 'zero',
  J: 'target',
};
const NAMES = registerNames('thumb');
const ONLY_NARROW = /^(bx|blx|mov\? pc|add\? pc)/;
const PIECES = 16;

class SequenceWriter {
  readonly roles: Roles;
  readonly #dice: Dice;
  /** Each sequence leans towards some kinds of instruction, so that long runs of one kind come up. */
  readonly #singles: readonly string[][];
  readonly #phrases: readonly string[];
  readonly #wideOdds: number;

  constructor(dice: Dice, board: Board) {
    this.roles = new Roles(dice, board);
    this.#dice = dice;
    const isM4 = board.cpu === 'cortex-m4';
    const kinds = isM4 ? [...SINGLES, DSP, FLOATS, FLOATS] : SINGLES;
    this.#singles = Array.from({ length: 1 + dice.below(9) }, () => dice.pick(kinds));
    this.#phrases = isM4 ? [...PHRASES, ...CORTEX_M4_PHRASES] : PHRASES;
    this.#wideOdds = dice.pick([1, 2, 4, 20]);
  }

  write(): string[] {
    return Array.from({ length: PIECES }, () => this.#piece()).flat();
  }

  #piece(): string[] {
    switch (this.#dice.below(8)) {
      case 0:
        return this.#expand(this.#dice.pick(this.#phrases));
      case 1:
        return this.#itBlock();
      case 2:
      case 3: {
        const isCall = this.roles.all('link').length > 0 && this.#dice.oneIn(3);
        return [...this.#expand(this.#dice.pick(isCall ? CALLS : JUMPS), true), ...this.#few(), '1:'];
      }
      default:
        return this.#few();
    }
  }

  #single(condition = ''): string {
    const template = this.#dice.pick(this.#dice.pick(this.#singles));
    return this.#finish(this.#withRegisters(this.#choose(template)), condition);
  }

  #few(): string[] {
    return Array.from({ length: this.#dice.below(4) }, () => this.#single());
  }

  /** `last` is an instruction that still has its `?`. */
  #itBlock(last?: string): string[] {
    const first = this.#dice.below(CONDITIONS.length - 1);
    const conditions = [first, ...Array.from({ length: this.#dice.below(4) }, () => first ^ this.#dice.below(2))];
    const pattern = conditions.slice(1).map((condition) => (condition === first ? 't' : 'e'));
    const body = conditions.map((condition, index) =>
      last && index === conditions.length - 1
        ? this.#finish(last, CONDITIONS[condition])
        : this.#single(CONDITIONS[condition]),
    );
    return [`it${pattern.join('')} ${CONDITIONS[first]}`, ...body];
  }

  #expand(template: string, mayBeConditional = false): string[] {
    return this.#withRegisters(this.#choose(template))
      .split('; ')
      .flatMap((line) => {
        if (line.endsWith('…')) return [line.slice(0, -1), ...this.#few()];
        // Instructions before it in the block could change the memory that a load takes its target from.
        if (!mayBeConditional || !line.includes('?') || line.includes('[') || this.#dice.oneIn(2)) {
          return this.#finish(line);
        }
        return this.#itBlock(line);
      });
  }

  #choose(template: string): string {
    const chosen = template.replace(/\(([^()]*)\)/g, (_, choices: string) => this.#dice.pick(choices.split('|')));
    return chosen === template ? chosen : this.#choose(chosen);
  }

  #withRegisters(template: string): string {
    const numbered = new Map<string, string>();
    const named: string[] = [];
    const register = (mark: string, digit: string): string => {
      const letter = mark === 'B' ? this.#dice.pick(['S', 'T']) : mark;
      const except = [...(letter === 'S' ? [] : ['sp']), ...(digit ? numbered.values() : [])];
      const name = numbered.get(mark + digit) ?? this.roles.pick(ROLES[letter]!, except);
      if (digit) numbered.set(mark + digit, name);
      named.push(name);
      return name;
    };
    const text = template.replace(/([=<]?)([A-Z])(\d?)>?/g, (_, prefix: string, mark: string, digit: string) => {
      if (prefix === '=') return `=${this.roles.constant(ROLES[mark]!)}`;
      return prefix === '<' ? this.#list(ROLES[mark]!, named) : register(mark, digit);
    });
    this.roles.noteNamed(named);
    return text;
  }

  #list(role: Role, named: string[]): string {
    const usable = this.roles.all(role).filter((name) => name !== 'sp');
    const low = usable.filter((name) => NAMES.indexOf(name) < 8);
    const candidates = low.length > 0 && this.#dice.oneIn(2) ? low : usable;
    const chosen = this.#dice.shuffled(candidates).slice(this.#dice.below(candidates.length));
    named.push(...chosen);
    return `{${candidates.filter((name) => chosen.includes(name)).join(', ')}}`;
  }

  #finish(line: string, condition = ''): string {
    const width = !ONLY_NARROW.test(line) && this.#dice.oneIn(this.#wideOdds) ? '.w' : '';
    return line.replace('{s}', condition ? '' : 's').replace('?', condition + width);
  }
}

export interface Sequence {
  /** r0 to pc at the start. */
  readonly registers: readonly number[];
  /** The address after the last instruction. */
  readonly end: number;
}

export async function loadSequences(
  board: Board,
  seed: number,
  count: number,
): Promise<{ program: Program; sequences: Sequence[] }> {
  const dice = new Dice(seed);
  const writers = Array.from({ length: count }, () => new SequenceWriter(dice, board));
  const sources = writers.map((writer, index) => {
    const misalignment = dice.oneIn(2) ? ['nop'] : [];
    return [...misalignment, `start${index}:`, ...writer.write(), `end${index}: bkpt #0`, '.ltorg'].join('\n');
  });
  const program = await loadSnippet([...sources, tablesSource(board, dice)].join('\n'), {
    cpu: board.cpu,
    board: board.name,
  });
  const sequences = writers.map(({ roles }, index) => ({
    registers: [...roles.initialValues(program), program.addressOf(`start${index}`)],
    end: program.addressOf(`end${index}`),
  }));
  return { program, sequences };
}

/** Stops the machine at the sequence's first instruction. */
export function enterSequence({ machine }: Program, { registers }: Sequence): void {
  machine.enter(registers[PC]!, []);
  for (let number = 0; number < PC; number++) machine.setRegister(number, registers[number]!);
}
