#include "editor/tools/samples.h"

#include "level/editing/operations.h"

#define SAMPLE_SPACING 4     // In cells, so that no sample has a neighbour.
#define NO_SAMPLE UINT64_MAX // No row has this key.

static void StartSampleLevel(samples *Samples, const schema *Schema) {
    FreeLevel(Samples->Level);
    FreeWriter(&Samples->Writer);
    Samples->Level = NewLevel(Schema);
    Samples->Writer = (level_writer){.Level = Samples->Level};
    BuildEntityIndex(Samples->Level);
    ForEach(sample, Sample, &Samples->List)
        Sample->Key = 0;
}

static void ListTypes(samples *Samples, const schema *Schema, table_id Table) {
    const enum_definition *Types = Schema->Tables[Table].Type->Type.Enum;
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            PushItem(&Samples->List, (sample){Table, &Types->Entries[Index], 0});
}

// Chunks come first, unless their type is an integer, whose hundreds of values would hide the entities.
void MakeSamples(samples *Samples, const schema *Schema) {
    b32 AreChunksLast = IsNumberedEnum(Schema->Tables[Table_Chunks].Type->Type.Enum);
    ListTypes(Samples, Schema, AreChunksLast ? Table_Entities : Table_Chunks);
    ListTypes(Samples, Schema, AreChunksLast ? Table_Chunks : Table_Entities);
    StartSampleLevel(Samples, Schema);
}

void FreeSamples(samples *Samples) {
    FreeLevel(Samples->Level);
    FreeWriter(&Samples->Writer);
    FreeItems(&Samples->List);
}

// Entities share a place near the origin if the game's Pos is too narrow to keep them apart.
static u64 AddSample(level_writer *Writer, const sample *Sample) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Sample->Table);
    s32 X = (s32)(Sample->Type - Layout->Type->Type.Enum->Entries) * SAMPLE_SPACING;
    text Type = TextOf(Sample->Type->Name);
    if (Sample->Table == Table_Chunks)
        return PaintChunk(Writer, (cell){X, 0}, Type) ? KeyOfCell((cell){X, 0}) : 0;
    u8 Pos[MAX_PLACEMENT_SIZE] = {0};
    b32 HasRoom =
        StorePosition(Layout, Layout->Defaults, (v2){(r32)(X + SAMPLE_SPACING), SAMPLE_SPACING}, Pos);
    return CreateEntity(Writer, Type, HasRoom ? (v2){(r32)X, SAMPLE_SPACING} : (v2){2, 2});
}

u64 RequireSample(samples *Samples, u32 Index) {
    sample *Sample = &Samples->List.Items[Index];
    if (Sample->Key)
        return Sample->Key;
    u32 Count = CountRows(Samples->Level, Sample->Table);
    if (Count >= LayoutOf(Samples->Level, Sample->Table)->MaxNewID ||
        !CheckRoomForRows(Samples->Level, Sample->Table, 1, &(problem){""}))
        StartSampleLevel(Samples, Samples->Level->Schema);
    Sample->Key = AddSample(&Samples->Writer, Sample);
    if (!Sample->Key)
        Sample->Key = NO_SAMPLE;
    return Sample->Key;
}

u64 KeyOfSample(samples *Samples, table_id Table, text Type) {
    const enum_entry *Entry = FindEntryByName(LayoutOf(Samples->Level, Table)->Type->Type.Enum, Type);
    for (u32 Index = 0; Index < Samples->List.Count; Index++)
        if (Samples->List.Items[Index].Table == Table && Samples->List.Items[Index].Type == Entry)
            return RequireSample(Samples, Index);
    return NO_SAMPLE;
}
