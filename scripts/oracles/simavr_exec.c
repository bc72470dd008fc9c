/* Runs AVR firmware in simavr, from reset until it sleeps with interrupts off.
 *
 * Usage: simavr_exec CHIP
 * Input: all of flash.
 * Output: what it sends on USART 0.
 */
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CYCLES = 1000000000 };

static void print_byte(avr_irq_t*, uint32_t byte, void*) { putchar(byte); }

/* By default it would sleep in real time. */
static void skip_sleep(avr_t*, avr_cycle_count_t) {}

int main(int count, char** arguments) {
  avr_t* avr = count == 2 ? avr_make_mcu_by_name(arguments[1]) : NULL;
  if (avr == NULL || avr_init(avr) != 0 || fread(avr->flash, avr->flashend + 1, 1, stdin) != 1) return EXIT_FAILURE;
  avr->gdb_port = 0;
  avr->log = LOG_NONE;
  avr->sleep = skip_sleep;
  uint32_t uart_flags = 0; /* Neither echo the text nor pause while the guest polls. */
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &uart_flags);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), print_byte, NULL);
  while (avr->state != cpu_Done && avr->state != cpu_Crashed && avr->cycle < MAX_CYCLES) avr_run(avr);
  return avr->state == cpu_Done ? EXIT_SUCCESS : EXIT_FAILURE;
}
