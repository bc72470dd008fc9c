# Compiles the objects that library/catalog/builds.ts lists into wasm/prebuilt/c/. wasm/Makefile includes this.

include build/c/plan.mk

build/c/plan.mk: library/catalog/builds.ts library/catalog/variants/ml-dsa.ts scripts/c/plan.ts
	npx tsx scripts/c/plan.ts

# None of these changes the code.
C_FLAGS := -Wall -Wextra -Werror -gdwarf-2 -fdebug-prefix-map='$(CURDIR)'=. -fdebug-prefix-map=/usr/=
# The line tables stay.
C_UNUSED_SECTIONS := .comment .debug_info .debug_abbrev .debug_aranges .debug_frame '.debug_loc*' .debug_ranges \
	.debug_rnglists .debug_str

C_RAW := $(C_NAMES:%=build/c/%.raw)
C_OBJECTS := $(C_NAMES:%=build/c/%.o.gz)
C_HELPERS := $(C_TARGETS:%=build/c/%/helpers.txt)

# The stem of each rule below starts with its target.
C_TARGET = $(firstword $(subst /, ,$*))
C_TOOLS = $($(C_TARGET)_TOOLS)
C_DRIVER = $(C_TOOLS)gcc $($(C_TARGET)_FLAGS)

$(C_RAW): build/c/%.raw: build/c/%.args wasm/c.mk | tables
	$(C_TOOLS)gcc @$< $(C_FLAGS) -MMD -MP -MT $@ -MF $@.d -S -o $@

# One process filters them all, since starting it costs more than compiling one.
build/c/filtered: $(C_RAW) scripts/c/filter.ts scripts/c/above-labels.ts
	@npx tsx scripts/c/filter.ts $(C_RAW)
	@touch $@
$(C_RAW:.raw=.s): build/c/filtered ;

$(C_HELPERS): build/c/%/helpers.txt: wasm/c.mk
	@mkdir -p $(@D)
	$(C_TOOLS)nm --extern-only --defined-only $$($(C_DRIVER) -print-file-name=libc.a) \
		$$($(C_DRIVER) -print-libgcc-file-name) 2>/dev/null | awk 'NF == 3 { print $$3 }' >$@

# With no script and --unique, no two sections merge, so our linker can still drop each. The libraries' routines
# become weak, so that a program keeps one copy of each however many of its objects hold it.
$(C_OBJECTS): build/c/%.o.gz: build/c/%.s $(C_HELPERS)
	$(C_DRIVER) -r -nostdlib -T /dev/null -Wl,--unique='.text*' $< -lc -lgcc -o $<.o
	$(C_TOOLS)objcopy --weaken-symbols=build/c/$(C_TARGET)/helpers.txt $(C_UNUSED_SECTIONS:%=-R %) $<.o
	gzip --no-name --best <$<.o >$@

-include $(C_RAW:=.d)

# The committed objects are always written anew: one that git has just checked out looks recent, however stale it is.
.PHONY: c
c: $(C_OBJECTS)
	@rm -rf wasm/prebuilt/c && mkdir wasm/prebuilt/c
	@cd build/c && cp --parents $(C_NAMES:=.o.gz) ../../wasm/prebuilt/c
