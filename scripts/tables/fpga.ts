// The twiddles of the FPGA's arithmetic unit.

import { dilithium } from '../../library/reference/index.ts';
import { comment, generatedFile } from './format.ts';

const { ROOT, ZETAS } = dilithium;

export function fpga(): Record<string, string> {
  const rom = [
    ...comment('//', `zeta = ${ROOT}^k mod q, where k is the index with its eight bits reversed.`),
    'module twiddle_rom (',
    '    input [7:0] index,',
    '    output reg [22:0] zeta',
    ');',
    '  always @* begin',
    '    (* rom_style = "logic" *)',
    '    case (index)',
    ...ZETAS.map((zeta, index) => `      ${index}: zeta = ${zeta};`),
    '    endcase',
    '  end',
    'endmodule',
  ];
  return { 'native/fpga/twiddle_rom.v': generatedFile('//', 'fpga.ts', rom) };
}
