#include "support/manor.h"

game DescribeManor(void) {
    static enum_definition Enums[2];
    static struct_definition Stop;
    static tabula_table_definition Errands;
    Enums[0] = Describe_manor_kind();
    Enums[1] = Describe_manor_floor();
    Stop = Describe_manor_stop();
    Errands =
        (tabula_table_definition){.Name = "errands", .Noun = "errand", .Struct = Describe_manor_errand()};
    return (game){.Entity = Describe_manor_thing(),
                  .Chunk = Describe_manor_chunk(),
                  .Settings = Describe_manor_settings(),
                  .Enums = Enums,
                  .EnumCount = ArrayCount(Enums),
                  .FirstLevel = "levels/hall.omm",
                  .Avatar = "Guest",
                  .Structs = &Stop,
                  .StructCount = 1,
                  .Tables = &Errands,
                  .TableCount = 1};
}

const char *ManorRoom(const char *Chest) {
    const char *Text = "//CHUNKS X Y Type\n";
    for (s32 Cell = 0; Cell < 15; Cell++)
        Text = Format("%s%d %d Boards\n", Text, Cell / 3, Cell % 3);
    return Format("%s//ENTITIES Pos Type ID\n0 0 Guest 1\n4 1 Door 2\n0 2 Door 3\n2 2 Chest 4\n2 0 Lift 5\n"
                  "//NAME ID Name\n4 \"%s\"\n",
                  Text, Chest);
}

void PutManor(void) {
    PutFile("levels/attic.omm", TextOf(ManorRoom("Trunk")));
    PutFile("levels/cellar.omm", TextOf(Format("%s//TO ID To\n3 \"hall\" 2\n", ManorRoom("Barrel"))));
    PutFile("levels/hall.omm", TextOf(Format("%s//TO ID To\n2 \"cellar\" 3\n", ManorRoom("Coffer"))));
}
