# `make bench`.

.PHONY: bench

$(BUILD)/bench: $(TEST_BUILD)/tests/bench/reload_loop.o $(TEST_OBJECTS)
	$(CC) $(SANITIZE) $^ $(HOST_LIBS) $(shell pkg-config --libs cmocka) -o $@

bench: $(BUILD)/bench all
	@CC="$(CC)" TABULA_BUILD="$(abspath $(BUILD))" $<
