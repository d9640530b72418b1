#include "level/conflict.h"

#include "level/layers.h"
#include "meta/tokens.h"

#define MAX_CELLS_LISTED 8

static const char *const SideNames[Side_Count] = {"ours", "theirs"};

static b32 IsAllBrackets(text Token) {
    while (StartsWith(Token, Literal("]")))
        Token = TextFrom(Token, 1);
    return !Token.Size;
}

void AppendConflictRecord(buffer *Out, text Record) {
    if (Out->Size)
        AppendByte(Out, ' ');
    AppendText(Out, Record);
}

// A token made only of closing brackets gets one more, so that it cannot be read as the end of the value.
static void AppendBracketed(buffer *Out, text Value) {
    if (!Value.Data) {
        AppendText(Out, Literal(" none"));
        return;
    }
    text_array Tokens = {0};
    SplitTokens(Value, &Tokens, &(text){0}, &(problem){""});
    AppendText(Out, Literal(" ["));
    ForEach(const text, Token, &Tokens)
        AppendFormat(Out, " %.*s%s", Spread(*Token), IsAllBrackets(*Token) ? "]" : "");
    AppendText(Out, Literal(" ]"));
    FreeItems(&Tokens);
}

void AppendConflict(buffer *Out, const conflict *Conflict) {
    if (Conflict->Kind == Conflict_Unreadable) {
        AppendConflictRecord(Out, Conflict->Record);
    } else if (Conflict->Kind == Conflict_DeletedChanged || Conflict->Kind == Conflict_DeletedUsed) {
        AppendConflictRecord(Out, Literal("deleted-by"));
        AppendFormat(Out, " %s %s %s", SideNames[Conflict->Deleter],
                     Conflict->Kind == Conflict_DeletedUsed ? "used-by" : "changed-by",
                     SideNames[OtherSide(Conflict->Deleter)]);
        AppendBracketed(Out, Conflict->Detail);
    } else {
        AppendConflictRecord(Out, TextOf(Conflict->Kind == Conflict_Table ? "table" : "both-changed"));
        AppendFormat(Out, " %.*s", Spread(Conflict->Member));
        for (merge_side Side = 0; Side < Side_Count; Side++) {
            AppendFormat(Out, " %s", SideNames[Side]);
            AppendBracketed(Out, Conflict->Values[Side]);
        }
    }
}

typedef struct {
    text_array Tokens;
    u32 Next;
    buffer Value;
    arena *Arena;
} conflict_reader;

static b32 AcceptConflictWord(conflict_reader *Reader, const char *Word) {
    if (Reader->Next >= Reader->Tokens.Count || !TextsMatch(Reader->Tokens.Items[Reader->Next], TextOf(Word)))
        return false;
    Reader->Next++;
    return true;
}

static b32 TakeBracketed(conflict_reader *Reader, text *Value) {
    if (AcceptConflictWord(Reader, "none"))
        return true;
    if (!AcceptConflictWord(Reader, "["))
        return false;
    Reader->Value.Size = 0;
    while (!AcceptConflictWord(Reader, "]")) {
        if (Reader->Next == Reader->Tokens.Count)
            return false;
        text Token = Reader->Tokens.Items[Reader->Next++];
        AppendConflictRecord(&Reader->Value, TextFrom(Token, IsAllBrackets(Token) ? 1 : 0));
    }
    *Value = PushText(Reader->Arena, BufferText(&Reader->Value));
    return true;
}

static b32 TakeDeletion(conflict_reader *Reader, conflict *Conflict) {
    Conflict->Deleter = AcceptConflictWord(Reader, "ours") ? Side_Ours : Side_Theirs;
    if (Conflict->Deleter == Side_Theirs && !AcceptConflictWord(Reader, "theirs"))
        return false;
    Conflict->Kind = AcceptConflictWord(Reader, "used-by") ? Conflict_DeletedUsed : Conflict_DeletedChanged;
    return (Conflict->Kind == Conflict_DeletedUsed || AcceptConflictWord(Reader, "changed-by")) &&
           AcceptConflictWord(Reader, SideNames[OtherSide(Conflict->Deleter)]) &&
           TakeBracketed(Reader, &Conflict->Detail) && Conflict->Key != SINGLE_KEY;
}

static b32 TakeConflict(conflict_reader *Reader, conflict *Conflict) {
    if (AcceptConflictWord(Reader, "deleted-by"))
        return TakeDeletion(Reader, Conflict);
    Conflict->Kind = AcceptConflictWord(Reader, "table") ? Conflict_Table : Conflict_BothChanged;
    if ((Conflict->Kind != Conflict_Table && !AcceptConflictWord(Reader, "both-changed")) ||
        Reader->Next == Reader->Tokens.Count)
        return false;
    Conflict->Member = Reader->Tokens.Items[Reader->Next++];
    return AcceptConflictWord(Reader, "ours") && TakeBracketed(Reader, &Conflict->Values[Side_Ours]) &&
           AcceptConflictWord(Reader, "theirs") && TakeBracketed(Reader, &Conflict->Values[Side_Theirs]);
}

#define MAX_SHOWN_VALUE 80

static const char *AbridgeConflictValue(arena *Arena, text Value) {
    text Shown = CutAtCharacter(Value, MAX_SHOWN_VALUE);
    return Value.Size ? PushFormat(Arena, "%.*s%s", Spread(Shown), Shown.Size < Value.Size ? "..." : "")
                      : "nothing";
}

// Two long values that start alike, as lists of structs often do, are shown from a little before they differ.
static const char *ShowConflictValue(arena *Arena, const conflict *Conflict, merge_side Side) {
    text Value = Conflict->Values[Side], Other = Conflict->Values[OtherSide(Side)];
    size_t Same = 0, Start = 0;
    while (Same < Minimum(Value.Size, Other.Size) && Value.Data[Same] == Other.Data[Same])
        Same++;
    for (size_t At = 0; Same > MAX_SHOWN_VALUE * 3 / 4 && At + MAX_SHOWN_VALUE / 4 < Same; At++)
        Start = Value.Data[At] == ' ' ? At : Start;
    if (!Start || Maximum(Value.Size, Other.Size) <= MAX_SHOWN_VALUE)
        return AbridgeConflictValue(Arena, Value);
    return PushFormat(Arena, "...%s", AbridgeConflictValue(Arena, TextFrom(Value, Start)));
}

static const char *DescribeConflict(arena *Arena, const conflict *Conflict) {
    const char *Deleter = SideNames[Conflict->Deleter], *Keeper = SideNames[OtherSide(Conflict->Deleter)];
    if (Conflict->Kind == Conflict_DeletedChanged)
        return PushFormat(Arena, "%s deleted it, but %s changed its %s", Deleter, Keeper,
                          AbridgeConflictValue(Arena, Conflict->Detail));
    if (Conflict->Kind == Conflict_DeletedUsed)
        return PushFormat(Arena, "%s deleted it, but in %s %s refers to it", Deleter, Keeper,
                          AbridgeConflictValue(Arena, Conflict->Detail));
    if (Conflict->Kind == Conflict_Unreadable)
        return PushFormat(Arena, "'%s' cannot be read; settle it and remove it from the table MERGE_CONFLICT",
                          AbridgeConflictValue(Arena, Conflict->Record));
    b32 IsTable = Conflict->Kind == Conflict_Table;
    return PushFormat(Arena, "%s%.*s %s %s in ours and %s in theirs", IsTable ? "the table " : "",
                      Quoted(Conflict->Member), IsTable ? "has" : "is",
                      ShowConflictValue(Arena, Conflict, Side_Ours),
                      ShowConflictValue(Arena, Conflict, Side_Theirs));
}

problem NameKeptColumn(const kept_column *Column) {
    problem Name = {"the open merge conflicts; settle them first"};
    if (NamesMatch(Column->Name, Literal(PICTURE_COLUMN)))
        SetProblem(&Name, "the entities' tile pictures");
    else if (NamesMatch(Column->Name, Literal(LAYER_COLUMN)))
        SetProblem(&Name, "which layer each entity is in");
    else if (!IsConflictColumn(Column->Name))
        SetProblem(&Name, "the unknown column %s", Column->Name.Data);
    return Name;
}

void ParseConflicts(text Stored, table_id Table, u64 Key, conflicts *Conflicts) {
    if (!Stored.Size)
        return;
    conflict_reader Reader = {.Arena = &Conflicts->Arena};
    SplitTokens(PushText(Reader.Arena, Stored), &Reader.Tokens, &(text){0}, &(problem){""});
    while (Reader.Next < Reader.Tokens.Count) {
        const char *Start = Reader.Tokens.Items[Reader.Next].Data;
        conflict Conflict = {.Table = Table, .Key = Key};
        if (!TakeConflict(&Reader, &Conflict)) {
            Conflict = (conflict){.Kind = Conflict_Unreadable, .Table = Table, .Key = Key};
            Reader.Next = Reader.Tokens.Count;
        }
        text Last = Reader.Tokens.Items[Reader.Next - 1];
        Conflict.Record = TextBetween(Start, Last.Data + Last.Size);
        Conflict.Message = DescribeConflict(Reader.Arena, &Conflict);
        PushItem(&Conflicts->List, Conflict);
    }
    FreeItems(&Reader.Tokens);
    FreeBuffer(&Reader.Value);
}

const char *DescribeLayerPlace(const level *Level, u32 ID, r64 Order, arena *Arena) {
    layer Own;
    layer_list Layers = {0};
    const char *Below = NULL;
    FindLayer(Level, ID, &Own);
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        if (Layer->Group == Own.Group && Layer->ID != ID &&
            (Layer->Row.Order < Order || (Layer->Row.Order == Order && Layer->ID < ID)))
            Below = Layer->Name;
    FreeItems(&Layers);
    return Below ? PushFormat(Arena, "above %.*s", Quoted(TextOf(Below))) : "at the bottom";
}

// The numbers of a layer's order mean nothing to the user.
static void DescribeRivalOrders(const level *Level, conflict *Conflict, arena *Arena) {
    const char *Places[Side_Count];
    if (Conflict->Kind != Conflict_BothChanged || !TextsMatch(Conflict->Member, Literal("Order")))
        return;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        r64 Order = 0;
        ParseDouble(Conflict->Values[Side], &Order, NULL);
        Places[Side] = DescribeLayerPlace(Level, (u32)Conflict->Key, Order, Arena);
    }
    Conflict->Message = PushFormat(Arena, "it lies %s in ours and %s in theirs", Places[0], Places[1]);
}

void ListRowConflicts(const level *Level, table_id Table, u64 Key, conflicts *Conflicts) {
    u32 Index = Conflicts->List.Count;
    const kept_column *Column = FindKeptColumn(Level, Table, Literal(CONFLICT_COLUMN));
    if (Column)
        ParseConflicts(GetKeptValue(Level, Column, Key), Table, Key, Conflicts);
    for (; Table == ArtTable(Level->Schema, Art_Layers) && Index < Conflicts->List.Count; Index++)
        DescribeRivalOrders(Level, &Conflicts->List.Items[Index], &Conflicts->Arena);
}

conflict_entry DescribeConflictsFrom(const level *Level, const conflicts *Conflicts, u32 First,
                                     arena *Arena) {
    const conflict *List = Conflicts->List.Items + First;
    const struct_layout *Layout = LayoutOf(Level, List->Table);
    b32 StartsLayer = Layout->CellKind && (!First || List[-1].Table != List->Table);
    cell_range Area = NO_CELLS;
    u32 Count = 0;
    for (; StartsLayer && First + Count < Conflicts->List.Count && List[Count].Table == List->Table; Count++)
        Area = JoinRanges(Area, RangeBetween(CellOfKey(List[Count].Key), CellOfKey(List[Count].Key)));
    if (Count <= MAX_CELLS_LISTED)
        return (conflict_entry){1, PushFormat(Arena, "%s", NameRow(Level, List->Table, List->Key).Text),
                                List->Message};
    row_name Layer = NameRow(Level, ArtTable(Level->Schema, Art_Layers), Layout->LayerID);
    return (conflict_entry){Count, PushFormat(Arena, "%s", Layer.Text),
                            PushFormat(Arena, "both sides changed %u %ss between (%d, %d) and (%d, %d)",
                                       Count, Layout->Noun, Area.Min.X, Area.Min.Y, Area.Max.X, Area.Max.Y)};
}

conflicts ListConflicts(const level *Level) {
    conflicts Conflicts = {0};
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const kept_column *Column = FindKeptColumn(Level, Table, Literal(CONFLICT_COLUMN));
        keyed_array Rows = Column ? ListMapInOrder(&Column->Values) : (keyed_array){0};
        ForEach(const keyed_value, Row, &Rows)
            ListRowConflicts(Level, Table, Row->Key, &Conflicts);
        FreeItems(&Rows);
    }
    return Conflicts;
}

void FreeConflicts(conflicts *Conflicts) {
    FreeItems(&Conflicts->List);
    FreeArena(&Conflicts->Arena);
}
