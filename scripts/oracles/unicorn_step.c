/* Runs short pieces of Thumb code in Unicorn, and reports the state between their instructions. unicorn.ts drives it.
 *
 * Usage: unicorn_step CPU_MODEL RAM_ADDRESS RAM_BYTES <trials >states
 *
 * For each `Trial` it writes a count and that many `State`s: one before each instruction that runs, and one at the
 * end. Unicorn does not report an instruction that an IT block skips.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unicorn/unicorn.h>

enum { REGISTERS = 16, SP = 13, PC = 15, SINGLE_REGISTERS = 32, DATA_WORDS = 44, CODE_BYTES = 24, MAX_STATES = 8 };

typedef struct {
  uint32_t registers[REGISTERS];
  uint32_t flags;
  uint32_t singles[SINGLE_REGISTERS];
  uint32_t fpscr;
  uint32_t data[DATA_WORDS];
} State;

typedef struct {
  State start;
  uint32_t data_address;
  uint32_t last_instruction;
  uint8_t code[CODE_BYTES];
} Trial;

typedef struct {
  Trial trial;
  bool is_cortex_m4;
  bool has_reached_last;
  bool has_ended;
  uint32_t state_count;
  State states[MAX_STATES];
} Run;

static void check(uc_err error) {
  if (error == UC_ERR_OK) return;
  fprintf(stderr, "unicorn_step: %s\n", uc_strerror(error));
  exit(EXIT_FAILURE);
}

static int register_id(int number) {
  static const int SPECIAL[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC};
  return number < SP ? UC_ARM_REG_R0 + number : SPECIAL[number - SP];
}

static void copy_float_registers(uc_engine* uc, State* state, bool is_write) {
  for (int number = 0; number <= SINGLE_REGISTERS; number++) {
    const int id = number < SINGLE_REGISTERS ? UC_ARM_REG_S0 + number : UC_ARM_REG_FPSCR;
    uint32_t* word = number < SINGLE_REGISTERS ? &state->singles[number] : &state->fpscr;
    check(is_write ? uc_reg_write(uc, id, word) : uc_reg_read(uc, id, word));
  }
}

static void note_state(uc_engine* uc, Run* run) {
  if (run->state_count == MAX_STATES) check(UC_ERR_RESOURCE);
  State* state = &run->states[run->state_count++];
  for (int number = 0; number < REGISTERS; number++) {
    check(uc_reg_read(uc, register_id(number), &state->registers[number]));
  }
  check(uc_reg_read(uc, UC_ARM_REG_XPSR, &state->flags));
  if (run->is_cortex_m4) copy_float_registers(uc, state, false);
  check(uc_mem_read(uc, run->trial.data_address, state->data, sizeof state->data));

  // Unicorn keeps the two low bits of sp, which a Cortex-M does not have.
  state->registers[SP] &= ~3U;
  check(uc_reg_write(uc, UC_ARM_REG_SP, &state->registers[SP]));
}

static void before_instruction(uc_engine* uc, uint64_t address, uint32_t size, void* context) {
  (void)size;
  Run* run = context;
  if (!run->has_ended) note_state(uc, run);
  run->has_ended |= run->has_reached_last || address > run->trial.last_instruction;
  run->has_reached_last = address == run->trial.last_instruction;
  if (run->has_ended) uc_emu_stop(uc);
}

static void run_trial(uc_engine* uc, Run* run) {
  Trial* trial = &run->trial;
  const uint64_t pc = trial->start.registers[PC];
  run->has_reached_last = run->has_ended = false;
  run->state_count = 0;
  check(uc_mem_write(uc, trial->data_address, trial->start.data, sizeof trial->start.data));
  check(uc_mem_write(uc, pc, trial->code, CODE_BYTES));
  check(uc_ctl_remove_cache(uc, pc, pc + CODE_BYTES));
  for (int number = 0; number < PC; number++) {
    check(uc_reg_write(uc, register_id(number), &trial->start.registers[number]));
  }
  check(uc_reg_write(uc, run->is_cortex_m4 ? UC_ARM_REG_XPSR_NZCVQG : UC_ARM_REG_XPSR_NZCVQ, &trial->start.flags));
  if (run->is_cortex_m4) copy_float_registers(uc, &trial->start, true);

  // A jump to unmapped memory ends in an error. Any other error shows as a pc that has not moved on.
  uc_emu_start(uc, pc | 1, 0, 0, 0);
  if (!run->has_ended) note_state(uc, run);
}

int main(int argc, char** argv) {
  if (argc != 4) check(UC_ERR_ARG);
  static Run run;
  uc_engine* uc;
  uc_hook hook;
  uc_context* at_reset;
  // With UC_MODE_MCLASS the model would always be a Cortex-M33.
  check(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &uc));
  check(uc_ctl_set_cpu_model(uc, atoi(argv[1])));
  run.is_cortex_m4 = atoi(argv[1]) == UC_CPU_ARM_CORTEX_M4;
  check(uc_mem_map(uc, strtoul(argv[2], NULL, 0), strtoul(argv[3], NULL, 0), UC_PROT_ALL));
  check(uc_hook_add(uc, &hook, UC_HOOK_CODE, before_instruction, &run, 1, 0));
  if (run.is_cortex_m4) {
    // The first floating-point instruction after reset would otherwise start a new context, and reset the FPSCR.
    const uint32_t float_context_active = 4;
    check(uc_reg_write(uc, UC_ARM_REG_CONTROL, &float_context_active));
  }
  check(uc_context_alloc(uc, &at_reset));
  check(uc_context_save(uc, at_reset));

  while (fread(&run.trial, sizeof run.trial, 1, stdin) == 1) {
    check(uc_context_restore(uc, at_reset));
    run_trial(uc, &run);
    fwrite(&run.state_count, sizeof run.state_count, 1, stdout);
    fwrite(run.states, sizeof(State), run.state_count, stdout);
  }
  return EXIT_SUCCESS;
}
