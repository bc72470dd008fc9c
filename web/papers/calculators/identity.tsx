import { reference } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { runLink, useRuns } from '../../prose/runs.ts';
import { useIsNear } from '../../prose/use-is-near.ts';
import { Calculator, useParameter } from './calculator.tsx';

const { Q } = reference.dilithium;
const HALF = BigInt((Q - 1) / 2);

const OPERAND = { name: 'a', label: 'a', usual: 1234567890n, lowest: -(2n ** 31n), highest: 2n ** 31n - 1n };
const CONSTANT = { name: 'b', label: 'b', usual: 3765607n, lowest: -HALF, highest: HALF };

const SIDES = {
  'Left side: standard Barrett': 'barrett-standard',
  'Right side: Montgomery': 'montgomery-vt',
  'Floor Barrett': 'barrett-floor',
  'Half-approximate Barrett': 'barrett-half',
  'Approximate Barrett': 'barrett-approx',
};

/** Both sides of the Barrett–Montgomery identity, each from a run of its own kernel. */
export function Identity(): React.JSX.Element {
  const [a, b] = [useParameter(OPERAND), useParameter(CONSTANT)];
  const input = { a: Number(a.value), b: Number(b.value) };
  const choices = Object.values(SIDES).map((variant) => ({ id: `dilithium/modmul/${variant}`, input }));
  const [frame, isNear] = useIsNear<HTMLDivElement>();
  const { runs, problem } = useRuns(choices, isNear);
  const results = runs?.map(({ outputs }) => Number(outputs.r));
  const rows = Object.keys(SIDES).map((name, index) => [
    name,
    <a className="measured" href={runLink(choices[index]!)}>
      {results ? decimal(results[index]!) : '…'}
    </a>,
    results && decimal((results[index]! - results[1]!) / Q),
  ]);
  return (
    <div ref={frame} className="wide" aria-busy={!runs && !problem}>
      <Calculator
        name="The identity"
        title="What each Cortex-M3 kernel returns for the same operands"
        parameters={[a, b]}
        problem={problem}
        headings={['Result', 'Multiples of q above Montgomery’s']}
        rows={rows}
      />
    </div>
  );
}
