// The arithmetic unit's size, as Yosys estimates it for a Xilinx 7-series chip. `npm run rebuild` synthesises it.

export type Area = Readonly<Record<'LUT' | 'FF' | 'DSP' | 'BRAM', number>>;

interface Statistics {
  readonly design: { readonly num_cells_by_type: Readonly<Record<string, number>> };
}

export async function estimateArea(): Promise<Area> {
  const { default: text } = await import('../../wasm/prebuilt/fpga-area.json?raw');
  const cells = Object.entries((JSON.parse(text) as Statistics).design.num_cells_by_type);
  const count = (types: RegExp): number => cells.reduce((sum, [type, each]) => sum + (types.test(type) ? each : 0), 0);
  // An inverter or a shift register takes a LUT too, and a block of 18 kbit is half of one.
  return {
    LUT: count(/^(LUT|INV|SRL)/),
    FF: count(/^FD/),
    DSP: count(/^DSP/),
    BRAM: count(/^RAMB36/) + count(/^RAMB18/) / 2,
  };
}
