# Builds the kit, the folder that other games are built against, and has `make ship`. docs/install.md lists the kit.

.PHONY: kit ship

KIT = $(BUILD)/kit

kit: $(addprefix $(KIT)/,tabula libtabula-editor.a libtabula-player.a libtabula-loader.a packages.txt \
    tabula.pc tabula-loader.pc include/tabula.h templates/common/Makefile example/Makefile)

$(KIT)/tabula: $(BUILD)/tabula
	@mkdir -p $(@D)
	cp $< $@

$(KIT)/libtabula-%.a: $(BUILD)/%_unit.o
	@mkdir -p $(@D)
	rm -f $@
	$(AR) rcs $@ $^

# What pkg-config calls the libraries that a shipped game links to.
$(KIT)/packages.txt: $(BUILD)/player_unit.o
	@mkdir -p $(@D)
	echo $(SDL_PACKAGES) > $@

$(KIT)/%.pc: code/packaging/%.pc $(addprefix code/,packaging/fill_in.sh packaging/minimums.sh cli/command_line.h)
	@mkdir -p $(@D)
	sh code/packaging/fill_in.sh $< > $@

$(KIT)/include/tabula.h: code/tabula.h $(wildcard code/tabula/*.h)
	@mkdir -p $(@D)
	rm -rf $(@D)/tabula
	cp -R code/tabula $(@D)
	cp $< $@

$(KIT)/templates/common/Makefile: $(shell find code/templates)
	@mkdir -p $(KIT)
	rm -rf $(KIT)/templates
	cp -R code/templates $(KIT)

# The example's earlier state has the same game code.
$(KIT)/example/Makefile: $(shell find code/example)
	@mkdir -p $(KIT)
	rm -rf $(@D)
	cp -R code/example $(@D)
	cp code/example/code/game.[ch] $(@D)/before/code

ship: $(BUILD)/tabula game $(BUILD)/player_unit.o
	rm -rf $(BUILD)/ship
	$(BUILD)/tabula pack data $(BUILD)/ship/data
	$(CC) -s $(LDFLAGS) $(BUILD)/game_unit.o $(BUILD)/player_unit.o $(PLAYER_LIBS) -o $(BUILD)/ship/puzzle
	@echo $(BUILD)/ship/puzzle
