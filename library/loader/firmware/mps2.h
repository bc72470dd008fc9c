#pragma once

#include <stdint.h>

#define WORD(address) (*(volatile uint32_t*)(address))
#define BYTE(address) (*(volatile uint8_t*)(address))

#define UART_DATA WORD(0x40004000)
#define UART_STATE WORD(0x40004004)
#define UART_CTRL WORD(0x40004008)
#define UART_BAUDDIV WORD(0x40004010)
#define GPIO_ALTFUNCSET WORD(0x40010018)
#define SYST_CSR WORD(0xe000e010)
#define SYST_RVR WORD(0xe000e014)
#define SYST_CVR WORD(0xe000e018)
#define NVIC_ISER WORD(0xe000e100)
#define NVIC_ISPR WORD(0xe000e200)
#define NVIC_IABR WORD(0xe000e300)
#define PRIORITY_OF_IRQ(number) BYTE(0xe000e400 + (number))
#define ICSR WORD(0xe000ed04)
#define AIRCR WORD(0xe000ed0c)
#define PRIORITY_OF_PEND_SV BYTE(0xe000ed22)
#define PRIORITY_OF_SYS_TICK BYTE(0xe000ed23)
#define CPACR WORD(0xe000ed88)

#define SYS_TICK_PERIOD (1 << 24)

/* How often SysTick has reached 0. */
extern volatile uint32_t wraps;
