/* Start-up for the mps2 boards. It touches the registers that pqm4's does, and then runs newlib's own. */
#include <stdlib.h>
#include <string.h>

#include "mps2.h"

extern char data_start[], data_end[], data_image[], __stack[];
void _start(void);

volatile uint32_t wraps;

static void on_sys_tick(void) { wraps++; }

static void unexpected(void) {
  for (;;) {
  }
}

void on_svc(void) __attribute__((weak, alias("unexpected")));
void on_pend_sv(void) __attribute__((weak, alias("unexpected")));
void on_irq_0(void) __attribute__((weak, alias("unexpected")));
void on_irq_1(void) __attribute__((weak, alias("unexpected")));

static void on_reset(void) {
  memcpy(data_start, data_image, data_end - data_start);
  CPACR |= 0xf << 20;
  GPIO_ALTFUNCSET |= 3;
  UART_BAUDDIV = 25000000 / 38400;
  UART_CTRL |= 3;
  SYST_RVR = SYS_TICK_PERIOD - 1;
  PRIORITY_OF_SYS_TICK = 0xe0;
  SYST_CVR = 0;
  SYST_CSR = 7;
  _start();
}

__attribute__((section(".vectors"), used)) static const void* const VECTORS[] = {
    __stack, on_reset, [2 ... 6] = unexpected, [11] = on_svc, [14] = on_pend_sv, on_sys_tick, on_irq_0, on_irq_1};
