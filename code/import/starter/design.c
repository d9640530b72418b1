#include "import/starter/design.h"

static void AppendPixelCount(buffer *Out, r64 Pixels) {
    AppendReal(Out, (r32)Pixels);
    Out->Size -= EndsWithAnyCase(BufferText(Out), Literal(".0")) ? 2 : 0;
}

static const found_field *FindBuiltInShape(import_survey *Survey, const found_class *Class) {
    ForEach(found_field *const, Field, &Survey->Entity.Fields)
        if (&Survey->Classes.Items[(*Field)->Owner] == Class &&
            DoStringsMatch((*Field)->BuiltIn, SHAPE_FIELD))
            return (*Field)->Type.Enum ? *Field : NULL;
    return NULL;
}

// A new entity has the size of its class, or else that of the class's first object.
static void DesignLookPresets(game_design *Design, const found_class *Class) {
    import_survey *Survey = &Design->Survey;
    r64 Cell = Survey->Import->CellPixels;
    b32 IsPoint = DoStringsMatch(Class->Shape, "Point");
    b32 HasSize = IsPoint || (Class->Size.X > 0 && Class->Size.Y > 0);
    if (HasSize && (Class->Size.X != Cell || Class->Size.Y != Cell)) {
        buffer Size = {0};
        AppendPixelCount(&Size, Class->Size.X);
        AppendByte(&Size, ' ');
        AppendPixelCount(&Size, Class->Size.Y);
        PushItem(&Design->Presets,
                 (entity_preset){Class->Name, "Dim", PushText(&Survey->Arena, BufferText(&Size)).Data});
        FreeBuffer(&Size);
    }
    b32 NeedsNoMore =
        IsPoint || DoStringsMatch(Class->Shape, "Ellipse") || DoStringsMatch(Class->Shape, "Capsule");
    const found_field *Shape = NeedsNoMore ? FindBuiltInShape(Survey, Class) : NULL;
    if (Shape)
        PushItem(&Design->Presets, (entity_preset){Class->Name, Shape->Member->Name, Class->Shape});
}

// The editor shows any other type at the size of a new one.
static const char *DesignResizable(game_design *Design) {
    u32_array Classes = {0};
    for (u32 Index = 0; Index < Design->Survey.Classes.Count; Index++) {
        const found_class *Class = &Design->Survey.Classes.Items[Index];
        const import_class *Definition = Class->Definition;
        if (!Definition || Definition->IsResizable || Definition->Size.X <= 0 || Class->SizesDiffer)
            PushItem(&Classes, Index);
    }
    const char *List = ListDesignedTypes(Design, &Classes);
    FreeItems(&Classes);
    return List;
}

static const char *GroupOfFoundClass(const found_class *Class) {
    const char *Group = Class->Definition ? Class->Definition->Group : NULL;
    return TrimSpace(TextOf(Group)).Size ? Group : NULL;
}

static void DesignPaletteGroups(game_design *Design) {
    const import_survey *Survey = &Design->Survey;
    key_map Seen = {0};
    u32_array Classes = {0};
    for (u32 First = 0; First < Survey->Classes.Count; First++) {
        const char *Group = GroupOfFoundClass(&Survey->Classes.Items[First]);
        if (!Group || !AddMapped(&Seen, HashText(0, TextOf(Group)), 1))
            continue;
        Classes.Count = 0;
        for (u32 Index = First; Index < Survey->Classes.Count; Index++)
            if (DoStringsMatch(GroupOfFoundClass(&Survey->Classes.Items[Index]), Group))
                PushItem(&Classes, Index);
        PushItem(&Design->PaletteGroups, (tabula_palette_group){Group, ListDesignedTypes(Design, &Classes)});
    }
    FreeItems(&Classes);
    FreeMap(&Seen);
}

static const char *GuessAvatar(const import_survey *Survey) {
    static const char *const Names[] = {"Player", "Hero", "PlayerStart", "PlayerSpawn", "Start", "Spawn"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        ForEach(const found_class, Class, &Survey->Classes)
            if (NamesMatch(TextOf(Class->Name), TextOf(Names[Index])))
                return Class->Name;
    return NULL;
}

b32 DesignGame(game_design *Design) {
    if (!SurveyImport(&Design->Survey))
        return false;
    DesignEnums(Design);
    if (!DesignStructs(Design))
        return false;
    ForEach(const found_class, Class, &Design->Survey.Classes)
        DesignLookPresets(Design, Class);
    DesignPaletteGroups(Design);
    game *Game = &Design->Game;
    Game->Enums = Design->Enums.Items;
    Game->EnumCount = Design->Enums.Count;
    Game->Structs = Design->Structs.Items;
    Game->StructCount = Design->Structs.Count;
    Game->Presets = Design->Presets.Items;
    Game->PresetCount = Design->Presets.Count;
    Game->PaletteGroups = Design->PaletteGroups.Items;
    Game->PaletteGroupCount = Design->PaletteGroups.Count;
    Game->Roles = (tabula_roles){.CellSize = (r32)Design->Survey.Import->CellPixels, .Pivot = {0.5F, 0.5F}};
    Game->Resizable = DesignResizable(Design);
    Game->Avatar = GuessAvatar(&Design->Survey);
    return true;
}

void FreeGameDesign(game_design *Design) {
    FreeImportSurvey(&Design->Survey);
    FreeItems(&Design->Enums);
    FreeItems(&Design->EnumStyles);
    FreeItems(&Design->Structs);
    FreeItems(&Design->Presets);
    FreeItems(&Design->PaletteGroups);
    FreeMap(&Design->Taken);
}
