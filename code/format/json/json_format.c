// Writes JSON for other engines, which Tabula does not read back. docs/json.md describes it.
#include "format/json/json.h"

#include "level/world_tables.h"

#define JSON_VERSION 1

static b32 WriteJsonLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    json_writer Writer = {Out, Level, Spelling, BufferText(&Level->Folder), .Indent = 2};
    AppendFormat(Out, "{\n  \"format\": \"tabula\",\n  \"version\": %d", JSON_VERSION);
    for (table_id Index = 0; Index < Level->Schema->FirstArtTable; Index++) {
        table_id Table = !Index                    ? Table_Settings
                         : Index <= Table_Settings ? Index - 1
                                                   : Index; // Settings go first.
        const char *Name = LayoutOf(Level, Table)->Name;
        if ((!IsTileset(Level) && !IsWorld(Level)) || HasTableValues(Level, Table))
            AppendJsonTable(&Writer, Table,
                            DoStringsMatch(Name, "version") ? "VERSION" : Name); // That is the file's.
    }
    if (IsWorld(Level)) {
        AppendJsonTable(&Writer, WorldTable(Level->Schema, World_Header), "world-header");
        AppendJsonTable(&Writer, WorldTable(Level->Schema, World_Levels), "world-levels");
    }
    AppendJsonArt(&Writer, Losses);
    AppendText(Out, Literal(",\n  \"unknown-tables\": ["));
    ForEach(const note, Note, &Level->Notes) {
        if (Note->Kind != Note_UnknownTable)
            continue;
        if (Out->Data[Out->Size - 1] != '[')
            AppendText(Out, Literal(", "));
        AppendJsonString(Out, Note->Text);
    }
    AppendText(Out, Literal("]\n}\n"));
    return true;
}

internal const file_format *JsonFormat(void) {
    static const file_format Format = {
        .Name = "JSON",
        .Number = 5,
        .Extensions = {".json"},
        .HasEnumSpelling = true,
        .Write = EDITOR_ONLY(WriteJsonLevel),
    };
    return &Format;
}
