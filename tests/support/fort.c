#include "support/fort.h"

#include "support/levels.h"

game DescribeFort(void) {
    static const member_definition Members[] = {
        TABULA_MEMBER_OF(fort_thing, ID),
        TABULA_MEMBER_AS(fort_thing, Type, "fort_kind"),
        TABULA_MEMBER_OF(fort_thing, X),
        TABULA_MEMBER_OF(fort_thing, Y),
        TABULA_MEMBER_OF(fort_thing, Health, .Min = 1, .Max = 100),
        TABULA_MEMBER_OF(fort_thing, Name),
        TABULA_MEMBER_OF(fort_thing, Tag),
        TABULA_MEMBER_AS(fort_thing, Key, "entity_ref"),
        TABULA_MEMBER_AS(fort_thing, Wave, "ref_to(waves)"),
        TABULA_MEMBER_AS(fort_thing, Loot, "list_of(s32)"),
        TABULA_MEMBER_AS(fort_thing, Shouts, "list_of(fort_shout)"),
        TABULA_MEMBER_AS(fort_thing, Stops, "entity_ref[3]", .CountMember = "StopCount"),
        TABULA_MEMBER_OF(fort_thing, StopCount),
        TABULA_MEMBER_OF(fort_thing, Speed, .AppliesTo = "Knight", .Default = "2"),
        TABULA_MEMBER_OF(fort_thing, Strength, .AppliesTo = "Gate"),
    };
    static const entity_preset Presets[] = {{"Gate", "Strength", "40"}, {"Gate", "Loot", "5 6"}};
    static enum_definition Enums[2];
    static struct_definition Shout;
    static tabula_table_definition Waves;
    Enums[0] = Describe_fort_kind();
    Enums[1] = Describe_fort_floor();
    Shout = Describe_fort_shout();
    Waves = (tabula_table_definition){.Name = "waves", .Noun = "wave", .Struct = Describe_fort_wave()};
    return (game){.Entity = TABULA_STRUCT(fort_thing, Members),
                  .Chunk = Describe_fort_chunk(),
                  .Settings = Describe_fort_settings(),
                  .Enums = Enums,
                  .EnumCount = ArrayCount(Enums),
                  .Presets = Presets,
                  .PresetCount = ArrayCount(Presets),
                  .Roles = {.Pos = "X Y"},
                  .Structs = &Shout,
                  .StructCount = 1,
                  .Tables = &Waves,
                  .TableCount = 1};
}

const char *FortLevel(void) {
    const char *Text = CHUNKS;
    for (s32 Cell = 0; Cell < 8; Cell++)
        Text = Format("%s%d %d Stone Stone\n", Text, Cell / 2, Cell % 2);
    return Format(
        "%s//ENTITIES Pos Type ID\n0 0 Knight 1\n2 0 Gate 2\n3 1 Key 3\n"
        "//NAME ID Name\n1 \"Bors\"\n//KEY ID Key\n2 3\n//WAVE ID Wave\n1 7\n//LOOT ID Loot\n1 8 9\n"
        "//STOPS ID Stops\n1 3 2\n//WAVES Waves.ID\n7\n//WAVES_ENTRANCE Waves.ID Entrance\n7 2\n",
        Text);
}
