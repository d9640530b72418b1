# `make bench`. Every file in tests/bench is part of one program; docs/speed.md says how to run it.
#
# The editor is compiled through its root with the user's flags, as in the DLL, so that the parts which call it
# directly measure the same code.

.PHONY: bench bench-beside

BENCH_BUILD := $(BUILD)/benchmark
BENCH_SOURCES := code/editor_unit.c code/game_unit.c $(filter code/host/%,$(PRODUCT_SOURCES)) \
    $(filter-out %/shipped.c,$(wildcard tests/support/*.c tests/bench/*.c tests/bench/*.cpp))
BENCH_OBJECTS := $(addprefix $(BENCH_BUILD)/,$(addsuffix .o,$(basename $(BENCH_SOURCES))))

$(BENCH_BUILD)/%.o: %.c code/flags.txt
	@mkdir -p $(@D)
	$(COMPILE) $(DLL_CFLAGS) $(TEST_CFLAGS) -DTABULA_EXPOSE_INTERNALS -c $< -o $@

$(BENCH_BUILD)/code/editor_unit.o: OPTIMISE += $(OPTIMISE_EDITOR)

$(BENCH_BUILD)/%.o: %.cpp code/flags.txt
	@mkdir -p $(@D)
	$(CXX) $(WARNINGS) $(OPTIMISE) -Itests $(shell pkg-config --cflags imgui) -MMD -MP -c $< -o $@

$(BENCH_BUILD)/bench: $(BENCH_OBJECTS)
	$(CXX) $^ $(HOST_LIBS) $(shell pkg-config --libs cmocka imgui) -o $@

bench: $(BENCH_BUILD)/bench all
	@CC="$(CC)" $<

TURNS ?= 5
bench-beside: $(BENCH_BUILD)/bench all
	@CC="$(CC)" sh tests/bench/beside.sh "$$TABULA_BUILD" "$${COMMIT:?name a commit, as in COMMIT=HEAD~5}" $(TURNS)

-include $(wildcard $(BENCH_OBJECTS:.o=.d))
