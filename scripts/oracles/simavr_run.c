/* Runs AVR code in simavr, from a given state until it reaches the last word of flash.
 *
 * Usage: simavr_run CHIP MAX_INSTRUCTIONS every|last
 * Input: a State, all of flash, and all of RAM.
 * Output: the State after every instruction or after the last, and then all of RAM.
 */
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No instruction writes more than a return address. */
enum { CHANGED_BYTES = 3 };

typedef struct {
  uint32_t instructions;
  uint32_t cycles;
  uint32_t pc;
  uint16_t sp;
  uint16_t changed_address; /* The lowest byte of RAM that the instruction changed, or 0. */
  uint8_t registers[32];
  uint8_t flags;
  uint8_t changed[CHANGED_BYTES]; /* RAM from that address on. */
} State;

static _Noreturn void fail(const char* message) {
  fprintf(stderr, "simavr_run: %s\n", message);
  exit(EXIT_FAILURE);
}

static void log_errors(avr_t* avr, const int level, const char* format, va_list arguments) {
  (void)avr;
  if (level <= LOG_ERROR) vfprintf(stderr, format, arguments);
}

static uint32_t ram_start(const avr_t* avr) { return avr->ioend + 1U; }
static uint32_t ram_bytes(const avr_t* avr) { return avr->ramend - avr->ioend; }
static uint32_t word_at(const avr_t* avr, uint32_t address) {
  return avr->flash[address] | avr->flash[address + 1] << 8;
}

static void read_input(void* destination, size_t bytes) {
  if (fread(destination, 1, bytes, stdin) != bytes) fail("the input is too short for this chip");
}

static void load(avr_t* avr) {
  State start;
  read_input(&start, sizeof start);
  read_input(avr->flash, avr->flashend + 1);
  read_input(avr->data + ram_start(avr), ram_bytes(avr));
  if (getchar() != EOF) fail("the input is too long for this chip");
  memcpy(avr->data, start.registers, sizeof start.registers);
  for (int flag = 0; flag < 8; flag++) avr->sreg[flag] = start.flags >> flag & 1;
  avr->data[R_SPL] = start.sp & 0xff;
  avr->data[R_SPH] = start.sp >> 8;
  avr->pc = start.pc;
  avr->cycle = start.cycles;
}

static State state_of(const avr_t* avr, uint32_t instructions) {
  State state = {.instructions = instructions, .cycles = avr->cycle, .pc = avr->pc};
  state.sp = avr->data[R_SPH] << 8 | avr->data[R_SPL];
  memcpy(state.registers, avr->data, sizeof state.registers);
  for (int flag = 0; flag < 8; flag++) state.flags |= (avr->sreg[flag] != 0) << flag;
  return state;
}

/* `known` is the data space as it has been reported so far. */
static void note_change(const avr_t* avr, uint8_t* known, State* state) {
  enum { BLOCK_BYTES = 256 };
  uint32_t address = ram_start(avr);
  while (address <= avr->ramend && memcmp(known + address, avr->data + address, BLOCK_BYTES) == 0)
    address += BLOCK_BYTES;
  if (address > avr->ramend) return;
  while (known[address] == avr->data[address]) address++;
  state->changed_address = address;
  for (int index = 0; index < CHANGED_BYTES && address <= avr->ramend; index++, address++) {
    state->changed[index] = known[address] = avr->data[address];
  }
}

/* simavr 1.6 takes adiw and sbiw for two-word instructions if bits 2 and 3 of their constant are set. */
static int would_skip_too_far(const avr_t* avr) {
  if (avr->pc + 3 > avr->flashend) return 0;
  const uint32_t word = word_at(avr, avr->pc);
  const int is_skip = (word & 0xfc00) == 0x1000 || (word & 0xfc08) == 0xfc00 || (word & 0xfd00) == 0x9900;
  return is_skip && (word_at(avr, avr->pc + 2) & 0xfe0c) == 0x960c;
}

/* Runs one instruction, and mends what simavr gets wrong. */
static void step(avr_t* avr) {
  const uint32_t too_far = would_skip_too_far(avr) ? avr->pc + 6 : UINT32_MAX;
  const int state = avr_run(avr);
  if (state != cpu_Running) fail(state == cpu_Crashed ? "the guest crashed" : "the guest stopped");
  if (avr->pc == too_far) {
    avr->pc -= 2;
    avr->cycle--;
  }
  /* It keeps all eight bits of RAMPZ and EIND, but the chips have only those that their flash needs. */
  if (avr->rampz) avr->data[avr->rampz] &= avr->flashend >> 16;
  if (avr->eind) avr->data[avr->eind] &= avr->flashend >> 17;
}

int main(int count, char** arguments) {
  if (count != 4) fail("usage: simavr_run CHIP MAX_INSTRUCTIONS every|last");
  const unsigned long max_instructions = strtoul(arguments[2], NULL, 10);
  const int reports_every_step = strcmp(arguments[3], "every") == 0;
  avr_global_logger_set(log_errors);
  avr_t* avr = avr_make_mcu_by_name(arguments[1]);
  if (avr == NULL || avr_init(avr) != 0) fail("simavr does not have this chip");
  avr->gdb_port = 0; /* Given a port, simavr would listen on it for a debugger when the guest crashes. */
  avr->run_cycle_limit = 1;
  load(avr);

  static uint8_t known[1 << 16];
  memcpy(known, avr->data, avr->ramend + 1U);
  uint32_t instructions = 0;
  for (int is_done = 0; !is_done;) {
    step(avr);
    State state = state_of(avr, ++instructions);
    is_done = instructions >= max_instructions || avr->pc == avr->flashend - 1;
    if (reports_every_step) note_change(avr, known, &state);
    if (reports_every_step || is_done) fwrite(&state, sizeof state, 1, stdout);
  }
  fwrite(avr->data + ram_start(avr), 1, ram_bytes(avr), stdout);
  return 0;
}
