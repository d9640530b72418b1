// Parses one file of a folder level.
#include "format/folder/files.h"

#include "format/encoding.h"
#include "format/text/text.h"
#include "level/item_columns.h"
#include "meta/tokens.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    u64 FirstKey; // The key of the file's row, or of its region's first cell.
    table_id Table;
    const struct_layout *Layout;
    u32 Line;
    problem Problem;
    text_array Tokens;
    text_array Comments; // Comment lines that belong to the next line with a key.
    key_map Given;       // The line on which each value was given, by GivenKeyOf.
    note Owner;          // The row and member of the last line.
} folder_parser;

static b32 TakeLineKey(folder_parser *Parser, text *Line, u64 *Key) {
    *Key = Parser->FirstKey;
    if (Parser->Layout->KeyKind == KeyKind_ID) {
        integer ID;
        return (ParseInteger(TakeWord(Line), &ID, NULL) == Number_Ok && !ID.IsNegative &&
                ID.Magnitude == *Key) ||
               Fail(&Parser->Problem, "a line must start with the ID in the file's name, %u", (u32)*Key);
    }
    if (Parser->Layout->KeyKind == KeyKind_Single)
        return true;
    s32 LayerID = (s32)LayerIDOfTable(Parser->Layout);
    if (LayerID && !ParseIntegerBetween(TrimSpace(TakeUntil(Line, ':')), LayerID, LayerID, &LayerID))
        return Fail(&Parser->Problem, "a line must start with the layer's ID in the file's name, as in '%d:'",
                    LayerID);
    cell Cell, First = CellOfKey(*Key), Last = {First.X + REGION_SIDE - 1, First.Y + REGION_SIDE - 1};
    if (!ParseIntegerBetween(TakeWord(Line), First.X, Last.X, &Cell.X) ||
        !ParseIntegerBetween(TakeWord(Line), First.Y, Last.Y, &Cell.Y))
        return Fail(&Parser->Problem, "a line must start with a cell from %d %d to %d %d", First.X, First.Y,
                    Last.X, Last.Y);
    *Key = KeyOfCell(Cell);
    return true;
}

static u64 GivenKeyOf(const folder_parser *Parser, u64 Key, const member *Member) {
    u64 Cell = ((Key >> 32) % REGION_SIDE) * REGION_SIDE + Key % REGION_SIDE;
    return Cell << 32 | (u64)(Member - Parser->Layout->Members);
}

static b32 StoreLineValue(folder_parser *Parser, u8 *Row, const member *Member, u32 TokenCount) {
    value_parser *Values = &Parser->Level->Parser;
    u64 Given = GivenKeyOf(Parser, Parser->Owner.Key, Member);
    if (!AddMapped(&Parser->Given, Given, Parser->Line))
        return Fail(&Parser->Problem, "duplicate %s; the first is on line %u", Member->Name.Data,
                    GetMapped(&Parser->Given, Given));
    u32 UnknownBefore = Values->Pool->Unknown.Count;
    Values->Remarks = 0;
    if (!ParseRowTokens(Parser->Level, Parser->Table, Parser->Owner.Key, Member, Parser->Tokens.Items,
                        TokenCount, Row + Member->Offset) ||
        !CheckValueLimits(Parser->Layout, Member, Row + Member->Offset, &Values->Problem))
        return Fail(&Parser->Problem, "%s: %s", Member->Name.Data, Values->Problem.Text);
    if (Values->Remarks & Remark_DoubtfulComma)
        return Fail(&Parser->Problem, "%s: the comma is ambiguous; write decimals with a point",
                    Member->Name.Data);
    if (Values->Remarks & Remark_BareBackslash)
        Report(Parser->Diagnostics, Severity_Warning, AtLine(Parser->Line),
               "a backslash here starts no escape, so all in this string are kept as typed");
    ReportArrayLengths(Parser->Diagnostics, AtLine(Parser->Line), Member->Name, Values->Remarks);
    ReportUnknownEntries(Parser->Diagnostics, AtLine(Parser->Line), Values->Pool, UnknownBefore);
    return true;
}

static b32 StoreKeptLine(folder_parser *Parser, kept_column *Column) {
    text Value = Literal("");
    if (Parser->Tokens.Count)
        Value = TextBetween(Parser->Tokens.Items[0].Data,
                            LastItem(&Parser->Tokens)->Data + LastItem(&Parser->Tokens)->Size);
    if (GetMapped(&Column->Values, Parser->Owner.Key))
        return Fail(&Parser->Problem, "duplicate %.*s", Quoted(Column->Name));
    if (!IsRowText(Value, &Parser->Tokens))
        return Fail(&Parser->Problem, "%.*s: '%.*s' is not a value", Quoted(Column->Name), Quoted(Value));
    SetKeptValue(Parser->Level, Column, Parser->Owner.Key, Value);
    return true;
}

// Also sets Owner's member, for the line's comments.
static b32 StoreMemberLine(folder_parser *Parser, text Name, b32 HasValue) {
    u8 *Row = FindStoredRow(&Parser->Level->Tables[Parser->Table].Rows, Parser->Owner.Key);
    if (HasValue && !Row)
        return Fail(&Parser->Problem, "%.*s has no %s above it to belong to", Quoted(Name),
                    Parser->Layout->Noun);
    const member *Member = FindAddressed(Parser->Layout, Name);
    if (Member && Member->Role == Role_Key)
        return Fail(&Parser->Problem, "%s is given by the start of each line", Member->Name.Data);
    if (Member) {
        Parser->Owner.Member = Member->Role == Role_Optional ? Member->Name : Literal("");
        return !HasValue || StoreLineValue(Parser, Row, Member, Parser->Tokens.Count);
    }
    kept_column *Column = KeepColumn(Parser->Level, Parser->Table, Name, (text){0}, &Parser->Problem);
    if (Column)
        Parser->Owner.Member = Column->Name;
    return Column && (!HasValue || StoreKeptLine(Parser, Column));
}

// A second value is read as if it had a MainType line, so it is kept even if the game has no such member.
static b32 StoreChunkLine(folder_parser *Parser) {
    text_array *Tokens = &Parser->Tokens;
    if (Tokens->Count < 1 || Tokens->Count > 2)
        return Fail(&Parser->Problem, "a chunk needs its Type and its MainType, found %u values",
                    Tokens->Count);
    u8 *Row = AddRow(Parser->Level, Table_Chunks, Parser->Owner.Key, &Parser->Problem);
    if (!Row || !StoreLineValue(Parser, Row, Parser->Layout->Type, 1))
        return false;
    SetRowType(Parser->Layout, Row, TypeOfRow(Parser->Layout, Row));
    Tokens->Items[0] = *LastItem(Tokens);
    b32 Ok = !--Tokens->Count || StoreMemberLine(Parser, Literal("MainType"), true);
    Parser->Owner.Member = Literal("");
    return Ok;
}

static b32 StoreLayerLine(folder_parser *Parser) {
    kept_column *Kept = KeepTypeOfLackedGrid(Parser->Level, Parser->Table);
    if (!Kept && (Parser->Tokens.Count != 1 || !Parser->Layout->CoreCount))
        return Fail(&Parser->Problem, "a layer's cell needs one value, found %u", Parser->Tokens.Count);
    u8 *Row = AddRow(Parser->Level, Parser->Table, Parser->Owner.Key, &Parser->Problem);
    return Row &&
           (Kept ? StoreKeptLine(Parser, Kept) : StoreLineValue(Parser, Row, Parser->Layout->Core[0], 1));
}

static void GiveCommentsToOwner(folder_parser *Parser, text Trailing) {
    note Note = Parser->Owner;
    Note.Kind = Note.Member.Size || Parser->Layout->KeyKind != KeyKind_Single ? Note_AboveRow : Note_Top;
    ForEach(const text, Comment, &Parser->Comments)
        AddNote(Parser->Level, (note){Note.Kind, Note.Table, Note.Member, Note.Key, *Comment});
    Parser->Comments.Count = 0;
    if (Trailing.Size)
        AddNote(Parser->Level, (note){Note_AfterRow, Note.Table, Note.Member, Note.Key, TrimSpace(Trailing)});
}

static b32 TakeEqualsSign(text *Line) {
    text Rest = SkipSpace(*Line);
    if (StartsWith(Rest, Literal("=")))
        *Line = TextFrom(Rest, 1);
    return StartsWith(Rest, Literal("="));
}

// A line is KEY [Member] [= VALUE] [// comment]. Only the first line of a cell, or of a row of the game's
// own table, has no member.
static b32 ParseFolderLine(folder_parser *Parser, text Line) {
    u64 Key;
    if (!TakeLineKey(Parser, &Line, &Key))
        return false;
    text Rest = Line, Name = TakeWord(&Rest), Comment = {0};
    b32 HasValue = !StartsWith(Name, Literal("//")) && TakeEqualsSign(&Rest);
    if (!HasValue && (StartsWith(Name, Literal("//")) || FindByte(Name, '=') < Name.Size)) {
        Name = TextBefore(Name, StartsWith(Name, Literal("//")) ? 0 : FindByte(Name, '='));
        Rest = TextFrom(SkipSpace(Line), Name.Size);
        HasValue = TakeEqualsSign(&Rest);
    }
    if (!SplitTokens(Rest, &Parser->Tokens, &Comment, &Parser->Problem))
        return false;
    b32 MayLackName =
        Parser->Layout->KeyKind == KeyKind_Cell || (Parser->Table >= BUILT_IN_TABLE_COUNT && !HasValue);
    if ((!HasValue && Parser->Tokens.Count) || (!Name.Size && !MayLackName))
        return Fail(&Parser->Problem, "expected a member's name, then = and its value");
    // In a table without members, as one that the game lacks is, such a line gives the order of the columns.
    b32 GivesOrder = Parser->Table >= BUILT_IN_TABLE_COUNT && !Parser->Layout->MemberCount && Name.Size;
    b32 (*StoreCell)(folder_parser *) = Parser->Table == Table_Chunks ? StoreChunkLine : StoreLayerLine;
    if (!HasValue && !Comment.Size && !Parser->Comments.Count && !GivesOrder)
        return true;
    Parser->Owner = (note){.Table = Parser->Table, .Key = Key};
    if (!CheckRowKey(Parser->Layout, Key, &Parser->Problem) ||
        (Name.Size ? !StoreMemberLine(Parser, Name, HasValue) : HasValue && !StoreCell(Parser)))
        return false;
    GiveCommentsToOwner(Parser, Comment);
    return true;
}

static b32 ParseFolderLines(folder_parser *Parser, text Rest) {
    b32 HasEnded = false;
    while (Rest.Size) {
        text Line = TrimSpace(TakeUntil(&Rest, '\n'));
        Parser->Line++;
        if (!Line.Size)
            continue;
        if (StartsWith(Line, Literal("//")))
            PushItem(&Parser->Comments, Line);
        else if (StartsWith(Line, Literal(CONFLICT_MARKER)))
            return Fail(&Parser->Problem,
                        "git conflict markers: keep one side of this conflict, and remove the marker lines");
        else if (HasEnded)
            return Fail(&Parser->Problem, "only comments may follow the line '" END_LINE "'");
        else if (TextsMatchAnyCase(Line, Literal(END_LINE)))
            HasEnded = true;
        else if (!ParseFolderLine(Parser, Line))
            return false;
    }
    GiveCommentsToOwner(Parser, (text){0});
    if (!HasEnded)
        return Fail(&Parser->Problem, "cut short: the last line should be '" END_LINE "'");
    const member *Needed[] = {Parser->Layout->Type, Parser->Layout->Pos};
    for (u32 Index = 0; Parser->Table == Table_Entities && Index < ArrayCount(Needed); Index++)
        if (!GetMapped(&Parser->Given, GivenKeyOf(Parser, Parser->FirstKey, Needed[Index])))
            return Fail(&Parser->Problem, "the entity has no %s", Needed[Index]->Name.Data);
    return true;
}

static void ParseFileOfRows(level *Level, folder_file File, text Text, diagnostics *Diagnostics) {
    table_id Table = TableOfFile(File);
    u64 Key = KeyOfFile(File);
    folder_parser Parser = {
        Level, Diagnostics, Key, Table, LayoutOf(Level, Table), .Owner = {.Table = Table, .Key = Key}};
    // A layer's cells are read even if a merge has removed the last layer.
    b32 IsInPlace = KeyKindOfFile(File) == Parser.Layout->KeyKind &&
                    (HasRowFiles(Level, Table) || LayerIDOfTable(Parser.Layout));
    b32 Ok = IsInPlace || Fail(&Parser.Problem, "the rows of %s belong in %s", Parser.Layout->Name,
                               LayerIDOfTable(Parser.Layout) ? "layers/" : "level.notes");
    if (!Ok || (Parser.Layout->KeyKind == KeyKind_ID && !AddRow(Level, Table, Key, &Parser.Problem)) ||
        !ParseFolderLines(&Parser, Text))
        Report(Diagnostics, Severity_Error, AtLine(Maximum(Parser.Line, 1)), "%s", Parser.Problem.Text);
    FreeItems(&Parser.Tokens);
    FreeItems(&Parser.Comments);
    FreeMap(&Parser.Given);
}

s32 VersionOfMarker(text Text) {
    s32 Version = 0;
    text Line = TrimSpace(TakeUntil(&Text, '\n'));
    if (StartsWith(Line, Literal(FOLDER_MARK)))
        ParseIntegerBetween(TextFrom(Line, strlen(FOLDER_MARK)), 1, INT32_MAX, &Version);
    return Version;
}

b32 CheckFolderVersion(level_folder *Folder, folder_file File) {
    s32 Version = File == MARKER_FILE ? VersionOfMarker(BufferText(&Folder->Bytes)) : 0;
    return Version <= FOLDER_VERSION ||
           ReportError(Folder->Diagnostics, InFile,
                       "folder version %d is newer than this Tabula, which reads up to version %d", Version,
                       FOLDER_VERSION);
}

b32 ParseFolderFile(level *Level, folder_file File, text Bytes, diagnostics *Diagnostics) {
    buffer Storage = {0};
    text Text;
    if (File == NOTES_FILE) {
        ReadTextLevel(Level, Bytes, Diagnostics);
    } else if (DecodeText(Bytes, &Storage, &Text, Diagnostics)) {
        if (File != MARKER_FILE)
            ParseFileOfRows(Level, File, Text, Diagnostics);
        else if (!VersionOfMarker(Text) || VersionOfMarker(Text) > FOLDER_VERSION)
            Report(Diagnostics, Severity_Error, AtLine(1), "this line should be '" FOLDER_MARK "1'");
    }
    FreeBuffer(&Storage);
    return !HasErrors(Diagnostics);
}
