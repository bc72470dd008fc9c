// A stand-in for avr-libc's <avr/io.h>, with the registers of the core, of port B, and of the peripherals that the
// emulator has. The addresses are those of the data sheets, and are the same on every supported chip.

import type { Board } from '../../../emulator/boards.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';
import type { SourceFile } from '../text/files.ts';

/** By the address that `in` and `out` take. */
const PORTS = { PINB: 3, DDRB: 4, PORTB: 5, TIFR1: 0x16, GPIOR0: 0x1e, GPIOR1: 0x2a, GPIOR2: 0x2b, SMCR: 0x33 };
const CORE_PORTS = { SP: 0x3d, SPL: 0x3d, SPH: 0x3e, SREG: 0x3f };
const TIMER = { TIMSK1: 0x6f, TCCR1A: 0x80, TCCR1B: 0x81, TCNT1: 0x84, TCNT1L: 0x84, TCNT1H: 0x85 };
const UART = { UCSR0A: 0xc0, UCSR0B: 0xc1, UCSR0C: 0xc2, UBRR0: 0xc4, UBRR0L: 0xc4, UBRR0H: 0xc5, UDR0: 0xc6 };
const FLAG_BITS = { SREG_C: 0, SREG_Z: 1, SREG_N: 2, SREG_V: 3, SREG_S: 4, SREG_H: 5, SREG_T: 6, SREG_I: 7 };
const TIMER_BITS = { TOV1: 0, TOIE1: 0, CS10: 0, CS11: 1, CS12: 2 };
const UART_BITS = { U2X0: 1, UDRE0: 5, TXC0: 6, TXEN0: 3, UCSZ00: 1, UCSZ01: 2 };
const POINTERS = { XL: 'r26', XH: 'r27', YL: 'r28', YH: 'r29', ZL: 'r30', ZH: 'r31' };

/** A source that defines `__SFR_OFFSET` as 0 first can give the names of ports straight to `in` and `out`. */
const HELPERS = `
#pragma once
#ifndef __SFR_OFFSET
#define __SFR_OFFSET 0x20
#endif
#define _SFR_IO8(port) ((port) + __SFR_OFFSET)
#define _SFR_MEM8(address) (address)
#define _SFR_IO_ADDR(name) ((name) - __SFR_OFFSET)
#define _SFR_MEM_ADDR(name) (name)
#define _SFR_IO_REG_P(name) ((name) < __SFR_OFFSET + 0x40)
#define _BV(number) (1 << (number))
#define AVR_STATUS_ADDR _SFR_IO_ADDR(SREG)
#define AVR_STACK_POINTER_LO_ADDR _SFR_IO_ADDR(SPL)
#define AVR_STACK_POINTER_HI_ADDR _SFR_IO_ADDR(SPH)
`;

/** For a header that the include paths lack. */
export function builtInHeader(name: string, board: Board): SourceFile | undefined {
  if (name !== 'avr/io.h' || board.cpu !== 'avr') return undefined;
  const { ram, flash } = board;
  const features = featuresOf(board);
  const ports = {
    ...PORTS,
    ...CORE_PORTS,
    ...(features.includes('rampz') && { RAMPZ: 0x3b }),
    ...(features.includes('eind') && { EIND: 0x3c }),
  };
  const memory = { RAMSTART: ram.address, RAMEND: ram.address + ram.bytes - 1, FLASHEND: flash.bytes - 1 };
  const plain = { ...memory, ...TIMER, ...UART, ...FLAG_BITS, ...TIMER_BITS, ...UART_BITS, ...POINTERS };
  const lines = [
    ...Object.entries(ports).map(([port, address]) => `#define ${port} _SFR_IO8(${address})`),
    ...Object.entries(plain).map(([macro, value]) => `#define ${macro} ${value}`),
  ];
  return { path: '<avr/io.h>', text: HELPERS + lines.join('\n') };
}
