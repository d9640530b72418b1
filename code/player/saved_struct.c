#include "meta/schema.h"
#include "meta/tokens.h"
#include "player/save_file.h"

// A line that starts with this holds a value that did not fit the game which wrote the file. It is used only
// if no other line gives its member a value. RestoreState writes the same mark.
#define UNUSED_MARK "-"

typedef struct {
    text Whole; // Without the mark.
    text Name, Type, Value;
    b32 IsUnused;
} saved_line;

typedef struct {
    const struct_layout *Layout;
    u8 *Row, *Trial;
    value_pool *Pool;
    b32 *IsGiven; // For each member.
    buffer Kept, Scratch, Notices;
    text_array Tokens;
} struct_reader;

static saved_line TakeSavedLine(text *Lines) {
    text Rest = TakeUntil(Lines, '\n');
    saved_line Line = {.IsUnused = StartsWith(Rest, Literal(UNUSED_MARK))};
    Line.Whole = Rest = TextFrom(Rest, Line.IsUnused ? 1 : 0);
    Line.Name = TakeWord(&Rest);
    Line.Type = TakeWord(&Rest);
    Line.Value = TrimSpace(Rest);
    return Line;
}

// Changes nothing if the value does not fit.
static b32 TrySavedLine(struct_reader *Reader, text Line) {
    size_t KeptSize = Reader->Kept.Size;
    problem Problem;
    memcpy(Reader->Trial, Reader->Row, Reader->Layout->Size);
    b32 Fits = RestoreState(Line, Reader->Layout, Reader->Trial, Reader->Pool, &Reader->Kept,
                            &Reader->Notices, &Problem);
    if (Fits)
        memcpy(Reader->Row, Reader->Trial, Reader->Layout->Size);
    else
        Reader->Kept.Size = KeptSize;
    return Fits;
}

// An array that has become shorter takes the items that it has room for.
static b32 TryFirstItems(struct_reader *Reader, const member *Member, saved_line Line) {
    const value_type *Type = &Member->Type;
    problem Problem;
    if (Type->Shape == Shape_One || Type->Shape == Shape_List ||
        !SplitStructTokens(Line.Value, &Reader->Tokens, &Problem))
        return false;
    token_run Rest = {Reader->Tokens.Items, Reader->Tokens.Count}, Members;
    for (u32 Index = 0; Type->Struct && Index < Type->Length; Index++)
        TakeStructItem(&Rest, &Members);
    u32 Used = Type->Struct ? Reader->Tokens.Count - Rest.Count : Type->Length * Type->Item->TokenCount;
    return Used < Reader->Tokens.Count &&
           TrySavedLine(Reader, TextBetween(Line.Whole.Data, Reader->Tokens.Items[Used].Data));
}

// The name of such a type says all about it, so a value that was written with it must fit.
static b32 HasSamePlainType(struct_reader *Reader, const member *Member, saved_line Line) {
    Reader->Scratch.Size = 0;
    AppendTypeName(&Reader->Scratch, &Member->Type);
    return !Member->Type.Enum && !Member->Type.Struct && TextsMatch(Line.Type, BufferText(&Reader->Scratch));
}

// False if the line is damaged.
static b32 ReadSavedLine(struct_reader *Reader, saved_line Line) {
    if (!IsDottedName(Line.Name) || !Line.Type.Size || !IsRowText(Line.Value, &Reader->Tokens))
        return false;
    const member *Member = FindMember(Reader->Layout, Line.Name);
    if (!Member) { // It may be a member of struct items.
        Reader->Scratch.Size = 0;
        AppendFormat(&Reader->Scratch, UNUSED_MARK "%.*s", Spread(Line.Whole));
        size_t NoticesSize = Reader->Notices.Size;
        if (TrySavedLine(Reader, BufferText(&Reader->Scratch)) && Reader->Notices.Size == NoticesSize)
            return true;
    } else if (IsSaved(Member) && !Reader->IsGiven[Member - Reader->Layout->Members]) {
        b32 *IsGiven = &Reader->IsGiven[Member - Reader->Layout->Members];
        *IsGiven = TrySavedLine(Reader, Line.Whole);
        if (*IsGiven)
            return true;
        if (!Line.IsUnused && HasSamePlainType(Reader, Member, Line))
            return false;
        *IsGiven = TryFirstItems(Reader, Member, Line);
    }
    AppendFormat(&Reader->Kept, UNUSED_MARK "%.*s\n", Spread(Line.Whole));
    return true;
}

// Of the lines with one name and type, the first is the newest. So the file does not grow without end.
static void KeepDistinctLines(buffer *Out, text Lines) {
    key_map Seen = {0};
    while (Lines.Size) {
        saved_line Line = TakeSavedLine(&Lines);
        u64 Key = HashText(HashText(0, Line.Name), Line.Type);
        if (!GetMapped(&Seen, Key))
            AppendFormat(Out, UNUSED_MARK "%.*s\n", Spread(Line.Whole));
        SetMapped(&Seen, Key, 1);
    }
    FreeMap(&Seen);
}

static b32 ReadSavedLines(struct_reader *Reader, text Lines, b32 AreUnused) {
    while (Lines.Size) {
        saved_line Line = TakeSavedLine(&Lines);
        if (Line.IsUnused == AreUnused && !ReadSavedLine(Reader, Line))
            return false;
    }
    return true;
}

void ReadSavedStruct(save_file *File, const struct_layout *Layout, u8 *Row, value_pool *Pool) {
    struct_reader Reader = {Layout, Row, Allocate(u8, Layout->Size + 1), Pool,
                            .IsGiven = Allocate(b32, Layout->MemberCount + 1)};
    text Lines = BufferText(&File->Lines);
    File->Kept.Size = 0;
    if (ReadSavedLines(&Reader, Lines, false) && ReadSavedLines(&Reader, Lines, true)) {
        KeepDistinctLines(&File->Kept, BufferText(&Reader.Kept));
    } else {
        memcpy(Row, Layout->Defaults, Layout->Size);
        SetSaveAside(File, "is damaged");
    }
    MirrorToStruct(Layout, Row);
    Release(Reader.Trial);
    Release(Reader.IsGiven);
    FreeBuffers(&Reader.Kept, &Reader.Scratch, &Reader.Notices);
    FreeItems(&Reader.Tokens);
}

b32 WriteSavedStruct(save_file *File, const struct_layout *Layout, const u8 *Row, const value_pool *Pool) {
    buffer Lines = {0};
    ForEachMember(Member, Layout)
        if (IsSaved(Member))
            AppendState(&Lines, &(struct_layout){.Members = (member *)Member, .MemberCount = 1}, Row, Pool);
    AppendText(&Lines, BufferText(&File->Kept));
    b32 IsWritten = WriteSaveFile(File, BufferText(&Lines));
    FreeBuffer(&Lines);
    return IsWritten;
}
