#include "format/text/keys.h"

// The start of a name, up to an underscore or the end, that NamesMatch takes for Word. It may be empty.
static text StartThatMatches(text Name, text Word) {
    size_t Letters = 0, End = 0;
    for (size_t At = 0; At < Word.Size; At++)
        Letters += Word.Data[At] != '_';
    for (; End < Name.Size && Letters; End++)
        Letters -= Name.Data[End] != '_';
    b32 Matches = (End == Name.Size || Name.Data[End] == '_') && NamesMatch(TextBefore(Name, End), Word);
    return TextBefore(Name, Matches ? End : 0);
}

static text WithoutRunMark(text Column) {
    return TextBefore(Column, Column.Size - (HasRunMark(Column) ? strlen(RUN_MARK) : 0));
}

// The members of a nested struct look alike: `//CAMERA_X Camera.X`, and `//OWNER_ID ID Owner.ID`. Their
// headers have either no other column, or bare keys.
qualified_keys FindQualifiedKeys(text HeaderName, text Columns) {
    static const char *const Names[] = {"ID", "X", "Y"};
    text Tables[ArrayCount(Names)] = {{0}};
    u32 Count = 0, Bare = 0, Marked = 0; // The last two have a bit for each of Names.
    for (text Column = TakeWord(&Columns); Column.Size; Column = TakeWord(&Columns), Count++) {
        text Key = WithoutRunMark(Column), Qualifier = TakeUntil(&Key, '.');
        for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
            Bare |= (u32)NamesMatch(Column, TextOf(Names[Index])) << Index;
            if (Tables[Index].Data || !NamesMatch(Key, TextOf(Names[Index])))
                continue;
            Tables[Index] = StartThatMatches(HeaderName, Qualifier);
            Marked |= (u32)HasRunMark(Column) << Index;
        }
    }
    if (Tables[0].Size && !(Bare & 1) && (Count > 1 || Tables[0].Size == HeaderName.Size))
        return (qualified_keys){Tables[0], KeyKind_ID, 0};
    if (Tables[1].Size && Tables[1].Size == Tables[2].Size && Bare <= 1)
        return (qualified_keys){Tables[1], KeyKind_Cell, Marked >> 1};
    return (qualified_keys){0};
}

u64 HashLineKey(const qualified_keys *Keys, text Line) {
    u64 Hash = 0;
    for (u32 Axis = 0; Axis < (Keys->Kind == KeyKind_Cell ? 2U : 1U); Axis++) {
        text Word = TakeWord(&Line);
        s32 Start;
        b32 IsRun = (Keys->RunAxes >> Axis & 1) && ParseIntegerBetween(Word, INT32_MIN, INT32_MAX, &Start);
        Hash = IsRun ? MixBits(Hash + (u32)Start / RUN_LENGTH) : HashText(Hash, Word);
    }
    return Hash;
}

s32 FindKeyColumn(const struct_layout *Layout, text Column) {
    text Key = Layout->KeyKind == KeyKind_Cell ? WithoutRunMark(Column) : Column;
    if (!NamesMatch(TakeUntil(&Key, '.'), Layout->TableName) || !Key.Size)
        Key = Layout->KeyKind == KeyKind_Cell && Layout->TablePrefix.Size ? WithoutRunMark(Column) : Column;
    text Keys = TextOf(Layout->KeyColumns);
    for (s32 Index = 0; Keys.Size; Index++)
        if (NamesMatch(Key, TakeWord(&Keys)) ||
            (Layout->Keys[Index] && NamesMatch(Key, Layout->Keys[Index]->Alias)))
            return Index;
    return -1;
}

// The qualifier is made from the text table's name, which is all that a game without the table knows.
void AppendKeyColumns(buffer *Out, const schema *Schema, table_id Table) {
    text Name = Schema->Tables[Table].TableName;
    for (text Keys = TextOf(Schema->Tables[Table].KeyColumns); Keys.Size;) {
        AppendByte(Out, ' ');
        for (size_t At = 0; Table >= BUILT_IN_TABLE_COUNT && At <= Name.Size; At++)
            if (At == Name.Size)
                AppendByte(Out, '.');
            else if (Name.Data[At] != '_')
                AppendByte(Out, !At || Name.Data[At - 1] == '_' ? Name.Data[At] : ToLower(Name.Data[At]));
        AppendText(Out, TakeWord(&Keys));
    }
}
