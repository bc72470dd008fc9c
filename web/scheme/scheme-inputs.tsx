import { hexToBytes } from '@noble/hashes/utils.js';
import type { Operation } from '../../library/index.ts';
import type { EditableRequest } from '../explorer/use-inputs.ts';
import '../explorer/inputs.css';

interface SchemeInputsProps extends EditableRequest {
  readonly operation: Operation;
}

/** A link holds the message in hexadecimal. The run refuses any other form, and says why. */
function textOf(message: unknown): string {
  const isHex = typeof message === 'string' && /^([\da-f]{2})*$/i.test(message);
  return isHex ? new TextDecoder().decode(hexToBytes(message)) : '';
}

/** A run takes seconds, so it starts when the form is sent rather than at each key. */
export function SchemeInputs({ operation, request, onChange, onSeed }: SchemeInputsProps): React.JSX.Element {
  const { seed } = request;
  const message = textOf(request.input.message);
  const submit = (event: React.SyntheticEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const typed = (form.get('message') as string | null) ?? '';
    const others = Object.fromEntries(Object.entries(request.input).filter(([name]) => name !== 'message'));
    if (typed !== message) onChange({ ...others, ...(typed && { message: new TextEncoder().encode(typed) }) });
    onSeed(Number(form.get('seed')));
  };
  // An edit stays until the request changes by other means, such as a link.
  const show =
    (text: string) =>
    (field: HTMLInputElement | null): void => {
      if (field && field.dataset.shown !== text) field.value = field.dataset.shown = text;
    };
  return (
    <form className="inputs scheme-inputs" onSubmit={submit}>
      {operation.inputs.includes('message') && (
        <label className="message">
          Message
          <input name="message" ref={show(message)} placeholder="from the seed" autoComplete="off" />
        </label>
      )}
      <label>
        Seed
        <input name="seed" ref={show(String(seed))} type="number" min={0} max={2 ** 32 - 1} required />
      </label>
      <button>Apply</button>
      <button type="button" onClick={() => onSeed((seed + 1) >>> 0)}>
        Next seed
      </button>
    </form>
  );
}
