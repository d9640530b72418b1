#include "import/starter/c_text.h"
#include "import/starter/printing.h"

static void PrintPaletteTables(buffer *Out, const game_design *Design) {
    c_writer Writer = {Out, SOURCE_BREAK};
    if (Design->Presets.Count)
        AppendText(
            Out,
            Literal(
                "// What a newly placed entity starts with.\nstatic const entity_preset Presets[] = {\n"));
    ForEach(const entity_preset, Preset, &Design->Presets) {
        AppendFormat(Out, "    {\"%s\", \"%s\"", Preset->EntityType, Preset->Member);
        AppendCStringItem(Writer, NULL, Preset->Value);
        AppendText(Out, TextOf(Preset == LastItem(&Design->Presets) ? "},\n};\n\n" : "},\n"));
    }
    if (Design->PaletteGroups.Count)
        AppendText(Out, Literal("static const tabula_palette_group PaletteGroups[] = {\n"));
    ForEach(const tabula_palette_group, Group, &Design->PaletteGroups) {
        AppendText(Out, Literal("    {"));
        AppendCString(Out, TextOf(Group->Name));
        AppendCStringItem(Writer, NULL, Group->Types);
        AppendText(Out, TextOf(Group == LastItem(&Design->PaletteGroups) ? "},\n};\n\n" : "},\n"));
    }
}

static void PrintDescribedLists(buffer *Out, const game_design *Design) {
    AppendText(Out, Literal("    const enum_definition Enums[] = {\n"));
    ForEach(const enum_definition, Enum, &Design->Enums)
        AppendFormat(Out, "        Describe_%s(),\n", Enum->Name);
    AppendText(
        Out,
        Literal(
            "    };\n    static enum_definition KeptEnums[ArrayCount(Enums)]; // Tabula keeps a pointer.\n"));
    if (!Design->Structs.Count)
        return;
    AppendText(Out, Literal("    const struct_definition Structs[] = {\n"));
    ForEach(const struct_definition, Struct, &Design->Structs)
        AppendFormat(Out, "        Describe_%s(),\n", Struct->Name);
    AppendText(Out, Literal("    };\n    static struct_definition KeptStructs[ArrayCount(Structs)];\n"));
}

static void PrintLineIf(buffer *Out, b32 IsWanted, const char *Lines) {
    AppendText(Out, TextOf(IsWanted ? Lines : ""));
}

static void PrintDescribeGame(buffer *Out, const game_design *Design, const game_project *Project) {
    const game *Game = &Design->Game;
    AppendText(Out, Literal("game DescribeGame(void) {\n"));
    PrintDescribedLists(Out, Design);
    AppendFormat(Out, "    return (game){\n        .Name = \"%s\",\n        .FirstLevel = ", Project->Name);
    AppendPathInData(Out, Project, Project->Written->Levels.Items[0].Path);
    AppendText(Out, Literal(",\n\n        .Entity = Describe_entity(),\n"));
    PrintLineIf(Out, Game->Settings.MemberCount > 0, "        .Settings = Describe_level_settings(),\n");
    PrintLineIf(Out, Game->TileData.MemberCount > 0, "        .TileData = Describe_tile_data(),\n");
    AppendText(Out, Literal("        .Enums = memcpy(KeptEnums, Enums, sizeof(Enums)),\n"
                            "        .EnumCount = ArrayCount(Enums),\n"));
    PrintLineIf(Out, Game->StructCount > 0,
                "        .Structs = memcpy(KeptStructs, Structs, sizeof(Structs)),\n"
                "        .StructCount = ArrayCount(Structs),\n");
    AppendText(Out, Literal("        .Roles = {.CellSize = CELL_PIXELS, .Pivot = {0.5F, 0.5F}},\n"));
    if (Game->Avatar)
        AppendFormat(Out, "        .Avatar = \"%s\",\n", Game->Avatar);
    AppendText(Out, Literal("\n        .Actions = Actions,\n"
                            "        .ActionCount = ArrayCount(Actions),\n"
                            "        .Tick = Tick,\n"
                            "        .GetCaption = GetCaption,\n"
                            "        .Screen = {.DrawsInPositionUnits = true},\n"
                            "        .DrawEntity = DrawEntity,\n\n"
                            "        // The rest is for the editor alone.\n"));
    PrintLineIf(Out, Game->PresetCount > 0,
                "        .Presets = Presets,\n        .PresetCount = ArrayCount(Presets),\n");
    PrintLineIf(
        Out, Game->PaletteGroupCount > 0,
        "        .PaletteGroups = PaletteGroups,\n        .PaletteGroupCount = ArrayCount(PaletteGroups),\n");
    AppendText(Out, Literal("        .Resizable = "));
    AppendCStrings((c_writer){Out, SOURCE_BREAK "             "}, TextOf(Game->Resizable));
    AppendText(Out, Literal(",\n    };\n}\n"));
}

void PrintGameSource(buffer *Out, const game_design *Design, const game_project *Project) {
    AppendText(Out, Literal("// Describes the game to Tabula: its tables, its input and its entry points.\n"
                            "#include \"game.h\"\n\n#include <string.h>\n\n"));
    PrintPaletteTables(Out, Design);
    AppendText(
        Out,
        Literal("// In the order of the Action_ bits: a name, its keys, and its buttons on a controller.\n"
                "static const tabula_action Actions[] = {\n"
                "    {\"ZoomIn\", \"E\", \"RT\"},\n"
                "    {\"ZoomOut\", \"Q\", \"LT\"},\n"
                "    {\"NextLevel\", \"Space\", \"A\"},\n"
                "};\n\n"));
    PrintDescribeGame(Out, Design, Project);
}
