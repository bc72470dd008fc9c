# Compiles each C file of native/c into one object for each target, in wasm/prebuilt/c/. wasm/Makefile includes this.

# library/catalog/compiled.ts picks a board's target. avr6 has return addresses of three bytes.
C_TARGETS := avr5 avr6
# X takes no displacement, and pretending that it does costs Keccak a sixth more. Our linker does not relax.
AVR_FLAGS := -mstrict-X -Wa,-mno-link-relax
avr5_TOOLS := avr-
avr5_FLAGS := -mmcu=avr5 $(AVR_FLAGS)
avr6_TOOLS := avr-
avr6_FLAGS := -mmcu=avr6 $(AVR_FLAGS)

C_SOURCES := $(sort $(shell find native/c -name '*.c'))
C_FLAGS := -std=gnu11 -O2 -Wall -Wextra -Werror -gdwarf-2 -fdebug-prefix-map=$(CURDIR)=. -fdebug-prefix-map=/usr/= \
	-ffunction-sections -fdata-sections -fno-common
# The line tables stay.
C_UNUSED_SECTIONS := .comment .debug_info .debug_abbrev .debug_aranges .debug_frame .debug_loc .debug_ranges .debug_str

# $(1) is a target.
define c_rules
$(1)_ASSEMBLY := $(C_SOURCES:native/c/%.c=build/c/$(1)/%.s)
$(1)_OBJECTS := $(C_SOURCES:native/c/%.c=wasm/prebuilt/c/$(1)/%.o.gz)
$(1)_CC := $($(1)_TOOLS)gcc $($(1)_FLAGS)

$$($(1)_ASSEMBLY): build/c/$(1)/%.s: native/c/%.c wasm/c.mk scripts/c/filter.ts scripts/c/above-labels.ts | tables
	@mkdir -p $$(@D)
	$$($(1)_CC) $(C_FLAGS) -MMD -MP -MT $$@ -MF $$@.d -S $$< -o $$@.raw
	npx tsx scripts/c/filter.ts <$$@.raw >$$@

build/c/$(1)/helpers.txt: wasm/c.mk
	@mkdir -p $$(@D)
	$($(1)_TOOLS)nm --extern-only --defined-only $$$$($$($(1)_CC) -print-file-name=libc.a) \
		$$$$($$($(1)_CC) -print-libgcc-file-name) 2>/dev/null | awk 'NF == 3 { print $$$$3 }' >$$@

# With no script and --unique, no two sections merge, so our linker can still drop each. The libraries' routines
# become weak, so that a program keeps one copy of each however many of its objects hold it.
$$($(1)_OBJECTS): wasm/prebuilt/c/$(1)/%.o.gz: build/c/$(1)/%.s build/c/$(1)/helpers.txt
	@mkdir -p $$(@D)
	$$($(1)_CC) -r -nostdlib -T /dev/null -Wl,--unique='.text*' $$< -lc -lgcc -o $$<.o
	$($(1)_TOOLS)objcopy --weaken-symbols=build/c/$(1)/helpers.txt $(C_UNUSED_SECTIONS:%=-R %) $$<.o
	gzip --no-name --best <$$<.o >$$@

-include $$($(1)_ASSEMBLY:=.d)
endef

$(foreach target,$(C_TARGETS),$(eval $(call c_rules,$(target))))

C_OBJECTS := $(foreach target,$(C_TARGETS),$($(target)_OBJECTS))

# Also removes the objects of sources that are gone.
.PHONY: c
c: $(C_OBJECTS)
	@rm -f $(filter-out $^,$(shell find wasm/prebuilt -name '*.o.gz'))
