// Writes a classic level, after checking that the format can hold all of it.
#include "format/classic/classic.h"

#include "level/conflict.h"
#include "level/world_tables.h"

#define MAX_CLASSIC_INDEX 255

#define ReportLoss(Losses, ...) \
    Report(Losses, Severity_Error, InFile, "the classic format would lose " __VA_ARGS__)

static const classic_actor *FindActorByType(const level *Level, const u8 *Entity) {
    const game *Game = &Level->Schema->Game;
    for (u32 Index = 0; Index < Game->ClassicActorCount; Index++)
        if (NamesMatch(TextOf(Game->ClassicActors[Index].EntityType),
                       TypeNameOf(Level, Table_Entities, Entity)))
            return &Game->ClassicActors[Index];
    return NULL;
}

static b32 IsExtraData(const struct_layout *Layout, const classic_actor *Actor, const member *Member) {
    text Names = TextOf(Actor ? Actor->ExtraData : NULL);
    while (Names.Size)
        if (FindMember(Layout, TakeWord(&Names)) == Member)
            return true;
    return false;
}

static void FindLostMembers(const level *Level, table_id Table, const row_walk *At,
                            const classic_actor *Actor, diagnostics *Losses) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    ForEachMember(Member, Layout) {
        b32 IsDropped = (Member->Role == Role_Optional || Member == Layout->Dim) && IsSaved(Member);
        if (IsDropped && !IsDefault(Level, Table, Member, At->Row) && !IsExtraData(Layout, Actor, Member))
            ReportLoss(Losses, "the %s of %s", Member->Name.Data, NameRow(Level, Table, At->Key).Text);
    }
}

// Whether reading the entity's cell gives its position again, in the game's own type and units.
static b32 HasClassicPosition(const struct_layout *Layout, const u8 *Entity) {
    const member *Pos = Layout->Pos;
    cell Cell = CellOfRow(Layout, Entity);
    u8 AsRead[MAX_PLACEMENT_SIZE];
    memcpy(AsRead, Layout->Defaults + Pos->Offset, ValueSize(&Pos->Type));
    b32 IsSame = RangeContains((cell_range){{0, 0}, {MAX_CLASSIC_INDEX, MAX_CLASSIC_INDEX}}, Cell) &&
                 StorePosition(Layout, Entity, (v2){(r32)Cell.X, (r32)Cell.Y}, AsRead);
    for (u32 Axis = 0; Axis < AxisCount(&Pos->Type); Axis++)
        IsSame &= LoadNumber(&Pos->Type, AsRead, Axis) == LoadNumber(&Pos->Type, Entity + Pos->Offset, Axis);
    return IsSame;
}

static void FindLostInEntity(const level *Level, const row_walk *At, diagnostics *Losses) {
    const classic_actor *Actor = FindActorByType(Level, At->Row);
    if (!Actor) {
        ReportLoss(Losses, "%s at (%d, %d): it has no such actor",
                   NameRow(Level, Table_Entities, At->Key).Text, CellOfEntity(Level, At->Row).X,
                   CellOfEntity(Level, At->Row).Y);
        return;
    }
    if (!HasClassicPosition(LayoutOf(Level, Table_Entities), At->Row))
        ReportLoss(Losses, "the position of %s: it holds whole cells from 0 to %d",
                   NameRow(Level, Table_Entities, At->Key).Text, MAX_CLASSIC_INDEX);
    FindLostMembers(Level, Table_Entities, At, Actor, Losses);
}

static cell MeasureClassicGrid(const level *Level, diagnostics *Losses) {
    const schema *Schema = Level->Schema;
    const struct_layout *Layout = LayoutOf(Level, Table_Chunks);
    u32 Ground = FindEntryByName(Layout->Type->Type.Enum, TextOf(Schema->Game.ClassicGround))->Value;
    cell_range Bounds = {{0, 0}, {-1, -1}};
    u32 OtherGround = 0;
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Chunks].Rows); NextRowOrEnd(&Walk);) {
        Bounds = RangeWith(Bounds, CellOfKey(Walk.Key));
        OtherGround += TypeOfRow(Layout, Walk.Row) != Ground || MainTypeOfRow(Layout, Walk.Row) != Ground;
        FindLostMembers(Level, Table_Chunks, &Walk, NULL, Losses);
    }

    cell Size = {Bounds.Max.X + 1, Bounds.Max.Y + 1};
    if (OtherGround)
        ReportLoss(Losses, "the type of %u chunk%s: its ground is all %s", OtherGround, Plural(OtherGround),
                   Schema->Game.ClassicGround);
    if (Bounds.Min.X < 0 || Bounds.Min.Y < 0 || Maximum(Size.X, Size.Y) > MAX_CLASSIC_INDEX ||
        (u32)(Size.X * Size.Y) != CountRows(Level, Table_Chunks))
        ReportLoss(Losses, "the board's shape: it holds a full rectangle from (0, 0), of at most %d by %d",
                   MAX_CLASSIC_INDEX, MAX_CLASSIC_INDEX);
    return Size;
}

// The value to write for a member that is not saved: the entity's kept value, or else the default. Null if
// the kept value does not parse. Either way, its handles are for the parser's pool, a copy of the schema's.
static const u8 *FindUnsavedValue(const level *Level, const member *Member, u64 ID, value_parser *Parser) {
    const kept_column *Column = FindKeptColumn(Level, Table_Entities, Member->Name);
    text Kept = Column ? GetKeptValue(Level, Column, ID) : (text){0};
    return Kept.Data ? ParseToScratch(Parser, &Member->Type, Kept)
                     : LayoutOf(Level, Table_Entities)->Defaults + Member->Offset;
}

// The format can hold a kept column only if it is for a member that is not saved, and the factory table gives
// that member to each entity that has a value.
static b32 HoldsKeptColumn(const level *Level, const kept_column *Column, value_parser *Parser) {
    const struct_layout *Layout = Level->Tables[Column->Table].Layout;
    const member *Member = Column->Table == Table_Entities ? FindMember(Layout, Column->Name) : NULL;
    for (map_walk Walk = {.Map = &Column->Values}; NextKey(&Walk);)
        if (!Member || !NamesMatch(Member->Name, Column->Name) ||
            !IsExtraData(Layout, FindActorByType(Level, FindRow(Level, Table_Entities, Walk.Key)), Member) ||
            !FindUnsavedValue(Level, Member, Walk.Key, Parser))
            return false;
    return true;
}

static void FindOtherLosses(const level *Level, value_parser *Parser, diagnostics *Losses) {
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
        FindLostInEntity(Level, &Walk, Losses);
    FindLostMembers(Level, Table_Settings, &(row_walk){.Row = FindRow(Level, Table_Settings, 0)}, NULL,
                    Losses);
    for (const level_table *Table = Level->Tables; Table < Level->Tables + BUILT_IN_TABLE_COUNT; Table++)
        ForEach(const kept_column, Column, &Table->Kept)
            if (!HoldsKeptColumn(Level, Column, Parser))
                ReportLoss(Losses, "%s", NameKeptColumn(Column).Text);
    ReportLostExtraTables(Level, "the classic format", Losses);
    u32 NoteCount = Level->Notes.Count - (CarriedIDOf(Level) ? 1 : 0);
    if (NoteCount)
        ReportLoss(Losses, "the comments and unknown tables (%u)", NoteCount);
}

static void WriteExtraMember(const level *Level, const member *Member, const row_walk *At,
                             value_parser *Parser, stream *Out) {
    const stream_api *Streams = &Platform()->Streams;
    value_items Items = IsSaved(Member) ? ItemsOf(&Level->Pool, &Member->Type, At->Row + Member->Offset)
                                        : ItemsOf(Parser->Pool, &Member->Type,
                                                  FindUnsavedValue(Level, Member, At->Key, Parser));
    if (IsListLike(&Member->Type))
        Streams->WriteLE32(Out, Items.Count);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        u64 Bits = LoadBits(ItemAt(Items, Index), Items.Size);
        if (Items.Size == 1)
            Streams->WriteU8(Out, (u8)Bits);
        else if (Items.Size == 2)
            Streams->WriteLE16(Out, (u16)Bits);
        else
            Streams->WriteLE32(Out, (u32)Bits);
    }
}

static void WriteActor(const level *Level, const row_walk *At, value_parser *Parser, stream *Out) {
    const classic_actor *Actor = FindActorByType(Level, At->Row);
    Platform()->Streams.WriteU8(Out, Actor->Number);
    Platform()->Streams.WriteU8(Out, (u8)CellOfEntity(Level, At->Row).Y);
    Platform()->Streams.WriteU8(Out, (u8)CellOfEntity(Level, At->Row).X);
    text Names = TextOf(Actor->ExtraData);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names))
        WriteExtraMember(Level, FindMember(&Level->Schema->Tables[Table_Entities], Name), At, Parser, Out);
}

static void WriteClassicBytes(const level *Level, cell Grid, value_parser *Parser, buffer *Out) {
    const stream_api *Streams = &Platform()->Streams;
    stream *Stream = Streams->OpenScratch();
    Streams->WriteU8(Stream, CLASSIC_VERSION);
    Streams->WriteU8(Stream, (u8)Grid.X);
    Streams->WriteU8(Stream, (u8)Grid.Y);
    Streams->WriteLE32(Stream, CountRows(Level, Table_Entities));
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
        WriteActor(Level, &Walk, Parser, Stream);
    AppendText(Out, Streams->ScratchBytes(Stream));
    Streams->Close(Stream);
}

b32 WriteClassicLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling;
    if (!Level->Schema->Game.ClassicActorCount)
        return ReportError(Losses, InFile, "this game has no factory table for classic levels");
    value_pool Pool = CopyPool(&Level->Schema->Pool);
    value_parser Parser = {.Pool = &Pool};
    FindOtherLosses(Level, &Parser, Losses);
    cell Grid = MeasureClassicGrid(Level, Losses);
    if (!HasErrors(Losses))
        WriteClassicBytes(Level, Grid, &Parser, Out);
    FreeParser(&Parser);
    FreePool(&Pool);
    return !HasErrors(Losses);
}
