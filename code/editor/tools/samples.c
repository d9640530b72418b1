#include "editor/tools/samples.h"

#include "level/operations.h"

#define SAMPLE_SPACING 4 // In cells, so that no sample has a neighbour.

static u64 AddSample(level_writer *Writer, table_id Table, text Type, u32 Index) {
    cell Cell = {(s32)Index * SAMPLE_SPACING, Table == Table_Chunks ? 0 : SAMPLE_SPACING};
    if (Table == Table_Entities)
        return CreateEntity(Writer, Type, (v2){(r32)Cell.X, (r32)Cell.Y});
    PaintChunk(Writer, Cell, Type);
    return KeyOfCell(Cell);
}

void MakeSamples(samples *Samples, const schema *Schema) {
    level_writer Writer = {.Level = NewLevel(Schema)};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        const enum_definition *Types = Schema->Tables[Table].Type->Type.Enum;
        for (u32 Index = 0; Index < Types->EntryCount; Index++) {
            const enum_entry *Type = &Types->Entries[Index];
            if (!IsNullEntry(Type))
                PushItem(&Samples->List,
                         (sample){Table, Type, AddSample(&Writer, Table, TextOf(Type->Name), Index)});
        }
    }
    BuildEntityIndex(Writer.Level);
    Samples->Level = Writer.Level;
    FreeWriter(&Writer);
}

void FreeSamples(samples *Samples) {
    FreeLevel(Samples->Level);
    FreeItems(&Samples->List);
}

u64 KeyOfSample(const samples *Samples, table_id Table, text Type) {
    const enum_entry *Entry = FindEntryByName(LayoutOf(Samples->Level, Table)->Type->Type.Enum, Type);
    ForEach(const sample, Sample, &Samples->List)
        if (Sample->Table == Table && Sample->Type == Entry)
            return Sample->Key;
    return 0;
}
