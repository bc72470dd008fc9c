// Lets QEMU run a benchmark, since it can only start a chip. Its loader puts the request at the end of RAM.

#include <stdint.h>

struct Request {
  uint32_t (*function)(uint32_t);
  uint32_t rounds;
};

#define REQUEST ((struct Request*)0x203ffff8)
#define CPACR (*(volatile uint32_t*)0xe000ed88)

enum { SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, FLOAT_ACCESS = 0xf << 20 };

static void reset(void) {
  CPACR = FLOAT_ACCESS;
  const uint32_t reason[2] = {APPLICATION_EXIT, REQUEST->function(REQUEST->rounds)};
  register uint32_t operation __asm__("r0") = SYS_EXIT_EXTENDED;
  register const uint32_t* parameters __asm__("r1") = reason;
  __asm__ volatile("bkpt 0xab" : : "r"(operation), "r"(parameters) : "memory");
}

__attribute__((section(".vectors"), used)) static const void* const VECTORS[2] = {REQUEST, reset};
