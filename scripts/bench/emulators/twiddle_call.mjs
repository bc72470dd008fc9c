// Calls one function of an ELF file with the built library, as the peers' runners do with theirs.
//
// Usage: node twiddle_call.mjs ELF SYMBOL ROUNDS CPU SPEED
// The times include compiling the emulator and all that it translates.
import { load } from '../../../dist/library/node.js';
import { cpuSeconds } from './peers/elf_image.mjs';

const [path, symbol, rounds, cpu, speed] = process.argv.slice(2);
const [start, wallStart] = [cpuSeconds(), performance.now()];
const program = await load(path, { cpu, speed });
const { result, cycles, instructions } = program.call(symbol, [Number(rounds)], { maxCycles: Number.MAX_SAFE_INTEGER });
const [seconds, wallSeconds] = [cpuSeconds() - start, (performance.now() - wallStart) / 1000];
const megabytes = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify({ result, cycles, instructions, seconds, wallSeconds, megabytes }));
