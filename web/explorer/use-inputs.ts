import { bytesToHex } from '@noble/hashes/utils.js';
import { useCallback, useMemo } from 'react';
import { BOARDS, findBoard, type Data } from '../../library/index.ts';
import { json, listOf, oneOf, wholeNumber } from '../links/codecs.ts';
import { useLinkState, type LinkField } from '../links/use-link-state.ts';
import type { MachineChoice, RunRequest } from '../runner/machines.ts';

export interface EditableRequest {
  readonly request: RunRequest;
  readonly onChange: (input: Input) => void;
  readonly onSeed: (seed: number) => void;
  readonly onRandomise: () => void;
}

type Input = RunRequest['input'];

/** As `--input` has it. The kernel checks its fields. */
const INPUT: LinkField<Input> = {
  name: 'input',
  codec: json((parsed) => (Object(parsed) === parsed && !Array.isArray(parsed) ? (parsed as Input) : undefined)),
  isPinned: true,
};
const SEED = { name: 'seed', codec: wholeNumber(0, 2 ** 32 - 1), isPinned: true };
/** One for each machine. */
export const BOARD = { name: 'board', codec: listOf(oneOf<string>(BOARDS.map(({ name }) => name))), isPinned: true };

/** Where the buffers start and the stack ends, on every machine. */
export const LAYOUT = { name: 'layout', codec: listOf(wholeNumber(0, 2 ** 32 - 1), 2) };

function datumInJson(datum: Input[string]): Input[string] {
  if (datum instanceof Uint8Array) return bytesToHex(datum);
  return typeof datum === 'bigint' ? String(datum) : datum;
}

const inJson = (data: Input): Input =>
  Object.fromEntries(Object.entries(data).map(([name, datum]) => [name, datumInJson(datum)]));

/** The field of a link that holds these inputs. */
export const inputField = (data: Data): { input: string } => ({ input: INPUT.codec.write(inJson(data)) });

/** The inputs and the seed that the address holds. */
export function useSeededInput(
  initialInput: Data = {},
): Omit<EditableRequest, 'request'> & { input: Input; seed: number } {
  const [input, setInput] = useLinkState(INPUT, inJson(initialInput));
  const [seed, setSeed] = useLinkState(SEED, 1);
  return {
    input,
    seed,
    onChange: useCallback((data: Input) => setInput(inJson(data)), [setInput]),
    onSeed: setSeed,
    onRandomise: useCallback(() => {
      setInput({});
      setSeed((seed + 1) >>> 0);
    }, [setInput, setSeed, seed]),
  };
}

/** A request to run some machines, with the boards and inputs that the address holds. */
export function useInputs(machines: readonly MachineChoice[], initialInput?: Data): EditableRequest {
  const { input, seed, ...editing } = useSeededInput(initialInput);
  const usualBoards = machines.map(({ cpu }) => findBoard(cpu).name);
  const [boards] = useLinkState(BOARD, usualBoards);
  const [[buffers, stack] = []] = useLinkState(LAYOUT, undefined);
  const code = JSON.stringify(machines.map(({ id, cpu }, side) => ({ id, cpu, board: boards[side], buffers, stack })));
  return {
    request: useMemo(() => ({ machines: JSON.parse(code) as MachineChoice[], input, seed }), [code, input, seed]),
    ...editing,
  };
}
