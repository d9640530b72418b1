// Finds the layers' tables in relational text before it is read, as a level has them only on demand.
#include "format/text/text.h"

#include "format/text/header.h"
#include "level/layer_names.h"

// With bare keys, as people type them, the name might be that of any unknown table. So the columns must fit.
static b32 IsHeaderOfCells(const struct_layout *Kind, const text_header *Header) {
    if (Header->Keys.Table.Size)
        return Header->Keys.Kind == KeyKind_Cell && Header->Keys.Table.Size == Header->Name.Size;
    text Columns = Header->Columns;
    u32 Found = 0;
    for (text Word; (Word = TakeWord(&Columns)).Size;)
        Found += FindKeyColumn(Kind, Word) >= 0 || FindMember(Kind, Word) == Kind->Core[0];
    return Found == 3;
}

static u32 LineNumberAt(text Text, const char *Line) {
    u32 Number = 1;
    for (const char *At = Text.Data; At < Line; At++)
        Number += *At == '\n';
    return Number;
}

b32 AddLayerTablesOfText(level *Level, text Text, diagnostics *Diagnostics) {
    for (text Rest = Text; FindByte(Rest, '/') < Rest.Size;) {
        const char *Start = Rest.Data + FindByte(Rest, '/');
        while (Start > Rest.Data && Start[-1] != '\n')
            Start--;
        Rest = TextBetween(Start, Rest.Data + Rest.Size);
        text Line = TrimSpace(TakeUntil(&Rest, '\n'));
        if (!StartsWith(Line, Literal("//")))
            continue;
        text Body = TextFrom(Line, 2);
        u32 LayerID;
        const struct_layout *Kind = SplitLayerTableName(Level->Schema, TakeWord(&Body), &LayerID);
        text_header Header = Kind ? ReadHeader(Level->Schema, Line) : (text_header){0};
        problem Problem;
        if (Kind && Header.Kind != Header_Known && IsHeaderOfCells(Kind, &Header) &&
            !RequireLayerTable(Level, Kind, LayerID, &(table_id){0}, &Problem))
            return ReportError(Diagnostics, AtLine(LineNumberAt(Text, Start)), "%s", Problem.Text);
    }
    return true;
}
