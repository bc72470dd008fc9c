import { hex } from '../../../library/index.ts';
import type { Debugging } from '../debugging.ts';

/** The floating-point registers, in which kernels park integers. */
export function FloatPanel({ side, tint }: Debugging): React.JSX.Element {
  return (
    <dl className="debug-page floats">
      {side.state.floatRegisters!.map((bits, number) => (
        <div key={number}>
          <dt>s{number}</dt>
          <dd className={tint.bits?.floatRegisters?.[number] ? 'secret' : undefined}>{hex(bits, 8).slice(2)}</dd>
        </div>
      ))}
    </dl>
  );
}
