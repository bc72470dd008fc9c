import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyRelocation, type Fixup } from './index.ts';
import { THUMB_RELOCATIONS } from './thumb.ts';

function patch(type: string, before: string, address: number, details: Partial<Fixup> = {}): string {
  const bytes = Buffer.from(before, 'hex');
  const addend = /THM_(CALL|JUMP|PC|ALU)/.test(type) ? -4 : 0;
  const fixup = { type, offset: 0, address: 0x1002, target: { name: 'label', address }, addend, ...details };
  const problem = applyRelocation(bytes, fixup);
  if (problem) expect(bytes.toString('hex')).toBe(before);
  return problem ?? bytes.toString('hex');
}

describe('applyRelocation', () => {
  test.each([
    ['bl .', 'R_ARM_THM_CALL', '00f000d0', 0x1002, 'fff7feff'],
    ['bl to the next instruction', 'R_ARM_THM_CALL', 'fff7feff', 0x1006, '00f000f8'],
    ['b.n .', 'R_ARM_THM_JUMP11', '00e0', 0x1002, 'fee7'],
    ['ldr r0, [pc, #4]', 'R_ARM_THM_PC8', 'ff48', 0x1008, '0148'],
    ['movt r0, #0x2000', 'R_ARM_THM_MOVT_ABS', 'c0f20000', 0x20001234, 'c2f20000'],
    ['rjmp .', 'R_AVR_13_PCREL', '00c0', 0x1002, 'ffcf'],
    ['call 0x20002', 'R_AVR_CALL', '0e940000', 0x20002, '0f940100'],
    ['ldi r16, 0x12', 'R_AVR_HI8_LDI', '00e0', 0x801234, '02e1'],
  ])('encodes %s', (_, type, before, address, after) => {
    expect(patch(type, before, address)).toBe(after);
  });

  test('marks pointers to a Thumb function, but not branches', () => {
    const target = { name: 'function', address: 0x1002, isThumbFunction: true };
    expect(patch('R_ARM_ABS32', '00000000', 0, { target })).toBe('03100000');
    expect(patch('R_ARM_THM_JUMP11', '00e0', 0, { target })).toBe('fee7');
  });

  test.each([
    ['R_ARM_THM_JUMP8', 0x1106, "the offset to 'label' is 256, but only -256 to 254 would fit"],
    ['R_ARM_THM_JUMP19', 0x101006, 'is 1048576, but only -1048576 to 1048574 would fit'],
    ['R_ARM_THM_CALL', 0x1001006, 'is 16777216, but only -16777216 to 16777214 would fit'],
    ['R_ARM_THM_PC8', 0x1006, "the offset to 'label' is 2, but only a multiple of 4 would fit"],
    ['R_ARM_THM_PC8', 0x1000, 'is -4, but only 0 to 1020 would fit'],
    ['R_AVR_6', 64, "the value of 'label' is 64, but only 0 to 63 would fit"],
    ['R_AVR_LO8_LDI_GS', 0x20000, 'a gs() target above 128 KiB needs a stub'],
    ['R_AVR_16_PM', 0x20000, 'a gs() target above 128 KiB needs a stub'],
    ['R_ARM_GOT_BREL', 0, 'R_ARM_GOT_BREL is not supported'],
  ])('explains why %s cannot hold %i', (type, address, message) => {
    expect(patch(type, '12345678', address)).toContain(message);
  });

  test('stays within the bytes', () => {
    expect(patch('R_ARM_ABS32', '00000000', 0, { offset: 1 })).toContain('outside its section');
  });
});

test.each([
  ['R_ARM_THM_CALL', -(2 ** 24), 2 ** 24 - 2],
  ['R_ARM_THM_JUMP19', -(2 ** 20), 2 ** 20 - 2],
  ['R_ARM_THM_JUMP6', -4, 122],
  ['R_ARM_THM_PC8', -4, 1016],
  ['R_ARM_THM_PC12', -4095, 4095],
  ['R_ARM_THM_ALU_PREL_11_0', -4095, 4095],
  ['R_ARM_THM_MOVT_ABS', -32768, 32767],
  ['R_ARM_PREL31', -(2 ** 30), 2 ** 30 - 1],
])('%s holds any implicit addend from %i to %i', (type, lowest, highest) => {
  const { field, multipleOf = 1 } = THUMB_RELOCATIONS[type];
  const addends = fc.integer({ min: lowest / multipleOf, max: highest / multipleOf }).map((each) => each * multipleOf);
  const property = fc.property(fc.uint8Array({ minLength: 4, maxLength: 4 }), addends, (bytes, addend) => {
    field.write(bytes, 0, addend);
    expect(field.read(bytes, 0)).toBe(addend);
  });
  fc.assert(property, { seed: 1 });
});
