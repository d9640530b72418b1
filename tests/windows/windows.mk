# `make test-windows`, which docs/windows.md describes.

.PHONY: test-windows

$(BUILD)/scenario_unit: tests/windows/scenario_unit.c code/flags.txt | $(BUILD)
	$(COMPILE) -Itests -D_GNU_SOURCE $< -lm -ldl -o $@

test-windows: all ship $(BUILD)/scenario_unit
	sh build.sh needs test-windows
	sh tests/windows/run.sh $(BUILD)
