#include "level/access/game_tool.h"

#include "level/access/key_list.h"

void BeginGameTool(game_tool *Tool, level_writer *Writer, b32 IsReadOnly, const row_set *Selection,
                   u64 SelectionMark) {
    level *Level = Writer->Level;
    BeginStage(&Tool->Stage, Writer, IsReadOnly);
    FreeWriteRules(&Tool->Stage.Rules);
    Tool->Stage.Rules.IsForTool = true;
    Tool->HasFailed = Tool->HasCancelled = Tool->IsOutOfIDs = Tool->ClearsSelection = false;
    FreeRowSet(&Tool->NewlySelected);
    while (Tool->Selected.Count < Level->TableCount)
        PushItem(&Tool->Selected, (key_list){0});
    ForEach(key_list, List, &Tool->Selected)
        if (SelectionMark != Tool->SelectionMark)
            List->ListedAt = 0;
    Tool->Selection = Selection;
    Tool->SelectionMark = SelectionMark;
    if (!IsReadOnly) {
        Level->Stage = &Tool->Stage;
        PinPool(&Level->Pool);
    }
}

void EndGameTool(game_tool *Tool) {
    level *Level = Tool->Stage.Writer->Level;
    Level->Stage = NULL;
    UnpinPool(&Level->Pool);
}

void FreeGameTool(game_tool *Tool) {
    FreeStage(&Tool->Stage);
    FreeBuffer(&Tool->Message);
    ForEach(key_list, List, &Tool->Selected)
        FreeKeyList(List);
    FreeItems(&Tool->Selected);
    FreeRowSet(&Tool->NewlySelected);
    *Tool = (game_tool){0};
}

void FailTool(game_tool *Tool, const char *Call, const char *Reason) {
    if (Tool->HasFailed)
        return;
    Tool->HasFailed = true;
    Tool->Message.Size = 0;
    AppendFormat(&Tool->Message, "%s: %s", Call, Reason);
}

game_tool *ToolForWriting(const game_context *Context, const char *Call) {
    game_tool *Tool = Context->Tool;
    if (Tool && Tool->Stage.IsReadOnly)
        FailTool(Tool, Call, "it works only in HandleCommand, and was called from DeclareUI");
    return Tool;
}

static b32 FindToolTable(const game_context *Context, const char *Call, const char *Name, table_id *Table) {
    problem Problem;
    if (FindTableWithIDs(Context->Level->Schema, Name, Table))
        return true;
    SetProblem(&Problem, "the game has no table \"%.*s\" whose rows have IDs", Quoted(TextOf(Name)));
    if (Context->Tool)
        FailTool(Context->Tool, Call, Problem.Text);
    return false;
}

void TabulaCancel(const game_context *Context, const char *Format, ...) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    if (!Tool || Tool->HasFailed)
        return;
    Tool->HasFailed = Tool->HasCancelled = true;
    Tool->Message.Size = 0;
    va_list Arguments;
    va_start(Arguments, Format);
    if (Format)
        AppendFormatList(&Tool->Message, Format, Arguments);
    va_end(Arguments);
}

static const key_list *ListSelected(const game_context *Context, table_id Table) {
    static const key_list Nothing = {0};
    const game_tool *Tool = Context->Tool;
    if (!Tool)
        return &Nothing;
    RefreshKeyList(&Tool->Selected.Items[Table], Context->Level, Table, KeysIn(Tool->Selection, Table));
    return &Tool->Selected.Items[Table];
}

tabula_id_list TabulaSelectedEntities(const game_context *Context) {
    return IDsOfList(ListSelected(Context, Table_Entities));
}

tabula_cell_list TabulaSelectedChunks(const game_context *Context) {
    return CellsOfList(ListSelected(Context, Table_Chunks));
}

tabula_id_list TabulaSelectedRows(const game_context *Context, const char *TableName) {
    table_id Table;
    if (!FindToolTable(Context, __func__, TableName, &Table))
        return (tabula_id_list){0};
    return IDsOfList(ListSelected(Context, Table));
}

void TabulaClearSelection(const game_context *Context) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    if (!Tool)
        return;
    Tool->ClearsSelection = true;
    FreeRowSet(&Tool->NewlySelected);
}

static void SelectForTool(game_tool *Tool, table_id Table, u64 Key) {
    if (Tool)
        AddKey(WritableKeysIn(&Tool->NewlySelected, Table), Key);
}

void TabulaSelectEntity(const game_context *Context, entity_ref ID) {
    SelectForTool(ToolForWriting(Context, __func__), Table_Entities, ID);
}

void TabulaSelectChunk(const game_context *Context, s32 X, s32 Y) {
    SelectForTool(ToolForWriting(Context, __func__), Table_Chunks, KeyOfCell((cell){X, Y}));
}

void TabulaSelectRow(const game_context *Context, const char *TableName, u32 ID) {
    table_id Table;
    if (FindToolTable(Context, __func__, TableName, &Table))
        SelectForTool(ToolForWriting(Context, __func__), Table, ID);
}

static u8 *ChangeForTool(game_tool *Tool, table_id Table, u64 Key) {
    return Tool && FindStagedRow(&Tool->Stage, Table, Key) ? StageRow(&Tool->Stage, Table, Key) : NULL;
}

struct entity *TabulaChangeEntity(const game_context *Context, entity_ref ID) {
    return (struct entity *)ChangeForTool(ToolForWriting(Context, __func__), Table_Entities, ID);
}

struct chunk *TabulaChangeChunk(const game_context *Context, s32 X, s32 Y) {
    u64 Key = KeyOfCell((cell){X, Y});
    return (struct chunk *)ChangeForTool(ToolForWriting(Context, __func__), Table_Chunks, Key);
}

void *TabulaChangeRow(const game_context *Context, const char *TableName, u32 ID) {
    table_id Table;
    if (!FindToolTable(Context, __func__, TableName, &Table))
        return NULL;
    return ChangeForTool(ToolForWriting(Context, __func__), Table, ID);
}

struct level_settings *TabulaChangeSettings(const game_context *Context) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    return (struct level_settings *)ChangeForTool(Tool, Table_Settings, SINGLE_KEY);
}

// Null, having failed the tool, if the game does not declare the type.
static const enum_entry *FindTypeToAdd(game_tool *Tool, const char *Call, table_id Table, u32 Type) {
    const struct_layout *Layout = LayoutOf(Tool->Stage.Writer->Level, Table);
    const enum_entry *Entry = FindEntryByValue(Layout->Type->Type.Enum, Type);
    problem Problem;
    if (!Entry) {
        SetProblem(&Problem, "the game has no %s type %u", Layout->Noun, Type);
        FailTool(Tool, Call, Problem.Text);
    }
    return Entry;
}

// A tool that has failed still gets real rows, as its code goes on and may look them up.
static u8 *AddRowWithNewID(game_tool *Tool, const char *Call, table_id Table, u32 *NewID) {
    stage *Stage = Tool ? &Tool->Stage : NULL;
    b32 CanAdd = Tool && !Stage->IsReadOnly && !Tool->IsOutOfIDs;
    u32 ID = CanAdd ? ChooseNewID(Stage->Writer, Table, &Stage->Tables.Items[Table].Numbers) : 0;
    if (NewID)
        *NewID = ID;
    if (CanAdd && !ID) {
        Tool->IsOutOfIDs = true;
        FailTool(Tool, Call, Stage->Writer->Problem.Text);
    }
    if (!Tool)
        return NULL;
    return ID ? StageNewRow(Stage, Table, ID) : MakeSpareRow(Stage, Table);
}

static b32 ApplyPresets(level *Level, text Type, u8 *Entity) {
    const game *Game = &Level->Schema->Game;
    for (u32 Index = 0; Index < Game->PresetCount; Index++) {
        const entity_preset *Preset = &Game->Presets[Index];
        if (!NamesMatch(TextOf(Preset->EntityType), Type))
            continue;
        const member *Member = FindMember(LayoutOf(Level, Table_Entities), TextOf(Preset->Member));
        if (!ParseValue(&Level->Parser, &Member->Type, TextOf(Preset->Value), Entity + Member->Offset))
            return false;
    }
    return true;
}

struct entity *TabulaAddEntity(const game_context *Context, u32 Type, entity_ref *NewID) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    const enum_entry *Entry = Tool ? FindTypeToAdd(Tool, __func__, Table_Entities, Type) : NULL;
    u8 *Entity = AddRowWithNewID(Tool, __func__, Table_Entities, NewID);
    if (Entry && !Tool->Stage.IsReadOnly) {
        level *Level = Tool->Stage.Writer->Level;
        SetRowType(LayoutOf(Level, Table_Entities), Entity, Type);
        if (!ApplyPresets(Level, TextOf(Entry->Name), Entity))
            FailTool(Tool, __func__, Level->Parser.Problem.Text);
        MirrorToStruct(LayoutOf(Level, Table_Entities), Entity);
    }
    return (struct entity *)Entity;
}

struct chunk *TabulaAddChunk(const game_context *Context, s32 X, s32 Y, u32 Type) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    if (!Tool)
        return NULL;
    const struct_layout *Layout = LayoutOf(Context->Level, Table_Chunks);
    u64 Key = KeyOfCell((cell){X, Y});
    problem Problem = {"the game has no Chunk"};
    if (!HasChunks(Context->Level->Schema) || !CheckRowKey(Layout, Key, &Problem))
        FailTool(Tool, __func__, Problem.Text);
    FindTypeToAdd(Tool, __func__, Table_Chunks, Type);
    u8 *Chunk = ChangeForTool(Tool, Table_Chunks, Key);
    Chunk = Chunk ? Chunk : StageNewRow(&Tool->Stage, Table_Chunks, Key);
    // Mirroring would cut a bad count down, and it must stay to be refused.
    if (CheckWrittenCounts(Layout, Chunk, &Problem)) {
        MirrorFromStruct(Layout, Chunk);
        SetRowType(Layout, Chunk, Type);
        MirrorToStruct(Layout, Chunk);
    }
    return (struct chunk *)Chunk;
}

void *TabulaAddRow(const game_context *Context, const char *TableName, u32 *NewID) {
    table_id Table = 0;
    b32 IsKnown = FindToolTable(Context, __func__, TableName, &Table);
    return AddRowWithNewID(IsKnown ? ToolForWriting(Context, __func__) : NULL, __func__, Table, NewID);
}

static void RemoveForTool(game_tool *Tool, table_id Table, u64 Key) {
    if (Tool)
        StageRemoval(&Tool->Stage, Table, Key);
}

void TabulaRemoveEntity(const game_context *Context, entity_ref ID) {
    RemoveForTool(ToolForWriting(Context, __func__), Table_Entities, ID);
}

void TabulaRemoveChunk(const game_context *Context, s32 X, s32 Y) {
    RemoveForTool(ToolForWriting(Context, __func__), Table_Chunks, KeyOfCell((cell){X, Y}));
}

void TabulaRemoveRow(const game_context *Context, const char *TableName, u32 ID) {
    table_id Table;
    if (FindToolTable(Context, __func__, TableName, &Table))
        RemoveForTool(ToolForWriting(Context, __func__), Table, ID);
}

string TabulaMakeString(const game_context *Context, const char *Text) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    string String = {0};
    if (Tool && !Tool->Stage.IsReadOnly &&
        !StoreString(&Tool->Stage.Writer->Level->Pool, TextOf(Text), (u8 *)&String))
        FailTool(Tool, __func__, POOL_IS_FULL);
    return String;
}

list_handle TabulaMakeList(const game_context *Context, const void *Items, u32 Count, size_t ItemSize) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    list_handle List = {0};
    if (!Tool || Tool->Stage.IsReadOnly || !Count)
        return List;
    if (!Items || !ItemSize)
        FailTool(Tool, __func__, Items ? "ItemSize is 0" : "Items is null");
    else if (ItemSize > MAX_POOL_SIZE / Count ||
             !StoreList(&Tool->Stage.Writer->Level->Pool, (text){Items, Count * ItemSize}, Count,
                        (u8 *)&List))
        FailTool(Tool, __func__, POOL_IS_FULL);
    else
        NoteMadeList(&Tool->Stage.Rules, List, (u32)ItemSize);
    return List;
}
