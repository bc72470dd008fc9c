export { evaluateFormula } from './annotations/formula.ts';
export type * from './annotations/model.ts';
export { readAnnotations } from './annotations/section.ts';
export { assemble, type AssembleOptions } from './assemble.ts';
export { disassemble, type DisassembledInstruction } from './disassemble.ts';
export { helpFor } from './help.ts';
export { registerNames } from './registers.ts';
export { readSourceMap, type SourceFrame, type SourceMap } from './source-map.ts';
export { suggestion } from './text/suggest.ts';
