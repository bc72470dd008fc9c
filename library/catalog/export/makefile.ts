// The Makefile of an exported folder. It holds only the catalog's own names, so nothing in it needs quoting.

import type { Board } from '../../../emulator/boards.ts';
import { compilerFor, placementFlags } from '../../machine/index.ts';
import { findBuild, TARGETS } from '../builds.ts';
import { sourcePathsOf } from '../sources.ts';
import type { Kernel } from '../kernel.ts';

/** Some kernels keep values in the floating-point registers. `softfp` still links with code that has none. */
const assemblerFlags = ({ cpu }: Board): string[] =>
  cpu === 'cortex-m4' ? ['-mfpu=fpv4-sp-d16', '-mfloat-abi=softfp'] : [];

/** Objects have the same name exactly when they are built alike. */
function ruleFor(path: string, { board, entry }: Kernel): { object: string; rule: string } {
  const build = path.endsWith('.c') ? findBuild(path, board, entry.variant.defines) : undefined;
  const object = `$(BUILD)/${build?.name ?? path.replace(/^native\/|\.S$/g, '')}.o`;
  const flags = build
    ? [...TARGETS[build.target].flags, ...build.flags]
    : ['$(CHIP)', ...assemblerFlags(board), '-Wa,-I$(<D)'];
  return { object, rule: `${object}: ${path}\n\t@mkdir -p $(@D)\n\t$(CC) ${flags.join(' ')} $(CFLAGS) -c $< -o $@\n` };
}

const listed = (words: readonly string[]): string => words.map((word) => ` \\\n\t${word}`).join('');

export function makefile(kernel: Kernel): string {
  const { entry, board, sources, contract } = kernel;
  const paths = sourcePathsOf(entry);
  const rules = paths.map((path) => ruleFor(path, kernel));
  const [compiler, ...chip] = compilerFor(board).split(' ');
  const linking = ['-nostartfiles', `-Wl,--gc-sections,-e,${contract.symbol}`, ...placementFlags(board)];
  return `# ${entry.id} for the ${board.title}, from Twiddle Lab.
#
# make               builds build/libkernel.a. Include kernel.h, and link your firmware with it and -Wl,--gc-sections.
#                    It also links build/kernel.elf, which holds the kernel alone, for \`twiddle-lab call\`.
# make CFLAGS=...    adds flags, such as the floating-point ABI of your firmware.

TOOLS ?= ${compiler!.replace(/gcc$/, '')}
CC := $(TOOLS)gcc
AR := $(TOOLS)ar
CHIP := ${chip.join(' ')}
CFLAGS := -gdwarf-2
BUILD := build

OBJECTS :=${listed(rules.map(({ object }) => object))}
INCLUDED :=${listed([...sources.keys()].filter((path) => !paths.includes(path)).sort())}

.DELETE_ON_ERROR:
.PHONY: all clean

all: $(BUILD)/libkernel.a $(BUILD)/kernel.elf

$(BUILD)/libkernel.a: $(OBJECTS)
\trm -f $@
\t$(AR) qcs $@ $^

$(BUILD)/kernel.elf: $(BUILD)/libkernel.a
\t$(CC) $(CHIP) $(CFLAGS) ${linking.join(' ')} $< -o $@

$(OBJECTS): $(INCLUDED) Makefile

${rules.map(({ rule }) => rule).join('\n')}
clean:
\trm -f $(OBJECTS) $(BUILD)/libkernel.a $(BUILD)/kernel.elf
`;
}
