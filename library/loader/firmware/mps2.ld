/* QEMU's mps2-an385 and mps2-an386. The stack starts at the end of RAM, which is in no segment. */
MEMORY {
  CODE (rx) : ORIGIN = 0, LENGTH = 4M
  RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 4M
}

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) KEEP(*(.init)) KEEP(*(.fini)) *(.rodata*) } >CODE
  .ARM.exidx : { *(.ARM.exidx*) } >CODE
  .data : {
    data_start = .;
    __init_array_start = .; KEEP(*(.init_array*)) __init_array_end = .;
    __fini_array_start = .; KEEP(*(.fini_array*)) __fini_array_end = .;
    *(.data*)
    data_end = .;
  } >RAM AT>CODE
  .bss : { __bss_start__ = .; *(.bss* COMMON) __bss_end__ = .; } >RAM
  data_image = LOADADDR(.data);
  end = ALIGN(8);
  __end__ = end;
  __stack = ORIGIN(RAM) + LENGTH(RAM);
}
