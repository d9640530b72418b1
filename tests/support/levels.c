#include "support/levels.h"

#include "level/spatial.h"

static array_of(level *) Levels;
static array_of(schema *) Schemas;
static const schema *Puzzle;

static void FreeTestLevels(void) {
    for (u32 Index = 0; Index < Levels.Count; Index++)
        FreeLevel(Levels.Items[Index]);
    for (u32 Index = 0; Index < Schemas.Count; Index++)
        FreeSchema(Schemas.Items[Index]);
    FreeItems(&Levels);
    FreeItems(&Schemas);
    Puzzle = NULL;
}

const schema *ExtendedSchemaOf(game Game, schema_extensions Extensions) {
    problem Problem;
    AtTestEnd(FreeTestLevels);
    PushItem(&Schemas, PushArray(TestArena(), schema, 1));
    if (!BuildExtendedSchema(*LastItem(&Schemas), &Game, &Extensions, &Problem))
        fail_msg("%s", Problem.Text);
    return *LastItem(&Schemas);
}

const schema *SchemaOf(game Game) {
    return ExtendedSchemaOf(Game, (schema_extensions){0});
}

const schema *PuzzleSchema(void) {
    if (!Puzzle)
        Puzzle = SchemaOf(DescribeGame());
    return Puzzle;
}

opened_level Open(const schema *Schema, text Bytes) {
    diagnostics Diagnostics = {0};
    buffer Messages = {0};
    // An exact copy, so that ASan sees a read past the end.
    char *Copy = memcpy(Reallocate(NULL, Bytes.Size), Bytes.Data, Bytes.Size);
    level *Level = DecodeLevel(Schema, (text){Copy, Bytes.Size}, &Diagnostics).Level;
    Release(Copy);
    AppendDiagnostics(&Messages, &Diagnostics, Literal("f"));
    opened_level Result = {Level, PushText(TestArena(), BufferText(&Messages)).Data,
                           Diagnostics.Counts[Severity_Warning], Diagnostics.Counts[Severity_Finding],
                           Diagnostics.Counts[Severity_Error]};
    if (Level) {
        BuildEntityIndex(Level);
        PushItem(&Levels, Level);
    }
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Messages);
    return Result;
}

level *OpenCleanly(const char *Text) {
    opened_level Opened = Open(PuzzleSchema(), TextOf(Text));
    assert_string_equal(Opened.Messages, "");
    return Opened.Level;
}

text Encode(const level *Level, const file_format *Format) {
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    assert_non_null(Level);
    if (!EncodeLevel(Level, Format, Enums_AsNames, &Bytes, &Diagnostics))
        fail_msg("%s", FirstError(&Diagnostics)->Message);
    text Result = PushText(TestArena(), BufferText(&Bytes));
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

const char *AsText(const level *Level) {
    return Encode(Level, TextFormat()).Data;
}
