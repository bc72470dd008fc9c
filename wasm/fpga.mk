# The Verilog of native/fpga/: simulated in WebAssembly, linted, and synthesised for an estimate of its area.

VERILOG := $(sort $(wildcard native/fpga/*.v))
CXXRTL = -isystem $(shell yosys-config --datdir)/include

.PHONY: fpga lint-verilog

fpga: wasm/prebuilt/fpga.wasm wasm/prebuilt/fpga-area.json

# Signals that are not marked `watched` lose their names, and with them their place in the simulator's list.
build/generated/poly_system.h: $(VERILOG) wasm/fpga.mk
	@mkdir -p $(@D)
	yosys -q -p 'read_verilog $(VERILOG); hierarchy -top poly_system; proc; flatten' \
		-p 'rename -hide w:* a:watched %d; opt_clean; write_cxxrtl $@'

wasm/prebuilt/fpga.wasm: wasm/fpga/simulator.cpp build/generated/poly_system.h
	em++ $(LANGUAGE) $(CXXRTL) -Os -Wno-version-check --no-entry -sSTANDALONE_WASM -sINITIAL_MEMORY=1MB \
		-sMALLOC=emmalloc $< -o $@
	chmod -x $@

# The unit without its RAMs, as in bng21's Table III, for the same family of chips. It follows the generated
# header so that a new checkout, which has none, synthesises it again.
wasm/prebuilt/fpga-area.json: build/generated/poly_system.h
	yosys -q -p 'read_verilog $(VERILOG); synth_xilinx -family xc7 -top poly_arith -noiopad -noclkbuf' \
		-p 'flatten; tee -q -o $@ stat -json'

lint-verilog:
	verilator --lint-only -Wall --top-module poly_system $(VERILOG)
