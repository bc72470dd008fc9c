import { useCallback, useMemo, useState } from 'react';
import type { Data } from '../../library/index.ts';
import type { MachineChoice, RunRequest } from '../runner/machines.ts';

export interface EditableRequest {
  readonly request: RunRequest;
  readonly onChange: (input: Data) => void;
  readonly onRandomise: () => void;
}

/** A request to run some machines, with inputs that a person can change. They are kept when the machines change. */
export function useInputs(machines: readonly MachineChoice[], initialInput: Data = {}): EditableRequest {
  const [source, setSource] = useState({ input: initialInput, seed: 1 });
  const code = JSON.stringify(machines.map(({ id, cpu }) => ({ id, cpu })));
  return {
    request: useMemo(() => ({ machines: JSON.parse(code) as MachineChoice[], ...source }), [code, source]),
    onChange: useCallback((input: Data) => setSource(({ seed }) => ({ input, seed })), []),
    onRandomise: useCallback(() => setSource(({ seed }) => ({ input: {}, seed: seed + 1 })), []),
  };
}
