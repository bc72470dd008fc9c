// Contracts and regions for C (docs/annotations.md). Each is a record in a section that is not loaded.

#ifndef TWIDDLE_ANNOTATIONS_H
#define TWIDDLE_ANNOTATIONS_H

// The compiler guesses the size of an asm statement from its lines, and a long one would change its choice of
// branches. So the record is an assembler macro, and each annotation is one line.
__asm__(
    ".macro twiddle_annotation above_label, line, file_and_text:vararg\n"
    ".Lannotation\\@:\n"
    ".pushsection .twiddle.annotations\n"
    ".byte 1, \\above_label\n"
    ".4byte .Lannotation\\@, \\line\n"
    ".asciz \\file_and_text\n"
    ".popsection\n"
    ".endm");

// The text of its argument, with macros expanded.
#define TEXT(...) TEXT_AS_WRITTEN(__VA_ARGS__)
#define TEXT_AS_WRITTEN(...) #__VA_ARGS__

// Only the compiler's output shows whether a label follows, so the build corrects the 0.
#define RECORD(text) "twiddle_annotation 0, " TEXT(__LINE__) ", \"" __FILE__ "\", \"" text "\""

// Any annotation but a contract's. Operands are those of an asm statement: ANNOTATE("let k: u8 = %0", "r"(k)).
#define ANNOTATE(text, ...) __asm__ volatile(RECORD(text) : : __VA_ARGS__)

// The compiler keeps these in order with calls and with each other, but may move plain arithmetic past them.
#define BEGIN(kind) ANNOTATE("begin " #kind)
#define END(kind) ANNOTATE("end " #kind)
#define REGION(kind, statement) \
  do {                          \
    BEGIN(kind);                \
    statement;                  \
    END(kind);                  \
  } while (0)

// A variable that was computed from a secret may be known from here on. To the compiler the mark changes it, so later
// code uses the marked copy. The reason is a string literal with no quote, backslash, brace or per cent sign.
#define DECLASSIFY(variable, reason)                     \
  do {                                                   \
    if (sizeof(variable) == 1) {                         \
      MARK_PUBLIC("%0", reason, "+r"(variable));         \
    } else if (sizeof(variable) == 2) {                  \
      MARK_PUBLIC(REGISTERS_16, reason, "+r"(variable)); \
    } else if (sizeof(variable) == 4) {                  \
      MARK_PUBLIC(REGISTERS_32, reason, "+r"(variable)); \
    } else {                                             \
      MARK_PUBLIC(REGISTERS_64, reason, "+r"(variable)); \
    }                                                    \
  } while (0)

// The same for `count` bytes of memory. The compiler stores them before the mark, and loads them again after it.
#define DECLASSIFY_BYTES(pointer, count, reason)                                                                       \
  do {                                                                                                                 \
    if (__builtin_constant_p(count)) {                                                                                 \
      MARK_PUBLIC("[" REGISTERS_16 "] bytes " CONSTANT_1, reason, : "r"(pointer), "n"(count) : "memory");              \
    } else {                                                                                                           \
      MARK_PUBLIC("[" REGISTERS_16 "] bytes " SIZE_1, reason, : "r"(pointer), "r"((__SIZE_TYPE__)(count)) : "memory"); \
    }                                                                                                                  \
  } while (0)

// \042 is a quotation mark, in a form that passes through the assembler's macro.
#define MARK_PUBLIC(place, reason, ...) __asm__ volatile(RECORD("public " place " \\042" reason "\\042") : __VA_ARGS__)

// How an asm statement spells the registers of operand 0, and operand 1 as a constant or as a size_t.
#ifdef __AVR__
#define REGISTERS_16 "%B0:%A0"
#define REGISTERS_32 "%D0:%C0:%B0:%A0"
#define REGISTERS_64 "r(%r0+7):r(%r0+6):r(%r0+5):r(%r0+4):" REGISTERS_32
#define CONSTANT_1 "%1"
#define SIZE_1 "%B1:%A1"
#else
#define REGISTERS_16 "%0"
#define REGISTERS_32 "%0"
#define REGISTERS_64 "%R0:%Q0"
#define CONSTANT_1 "%c1"
#define SIZE_1 "%1"
#endif

// Where a function's first four arguments arrive, if all are pointers.
#ifdef __AVR__
#define POINTER_0 "[r25:r24]"
#define POINTER_1 "[r23:r22]"
#define POINTER_2 "[r21:r20]"
#define POINTER_3 "[r19:r18]"
#define RESULT_BYTE "r24"
#define RESULT_16 "r25:r24"
#else
#define POINTER_0 "[r0]"
#define POINTER_1 "[r1]"
#define POINTER_2 "[r2]"
#define POINTER_3 "[r3]"
#define RESULT_BYTE "r0"
#define RESULT_16 "r0"
#endif

// One line of a contract, above its function. With -ffunction-sections, that starts where its section does.
#define CONTRACT(function, text) \
  __asm__(".pushsection .text." #function ", \"ax\", %progbits\n" RECORD(text) "\n.popsection")

// IN(dilithium_ntt, a, i32[256], 0, WITHIN(1 - Q, Q - 1) SECRET): argument 0 points at the array a.
#define IN(function, name, type, argument, ...) \
  CONTRACT(function, "in " #name ": " TEXT(type) " = " POINTER_##argument __VA_ARGS__)
#define OUT(function, name, type, argument, ...) \
  CONTRACT(function, "out " #name ": " TEXT(type) " = " POINTER_##argument __VA_ARGS__)
// The function returns a bool.
#define RETURNS(function, name) CONTRACT(function, "out " #name ": u8 = " RESULT_BYTE " within 0 .. 1")
#define WITHIN(low, high) " within " TEXT(low) " .. " TEXT(high)
#define SECRET " secret"

#endif
