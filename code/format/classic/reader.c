// Reads a classic level: a rectangle of ground, and a list of actors.
#include "format/classic/classic.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    const stream_api *Streams;
    stream *In;
    size_t Size;
    buffer Items;
} classic_reader;

static place ClassicPlace(const classic_reader *Reader) {
    return AtByte(Reader->Size - Reader->Streams->BytesLeft(Reader->In));
}

static b32 ReadClassicNumber(classic_reader *Reader, u32 Size, const char *What, u32 *Value) {
    if (Reader->Streams->BytesLeft(Reader->In) < Size)
        return ReportError(Reader->Diagnostics, ClassicPlace(Reader), "cut short before the end of %s", What);
    if (Size == 1)
        *Value = Reader->Streams->ReadU8(Reader->In);
    else
        *Value = Size == 2 ? Reader->Streams->ReadLE16(Reader->In) : Reader->Streams->ReadLE32(Reader->In);
    return true;
}

static b32 ReadClassicCount(classic_reader *Reader, u32 ItemSize, const char *What, u32 *Count) {
    place Place = ClassicPlace(Reader);
    if (!ReadClassicNumber(Reader, 4, What, Count))
        return false;
    u64 Left = Reader->Streams->BytesLeft(Reader->In);
    return (u64)*Count * ItemSize <= Left ||
           ReportError(Reader->Diagnostics, Place,
                       "%s is %u, larger than the %llu bytes left can hold: the file is cut short or damaged",
                       What, *Count, (unsigned long long)Left);
}

static b32 ReadExtraMember(classic_reader *Reader, const member *Member, u32 ID, u8 *Entity) {
    place Place = ClassicPlace(Reader);
    u32 Size = Member->Type.ItemSize, Count = Member->Type.Length, Value = 0;
    problem Label, Problem;
    SetProblem(&Label, "the count of %s", Member->Name.Data);
    if (IsListLike(&Member->Type) && !ReadClassicCount(Reader, Size, Label.Text, &Count))
        return false;
    Reader->Items.Size = 0;
    for (u32 Index = 0; Index < Count; Index++) {
        if (!ReadClassicNumber(Reader, Size, Member->Name.Data, &Value))
            return false;
        StoreBits((u8 *)ReserveBytes(&Reader->Items, Size), Size, Value);
        Reader->Items.Size += Size;
    }
    const u8 *Items = (const u8 *)BufferText(&Reader->Items).Data;
    return StoreItems(&Reader->Level->Pool, &Member->Type, Items, Count, Entity + Member->Offset, &Problem) ||
           ReportError(Reader->Diagnostics, Place, "actor %u: %s: %s", ID, Member->Name.Data, Problem.Text);
}

// A member that is not saved goes back to its default, and the file's value goes into a kept column.
static b32 KeepUnsavedMember(classic_reader *Reader, const member *Member, u32 ID, u8 *Entity) {
    level *Level = Reader->Level;
    if (IsSaved(Member) || IsDefault(Level, Table_Entities, Member, Entity))
        return true;
    if (!FindKeptColumn(Level, Table_Entities, Member->Name))
        Report(Reader->Diagnostics, Severity_Warning, ClassicPlace(Reader),
               "unknown entity member %s: kept, but the game does not use it" UNSAVED_HINT,
               Member->Name.Data);
    problem Problem;
    kept_column *Column = KeepColumn(Level, Table_Entities, Member->Name, (text){0}, &Problem);
    if (!Column)
        return ReportError(Reader->Diagnostics, ClassicPlace(Reader), "%s", Problem.Text);
    Reader->Items.Size = 0;
    AppendValue(&Reader->Items, &Level->Pool, &Member->Type, Entity + Member->Offset, Enums_AsNames);
    SetKeptValue(Level, Column, ID, BufferText(&Reader->Items));
    memcpy(Entity + Member->Offset, Level->Tables[Table_Entities].Layout->Defaults + Member->Offset,
           ValueSize(&Member->Type));
    return true;
}

static const classic_actor *FindActorByNumber(const game *Game, u32 Number) {
    for (u32 Index = 0; Index < Game->ClassicActorCount; Index++)
        if (Game->ClassicActors[Index].Number == Number)
            return &Game->ClassicActors[Index];
    return NULL;
}

static b32 ReadActor(classic_reader *Reader, u32 ID) {
    place Place = ClassicPlace(Reader);
    u32 Number = 0, Row = 0, Column = 0;
    if (!ReadClassicNumber(Reader, 1, "an actor", &Number))
        return false;
    const classic_actor *Actor = FindActorByNumber(&Reader->Level->Schema->Game, Number);
    if (!Actor)
        return ReportError(Reader->Diagnostics, Place, "actor %u has the unknown type %u%s", ID, Number,
                           Number ? "" : ", the abstract actor");
    if (!ReadClassicNumber(Reader, 1, "an actor", &Row) || !ReadClassicNumber(Reader, 1, "an actor", &Column))
        return false;

    problem Problem;
    u8 *Entity = AddRowOfType(Reader->Level, Table_Entities, ID, Actor->EntityType, &Problem);
    if (!Entity)
        return ReportError(Reader->Diagnostics, Place, "%s", Problem.Text);
    const struct_layout *Layout = LayoutOf(Reader->Level, Table_Entities);
    if (!SetRowPosition(Layout, Entity, (v2){(r32)Column, (r32)Row}))
        return ReportError(Reader->Diagnostics, Place,
                           "actor %u is at (%u, %u), which the game's position cannot hold", ID, Column, Row);
    text Names = TextOf(Actor->ExtraData);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names)) {
        const member *Member = FindMember(Layout, Name);
        if (!ReadExtraMember(Reader, Member, ID, Entity) || !KeepUnsavedMember(Reader, Member, ID, Entity))
            return false;
    }
    return true;
}

static void LayClassicGround(level *Level, u32 Width, u32 Height) {
    problem Problem;
    for (u32 Index = 0; Index < Width * Height; Index++) {
        cell Cell = {(s32)(Index / Height), (s32)(Index % Height)};
        AddRowOfType(Level, Table_Chunks, KeyOfCell(Cell), Level->Schema->Game.ClassicGround, &Problem);
    }
}

static b32 ReadClassicStream(classic_reader *Reader) {
    u32 Version = 0, Width = 0, Height = 0, Count = 0;
    if (!ReadClassicNumber(Reader, 1, "the header", &Version) ||
        !ReadClassicNumber(Reader, 1, "the header", &Width) ||
        !ReadClassicNumber(Reader, 1, "the header", &Height) ||
        !ReadClassicCount(Reader, 3, "the actor count", &Count))
        return false;
    if (Count > MAX_ENTITIES)
        return ReportError(Reader->Diagnostics, AtByte(3), "%u actors pass the limit of %d", Count,
                           MAX_ENTITIES);
    if (!Width != !Height)
        return ReportError(Reader->Diagnostics, AtByte(1), "a grid of %u by %u has no cells", Width, Height);
    problem Problem;
    if (!CheckRoomForRows(Reader->Level, Table_Chunks, (u64)Width * Height, &Problem))
        return ReportError(Reader->Diagnostics, AtByte(1), "%s", Problem.Text);
    if (!CheckRoomForRows(Reader->Level, Table_Entities, Count, &Problem))
        return ReportError(Reader->Diagnostics, AtByte(3), "%s", Problem.Text);
    LayClassicGround(Reader->Level, Width, Height);
    for (u32 ID = 1; ID <= Count; ID++)
        if (!ReadActor(Reader, ID))
            return false;
    u64 Left = Reader->Streams->BytesLeft(Reader->In);
    return !Left ||
           ReportError(Reader->Diagnostics, ClassicPlace(Reader), "%llu extra byte%s after the last actor",
                       (unsigned long long)Left, Plural(Left));
}

level *ReadClassicLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    if (!Source->Schema->Game.ClassicActorCount) {
        Report(Diagnostics, Severity_Error, AtByte(0), "a classic level, but this game has no factory table");
        return NULL;
    }
    const stream_api *Streams = &Platform()->Streams;
    classic_reader Reader = {NewLevel(Source->Schema), Diagnostics, Streams,
                             Streams->OpenBytes(Source->Bytes), .Size = Source->Bytes.Size};
    ReadClassicStream(&Reader);
    Streams->Close(Reader.In);
    FreeBuffer(&Reader.Items);
    return Reader.Level;
}
