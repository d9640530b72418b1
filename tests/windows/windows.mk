# `make test-windows`, which docs/windows.md describes.

.PHONY: test-windows test-windows-unlogged

$(BUILD)/scenario_unit: tests/windows/scenario_unit.c code/flags.txt | $(BUILD)
	$(COMPILE) -Itests -D_GNU_SOURCE $(FILE_CFLAGS) $< -lm -ldl -o $@

test-windows:
	@sh tests/windows/keep_log.sh $(BUILD)/windows/logs $(MAKE) --no-print-directory test-windows-unlogged

test-windows-unlogged: all ship $(BUILD)/scenario_unit
	sh build.sh needs test-windows
	sh tests/windows/run.sh $(BUILD)
