// How the values of a run are written. One choice holds for every view.

import { createContext, useContext } from 'react';
import { hex, reference, type ValueType } from '../../library/index.ts';
import { decimal } from '../numbers.tsx';

export const NOTATIONS = {
  natural: 'as declared',
  signed: 'signed',
  unsigned: 'unsigned',
  hex: 'hex',
  residue: 'mod q',
};

export type Notation = keyof typeof NOTATIONS;

/** A value that is no word of the machine, such as a whole product, has no `type`. */
export type FormatValue = (value: bigint | number, type?: Pick<ValueType, 'bits'>) => string;

export function formatter(notation: Notation, modulus?: number): FormatValue {
  return (number, type) => {
    const value = BigInt(number);
    const bits = type?.bits ?? (BigInt.asIntN(32, value) === value ? 32 : 64);
    switch (notation) {
      case 'signed':
        return decimal(BigInt.asIntN(bits, value));
      case 'unsigned':
        return decimal(BigInt.asUintN(bits, value));
      case 'hex':
        return hex(BigInt.asUintN(bits, value), bits / 4);
      case 'residue':
        return decimal(modulus ? reference.modular.mod(value, modulus) : value);
      case 'natural':
        return decimal(value);
    }
  };
}

export const FormatContext = createContext(formatter('natural'));

export const useFormat = (): FormatValue => useContext(FormatContext);

interface NotationPickerProps {
  readonly notation: Notation;
  readonly hasModulus: boolean;
  readonly onChange: (notation: Notation) => void;
}

export function NotationPicker({ notation, hasModulus, onChange }: NotationPickerProps): React.JSX.Element {
  return (
    <select aria-label="Show values" value={notation} onChange={(event) => onChange(event.target.value as Notation)}>
      {Object.entries(NOTATIONS).map(([value, label]) => (
        <option key={value} value={value} disabled={value === 'residue' && !hasModulus}>
          Values {label}
        </option>
      ))}
    </select>
  );
}
