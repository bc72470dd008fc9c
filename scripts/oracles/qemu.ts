// QEMU, as an oracle for what firmware prints. It counts no cycles.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../emulator/boards.ts';
import { inTemporaryFolder } from './gnu.ts';

const TIMEOUT_MILLISECONDS = 120_000;
const ISOLATION = ['-nodefaults', '-nic', 'none', '-monitor', 'none', '-display', 'none'];

export function qemuCommand(machine: string, elfPath: string): string[] {
  return ['qemu-system-arm', '-M', machine, ...ISOLATION, '-semihosting', '-kernel', elfPath];
}

/** Runs firmware until it exits by semihosting. The console is the UART's text, then that of semihosting. */
export function execInQemu(board: Board, elf: Uint8Array): { console: string; exitCode: number | null } {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, 'firmware.elf'), elf);
    const [qemu, ...flags] = [...qemuCommand(board.name, 'firmware.elf'), '-serial', 'file:uart'];
    const { error, status, stdout, stderr } = spawnSync(qemu, flags, {
      cwd: folder,
      encoding: 'utf8',
      timeout: TIMEOUT_MILLISECONDS,
    });
    if (error) throw error;
    // It warns that the board's Ethernet controller is connected to nothing.
    const printed = stdout + stderr.replace(/^qemu-system-arm: warning: .*\n/gm, '');
    return { console: readFileSync(join(folder, 'uart'), 'utf8') + printed, exitCode: status };
  });
}
