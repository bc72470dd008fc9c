// From the emulator's counts for each address and each stack to those for lines, causes and functions.

import { COST_REASONS } from '../../../emulator/protocol.ts';
import type { CostTerm, Program } from '../../machine/index.ts';
import type { Functions } from './functions.ts';
import type { AddressProfile, CallNode, FunctionProfile, LineProfile, Profile } from './model.ts';
import { costRows, treeRows } from './tables.ts';

type Tally<Totals> = { -readonly [Key in keyof Totals]: Totals[Key] };

/** One term for each reason, the largest first. */
function summed(terms: readonly CostTerm[]): CostTerm[] {
  const sums = new Map<CostTerm['reason'], number>();
  for (const { reason, cycles } of terms) sums.set(reason, (sums.get(reason) ?? 0) + cycles);
  return Array.from(sums, ([reason, cycles]) => ({ reason, cycles }))
    .filter(({ cycles }) => cycles !== 0)
    .sort((a, b) => b.cycles - a.cycles);
}

function addressesOf({ machine }: Program): AddressProfile[] {
  const all = new Map<number, Tally<AddressProfile> & { terms: CostTerm[] }>();
  for (const { address, reason, cycles } of costRows(machine)) {
    const totals = all.get(address) ?? { address, executions: 0, cycles: 0, terms: [] };
    all.set(address, totals);
    totals.cycles += cycles;
    if (reason < 0) totals.executions += cycles;
    else totals.terms.push({ reason: COST_REASONS[reason]!, cycles });
  }
  return [...all.values()]
    .map((totals) => ({ ...totals, terms: summed(totals.terms) }))
    .sort((a, b) => a.address - b.address);
}

function linesOf({ sourceMap }: Program, addresses: readonly AddressProfile[], functions: Functions): LineProfile[] {
  const lines = new Map<string, Tally<LineProfile>>();
  for (const { address, executions, cycles } of addresses) {
    const name = functions.nameAt(address);
    const stack = sourceMap.stackAt(address);
    const around = (stack.length > 0 ? stack : [undefined]).map((frame) => {
      const key = frame ? `${frame.line} ${frame.file}` : ` ${name}`;
      const place = frame && { file: frame.file, line: frame.line };
      if (!lines.has(key)) {
        lines.set(key, { ...place, within: frame?.macro ?? name, instructions: 0, cycles: 0, totalCycles: 0 });
      }
      return lines.get(key)!;
    });
    // A macro may call itself.
    for (const line of new Set(around)) line.totalCycles += cycles;
    around.at(-1)!.cycles += cycles;
    around.at(-1)!.instructions += executions;
  }
  return [...lines.values()].sort((a, b) => b.cycles - a.cycles || b.totalCycles - a.totalCycles);
}

function functionsOf(program: Program, names: Functions): Pick<Profile, 'functions' | 'tree'> {
  const nodes = treeRows(program.machine).map((row) => ({ ...row, totalCycles: row.selfCycles, index: -1 }));
  for (const node of nodes.slice(1).reverse()) nodes[node.parent]!.totalCycles += node.totalCycles;
  // The last return leads out of the program, where no cycle is spent.
  const kept = nodes.slice(1).filter(({ totalCycles }) => totalCycles > 0);
  const byAddress = new Map<number, Tally<FunctionProfile>>();
  for (const [index, node] of kept.entries()) {
    node.index = index;
    const { address } = node;
    if (!byAddress.has(address)) {
      const [frame] = program.sourceMap.stackAt(address);
      const place = frame && { file: frame.file, line: frame.line };
      byAddress.set(address, {
        name: names.nameOf(address),
        address,
        ...place,
        calls: 0,
        selfCycles: 0,
        totalCycles: 0,
      });
    }
    const totals = byAddress.get(address)!;
    totals.calls += node.calls;
    totals.selfCycles += node.selfCycles;
    let above = node.parent;
    while (above > 0 && nodes[above]!.address !== address) above = nodes[above]!.parent;
    if (above === 0) totals.totalCycles += node.totalCycles;
  }
  const functions = [...byAddress.values()].sort((a, b) => b.selfCycles - a.selfCycles);
  const indices = new Map(functions.map(({ address }, index) => [address, index]));
  const tree = kept.map(({ address, parent, calls, selfCycles }): CallNode => ({
    function: indices.get(address)!,
    parent: nodes[parent]!.index,
    calls,
    selfCycles,
  }));
  return { functions, tree };
}

/** Of what the program's machine has run since its profile began. */
export function totalsOf(program: Program, functions: Functions): Omit<Profile, 'stackBytes' | 'timeline'> {
  const addresses = addressesOf(program);
  return {
    cycles: addresses.reduce((sum, { cycles }) => sum + cycles, 0),
    instructions: addresses.reduce((sum, { executions }) => sum + executions, 0),
    ...functionsOf(program, functions),
    lines: linesOf(program, addresses, functions),
    stalls: summed(addresses.flatMap(({ terms }) => terms)),
    addresses,
  };
}
