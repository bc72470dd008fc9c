// Puts the bytes of wasm/prebuilt/emulator.wasm into the program. WAMR writes to them as it loads.

asm(".pushsection .data\n"
    ".balign 8\n"
    ".global twiddle_module_start, twiddle_module_end\n"
    "twiddle_module_start: .incbin \"" MODULE_PATH
    "\"\n"
    "twiddle_module_end:\n"
    ".popsection");
