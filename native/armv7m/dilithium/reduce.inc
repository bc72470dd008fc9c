@ x <- x - n*q, where n is x/2^23 rounded to nearest. Clobbers t.
@ As q = 2^23 - 8191, the result is within 2^22 + 8191 |n|. The caller works that out as `bound`.
.macro subtract_nearest_multiple x, q, t, bound
    add   \t, \x, #1 << 22                          @: let estimate_part: i32 = \t
    asr   \t, \t, #23                               @: let estimate: i32 = \t
    mls   \x, \t, \q, \x                            @: let result: i32 = \x within -\bound .. \bound
.endm
