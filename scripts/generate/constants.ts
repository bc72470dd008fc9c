// Turns the boards and the ABI's codes into C++.

import { AVR_DATA_SPACE, BOARDS, CORE_TIMINGS, CPUS, type AddressRange, type Board } from '../../emulator/boards.ts';
import { AREA_KINDS, CAUSES, FLASH_SHADOW, TERM_KINDS, WATCH_KINDS } from '../../emulator/checks/protocol.ts';
import { FEATURES, featuresOf } from '../../emulator/isa/features.ts';
import {
  CHECKPOINT_INTERVAL,
  COST_REASONS,
  FAULTS,
  FRAME_ENTRIES,
  PROFILE_TABLES,
  REFUSALS,
  SPEEDS,
  STATUS_WORDS,
  STOPS,
  TRANSLATION_SLOTS,
} from '../../emulator/protocol.ts';
import { hex } from '../../library/hex.ts';

const identifier = (name: string): string => name.replaceAll('-', '_');

const enumeration = (name: string, values: readonly string[]): string =>
  `enum class ${name} : uint8_t { ${values.map(identifier).join(', ')} };`;

const range = ({ address, bytes }: AddressRange = { address: 0, bytes: 0 }): string =>
  `{.address = ${hex(address)}, .bytes = ${bytes}}`;

function peripheralsText({ peripherals }: Board): string {
  const { sysTickDivider = 8, isMps2 = false, usarts = 0, timer1OverflowVector = 0 } = peripherals ?? {};
  return `{.sys_tick_divider = ${sysTickDivider}, .is_mps2 = ${isMps2}, .usarts = ${usarts},
                    .timer1_overflow_vector = ${timer1OverflowVector}}`;
}

function boardText(board: Board): string {
  const { ramBlocks = [], slowRam, sharedFlash = false, flashTurns = false, busSwitch = false } = board.bus ?? {};
  const { fastMultiplier = false, fastWriteback = false, twoStage = false } = CORE_TIMINGS[board.cpu] ?? {};
  const features = featuresOf(board).map((feature) => `1U << unsigned(Feature::${feature})`);
  return `  Board{  // ${board.name}
    .instruction_set = InstructionSet::${CPUS[board.cpu].instructionSet},
    .features = ${features.join(' | ')},
    .flash = ${range(board.flash)}, .ram = ${range(board.ram)},
    .buffers = ${hex(board.buffers ?? 0)}, .stack = ${hex(board.stack ?? 0)},
    .core = {.fast_multiplier = ${fastMultiplier}, .fast_writeback = ${fastWriteback}, .two_stage = ${twoStage}},
    .bus = {.ram_blocks = {${ramBlocks.map((address) => hex(address)).join(', ')}}, .slow_ram = ${range(slowRam)},
            .shared_flash = ${sharedFlash}, .flash_turns = ${flashTurns}, .bus_switch = ${busSwitch}},
    .peripherals = ${peripheralsText(board)}},`;
}

export function constantFiles(): [string, string][] {
  const boards = `#pragma once
#include "emulator/core/board.h"

namespace twiddle {
${enumeration('Feature', Object.keys(FEATURES))}

constexpr uint32_t AVR_DATA_SPACE = ${hex(AVR_DATA_SPACE)};

inline constexpr std::array BOARDS{
${BOARDS.map(boardText).join('\n')}
};
}
`;
  const protocol = `#pragma once
#include <cstdint>

namespace twiddle {
${enumeration('Stop', STOPS)}
${enumeration('Speed', SPEEDS)}
constexpr uint32_t TRANSLATION_SLOTS = ${TRANSLATION_SLOTS};
constexpr uint32_t CHECKPOINT_INTERVAL = ${CHECKPOINT_INTERVAL};
${enumeration('Refusal', REFUSALS)}
${enumeration('FaultKind', FAULTS)}
${enumeration('CostReason', COST_REASONS)}
${enumeration('StatusWord', STATUS_WORDS)}
${enumeration('ProfileTable', PROFILE_TABLES)}
${enumeration('FrameEntry', FRAME_ENTRIES)}
namespace checks {
constexpr uint32_t FLASH_SHADOW = ${hex(FLASH_SHADOW)};
${enumeration('AreaKind', AREA_KINDS)}
${enumeration('WatchKind', WATCH_KINDS)}
${enumeration('TermKind', TERM_KINDS)}
${enumeration('Cause', CAUSES)}
}
}
`;
  return [
    ['boards.h', boards],
    ['protocol.h', protocol],
  ];
}
