// What is checked: a call that can be made again, and with other inputs.

import type { Annotation, Parameter, ValueType } from '../assembler/index.ts';
import { boundsOf, fromBytes, registersOf, toBytes } from '../catalog/contract.ts';
import { Kernel, type Data, type Datum, type InputDescription, type KernelRequest } from '../catalog/index.ts';
import { TwiddleError } from '../errors.ts';
import {
  enterFunction,
  isArray,
  Program,
  unmarked,
  type Argument,
  type CallRequest,
  type EnteredCall,
  type IntegerType,
  type PlainArgument,
} from '../machine/index.ts';
import { expectThat } from '../misuse.ts';
import type { Example } from './model.ts';
import { argumentWordsFor } from './samples.ts';
import { wordOf } from './values.ts';

/** An input that a search or a witness may change. Its `usual` bounds are those to search. */
export interface Variable extends InputDescription {
  readonly isSecret: boolean;
}

/** One of a call's arguments. */
export interface Role {
  readonly name: string;
  /** Its value, or for a pointer what it points to. */
  readonly isSecret: boolean;
  /** The lines of the contract that are about it. */
  readonly parameters: readonly Parameter[];
  /** The symbol whose address it is. */
  readonly symbol?: string;
}

export interface Subject {
  readonly name: string;
  readonly program: Program;
  /** Where the contracts of replaced functions are. */
  readonly original: Program;
  readonly symbol: string;
  readonly contract: readonly Parameter[];
  readonly roles: readonly Role[];
  /** The names of the outputs, if the caller fills only what the contract calls an input. */
  readonly outputs?: readonly string[];
  readonly returns?: IntegerType;
  readonly isScheme?: boolean;
  readonly inputs: Data;
  readonly variables: readonly Variable[];
  /** Enters the call on the program's own machine. */
  enter(inputs: Data): EnteredCall;
  example(inputs: Data): Example;
}

const LONGEST_ADVICE = 200;

export type ContractLine = Annotation & { readonly statement: Parameter };

export const isContractLine = (annotation: Annotation): annotation is ContractLine =>
  annotation.statement.form === 'in' || annotation.statement.form === 'out';

function contractOf(program: Program, symbol: string): Parameter[] {
  const address = program.addressOf(symbol);
  return program.annotations.flatMap((line) =>
    line.address === address && isContractLine(line) ? line.statement : [],
  );
}

/** A call in which each argument is its own number shows which of them each line of the contract is about. */
function rolesOf(
  { machine, board }: Program,
  { address, args, options }: EnteredCall,
  contract: readonly Parameter[],
): Role[] {
  const numbered = args.map((argument, index) => ({
    value: BigInt(index + 1) * 0x0101010101010101n,
    bytes: argument instanceof Uint8Array ? (board.cpu === 'avr' ? 2 : 4) : argument.bytes,
  }));
  machine.enter(address, numbered, options);
  const { registers } = machine.state();
  const passed = [
    ...contract.filter(({ form }) => form === 'in'),
    ...contract.filter(({ form, place }) => form === 'out' && place.kind === 'memory'),
  ];
  // A function that does not work in place may give its output the name of its input.
  const nameOf = ({ form, name }: Parameter): string =>
    form === 'out' && contract.some((other) => other.form === 'in' && other.name === name) ? `out ${name}` : name;
  return args.map((_, index) => {
    const parameters = passed.filter((each) => (registers[registersOf(each).at(-1)!]! & 0xff) === index + 1);
    const isSecret = parameters.some(({ form, secret }) => form === 'in' && secret);
    return { name: parameters[0] ? nameOf(parameters[0]) : `argument ${index + 1}`, isSecret, parameters };
  });
}

function kernelSubject({ kernel, options }: KernelRequest): Subject {
  const { entry, program, original, contract } = kernel;
  const enter = (input: Data): EnteredCall => {
    kernel.enter({ ...options, input });
    return program.machine.entered!;
  };
  const { inputs } = kernel.valuesFor(options);
  // A kernel that is meant for public data is still either constant-time in it or not.
  const isAllSecret = !entry.operation.scheme && !contract.inputs.some(({ secret }) => secret);
  const parameters = [
    ...contract.inputs.map((input) => ({ ...input, secret: input.secret || isAllSecret })),
    ...contract.outputs,
  ];
  const isSecret = (name: string): boolean =>
    parameters.some((each) => each.form === 'in' && each.name === name && each.secret);
  return {
    name: entry.id,
    program,
    original,
    symbol: contract.symbol,
    contract: parameters,
    roles: rolesOf(program, enter(inputs), parameters),
    outputs: entry.operation.outputs,
    isScheme: entry.operation.scheme !== undefined,
    inputs,
    variables: kernel.inputs.map((input) => ({ ...input, usual: undefined, isSecret: isSecret(input.name) })),
    enter,
    example: (input) => ({ input }),
  };
}

/** How an argument's bytes are read as numbers. A plain buffer holds bytes, unless sums of a width are of interest. */
function typeOf(
  argument: Argument,
  given: PlainArgument,
  { parameters }: Role,
  signed: 16 | 32 | undefined,
): ValueType {
  const declared = parameters.find(({ form }) => form === 'in')?.type;
  if (!(argument instanceof Uint8Array)) {
    return { signed: declared?.signed ?? true, bits: (8 * argument.bytes) as ValueType['bits'] };
  }
  const own = isArray(given) && given.BYTES_PER_ELEMENT > 1 ? given : undefined;
  const wanted = declared ?? {
    signed: own ? own[Symbol.toStringTag].startsWith('Int') : signed !== undefined,
    bits: own ? 8 * own.BYTES_PER_ELEMENT : (signed ?? 8),
  };
  const fits = wanted.bits <= 32 && argument.length % (wanted.bits / 8) === 0;
  const { signed: isSigned, bits } = (fits ? wanted : { signed: false, bits: 8 }) as ValueType;
  return { signed: isSigned, bits, length: argument.length / (bits / 8) };
}

function datumOf(argument: Argument, type: ValueType): Datum {
  return fromBytes(argument instanceof Uint8Array ? argument : toBytes(argument.value, { ...type, bits: 64 }), type);
}

/** With no stated bounds, a search keeps to numbers of the size that were given. A public number may be a length. */
function variableOf(role: Role, type: ValueType, datum: Datum): Variable[] {
  const stated = role.parameters.find(({ form }) => form === 'in');
  if (role.symbol || type.length === 0 || !(stated || role.isSecret || type.length)) return [];
  const numbers = typeof datum === 'object' ? Array.from(datum, BigInt) : [BigInt(datum)];
  const size = numbers.reduce((most, each) => (each > most ? each : -each > most ? -each : most), 0n);
  const bounds = boundsOf({ type, bounds: stated?.type.bits === type.bits ? stated.bounds : undefined });
  const usual = stated ? undefined : { low: type.signed ? -size : 0n, high: size < bounds.high ? size : bounds.high };
  const isBytes = datum instanceof Uint8Array;
  return [{ name: role.name, length: type.length, bounds, usual, isBytes, isSecret: role.isSecret }];
}

/** With no arguments, all that a check would find is that the registers are undefined. */
function refuseForgottenArguments({ program, symbol, args }: CallRequest): void {
  const words = args.length === 0 ? argumentWordsFor(program, symbol) : [];
  if (words.length === 0) return;
  const example = words.join(' ');
  const advice = example.length <= LONGEST_ADVICE ? ` On the command line, these would do: ${example}` : '';
  throw new TwiddleError('usage', `${symbol} takes arguments by its contract, but was given none.${advice}`);
}

function callSubject(request: CallRequest, signed: 16 | 32 | undefined): Subject {
  const { program, symbol, args, options } = request;
  enterFunction(request);
  refuseForgottenArguments(request);
  const first = program.machine.entered!;
  const contract = contractOf(program, symbol);
  const roles = rolesOf(program, first, contract).map((role, index): Role => {
    const given = unmarked(args[index]!);
    const isSymbol = typeof given === 'object' && 'kind' in given && given.kind === 'symbol';
    return { ...role, isSecret: role.isSecret || given !== args[index], ...(isSymbol && { symbol: given.name }) };
  });
  const types = roles.map((role, index) => typeOf(first.args[index]!, unmarked(args[index]!), role, signed));
  const inputs = Object.fromEntries(roles.map(({ name }, index) => [name, datumOf(first.args[index]!, types[index]!)]));
  const argumentOf = (datum: Datum, type: ValueType): Argument =>
    typeof datum === 'object' ? toBytes(datum, type) : { value: BigInt(datum), bytes: type.bits / 8 };
  return {
    name: symbol,
    program,
    original: program,
    symbol,
    contract,
    roles,
    returns: options.returns,
    inputs,
    variables: roles.flatMap((role, index) => variableOf(role, types[index]!, inputs[role.name]!)),
    enter(data) {
      const passed = roles.map(({ name }, index) =>
        data[name] === inputs[name] ? first.args[index]! : argumentOf(data[name]!, types[index]!),
      );
      program.machine.enter(first.address, passed, options);
      return program.machine.entered!;
    },
    example: (data) => ({
      args: roles.map(
        ({ name, symbol, isSecret }, index) =>
          (isSecret ? 'secret:' : '') + (symbol ? `sym:${symbol}` : wordOf(types[index]!, data[name]!)),
      ),
    }),
  };
}

/** The result of a call or of a catalog entry's run, or a request for one that need not have been made. */
export type Checkable = CallRequest | KernelRequest | { readonly request: CallRequest | KernelRequest };

export function subjectOf(target: Checkable, signed?: 16 | 32): Subject {
  const given = Object(target) as Checkable;
  const request = 'request' in given ? given.request : given;
  const isRun = 'kernel' in request ? request.kernel instanceof Kernel : request.program instanceof Program;
  expectThat(isRun, 'What is checked', 'the result of program.call, kernel.run or run', target);
  return 'kernel' in request ? kernelSubject(request) : callSubject(request, signed);
}
