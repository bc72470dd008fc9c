/* Prints to the UART what it sees of exceptions, times a long loop, and exits by semihosting. */
#include <stdio.h>

#include "mps2.h"

#define SYNCHRONISE() __asm volatile("dsb; isb" ::: "memory")
#define SET(special, value) __asm volatile("msr " #special ", %0; isb" ::"r"(value) : "memory")
#define GET(special)                                   \
  ({                                                   \
    unsigned value;                                    \
    __asm volatile("mrs %0, " #special : "=r"(value)); \
    value;                                             \
  })

static char greeting[] = "initialised data, é";
static volatile unsigned zeroed, nests;

int _write(int file, const char* bytes, int count) {
  (void)file;
  for (int index = 0; index < count; index++) {
    while (UART_STATE & 1) {
    }
    UART_DATA = (uint8_t)bytes[index];
  }
  return count;
}

__attribute__((constructor)) static void construct(void) { puts("constructor"); }

__attribute__((destructor)) static void leave(void) {
  puts("destructor");
  __asm volatile("movs r0, #0x18; ldr r1, =0x20026; bkpt 0xab");
}

static void report(const char* name, void* exc_return) {
  printf("%s: IPSR %u, EXC_RETURN %p, CONTROL %u, active %lx, ICSR %lx\n", name, GET(ipsr), exc_return, GET(control),
         NVIC_IABR, ICSR & 0x104009ff);
}

void on_pend_sv(void) { report("PendSV", __builtin_return_address(0)); }
void on_irq_1(void) { report("IRQ 1", __builtin_return_address(0)); }

void on_irq_0(void) {
  if (nests) NVIC_ISPR = 2;
  SYNCHRONISE();
  report("IRQ 0", __builtin_return_address(0));
}

void on_svc(void) {
  report("SVCall", __builtin_return_address(0));
#ifdef __ARM_FP
  __asm volatile("vmov s3, %0; vmsr fpscr, %0" ::"r"(0) : "s3");
#endif
}

static void pend(const char* title, unsigned interrupts) {
  puts(title);
  NVIC_ISPR = interrupts;
  SYNCHRONISE();
}

static void try_priorities(void) {
  PRIORITY_OF_PEND_SV = 0xc0;
  PRIORITY_OF_IRQ(0) = 0x60;
  PRIORITY_OF_IRQ(1) = 0x40;
  NVIC_ISER = 3;
  SET(primask, 1);
  ICSR = 1 << 28;
  pend("PRIMASK holds all back", 3);
  SET(basepri, 0x60);
  puts("BASEPRI holds two back");
  SET(primask, 0);
  puts("a tail chain");
  SET(basepri, 0);
  nests = 1;
  pend("nested", 1);
  AIRCR = 0x05fa0500;
  pend("in one group", 1);
}

static void try_process_stack(void) {
  static uint64_t stack[32];
  unsigned after;
  puts("from a process stack that is not aligned");
  SET(psp, (char*)&stack[32] - 4);
  __asm volatile("msr control, %1; isb; svc 0; mov %0, sp; msr control, %2; isb" : "=&r"(after) : "r"(2), "r"(0));
  const uint32_t* words = (const uint32_t*)&stack[32];
  printf("sp is back %d bytes from the top; padding bit %lu\n", (int)((unsigned)words - after), words[-3] >> 9 & 1);
}

static void try_float_frame(void) {
#ifdef __ARM_FP
  unsigned single = 0x12345678, status = 0xa0000000;
  __asm volatile("vmov s3, %0; vmsr fpscr, %1; svc 0; vmov %0, s3; vmrs %1, fpscr" : "+r"(single), "+r"(status)::"s3");
  printf("s3 %x, FPSCR %x, CONTROL %u\n", single, status, GET(control));
#endif
}

__attribute__((noinline)) uint64_t now(void) {
  for (;;) {
    const uint32_t before = wraps;
    const uint32_t left = SYST_CVR;
    if (before == wraps) return (before + UINT64_C(1)) * SYS_TICK_PERIOD - left;
  }
}

int main(void) {
  printf("%s; zeroed %u\n", greeting, zeroed);
  /* QEMU's SysTick follows the host's clock, so it must not cut into what is compared. */
  SYST_CSR = 5;
  try_priorities();
  try_process_stack();
  try_float_frame();
  SYST_CSR = 7;

  const uint64_t start = now();
  uint32_t state = 1;
  for (uint32_t round = 0; round < 5000000; round++) {
    state = state * 1664525 + 1013904223;
    state ^= state >> 13;
  }
  __asm volatile("" : "+r"(state)::"memory");
  const uint64_t cycles = now() - start;
  printf("state %lx\nmeasured %lu\n", state, (uint32_t)cycles);

  SYST_RVR = 24999;
  SYST_CVR = 0;
  for (const uint32_t enough = wraps + 3; wraps < enough;) __asm volatile("wfi");
  puts("woken");
  return 0;
}
