// A kernel's contract as a C header.

import type { Parameter, ValueType } from '../../assembler/index.ts';
import { byteLength, registersOf } from '../contract.ts';
import type { Kernel } from '../kernel.ts';

/** avr-gcc has 24-bit integers of its own. */
function cType({ signed, bits }: ValueType): string {
  return bits === 24 ? `__${signed ? '' : 'u'}int24` : `${signed ? '' : 'u'}int${bits}_t`;
}

const isInMemory = ({ place }: Parameter): boolean => place.kind === 'memory';

function declaration(argument: Parameter, outputs: readonly Parameter[]): string {
  if (!isInMemory(argument)) return `${cType(argument.type)} ${argument.name}`;
  const written = outputs.filter((each) => isInMemory(each) && registersOf(each)[0] === registersOf(argument)[0]);
  // An output may be written over an input, and need more room than it.
  const { type } = [argument, ...written].reduce((a, b) => (byteLength(b.type) > byteLength(a.type) ? b : a));
  return `${written.length > 0 ? '' : 'const '}${cType(type)} ${argument.name}[${type.length ?? 1}]`;
}

function trailingDeclarations({ entry, inputs }: Kernel): string[] {
  return (entry.operation.scheme?.trailing ?? []).flatMap((name) =>
    inputs.find((input) => input.name === name)?.isBytes
      ? [`const uint8_t *${name}`, `size_t ${name}_bytes`]
      : [`size_t ${name}`],
  );
}

function describe(parameter: Parameter): string {
  const { form, name, type, bounds, secret } = parameter;
  const role = form === 'out' && !isInMemory(parameter) ? 'returns' : form;
  const shape = cType(type) + (type.length === undefined ? '' : `[${type.length}]`);
  const facts = [shape, ...(bounds ? [`from ${bounds.low} to ${bounds.high}`] : []), ...(secret ? ['secret'] : [])];
  return `${role.padEnd(7)} ${name}: ${facts.join(', ')}`;
}

function comment({ entry: { id, cpu, source, operation, variant }, contract }: Kernel): string[] {
  const hasBuffers = contract.arguments.some(isInMemory);
  return [
    `${operation.title}: ${id} for ${cpu}.`,
    variant.constantTime ? 'Constant time.' : 'Not constant time: keep secrets away from it.',
    `${source} says what form its arguments and results have.`,
    ...(hasBuffers && cpu !== 'avr' ? ['Align each array to 4 bytes.'] : []),
    '',
    ...[...contract.inputs, ...contract.outputs].map(describe),
    ...Object.entries(variant.constants ?? {}).map(([name, value]) => `${'with'.padEnd(7)} ${name} = ${value}`),
  ];
}

export function header(kernel: Kernel): string {
  const { symbol, outputs, arguments: passed } = kernel.contract;
  const result = outputs.find((output) => !isInMemory(output));
  const parameters = [...passed.map((argument) => declaration(argument, outputs)), ...trailingDeclarations(kernel)];
  const guard = `${symbol.toUpperCase()}_H`;
  return `#ifndef ${guard}
#define ${guard}

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

${comment(kernel)
  .map((line) => `// ${line}`.trimEnd())
  .join('\n')}
${result ? cType(result.type) : 'void'} ${symbol}(${parameters.join(', ')});

#ifdef __cplusplus
}
#endif

#endif
`;
}
