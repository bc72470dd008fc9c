// What differs between the chips, with figures from their data sheets.

import { describe, expect, test } from 'vitest';
import { loadSnippet, runSnippet } from '../snippet.testing.ts';

const WORDS = { elpm: 0x95d8, 'elpm r0, Z': 0x9006, 'elpm r0, Z+': 0x9007, eijmp: 0x9419, eicall: 0x9519 };

const CHIPS = [
  { board: 'atmega328p', flashBytes: 0x8000, ramStart: 0x100, ramEnd: 0x8ff, pcBytes: 2, lacks: Object.keys(WORDS) },
  {
    board: 'atmega1284p',
    flashBytes: 0x20000,
    ramStart: 0x100,
    ramEnd: 0x40ff,
    pcBytes: 2,
    lacks: ['eijmp', 'eicall'],
  },
  { board: 'atmega2560', flashBytes: 0x40000, ramStart: 0x200, ramEnd: 0x21ff, pcBytes: 3, lacks: [] },
];

describe.each(CHIPS)('the $board', ({ board, flashBytes, ramStart, ramEnd, pcBytes, lacks }) => {
  const target = { cpu: 'avr', board };

  test('has its RAM and no more', async () => {
    const faultOf = async (line) => (await runSnippet(`${line} $ ret`, target)).fault?.kind;
    expect(await faultOf(`sts ${ramStart - 1}, r0`)).toBe('peripheral');
    expect(await faultOf(`sts ${ramStart}, r0`)).toBeUndefined();
    expect(await faultOf(`lds r0, ${ramEnd}`)).toBeUndefined();
    expect(await faultOf(`lds r0, ${ramEnd + 1}`)).toBe('bad-read');
    expect(await faultOf(`sts ${ramEnd + 1}, r0`)).toBe('bad-write');
  });

  test('has its flash and no more', async () => {
    const endingAt = (end) => `jmp far\n.org ${end - 6}\nfar: ldi r24, 7\nret\nnop`;
    expect((await runSnippet(endingAt(flashBytes), target)).registers[24]).toBe(7);
    await expect(loadSnippet(endingAt(flashBytes + 2), target)).rejects.toThrow('bytes of flash');
  });

  test('wraps a jump beyond its flash', async () => {
    const { registers } = await runSnippet(`jmp ${flashBytes + 6}\nret\nldi r24, 7\nret`, target);
    expect(registers[24]).toBe(7);
  });

  test(`pushes a word address of ${pcBytes} bytes, high byte lowest, and takes a cycle for each`, async () => {
    const returnAddress = flashBytes - 0x100;
    const program = await loadSnippet(`ret\n.org ${returnAddress - 4}\ncaller: call f\nret`, target);
    const { machine } = program;
    program.enter('caller');
    expect(machine.state()).toMatchObject({ sp: ramEnd - pcBytes, stackBytes: pcBytes });
    machine.run(1);
    const { sp, cycles } = machine.state();
    expect([sp, cycles]).toEqual([ramEnd - 2 * pcBytes, 2 + pcBytes]);
    expect(Buffer.from(machine.read(sp + 1, pcBytes)).readUIntBE(0, pcBytes)).toBe(returnAddress / 2);
    machine.run(1);
    expect(machine.state()).toMatchObject({ pc: returnAddress, cycles: 2 * (2 + pcBytes) });
  });

  test('lacks the instructions for more flash than it has', async () => {
    const missing = [];
    for (const [name, word] of Object.entries(WORDS)) {
      const program = await loadSnippet(`.word ${word}`, target);
      program.enter('f');
      program.machine.run(1);
      const fault = program.faultOf(program.machine.state());
      if (fault) missing.push([name, fault.kind]);
    }
    expect(missing).toEqual(lacks.map((name) => [name, 'missing-instruction']));
  });

  test('cannot run code in RAM', async () => {
    const program = await loadSnippet('ret\n.data\nin_ram: .word 0x9508', target);
    program.enter('in_ram');
    expect(() => program.finish()).toThrow('where there is no code');
  });
});
