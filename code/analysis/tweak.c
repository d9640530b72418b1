#include "analysis/tweak.h"

#include "level/editing/transfer.h"

static const cell TweakSteps[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

static cell CellBeside(cell Cell, u32 Step) {
    return (cell){Cell.X + TweakSteps[Step].X, Cell.Y + TweakSteps[Step].Y};
}

static b32 IsGameCamera(const level *Level, const u8 *Entity) {
    return NamesMatch(TypeNameOf(Level, Table_Entities, Entity), TextOf(Level->Schema->Game.Camera));
}

void ListStandingOn(const level *Level, cell Cell, u32_array *IDs) {
    u32 Count = 0;
    ListEntitiesIn(Level, (cell_range){Cell, Cell}, IDs);
    ForEach(const u32, ID, IDs)
        if (!IsGameCamera(Level, FindRow(Level, Table_Entities, *ID)))
            IDs->Items[Count++] = *ID;
    IDs->Count = Count;
}

void ListEntityRemovals(const level *Level, tweak_list *Out) {
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
        PushItem(Out, (tweak){Tweak_RemoveEntity, CellOfEntity(Level, Walk.Row), .ID = (u32)Walk.Key});
}

void ListChunkRemovals(const level *Level, tweak_list *Out) {
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows); NextRowOrEnd(&Walk);)
        PushItem(Out, (tweak){Tweak_RemoveChunk, .Cell = CellOfKey(Walk.Key)});
}

// An integer type has hundreds of values, most of which mean nothing. So only those in the level are tried.
static keyed_array ListChunkTypesToAdd(const level *Level) {
    const level_table *Chunks = &Level->Tables[Table_Chunks];
    const enum_definition *Enum = Chunks->Layout->Type->Type.Enum;
    b32 IsInteger = IsNumberedEnum(Enum);
    key_map Types = {0};
    for (row_walk Walk = BeginUnorderedWalk(&Chunks->Rows); IsInteger && NextRow(&Walk);)
        if (IsKnownType(Chunks->Layout, Walk.Row))
            SetMapped(&Types, TypeOfRow(Chunks->Layout, Walk.Row), 1);
    for (u32 Index = 0; !IsInteger && Index < Enum->EntryCount; Index++)
        if (!IsNullEntry(&Enum->Entries[Index]))
            SetMapped(&Types, Enum->Entries[Index].Value, 1);
    keyed_array Sorted = ListMapInOrder(&Types);
    FreeMap(&Types);
    return Sorted;
}

static void MarkIfEmpty(const level *Level, cell Cell, key_map *Cells) {
    if (!FindRow(Level, Table_Chunks, KeyOfCell(Cell)))
        SetMapped(Cells, KeyOfCell(Cell), 1);
}

void ListChunkAdditions(const level *Level, tweak_list *Out) {
    key_map Empty = {0};
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Chunks].Rows); NextRow(&Walk);)
        for (u32 Step = 0; Step < ArrayCount(TweakSteps); Step++)
            MarkIfEmpty(Level, CellBeside(CellOfKey(Walk.Key), Step), &Empty);
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
        if (!IsGameCamera(Level, Walk.Row))
            MarkIfEmpty(Level, CellOfEntity(Level, Walk.Row), &Empty);
    keyed_array Cells = ListMapInOrder(&Empty), Types = ListChunkTypesToAdd(Level);
    ForEach(const keyed_value, Cell, &Cells)
        ForEach(const keyed_value, Type, &Types)
            PushItem(Out, (tweak){Tweak_AddChunk, CellOfKey(Cell->Key), .Type = (u32)Type->Key});
    FreeItems(&Types);
    FreeItems(&Cells);
    FreeMap(&Empty);
}

static u32 CountChunksUnder(const level *Level, const u8 *Entity) {
    u32 Count = 0;
    for (range_walk Walk = BeginRangeWalk(&Level->Tables[Table_Chunks].Rows, CellsUnder(Level, Entity));
         NextRunInRange(&Walk);)
        Count += Walk.Run.Count;
    return Count;
}

void ListEntityMoves(const level *Level, tweak_list *Out) {
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);) {
        cell From = CellOfEntity(Level, Walk.Row);
        for (u32 Step = 0; Step < ArrayCount(TweakSteps); Step++)
            PushItem(Out, (tweak){Tweak_MoveEntity, From, (u32)Walk.Key, .To = CellBeside(From, Step)});
    }
}

static b32 ShiftTweakedEntity(level_writer *Writer, tweak Tweak) {
    const level *Level = Writer->Level;
    placement Shift = ShiftBy((point){Tweak.To.X - Tweak.Cell.X, Tweak.To.Y - Tweak.Cell.Y});
    b32 HasPoints = HasPointsOrAngles(LayoutOf(Level, Table_Entities));
    u32 Ground = CountChunksUnder(Level, FindRow(Level, Table_Entities, Tweak.ID));
    if (!PlaceRow(Writer, Table_Entities, Tweak.ID, Shift, HasPoints))
        return false;
    const u8 *Moved = FindRow(Level, Table_Entities, Tweak.ID);
    u32_array Mates = {0};
    u32 InTheWay = FindClash(Level, Tweak.ID, UINT32_MAX, &Mates);
    FreeItems(&Mates);
    if (InTheWay)
        return Fail(&Writer->Problem, "%s is in the way", NameRow(Level, Table_Entities, InTheWay).Text);
    if (CountChunksUnder(Level, Moved) >= Ground)
        return true;
    SetProblem(&Writer->Problem, "%s would leave the ground", NameRow(Level, Table_Entities, Tweak.ID).Text);
    return false;
}

static text NameChunkType(const level *Level, u32 Type) {
    return FormatEnumValue(&Level->Pool, LayoutOf(Level, Table_Chunks)->Type->Type.Enum, Type);
}

b32 ApplyTweak(level_writer *Writer, tweak Tweak) {
    switch (Tweak.Kind) {
    case Tweak_RemoveEntity: return DeleteEntities(Writer, &Tweak.ID, 1);
    case Tweak_RemoveChunk: return EraseRow(Writer, Table_Chunks, KeyOfCell(Tweak.Cell));
    case Tweak_AddChunk: return PaintChunk(Writer, Tweak.Cell, NameChunkType(Writer->Level, Tweak.Type));
    default: return ShiftTweakedEntity(Writer, Tweak);
    }
}

void AppendTweak(buffer *Out, const level *Level, tweak Tweak) {
    switch (Tweak.Kind) {
    case Tweak_RemoveEntity:
        AppendFormat(Out, "remove %s at", NameRow(Level, Table_Entities, Tweak.ID).Text);
        break;
    case Tweak_RemoveChunk: AppendFormat(Out, "remove the chunk at"); break;
    case Tweak_AddChunk:
        AppendFormat(Out, "add a chunk of type %.*s at", Spread(NameChunkType(Level, Tweak.Type)));
        break;
    case Tweak_MoveEntity:
        AppendFormat(Out, "move %s from", NameRow(Level, Table_Entities, Tweak.ID).Text);
        break;
    }
    AppendFormat(Out, " (%d, %d)", Tweak.Cell.X, Tweak.Cell.Y);
    if (Tweak.Kind == Tweak_MoveEntity)
        AppendFormat(Out, " to (%d, %d)", Tweak.To.X, Tweak.To.Y);
}
