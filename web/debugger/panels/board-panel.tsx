import { boardsOf, findBoard, hex, type Board } from '../../../library/index.ts';
import { BOARD, LAYOUT } from '../../explorer/use-inputs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { decimal } from '../../numbers.tsx';
import type { Debugging } from '../debugging.ts';

type Layout = readonly [name: string, addresses?: readonly [buffers: number, stack: number]];

/** Only a board with fast and slow RAM has layouts that differ in their cycles. */
function layoutsOf({ bus, buffers, stack }: Board): Layout[] {
  const slow = bus?.slowRam;
  if (!slow || !buffers || !stack) return [['Usual']];
  const end = slow.address + slow.bytes;
  return [
    ['Usual, in fast RAM'],
    ['Buffers in slow RAM', [slow.address, stack]],
    ['Stack in slow RAM', [buffers, end]],
    ['Both in slow RAM', [slow.address, end]],
  ];
}

const ADDRESS_FIELD = { required: true, pattern: '0[xX][0-9a-fA-F]{1,8}', title: 'An address such as 0x20010000' };

/** Runs the same code on another board, or with its data elsewhere, and keeps the place in the run. */
export function BoardPanel({ side, target: { index, request }, areas }: Debugging): React.JSX.Element {
  const { cpu, board: shown, end } = side.recording;
  const usual = request.machines.map((machine) => findBoard(machine.cpu).name);
  const [linked, setBoards] = useLinkState(BOARD, usual);
  const [layout, setLayout] = useLinkState(LAYOUT, undefined);
  const boards = usual.map((name, machine) => linked[machine] ?? name);
  const layouts = layoutsOf(shown);
  const chosen = layouts.findIndex(([, addresses]) => addresses?.join() === layout?.join());
  const stack = areas.find(({ kind }) => kind === 'stack');
  const buffers = layout?.[0] ?? areas.find(({ kind }) => kind === 'buffer')?.address ?? shown.ram.address;
  const top = layout?.[1] ?? (stack ? stack.address + stack.bytes : 0);
  const chooseBoard = (name: string): void => {
    setLayout(undefined);
    setBoards(boards.with(index, name));
  };
  return (
    <form
      className="debug-page debug-form"
      action={(form) => setLayout(['buffers', 'stack'].map((name) => Number(form.get(name))))}
      onReset={(event) => event.preventDefault()}
    >
      <label>
        Board
        <select value={boards[index]} onChange={({ target }) => chooseBoard(target.value)}>
          {boardsOf(cpu).map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label>
        Layout
        <select value={chosen} onChange={({ target }) => setLayout(layouts[Number(target.value)]![1])}>
          {layouts.map(([name], value) => (
            <option key={name} value={value}>
              {name}
            </option>
          ))}
          {chosen < 0 && <option value={chosen}>As below</option>}
        </select>
      </label>
      <label>
        Buffers from
        <input key={buffers} name="buffers" defaultValue={hex(buffers)} {...ADDRESS_FIELD} />
      </label>
      <label>
        Stack below
        <input key={top} name="stack" defaultValue={hex(top)} {...ADDRESS_FIELD} />
      </label>
      <button>Move them</button>
      <p role="status">
        The whole run takes <strong>{decimal(end.cycle)}</strong> cycles on the {shown.title}.
      </p>
      <p className="aside">
        It has {decimal(shown.ram.bytes / 1024)} KiB of RAM from {hex(shown.ram.address)}, and{' '}
        {decimal(shown.flash.bytes / 1024)} KiB of flash with no wait states.
      </p>
    </form>
  );
}
