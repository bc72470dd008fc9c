// Loads and stores, in data memory, flash and I/O space.

import { instruction, type Encoding, type Row } from '../encoding.ts';
import { rule, type Rule } from '../rules.ts';
import { POINTERS, row } from './fields.ts';

type Pointer = keyof typeof POINTERS;

const outside = (register: string, name: Pointer): Rule =>
  rule([[register, '&', 0x1e], '!=', POINTERS[name]], `a register of ${name} cannot be moved while ${name} changes`);

/** The rows of `ld` and `ldd`, or of `st` and `std`. */
function throughPointer(name: Pointer, isStore: boolean): Row[] {
  const register = isStore ? 'rr' : 'rd';
  const syntax = (place: string, suffix = ''): string =>
    isStore ? `st${suffix} ${place}, rr` : `ld${suffix} rd, ${place}`;
  const pointer = POINTERS[name];
  const opcode = `100100 ${Number(isStore)} ${register}:5 ${{ X: '11', Y: '10', Z: '00' }[name]}`;
  const rules = [outside(register, name)];
  const stepping = [
    row(syntax(`${name}+`), `${opcode} 01`, { implies: { pointer, post_increment: 1 }, rules }),
    row(syntax(`-${name}`), `${opcode} 10`, { implies: { pointer, pre_decrement: 1 }, rules }),
  ];
  const still = { implies: { pointer } };
  if (name === 'X') return [row(syntax('X'), `${opcode} 00`, still), ...stepping];
  const middle = `${Number(isStore)} ${register}:5 ${Number(name === 'Y')}`;
  return [
    row(syntax(name), `100000 ${middle} 000`, still),
    row(
      syntax(`${name}+displacement`, 'd'),
      `10 displacement[5] 0 displacement[4:3] ${middle} displacement[2:0]`,
      still,
    ),
    ...stepping,
  ];
}

function fromFlash(name: string, extended: number): Row[] {
  const needs = extended ? 'rampz' : 'avr';
  return [
    row(name, `10010101110 ${extended} 1000`, { needs, implies: { extended, rd: 0 } }),
    row(`${name} rd, Z`, `1001000 rd:5 01 ${extended} 0`, { needs, implies: { extended } }),
    row(`${name} rd, Z+`, `1001000 rd:5 01 ${extended} 1`, {
      needs,
      implies: { extended, post_increment: 1 },
      rules: [outside('rd', 'Z')],
    }),
  ];
}

const POINTER_NAMES = Object.keys(POINTERS) as Pointer[];

export const MEMORY: readonly Encoding[] = [
  ...instruction('load', 'Loads a byte from data memory.', [
    ...POINTER_NAMES.flatMap((name) => throughPointer(name, false)),
    row('lds rd, address', '1001000 rd:5 0000 address:16'),
  ]),
  ...instruction('store', 'Stores a byte in data memory.', [
    ...POINTER_NAMES.flatMap((name) => throughPointer(name, true)),
    row('sts address, rr', '1001001 rr:5 0000 address:16'),
  ]),
  ...instruction('lpm', 'Loads a byte from the first 64 KiB of flash.', fromFlash('lpm', 0)),
  ...instruction('lpm', 'Loads a byte from flash, at RAMPZ:Z.', fromFlash('elpm', 1)),
  ...instruction('spm', 'Erases or writes flash.', [row('spm', '1001010111101000')]),
  ...instruction('push', 'Puts a byte on the stack.', [row('push rr', '1001001 rr:5 1111')]),
  ...instruction('pop', 'Takes a byte off the stack.', [row('pop rd', '1001000 rd:5 1111')]),
  ...instruction('in', 'Reads an I/O register.', [row('in rd, port', '10110 port[5:4] rd:5 port[3:0]')]),
  ...instruction('out', 'Writes an I/O register.', [row('out port, rr', '10111 port[5:4] rr:5 port[3:0]')]),
  ...instruction('change_port_bit', 'Clears a bit of an I/O register.', [
    row('cbi port, bit', '10011000 port:5 bit:3'),
  ]),
  ...instruction('change_port_bit', 'Sets a bit of an I/O register.', [
    row('sbi port, bit', '10011010 port:5 bit:3', { implies: { is_set: 1 } }),
  ]),
];
