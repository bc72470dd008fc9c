// What differs between the chips. On AVR, int has 16 bits, and a plain constant is copied into RAM.

#ifndef TWIDDLE_PORTABLE_H
#define TWIDDLE_PORTABLE_H

#include <stdint.h>

// For a function whose callers pass constants, or that costs less than its call.
#define INLINE static inline __attribute__((always_inline))

// For a loop that is called from a function with arrays. An AVR reaches only 63 bytes into a frame cheaply.
#define NOT_INLINE static __attribute__((noinline))

// FLASH keeps a table in flash, and FROM_FLASH(TABLE[i]) is the only way to read a number from it. The __flash
// qualifier would be shorter, but avr-gcc 5.4 loses it when it optimises loops, and then reads RAM.
#ifdef __AVR__
#define FLASH __attribute__((progmem))
#define FROM_FLASH(number)                                          \
  ((__typeof__(number))(sizeof(number) == 1   ? flash_8(&(number))  \
                        : sizeof(number) == 2 ? flash_16(&(number)) \
                        : sizeof(number) == 4 ? flash_32(&(number)) \
                                              : flash_64(&(number))))

INLINE uint8_t flash_8(const void* address) {
  uint8_t value;
  __asm__("lpm %0, Z" : "=r"(value) : "z"(address));
  return value;
}

INLINE uint16_t flash_16(const void* address) {
  uint16_t value;
  __asm__("lpm %A0, Z+\n\tlpm %B0, Z" : "=r"(value), "+z"(address));
  return value;
}

INLINE uint32_t flash_32(const void* address) {
  uint32_t value;
  __asm__("lpm %A0, Z+\n\tlpm %B0, Z+\n\tlpm %C0, Z+\n\tlpm %D0, Z" : "=r"(value), "+z"(address));
  return value;
}

INLINE uint64_t flash_64(const void* address) {
  return (uint64_t)flash_32((const uint8_t*)address + 4) << 32 | flash_32(address);
}
#else
#define FLASH
#define FROM_FLASH(number) (number)
#endif

// Four bytes at any address, low byte first, as all our chips order them. On Armv7-M each is one instruction.
INLINE uint32_t load_32(const uint8_t* bytes) {
  uint32_t word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return word;
}

INLINE void store_32(uint8_t* bytes, uint32_t word) { __builtin_memcpy(bytes, &word, sizeof word); }

// A value that is known to fit 8 or 16 bits. avr-gcc would merge the shifts on both sides of a cast into one loop over
// 32 bits, or make a loop of a product by a constant, so there it is kept from knowing where the value came from.
#ifdef __AVR__
INLINE uint8_t opaque_8(uint8_t value) {
  __asm__("" : "+r"(value));
  return value;
}

INLINE uint16_t opaque_16(uint16_t value) {
  __asm__("" : "+r"(value));
  return value;
}
#else
INLINE uint32_t opaque_8(uint32_t value) { return value; }
INLINE uint32_t opaque_16(uint32_t value) { return value; }
#endif

// a * b mod 2^16. Where int has 32 bits, the plain product would be signed and could overflow.
INLINE uint16_t low_product(uint16_t a, uint16_t b) { return (unsigned)a * b; }

#endif
