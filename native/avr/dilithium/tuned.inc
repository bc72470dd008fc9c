; All that the tuned and compact transforms share.

.include "constants.inc"
.include "../words.inc"
.include "../loops.inc"
.include "../window.inc"
.include "tuned/offsets.inc"
.include "tuned/bytewise.inc"
.include "tuned/multiply.inc"
.include "tuned/memory.inc"
.include "tuned/butterflies.inc"
