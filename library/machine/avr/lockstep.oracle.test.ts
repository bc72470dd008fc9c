import { afterAll, describe, expect, test } from 'vitest';
import { featuresOf } from '../../../emulator/isa/features.ts';
import { buildC, buildsFor, C_CALLS, C_FILES, enterC } from '../../../scripts/oracles/compiled-c.ts';
import { Simavr } from '../../../scripts/oracles/simavr.ts';
import { disassemble } from '../../assembler/index.ts';
import { Kernel } from '../../catalog/index.ts';
import { KERNELS, SCHEME_SAMPLES } from '../../catalog/samples.testing.ts';
import { hex } from '../../hex.ts';
import { boardsOf, findBoard } from '../boards.ts';
import { Program } from '../program/program.ts';
import { loadRawCode, randomBytes } from '../raw-code.testing.ts';
import { loadSnippet } from '../snippet.testing.ts';
import { Dice } from '../dice.testing.ts';
import { ROWS } from './fragments.testing.ts';
import { isSkip, randomProgram } from './random-program.testing.ts';

const BOARDS = boardsOf('avr');
const DRAWN_PER_CHIP = Math.ceil(1_000_000 / BOARDS.length);
const MAX_INSTRUCTIONS = 100_000_000;

/** These stop one emulator or the other, so instructions.test.ts has them. */
const DIRECTED_ROWS = ['spm', 'sleep', 'break'];

const simavr = new Simavr();
afterAll(() => simavr.remove());

const NUMBERS = ['instructions', 'cycles', 'pc', 'sp', 'flags'];

const agree = (ours, theirs) =>
  NUMBERS.every((name) => ours[name] === theirs[name]) &&
  ours.registers.every((value, number) => value === theirs.registers[number]);

function describeState({ pc, sp, flags, cycles, registers, fault }) {
  const bytes = Array.from(registers, (value, number) => `r${number}=${hex(value, 2).slice(2)}`).join(' ');
  return `pc=${hex(pc)} sp=${hex(sp)} SREG=${hex(flags, 2)} cycles=${cycles} ${fault?.kind ?? ''}\n        ${bytes}`;
}

function describeDivergence(program, [before, ours, theirs], ourRam, theirRam) {
  const { board, elf } = program;
  const code = elf.segments[0].bytes.subarray(before.pc, before.pc + 4);
  const [{ text }] = disassemble(code, { board, address: before.pc });
  const offset = ourRam.findIndex((byte, index) => byte !== theirRam[index]);
  const byteOf = (ram) => (offset < 0 ? '' : ` [${hex(board.ram.address + offset)}]=${hex(ram[offset], 2)}`);
  return [
    `Instruction ${before.instructions}, "${text}" at ${hex(before.pc)}, diverges.`,
    `before: ${describeState(before)}`,
    `ours:   ${describeState(ours)}${byteOf(ourRam)}`,
    `simavr: ${describeState(theirs)}${byteOf(theirRam)}`,
  ].join('\n');
}

/** Steps the call that `program` has entered beside simavr, and throws at the first difference. */
function lockstep(program, afterStep) {
  const { machine, board } = program;
  const readRam = () => machine.view(board.ram.address, board.ram.bytes);
  const { states } = simavr.run(program, board.flash.bytes, 'every');
  const theirRam = Buffer.from(readRam());
  let before = machine.state();
  for (const theirs of states) {
    machine.run(1);
    const ours = machine.state();
    const ourRam = readRam();
    if (theirs.change) Buffer.from(theirs.change.bytes).copy(theirRam, theirs.change.address - board.ram.address);
    if (!agree(ours, theirs) || !theirRam.equals(ourRam)) {
      throw new Error(describeDivergence(program, [before, ours, theirs], ourRam, theirRam));
    }
    afterStep(ours.previous);
    before = ours;
  }
  expect(machine.run(1)).toBe('returned');
}

/** Finishes the call that `program` has entered, and expects simavr to end in the same state at the same cycle. */
function finishBesideSimavr(program) {
  const { board } = program;
  const theirs = simavr.run(program, MAX_INSTRUCTIONS, 'last');
  const ours = program.finish();
  expect(ours).toMatchObject({
    ...Object.fromEntries(NUMBERS.map((name) => [name, theirs.states[0][name]])),
    registers: [...theirs.states[0].registers],
  });
  expect(program.machine.read(board.ram.address, board.ram.bytes)).toEqual(theirs.ram);
  return ours;
}

async function enterWithRandomState({ flash, entry }, board, dice) {
  const program = await loadRawCode(flash, board);
  const { machine } = program;
  machine.enter(entry, []);
  machine.write(board.ram.address, randomBytes(board.ram.bytes, dice));
  for (const register of [...Array(32).keys(), 'flags']) machine.setRegister(register, dice.word());
  return program;
}

/** A branch is taken or not, and a skip passes over nothing, one word or two. */
const outcomesOf = (row) => (isSkip(row) ? 3 : row.encoding.op === 'branch' ? 2 : 1);

describe.each(BOARDS)('the $title', (board) => {
  test('agrees with simavr after every instruction of random programs, which cover every row', async () => {
    const features = featuresOf(board);
    const rows = ROWS.filter(
      ({ encoding }) => features.includes(encoding.needs) && !DIRECTED_ROWS.includes(encoding.syntax),
    );
    const costsSeen = new Map(rows.map((row) => [row, new Set()]));
    const dice = new Dice(board.flash.bytes);
    let count = 0;
    while (count < DRAWN_PER_CHIP) {
      const random = randomProgram(board, rows, dice);
      lockstep(await enterWithRandomState(random, board, dice), ({ address, cycles }) => {
        if (costsSeen.get(random.drawn.get(address))?.add(cycles)) count++;
      });
    }
    const byRow = (outcomes) => Object.fromEntries(rows.map((row) => [row.encoding.syntax, outcomes(row)]));
    expect(byRow((row) => costsSeen.get(row).size)).toEqual(byRow(outcomesOf));
  });

  // The workload's arrays are too large for the ATmega328P.
  const builds = board.name === 'atmega328p' ? [] : buildsFor(board);
  test.each(builds)("takes simavr's cycles for C compiled by $compiler with $level", async ({ compiler, level }) => {
    const program = await Program.load(buildC(board, C_FILES, { compiler, flags: [level] }).linked(), board);
    for (const call of C_CALLS) {
      enterC(program, call);
      finishBesideSimavr(program);
    }
  });
});

test('one chip has every row, so none is left out', () => {
  const features = featuresOf(findBoard('avr', 'atmega2560'));
  expect(ROWS.filter(({ encoding }) => !features.includes(encoding.needs))).toEqual([]);
});

test('a guest that crashes simavr ends the runner, which waits for no debugger', async () => {
  const program = await loadSnippet('jmp 0x10000', { cpu: 'avr', board: 'atmega328p' });
  program.enter('f');
  expect(() => simavr.run(program, 10, 'last')).toThrow('the guest crashed');
});

describe.each([...KERNELS, ...SCHEME_SAMPLES].filter(({ cpu }) => cpu === 'avr'))('$id', ({ id }) => {
  test.for(BOARDS)("takes simavr's cycles and gives its results on the $title", async (board, { skip }) => {
    let kernel;
    try {
      kernel = await Kernel.load(id, { cpu: 'avr', board: board.name });
      kernel.run();
    } catch (error) {
      const isTooLarge = ['layout', 'stack-overflow'].includes(error.kind) || /needs \d+ bytes/.test(error.message);
      skip(isTooLarge && board !== findBoard('avr'), 'it does not fit');
      throw error;
    }
    const { program } = kernel;
    for (const seed of [1, 2, 3]) {
      const call = kernel.enter({ seed });
      expect(kernel.judge(call, finishBesideSimavr(program)).problem).toBeUndefined();
    }
  });
});
