#include "support/variants.h"

// Slot is the room for each member.
static struct_definition LayOut(const char *Name, const member_definition *Roles, u32 RoleCount,
                                const member_definition *Others, size_t Slot) {
    member_definition *Members = PushArray(TestArena(), member_definition, RoleCount + MAX_VARIANT_MEMBERS);
    u32 Count = 0;
    for (u32 Index = 0; Index < RoleCount + MAX_VARIANT_MEMBERS; Index++) {
        Members[Count] = Index < RoleCount ? Roles[Index] : Others[Index - RoleCount];
        Members[Count].Offset = Count * Slot;
        Count += Members[Count].Type != NULL;
    }
    return (struct_definition){Count * Slot, Members, Count, Name};
}

game DescribeVariant(const variant *Variant) {
    static const enum_entry Things[] = {{.Name = "Rock"}, {.Name = "Bird", .Value = 1}},
                            Grounds[] = {{.Name = "Sand"}, {.Name = "Belt", .Value = 1}};
    static const enum_definition Enums[] = {{"thing", Things, 2, 4}, {"ground", Grounds, 2, 4}};
    member_definition Roles[] = {ROW(Variant->ID ? Variant->ID : "u32", "ID"), ROW("thing", "Type"),
                                 ROW(Variant->Pos ? Variant->Pos : "v2", "Pos"), ROW(Variant->Dim, "Dim")};
    struct_definition *Structs = PushArray(TestArena(), struct_definition, 2);
    tabula_table_definition *Tables = PushArray(TestArena(), tabula_table_definition, 2);
    game Game = {.Entity = LayOut("entity", Roles, 4, Variant->Entity, 512),
                 .Chunk = LayOut("chunk", &(member_definition)ROW("ground", "Type"), 1, Variant->Chunk, 16),
                 .Roles = {.CellSize = Variant->CellSize, .Pivot = Variant->Pivot},
                 .Enums = Enums,
                 .EnumCount = 2,
                 .Structs = Structs,
                 .Tables = Tables};
    if (Variant->Item[0].Type)
        Structs[Game.StructCount++] = LayOut("item", NULL, 0, Variant->Item, 32);
    if (Variant->Part[0].Type)
        Structs[Game.StructCount++] = LayOut("part", NULL, 0, Variant->Part, 8);
    if (Variant->Note[0].Type)
        Tables[Game.TableCount++] =
            (tabula_table_definition){"notes", "note", .Struct = LayOut("note", NULL, 0, Variant->Note, 32)};
    if (Variant->Task[0].Type)
        Tables[Game.TableCount++] =
            (tabula_table_definition){"tasks", "task", .Struct = LayOut("task", NULL, 0, Variant->Task, 32)};
    return Game;
}

const char *ValueIn(const level *Level, table_id Table, u64 Key, const char *Name) {
    const member *Member = FindMember(LayoutOf(Level, Table), TextOf(Name));
    const u8 *Row = FindRow(Level, Table, Key);
    buffer Value = {0};
    assert_non_null(Row);
    if (Member)
        AppendValue(&Value, &Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    else
        AppendText(&Value, ReadAddress(Level, Table, Key, TextOf(Name), NULL));
    const char *Result = Format("%s", BufferString(&Value));
    FreeBuffer(&Value);
    return Result;
}

const char *EndOperation(level_writer *Writer, b32 Ok) {
    if (Ok)
        CloseStep(Writer->History, Literal("Step"));
    else
        RevertOpenStep(Writer->History, Writer->Level);
    return Ok ? "" : Format("%s", Writer->Problem.Text);
}
