#include "format/sokoban/sokoban.h"

static b32 IsOneString(const member *Member) {
    return Member && Member->Type.Shape == Shape_One && IsTextKind(Member->Type.Kind);
}

b32 CheckSokobanLegend(const schema *Schema, diagnostics *Diagnostics) {
    if (!HasSokoban(Schema))
        return ReportError(Diagnostics, InFile, "Sokoban text is not a format of this game");
    const sokoban_legend *Legend = &Schema->Game.Sokoban;
    const char *Names[] = {Legend->Floor, Legend->Player, Legend->Box, Legend->Goal};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        const struct_layout *Layout = &Schema->Tables[Index ? Table_Entities : Table_Chunks];
        if (!Names[Index] || !FindEntryByName(Layout->Type->Type.Enum, TextOf(Names[Index])))
            return ReportError(Diagnostics, InFile,
                               "the game's Sokoban legend names '%.*s', which is no %s type",
                               Spread(TextOf(Names[Index])), Layout->Noun);
    }
    return !Legend->Title ||
           IsOneString(FindMember(&Schema->Tables[Table_Settings], TextOf(Legend->Title))) ||
           ReportError(Diagnostics, InFile,
                       "the game's Sokoban legend names '%s', which is no string in the settings",
                       Legend->Title);
}

// Gives null for a member that is not saved. The title or solution is then kept as a comment.
static const member *FindSettingString(const schema *Schema, const char *Name) {
    const member *Member = Name ? FindAddressed(&Schema->Tables[Table_Settings], TextOf(Name)) : NULL;
    return IsOneString(Member) ? Member : NULL;
}

const member *SokobanTitleMember(const schema *Schema) {
    return FindSettingString(Schema, Schema->Game.Sokoban.Title);
}

const member *SokobanSolutionMember(const schema *Schema) {
    return FindSettingString(Schema, Schema->Game.SolutionMember);
}

text GetSettingString(const level *Level, const member *Member) {
    return Member ? LoadText(&Level->Pool, &Member->Type,
                             FindRow(Level, Table_Settings, SINGLE_KEY) + Member->Offset)
                  : Literal("");
}

const u8 *AddSokobanFloor(level *Level, cell Cell, problem *Problem) {
    return AddRowOfType(Level, Table_Chunks, KeyOfCell(Cell), Level->Schema->Game.Sokoban.Floor, Problem);
}

const u8 *AddSokobanPiece(level *Level, const char *Type, cell Cell, problem *Problem) {
    const schema *Schema = Level->Schema;
    const struct_layout *Layout = &Schema->Tables[Table_Entities];
    u8 *Row = AddRowOfType(Level, Table_Entities, CountRows(Level, Table_Entities) + 1, Type, Problem);
    if (!Row)
        return NULL;
    for (u32 Index = 0; Index < Schema->Game.PresetCount; Index++) {
        const entity_preset *Preset = &Schema->Game.Presets[Index];
        if (!NamesMatch(TextOf(Preset->EntityType), TextOf(Type)))
            continue;
        const member *Member = FindMember(Layout, TextOf(Preset->Member));
        if (Preset->Value) // The schema has checked that it parses.
            ParseValue(&Level->Parser, &Member->Type, TextOf(Preset->Value), Row + Member->Offset);
    }
    if (SetRowPosition(Layout, Row, (v2){(r32)Cell.X, (r32)Cell.Y})) // A preset's size may move the centre.
        return Row;
    SetProblem(Problem, "the game's positions do not reach the cell (%d, %d)", Cell.X, Cell.Y);
    return NULL;
}
