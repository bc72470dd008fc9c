# Makes the committed files that are built or generated. `npm run rebuild` runs it with the toolchain.

TABLES := $(filter-out %.test.ts,$(shell find emulator scripts/generate -name '*.ts'))
GENERATED := $(addprefix build/generated/,boards.h protocol.h thumb_fields.h thumb_fields.cpp avr_fields.h avr_fields.cpp)
SOURCES := $(sort $(shell find emulator wasm/abi -name '*.cpp') $(filter %.cpp,$(GENERATED)))
OBJECTS := $(SOURCES:%.cpp=build/objects/%.o)
NEVER_LINKED := build/objects/emulator/no_branch_on_data.o
# Only checker.wasm has these, so that a page downloads them only when it checks something.
CHECKERS := $(filter build/objects/emulator/checks/% build/objects/wasm/abi/checks.o,$(OBJECTS))
# The rest is built for size: every page load and command downloads or compiles it.
HOT := emulator/emulator.cpp emulator/fast/interpreter.cpp emulator/fast/runner.cpp \
	$(addprefix emulator/checks/,avr.cpp thumb.cpp thumb_sums.cpp values.cpp)

LANGUAGE := -std=c++20 -I. -Ibuild -DNDEBUG -fno-exceptions -fno-rtti
CXXFLAGS := $(LANGUAGE) -Wall -Wextra -Werror -Wno-version-check -ffile-prefix-map='$(CURDIR)'=.
LDFLAGS := -O3 -Wno-version-check --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB \
	-sMALLOC=emmalloc -sALLOW_TABLE_GROWTH
# A browser optimises whole functions, so joining a cold one to a hot one wastes its time.
BINARYEN := -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40

.DELETE_ON_ERROR:
.PHONY: all tables format lint

all: wasm/prebuilt/emulator.wasm wasm/prebuilt/checker.wasm $(NEVER_LINKED) tables c fpga

include wasm/c.mk
include wasm/fpga.mk

tables:
	npx tsx scripts/tables/write.ts

wasm/prebuilt/emulator.wasm: $(filter-out $(NEVER_LINKED) $(CHECKERS),$(OBJECTS))
	em++ $(LDFLAGS) $(BINARYEN) $^ -o $@
	chmod -x $@

# Binaryen would take longer than all the rest, and gain nothing that V8 does not.
wasm/prebuilt/checker.wasm: $(filter-out $(NEVER_LINKED),$(OBJECTS))
	em++ $(LDFLAGS) -O1 -Wl,--strip-all,--compress-relocations $^ -o $@
	chmod -x $@

# A tracked value goes through memory at each call that is not inlined.
build/objects/emulator/checks/avr.o: CXXFLAGS += -mllvm -inline-threshold=1500

build/objects/%.o: %.cpp wasm/Makefile | $(GENERATED)
	@mkdir -p $(@D)
	em++ $(CXXFLAGS) $(if $(filter $(HOT),$<),-O3,-Os) -MMD -MP -c $< -o $@

$(GENERATED) &: $(TABLES)
	npx tsx scripts/generate/index.ts

HANDWRITTEN := $(shell find emulator wasm scripts native -name '*.[hc]' -not -path '*/tables/*' -o -name '*.cpp')

format:
	clang-format -i $(HANDWRITTEN)

# Most of clang-tidy's time goes on the standard headers, so the files of these folders share them.
UNIFIED := $(addprefix emulator/,core fast avr/system thumb/system thumb/timing) wasm/wamr
# These need WAMR's own source, or its build.
UNTIDIED := wasm/wamr/engine.cpp wasm/wamr/module.cpp
# The analyser's deep mode takes minutes on the instruction semantics.
TIDY = clang-tidy --quiet $(1) -- $(LANGUAGE) -Xclang -analyzer-config -Xclang mode=shallow $$(em++ --cflags -Wno-version-check)

lint: lint-verilog $(addprefix tidy/,$(UNIFIED) $(filter-out build/% $(UNIFIED:=/%),$(SOURCES)))
	clang-format --dry-run --Werror $(HANDWRITTEN)

tidy/wasm/wamr: LANGUAGE += -fexceptions

tidy/%.cpp: %.cpp | $(GENERATED)
	$(call TIDY,$<)

# The analyser looks into the files that one of this name includes.
$(UNIFIED:%=tidy/%): tidy/%: | $(GENERATED)
	@mkdir -p build/$@
	@printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' $(filter-out $(UNTIDIED),$(wildcard $*/*.cpp)) >build/$@/UnifiedSource.cpp
	$(call TIDY,build/$@/UnifiedSource.cpp)

-include $(OBJECTS:.o=.d)
