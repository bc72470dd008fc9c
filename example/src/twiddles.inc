/* Entry i is ROOT^brv(i) * 2^16, centred modulo Q, where brv reverses 10 bits. Entry 0 is never used. */
.macro twiddle_table
    .set entry, 0
    .rept N
        .set value, (1 << 16) % Q
        .set square, ROOT
        .irp bit, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
            .if (entry >> \bit) & 1
                .set value, value * square % Q
            .endif
            .set square, square * square % Q
        .endr
        .short (value + Q / 2) % Q - Q / 2
        .set entry, entry + 1
    .endr
.endm
