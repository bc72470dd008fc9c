/** Where a problem lies, as far as that is known. Lines and columns count from 1. */
export interface ErrorLocation {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly address?: number;
}

/** What was wrong with a request. Faults of the emulated program are `GuestFault`s instead. */
export type InputErrorKind = 'usage' | 'file' | 'input' | 'assembly' | 'elf' | 'link' | 'layout';

/** A failure that a user can cause and mend. Any other exception is a bug of ours. */
export class TwiddleError<Kind extends string = InputErrorKind> extends Error {
  override readonly name: string = 'TwiddleError';
  readonly kind: Kind;
  readonly location: ErrorLocation;

  constructor(kind: Kind, message: string, location: ErrorLocation = {}) {
    super(message);
    this.kind = kind;
    this.location = location;
  }
}
