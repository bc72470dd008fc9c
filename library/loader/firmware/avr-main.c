/* Prints to USART 0, times loops with Timer1, and ends as simavr expects: asleep, with interrupts off. */
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include <stdio.h>

static char greeting[] = "initialised data";
static volatile uint16_t overflows;

ISR(TIMER1_OVF_vect) { overflows++; }

static int put(char character, FILE* stream) {
  (void)stream;
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = character;
  return 0;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

__attribute__((noinline)) uint32_t now(void) {
  for (;;) {
    const uint16_t before = overflows;
    const uint16_t count = TCNT1;
    if (before == overflows) return (uint32_t)before << 16 | count;
  }
}

static void measure(const char* name, uint32_t rounds) {
  TCCR1B = 0;
  TCNT1 = 0;
  overflows = 0;
  TCCR1B = _BV(CS10);
  volatile uint16_t state = 1;
  const uint32_t start = now();
  while (rounds--) state = state * 25173 + 13849;
  const uint32_t cycles = now() - start;
  TCCR1B = 0;
  printf_P(PSTR("%s: state %x, %u overflows\nmeasured %lu\n"), name, state, overflows, cycles);
}

int main(void) {
  UBRR0 = 0;
  UCSR0B = _BV(TXEN0);
  stdout = &console;
  printf_P(PSTR("%s; zeroed %u\n"), greeting, overflows);
  TIMSK1 = _BV(TOIE1);
  sei();
  measure("short", 100);
  measure("long", 700000);

  overflows = 0;
  TCCR1B = _BV(CS11);
  uint8_t naps = 0;
  for (; overflows < 3; naps++) sleep_mode();
  printf_P(PSTR("woken %u times\n"), naps);
  cli();
  sleep_mode();
}
