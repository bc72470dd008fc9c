"""Times many calls with cm_timing.py, instruction by instruction. cm-timing.ts drives it.

    cm_timing_batch.py FOLDER

FOLDER holds `program.elf`, an image `ram` that is put in place before each call, and `job.json`. For each call, this
writes 32-bit words: how many instructions ran, then the address of each and the count of cycles were it the last.
"""
import json
import sys
from array import array
from pathlib import Path

from cm_timing import BOARDS, UC_REG, Machine, Pipeline, Tracer, uc

MAX_INSTRUCTIONS = 5_000_000
CLEARED = [uc.UC_ARM_REG_XPSR_NZCVQG, uc.UC_ARM_REG_FPSCR, *range(uc.UC_ARM_REG_S0, uc.UC_ARM_REG_S31 + 1)]


def time_call(machine, tracer, pipeline, call):
    steps = array("I")

    def note_step(insn, *event):
        pipeline.step(insn, *event)
        steps.extend((insn.address, pipeline.cycles()))

    *registers, pc = call["registers"]
    for register, value in zip(UC_REG, registers):
        machine.uc.reg_write(register, value)
    for register in CLEARED:
        machine.uc.reg_write(register, 0)
    tracer.sink = note_step
    machine.uc.emu_start(pc | 1, call["end"], count=MAX_INSTRUCTIONS)
    tracer.flush(call["end"])
    return steps


def main():
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job.json").read_text())
    ram = (folder / "ram").read_bytes()
    machine = Machine(folder / "program.elf", job["cpu"])
    machine.map(job["ramAddress"], len(ram))
    tracer = Tracer(machine.uc, None, job["cpu"])
    for call in job["calls"]:
        machine.uc.mem_write(job["ramAddress"], ram)
        steps = time_call(machine, tracer, Pipeline(job["cpu"], BOARDS[job["board"]]), call)
        sys.stdout.buffer.write(array("I", [len(steps) // 2]) + steps)


if __name__ == "__main__":
    main()
