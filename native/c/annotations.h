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

// Where a function's first four arguments arrive, if all are pointers.
#ifdef __AVR__
#define POINTER_0 "[r25:r24]"
#define POINTER_1 "[r23:r22]"
#define POINTER_2 "[r21:r20]"
#define POINTER_3 "[r19:r18]"
#else
#define POINTER_0 "[r0]"
#define POINTER_1 "[r1]"
#define POINTER_2 "[r2]"
#define POINTER_3 "[r3]"
#endif

// One line of a contract, above its function. With -ffunction-sections, that starts where its section does.
#define CONTRACT(function, text) \
  __asm__(".pushsection .text." #function ", \"ax\", %progbits\n" RECORD(text) "\n.popsection")

// IN(dilithium_ntt, a, i32[256], 0, WITHIN(1 - Q, Q - 1) SECRET): argument 0 points at the array a.
#define IN(function, name, type, argument, ...) \
  CONTRACT(function, "in " #name ": " TEXT(type) " = " POINTER_##argument __VA_ARGS__)
#define OUT(function, name, type, argument, ...) \
  CONTRACT(function, "out " #name ": " TEXT(type) " = " POINTER_##argument __VA_ARGS__)
#define WITHIN(low, high) " within " TEXT(low) " .. " TEXT(high)
#define SECRET " secret"

#endif
