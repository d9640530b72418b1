#include "meta/schema.h"

static void NoticeArtName(const schema *Schema, text Name) {
    for (art_table Table = 0; Schema->WhenArtIsNamed && Table < Art_TableCount; Table++) {
        text Start = Schema->Tables[ArtTable(Schema, Table)].TableName;
        if (TextsMatchAnyCase(TextBefore(Name, Start.Size), Start))
            Schema->WhenArtIsNamed();
    }
}

b32 FindTable(const schema *Schema, text Name, table_id *Table) {
    NoticeArtName(Schema, Name);
    for (*Table = 0; *Table < Schema->TableCount; (*Table)++)
        if (NamesMatch(Schema->Tables[*Table].TableName, Name))
            return true;
    return false;
}

b32 FindTextTable(const schema *Schema, text Name, table_id *Table, const member **Member) {
    NoticeArtName(Schema, Name);
    for (*Table = 0; *Table < Schema->TableCount; (*Table)++) {
        const struct_layout *Layout = &Schema->Tables[*Table];
        *Member = NULL;
        if (Layout->KeyKind != KeyKind_Single && NamesMatch(Layout->TableName, Name))
            return true;
        for (u32 Index = 0; Index < Layout->MemberCount; Index++) {
            *Member = &Layout->Members[Index];
            if (NamesMatch((*Member)->TableName, Name) || NamesMatch((*Member)->FormerTableName, Name))
                return true;
        }
    }
    return false;
}

b32 FindTableByPrefix(const schema *Schema, text Name, table_id *Table) {
    for (*Table = BUILT_IN_TABLE_COUNT; *Table < Schema->TableCount; (*Table)++) {
        text Prefix = Schema->Tables[*Table].TablePrefix;
        if (Prefix.Size && TextsMatchAnyCase(TextBefore(Name, Prefix.Size), Prefix))
            return true;
    }
    return false;
}

void AddMistake(schema *Schema, const char *Where, const char *Format, ...) {
    buffer Line = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormat(&Line, "%s: ", Where);
    AppendFormatList(&Line, Format, Arguments);
    va_end(Arguments);
    b32 IsNew = true;
    ForEach(const text, Mistake, &Schema->Mistakes)
        IsNew = IsNew && !TextsMatch(*Mistake, BufferText(&Line));
    if (IsNew)
        PushItem(&Schema->Mistakes, PushText(&Schema->Arena, BufferText(&Line)));
    FreeBuffer(&Line);
}

void AppendMistakes(buffer *Out, const schema *Schema) {
    u32 Count = Schema->Mistakes.Count;
    AppendLine(Out, "%u mistake%s in the game's tables:", Count, Plural(Count));
    ForEach(const text, Mistake, &Schema->Mistakes)
        AppendLine(Out, "  %s", Mistake->Data);
}

void FreeSchema(schema *Schema) {
    if (Schema->Tilesets && *Schema->Tilesets)
        (*Schema->Tilesets)->Free(*Schema->Tilesets);
    Schema->Tilesets = NULL;
    FreeItems(&Schema->Mistakes);
    FreePool(&Schema->Pool);
    FreeArena(&Schema->Arena);
}
