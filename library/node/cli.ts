// The command line. docs/command-line.md is its manual. Each command loads its code only when it is used.

import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { TwiddleError } from '../errors.ts';
import { hex } from '../hex.ts';
import { INTEGER_TYPES } from '../machine/program/arguments.ts';
import { FPGA, isFpga } from '../machine/boards.ts';
import { GuestFault } from '../machine/faults.ts';
import type { AssembleFlags } from './commands/assemble.ts';
import type { CallFlags } from './commands/call.ts';
import type { CheckFlags } from './commands/check.ts';
import type { ExecFlags } from './commands/exec.ts';
import type { ExportFlags } from './commands/export.ts';
import {
  CPU_HELP,
  DEFAULT_PROFILE_FILE,
  numberRange,
  portNumber,
  repeatable,
  wholeNumber,
  withBoard,
  withChip,
  withLayout,
  withLimits,
  withProfile,
  type ProfileFlags,
} from './commands/options.ts';
import { harmless, toJson, type Report, type RunReport } from './commands/report.ts';
import type { RunFlags } from './commands/run.ts';
import type { ScheduleFlags } from './commands/schedule.ts';
import { ARGUMENT_HELP } from './commands/wording.ts';
import { EXIT, type Terminal } from './terminal.ts';

export { terminalOf } from './terminal.ts';

const DEFAULT_PORT = 8417;
const CPU_OF_FILE = "the board's, or what the ELF file says";

const EXAMPLES = `
Examples:
  twiddle-lab list ntt
  twiddle-lab run dilithium/ntt --cpu cortex-m3
  twiddle-lab call my_ntt.S ntt buf:1024:mod8380417 --cpu cortex-m3
  twiddle-lab check my_ntt.S ntt secret:buf:1024:mod8380417 --cpu cortex-m3`;

/** Commander knows that -7 is no option, but not that -0x7 is none. */
const negativeInDecimal = (arg: string): string => (/^-0x[\da-f]+$/i.test(arg) ? `-${BigInt(arg.slice(1))}` : arg);

async function profiled(
  report: RunReport,
  { profile, profileFile }: ProfileFlags,
  terminal: Terminal,
): Promise<Report> {
  if (!profile && profileFile === undefined) return report;
  const { addProfile } = await import('./commands/profile.ts');
  return addProfile(report, profileFile ?? DEFAULT_PROFILE_FILE, terminal.progress);
}

type Print = (report: Report) => void;

function defineCatalogCommands(program: Command, print: Print, terminal: Terminal): void {
  program
    .command('serve')
    .description('serve the app on this machine')
    .option('--port <n>', 'the port, or 0 for any that is free', portNumber, DEFAULT_PORT)
    .action(async (flags: { port: number }) => print(await (await import('./commands/serve.ts')).serveCommand(flags)));

  program
    .command('list')
    .description('list the catalog')
    .argument('[pattern]', 'part of an id, in which * stands for any text')
    .option('--cpu <cpu>', `${CPU_HELP}, ${FPGA}`)
    .action(async (pattern: string | undefined, flags: { cpu?: string }) =>
      print((await import('./commands/list.ts')).listCommand(pattern, flags)),
    );

  withProfile(withLayout(withChip(program.command('run'))))
    .description('run a catalog entry and check it against the reference')
    .argument('<id>', 'subject/operation, with or without /variant')
    .option('--input <file>', 'a JSON object of inputs; the rest come from the seed')
    .option('--seed <n>', 'for the inputs that are not given (default: 1)', wholeNumber)
    .option('--replace <file>', "link this file's definitions in place of ours", repeatable)
    .addHelpText('after', `\nWith --cpu ${FPGA}, it simulates the Verilog, and takes only --input and --seed.`)
    .action(async (id: string, flags: RunFlags & ProfileFlags) => {
      const { runCommand, runCircuitCommand } = await import('./commands/run.ts');
      if (isFpga(flags.cpu)) print(await runCircuitCommand(id, flags));
      else print(await profiled(await runCommand(id, flags), flags, terminal));
    });
}

function defineCall(program: Command, print: Print, terminal: Terminal): void {
  withProfile(withLayout(withChip(program.command('call'), CPU_OF_FILE)))
    .description('call one function of your own')
    .argument('<file>', 'a source, an object file or a linked ELF file')
    .argument('<symbol>', "the function's name")
    .argument('[args...]', 'see below')
    .option('--link <file>', 'another source or object file to link with it', repeatable)
    .addOption(
      new Option('--as <type>', "print buffers as coefficients (default: by the contract's types)").choices([
        'i16',
        'i32',
      ]),
    )
    .option('--returns <type>', 'also print the result as this type, such as i16 or u64')
    .option('--seed <n>', 'for random fills (default: 1)', wholeNumber)
    .addHelpText('after', ARGUMENT_HELP)
    .action(async (path: string, symbol: string, args: string[], flags: CallFlags & ProfileFlags) => {
      const { callCommand } = await import('./commands/call.ts');
      print(await profiled(await callCommand(path, symbol, args, flags), flags, terminal));
    });
}

function defineCheck(program: Command, print: Print, terminal: Terminal): void {
  withLayout(withChip(program.command('check'), CPU_OF_FILE))
    .description('look for timing leaks, overflows, and faults of convention or memory in a run or a call')
    .argument('<id-or-file>', 'a catalog entry as for run, or a file as for call')
    .argument('[symbol]', "the file's function")
    .argument('[args...]', 'see below')
    .option('--input <file>', 'for an entry: a JSON object of inputs; the rest come from the seed')
    .option('--replace <file>', "for an entry: link this file's definitions in place of ours", repeatable)
    .option('--link <file>', 'for a file: another source or object file to link with it', repeatable)
    .addOption(new Option('--returns <type>', 'for a file: the type of its result').choices(INTEGER_TYPES))
    .option('--seed <n>', 'for inputs, fills and the search (default: 1)', wholeNumber)
    .addOption(new Option('--signed <bits>', 'list the sums of this width that wrap').choices(['16', '32']))
    .option('--search', 'look for inputs that break a range, and shrink one that does')
    .option('--runs <n>', 'search, with at most this many inputs (default: 5000)', wholeNumber)
    .option('--within <low..high>', 'search, with every number inside these bounds', numberRange)
    .option('--out <folder>', 'where to write the inputs of a witness or a failure')
    .addHelpText('after', ARGUMENT_HELP)
    .action(async (target: string, symbol: string | undefined, args: string[], flags: CheckFlags) =>
      print(await (await import('./commands/check.ts')).checkCommand(target, symbol, args, flags, terminal.progress)),
    );
}

function defineBoardCommands(program: Command, print: Print, terminal: Terminal): void {
  withProfile(withLimits(withChip(program.command('exec'), CPU_OF_FILE)))
    .description('run firmware from reset')
    .argument('<file>', 'a linked ELF file, or a source or object file that begins with a vector table')
    .option('--link <file>', 'another source or object file to link with it', repeatable)
    .option('--until <text>', 'stop as soon as it has printed this, and fail if it never does')
    .action(async (path: string, flags: ExecFlags & ProfileFlags) =>
      print(await profiled(await (await import('./commands/exec.ts')).execCommand(path, flags), flags, terminal)),
    );

  withChip(program.command('assemble'))
    .description('assemble and link')
    .argument('<files...>', 'sources and .o files')
    .requiredOption('-o, --output <file>', 'the ELF file to write')
    .action(async (paths: string[], flags: AssembleFlags) =>
      print((await import('./commands/assemble.ts')).assembleCommand(paths, flags)),
    );

  withBoard(program.command('export'))
    .description("write a catalog entry as a folder that builds with GNU's tools")
    .argument('<id>', 'subject/operation, with or without /variant')
    .requiredOption('--out <folder>', 'where to write the sources, header, Makefile and kernel.elf')
    .action(async (id: string, flags: ExportFlags) =>
      print(await (await import('./commands/export.ts')).exportCommand(id, flags)),
    );
}

function defineStudyCommands(program: Command, print: Print, terminal: Terminal): void {
  program
    .command('schedule')
    .description("model bng21's FPGA accelerator on the work of a real ML-DSA run")
    .argument('<id>', 'such as ml-dsa-44/sign')
    .option('--input <file>', 'a JSON object of inputs; the rest come from the seed')
    .option('--seed <n>', 'for the inputs that are not given (default: 1)', wholeNumber)
    .option('--keccak-cores <n>', 'from 1 to 6 (default: 3)', wholeNumber)
    .option('--arithmetic-units <n>', 'from 1 to 4 (default: 2 for signing, or else 1)', wholeNumber)
    .option('--no-pipeline', 'work on one attempt at a time, with all the arithmetic units')
    .option('--eager', 'start on each polynomial as it arrives, without waiting for its vector')
    .action(async (id: string, flags: ScheduleFlags) =>
      print(await (await import('./commands/schedule.ts')).scheduleCommand(id, flags)),
    );

  program
    .command('tables')
    .description("set each of the papers' figures beside ours")
    .argument('[paper]', 'hks23, hks24, haz24 or bng21 (default: all)')
    .option('--table <number>', 'only that table of the paper, with the commands that repeat our runs')
    .action(async (paper: string | undefined, { table }: { table?: string }) => {
      const { tablesCommand } = await import('./commands/tables.ts');
      print(await tablesCommand({ paper, table }, terminal.progress, terminal.tablesWorker));
    });

  program
    .command('grade')
    .description("regrade students' exported answers into a CSV")
    .argument('<folder>', 'holds the .json files, at any depth')
    .option('--seed <n>', 'for the random inputs (default: a hash of all the answers)', wholeNumber)
    .action(async (folder: string, { seed }: { seed?: number }) =>
      print(await (await import('./commands/grade.ts')).gradeCommand(folder, seed, terminal.progress)),
    );
}

const errorValue = ({ kind, message, location }: TwiddleError<string>): object => ({
  error: { kind, message, ...location },
});

function describeError({ message, location: { file, line, column, address } }: TwiddleError<string>): string {
  const source = line === undefined ? [] : [[file, line, column].filter(Boolean).join(':')];
  return harmless(
    [...source, ...(address === undefined ? [] : [`at ${hex(address)}`]), `error: ${message}`].join(': '),
  );
}

function printReport({ value, text, aside, fault }: Report, wantsJson: boolean, terminal: Terminal): void {
  if (wantsJson) return terminal.out(`${toJson(fault ? { ...(value as object), ...errorValue(fault) } : value)}\n`);
  if (text !== '' || aside === undefined) terminal.out(`${text}\n`);
  if (aside !== undefined) terminal.err(`${aside}\n`);
  if (fault) terminal.err(`${describeError(fault)}\n`);
}

/** Runs a command line, without the program's name, and returns the exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  // Looked for by hand, so that even a command line that does not parse gets its answer in JSON.
  const wantsJson = args.includes('--json');
  let status: number = EXIT.success;
  const program = new Command('twiddle-lab')
    .description('Run Cortex-M and AVR assembly, with cycle counts and no board.')
    .version(version)
    .option('--json', 'print one JSON value, also on failure')
    .addHelpText('after', EXAMPLES)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => terminal.out(text), writeErr: (text) => wantsJson || terminal.err(text) })
    .exitOverride();
  const print: Print = (report) => {
    printReport(report, wantsJson, terminal);
    if (report.failed || report.fault) status = EXIT.failure;
  };
  for (const define of [defineCatalogCommands, defineCall, defineCheck, defineBoardCommands, defineStudyCommands])
    define(program, print, terminal);

  try {
    await program.parseAsync(args.map(negativeInDecimal), { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return EXIT.success;
      const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
      if (wantsJson) terminal.out(`${toJson({ error: { kind: 'usage', message } })}\n`);
      return EXIT.usage;
    }
    if (!(error instanceof TwiddleError)) throw error;
    const failure = error as TwiddleError<string>;
    if (wantsJson) terminal.out(`${toJson(errorValue(failure))}\n`);
    else terminal.err(`${describeError(failure)}\n`);
    return error instanceof GuestFault ? EXIT.failure : EXIT.usage;
  }
}
