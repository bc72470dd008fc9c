import { useMemo, useState } from 'react';
import type { Data } from '../../library/index.ts';
import type { RunRequest } from '../runner/machines.ts';

export interface EditableRequest {
  readonly request: RunRequest;
  readonly onChange: (input: Data) => void;
  readonly onRandomise: () => void;
}

/** A request to run `ids`, with inputs that a person can change. They are kept when the kernels change. */
export function useInputs(ids: readonly string[], cpu: string, initialInput: Data = {}): EditableRequest {
  const [source, setSource] = useState({ input: initialInput, seed: 1 });
  const joinedIds = ids.join(' ');
  return {
    request: useMemo(() => ({ ids: joinedIds.split(' '), cpu, ...source }), [joinedIds, cpu, source]),
    onChange: (input) => setSource({ ...source, input }),
    onRandomise: () => setSource({ input: {}, seed: source.seed + 1 }),
  };
}
