#include "format/text/header.h"
#include "merge/phases.h"
#include "meta/tokens.h"

// A table's label is its name. The second table of one name has the label NAME#2.
static void AppendTableLabel(buffer *Out, text Name, u32 Earlier) {
    AppendText(Out, Name);
    if (Earlier)
        AppendFormat(Out, "#%u", Earlier + 1);
}

static b32 HasLineOutside(const text_array *Lines, u32 Head, u32 Tail, text Line) {
    for (u32 Index = 0; Index < Lines->Count; Index++)
        if ((Index < Head || Index + Tail >= Lines->Count) && TextsMatch(Lines->Items[Index], Line))
            return true;
    return false;
}

const text_array *RecordTableConflict(buffer *Conflicts, text Name, u32 Earlier,
                                      const text_array Versions[Side_Count]) {
    const text_array *Ours = &Versions[Side_Ours], *Theirs = &Versions[Side_Theirs];
    u32 Shorter = Minimum(Ours->Count, Theirs->Count), Head = 0, Tail = 0;
    while (Head < Shorter && TextsMatch(Ours->Items[Head], Theirs->Items[Head]))
        Head++;
    while (Head + Tail < Shorter &&
           TextsMatch(Ours->Items[Ours->Count - 1 - Tail], Theirs->Items[Theirs->Count - 1 - Tail]))
        Tail++;
    // Resolving finds the lines by their text. If that could mislead, the conflict holds the whole table.
    for (const text_array *Lines = Versions; Lines < Versions + Side_Count; Lines++)
        if (Head + Tail < Lines->Count && HasLineOutside(Lines, Head, Tail, Lines->Items[Head]))
            Head = Tail = 0;
    buffer Label = {0}, Values[Side_Count] = {{0}};
    AppendTableLabel(&Label, Name, Earlier);
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        for (u32 Index = Head; Index + Tail < Versions[Side].Count; Index++) {
            AppendQuoted(&Values[Side], Versions[Side].Items[Index]);
            AppendByte(&Values[Side], ' ');
        }
    }
    AppendConflict(Conflicts,
                   &(conflict){Conflict_Table, .Member = BufferText(&Label),
                               .Values = {BufferText(&Values[Side_Ours]), BufferText(&Values[Side_Theirs])}});
    FreeBuffers(&Label, &Values[Side_Ours], &Values[Side_Theirs]);
    return Head + Tail < Ours->Count ? Ours : Theirs;
}

// Appends the lines that a conflict holds as quoted strings. Each starts with a line end, as the lines of a
// table do in ReplaceTableLines, so that a search matches only whole lines.
static void AppendQuotedLines(buffer *Out, text Quoted) {
    text_array Tokens = {0};
    SplitTokens(Quoted, &Tokens, &(text){0}, &(problem){""});
    ForEach(const text, Token, &Tokens) {
        AppendByte(Out, '\n');
        AppendUnescaped(Out, *Token);
    }
    FreeItems(&Tokens);
}

// Returns the offset of Lines in Table, or SIZE_MAX if they are not there. Empty Lines are found at the end.
static size_t FindLines(text Table, text Lines) {
    for (size_t At = 0; Lines.Size && At + Lines.Size <= Table.Size; At++)
        if (StartsWith(TextFrom(Table, At), Lines) &&
            (At + Lines.Size == Table.Size || Table.Data[At + Lines.Size] == '\n'))
            return At;
    return Lines.Size ? SIZE_MAX : Table.Size;
}

// Index is that of the table's note, or the count of notes for a table that is not there. A table that
// loses all its lines stays as an empty note until EndTableEdits.
static b32 ReplaceTableLines(level *Level, u32 Index, text Dropped, text Kept) {
    buffer Old = {0}, New = {0};
    if (Index < Level->Notes.Count)
        AppendFormat(&Old, "\n%.*s", Spread(Level->Notes.Items[Index].Text));
    text Table = BufferText(&Old);
    size_t At = FindLines(Table, Dropped);
    // The table may hold Kept already. Finding it is no proof if Dropped is there too and could contain it.
    b32 IsDone = FindLines(Table, Kept) != SIZE_MAX && (At == SIZE_MAX || Kept.Size > Dropped.Size);
    AppendText(&New, TextBefore(Table, At));
    AppendText(&New, Kept);
    AppendText(&New, TextFrom(TextFrom(Table, At), Dropped.Size));
    text Lines = TextFrom(BufferText(&New), 1);
    b32 Replaces =
        !IsDone && At != SIZE_MAX && (!Lines.Size || CheckTableText(Level->Schema, Lines) == Header_Unknown);
    if (Replaces && Index < Level->Notes.Count)
        Level->Notes.Items[Index].Text = PushText(&Level->Arena, Lines);
    else if (Replaces && Lines.Size)
        AddNote(Level, (note){.Kind = Note_UnknownTable, .Text = Lines});
    FreeBuffers(&Old, &New);
    return IsDone || Replaces;
}

// Returns an empty name if the note is not an unknown table.
static text NameOfTableNote(const level *Level, u32 Index) {
    const note *Note = &Level->Notes.Items[Index];
    return Note->Kind == Note_UnknownTable ? FindFirstHeader(Level->Schema, Note->Text).Name : (text){0};
}

static void IndexTableNotes(const level *Level, key_map *ByLabel) {
    key_map Counts = {0};
    buffer Label = {0};
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        text Name = NameOfTableNote(Level, Index);
        u32 Earlier = GetMapped(&Counts, HashText(0, Name));
        SetMapped(&Counts, HashText(0, Name), Earlier + 1);
        Label.Size = 0;
        AppendTableLabel(&Label, Name, Earlier);
        if (Name.Size)
            SetMapped(ByLabel, HashText(0, BufferText(&Label)), Index + 1);
    }
    FreeBuffer(&Label);
    FreeMap(&Counts);
}

// Tries each table with the label's name. Tables added or removed since the merge make its number wrong.
static b32 ReplaceInAnyTable(level *Level, text Label, text Dropped, text Kept) {
    text Name = TakeUntil(&Label, '#');
    b32 HasTable = false;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        if (!TextsMatch(NameOfTableNote(Level, Index), Name))
            continue;
        HasTable = true;
        if (ReplaceTableLines(Level, Index, Dropped, Kept))
            return true;
    }
    return !HasTable && ReplaceTableLines(Level, Level->Notes.Count, Dropped, Kept);
}

b32 KeepTableLines(level *Level, key_map *Tables, const conflict *Conflict, merge_side Side,
                   problem *Problem) {
    if (!Tables->Count)
        IndexTableNotes(Level, Tables);
    buffer Kept = {0}, Dropped = {0};
    AppendQuotedLines(&Kept, Conflict->Values[Side]);
    AppendQuotedLines(&Dropped, Conflict->Values[OtherSide(Side)]);
    u32 Place = GetMapped(Tables, HashText(0, Conflict->Member));
    b32 IsKept = (Place && ReplaceTableLines(Level, Place - 1, BufferText(&Dropped), BufferText(&Kept))) ||
                 ReplaceInAnyTable(Level, Conflict->Member, BufferText(&Dropped), BufferText(&Kept));
    FreeBuffers(&Kept, &Dropped);
    return IsKept || Fail(Problem, "the table %.*s has changed since the merge; settle it as text",
                          Quoted(Conflict->Member));
}

void EndTableEdits(level *Level, key_map *Tables) {
    u32 Count = 0;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind != Note_UnknownTable || Note->Text.Size)
            Level->Notes.Items[Count++] = *Note;
    Level->Notes.Count = Count;
    FreeMap(Tables);
}
