#include "base/color.h"
#include "import/starter/c_text.h"
#include "import/starter/printing.h"
#include "tiles/tileset.h"

#include <math.h>

#define GOLDEN_DEGREES 137.508 // Steps of this size round the colour wheel stay far apart.

void AppendPathInData(buffer *Out, const game_project *Project, const char *Path) {
    buffer Name = {0};
    SetBuffer(&Name, TextFrom(Platform()->Files.AbsolutePath(Path), strlen(Project->DataFolder)));
    for (size_t At = 0; At < Name.Size; At++)
        Name.Data[At] = (char)(IsPathSeparator(Name.Data[At]) ? '/' : Name.Data[At]);
    AppendCString(Out, BufferText(&Name));
    FreeBuffer(&Name);
}

static void PrintFitOfType(c_writer Writer, const import_class *Class) {
    static const char *const Fits[] = {
        [ImageFit_Inside] = "Inside", [ImageFit_OwnSize] = "OwnSize", [ImageFit_Repeat] = "Repeat"};
    const s32 *Borders = Class->Borders;
    buffer Item = {0};
    if (Class->ImageFit != ImageFit_Stretch)
        AppendFormat(&Item, ".Fit = Fit_%s", Fits[Class->ImageFit]);
    if (Class->ImageFit == ImageFit_Inside || Class->ImageFit == ImageFit_OwnSize) {
        AppendText(&Item, Literal(", .Pivot = {"));
        AppendDouble(&Item, Class->Pivot.X);
        AppendText(&Item, Literal("F, "));
        AppendDouble(&Item, Class->Pivot.Y);
        AppendText(&Item, Literal("F}"));
    }
    if (Borders[0] || Borders[1] || Borders[2] || Borders[3])
        AppendFormat(&Item, ", .Borders = {%d, %d, %d, %d}", Borders[0], Borders[1], Borders[2], Borders[3]);
    if (Class->Transparency > 0)
        AppendFormat(&Item, "%s.Transparency = %d / 100.0F", Item.Size ? ", " : "",
                     (int)round(100 * Class->Transparency));
    if (Item.Size)
        AppendCItem(Writer, BufferText(&Item));
    FreeBuffer(&Item);
}

// Prints a tile, or another part of its image. Drawing an image takes no colour key.
static void PrintImage(c_writer Writer, const game_project *Project, u32 TilesetIndex, u32 Tile,
                       pixel_rect Part) {
    const char *File = Project->Written->Tilesets.Items[TilesetIndex].Data;
    const tileset *Tileset = File ? FindTileset(Project->Schema, File) : NULL;
    tile_source Source;
    buffer Path = {0}, Item = {0};
    if (Tileset && !SheetOf(Tileset)->ColorKey.A && FindTileSource(Tileset, Tile, &Source) &&
        FindArtFile(&Path, BufferText(&Tileset->Data->Folder), StringIn(Tileset->Data, Source.Image))) {
        Part = Part.W ? Part : Source.Part;
        AppendText(&Item, Literal(".Image = {.File = "));
        AppendPathInData(&Item, Project, BufferString(&Path));
        if (Part.W)
            AppendFormat(&Item, ", %d, %d, %d, %d", Part.X, Part.Y, Part.W, Part.H);
        AppendByte(&Item, '}');
        AppendCItem(Writer, BufferText(&Item));
    }
    FreeBuffers(&Path, &Item);
}

// A type has its class's image, or else one if all its objects have pictures.
static void PrintImageOfType(c_writer Writer, const game_project *Project, const found_class *Class) {
    const import_class *Own = Class->Definition;
    b32 IsFitted = Class->HasOwnImage;
    for (u32 Index = 0; Own && Index < Own->FieldCount; Index++)
        IsFitted |= Own->Fields[Index].Look == FieldLook_Picture;
    if (Own && Class->HasOwnImage)
        PrintImage(Writer, Project, Class->Tileset, 1, Own->ImagePart);
    else if (Class->PictureCount && Class->PictureCount == Class->ObjectCount)
        PrintImage(Writer, Project, Class->Tileset, Class->Tile, (pixel_rect){0});
    if (Own && IsFitted)
        PrintFitOfType(Writer, Own);
}

// "TriggerArea" gives TA, and "Door" gives Do. An Object is whatever had no class, so it gets none.
static void PrintInitials(buffer *Out, const char *Name) {
    size_t Word = 1 + strcspn(Name + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    int Each = !DoStringsMatch(Name, "Object");
    AppendFormat(Out, "\"%.*s%.*s\"", Each, Name, Each, Name + (Name[Word] ? Word : 1));
}

static void PrintTypeLooks(buffer *Out, const import_survey *Survey, const game_project *Project) {
    AppendText(Out,
               Literal("// How each type is drawn, unless an entity has been given a tile as its picture.\n"
                       "static const look Looks[] = {\n"));
    for (u32 Index = 0; Index < Survey->Classes.Count; Index++) {
        const found_class *Class = &Survey->Classes.Items[Index];
        color Color =
            Class->Definition && Class->Definition->Color.A
                ? Class->Definition->Color
                : ColorOfHSV((hsv){(r32)fmod(40 + Index * GOLDEN_DEGREES, 360), 0.6F, 0.97F}, UINT8_MAX);
        AppendFormat(Out, "    [Entity_%s] = {", Class->Name);
        PrintInitials(Out, Class->Name);
        AppendFormat(Out, ", .Color = {%u, %u, %u, 255}", Color.R, Color.G, Color.B);
        if (Class->Definition && Class->Definition->IsRound)
            AppendCItem((c_writer){Out, SOURCE_BREAK}, Literal(".Shape = Shape_Ellipse"));
        PrintImageOfType((c_writer){Out, SOURCE_BREAK}, Project, Class);
        AppendText(Out, Literal("},\n"));
    }
    AppendText(Out, Literal("};\n\n"));
}

// A member that has become text, to hold the values of several types, gives no look.
static field_look LookOfField(const found_field *Field) {
    const import_field *Own = Field->Definition;
    return Own && Own->Default.Type.Kind == Field->Type.Kind && !Field->Type.IsList ? Own->Look
                                                                                    : FieldLook_None;
}

static void PrintLooksOfEnum(buffer *Out, const game_project *Project, const found_enum *Enum,
                             const import_enum *Own) {
    buffer Prefix = {0};
    AppendCName(&Prefix, TextOf(Enum->Name));
    AppendFormat(Out, "// For the types that show an entry of %s.\nstatic const look LooksOf%s[] = {\n",
                 Enum->Name, BufferString(&Prefix));
    for (const import_entry *Entry = Own->Entries; Entry < Own->Entries + Own->EntryCount; Entry++) {
        const char *Name = FindSurveyedEntry(Enum, Entry->Name)->Name;
        AppendFormat(Out, "    [%s_%s] = {", BufferString(&Prefix), Name);
        AppendText(Out, Literal(".Initials = "));
        PrintInitials(Out, Name);
        if (Entry->Tileset)
            PrintImage((c_writer){Out, SOURCE_BREAK}, Project, Entry->Tileset - 1, 1, Entry->ImagePart);
        AppendText(Out, Literal("},\n"));
    }
    AppendText(Out, Literal("};\n\n"));
    FreeBuffer(&Prefix);
}

static b32 GivesPictures(const found_field *Field) {
    return LookOfField(Field) == FieldLook_Picture && Field->Type.Enum->Entries.Count;
}

static void PrintEntryLooks(buffer *Out, const import_survey *Survey, const game_project *Project) {
    key_map Printed = {0};
    ForEach(found_field *const, Field, &Survey->Entity.Fields) {
        const found_enum *Enum = (*Field)->Type.Enum;
        if (GivesPictures(*Field) && AddMapped(&Printed, (uintptr_t)Enum, true))
            ForEach(const import_enum, Own, &Survey->Import->Enums)
                if (!Own->IsOfGrid && DoStringsMatch(Own->Name, Enum->Original))
                    PrintLooksOfEnum(Out, Project, Enum, Own);
    }
    FreeMap(&Printed);
}

static void PrintLookOfField(buffer *Out, const import_survey *Survey, const found_field *Field) {
    field_look Look = LookOfField(Field);
    if (Look == FieldLook_None || (Look == FieldLook_Picture && !GivesPictures(Field)))
        return;
    AppendFormat(Out, "    if (Entity->Type == Entity_%s)\n        ",
                 Survey->Classes.Items[Field->Owner].Name);
    if (Look != FieldLook_Picture) {
        AppendFormat(Out, "Look.%s = Entity->%s;\n", Look == FieldLook_Color ? "Color" : "Label",
                     Field->Member->Name);
        return;
    }
    buffer Prefix = {0};
    AppendCName(&Prefix, TextOf(Field->Type.Enum->Name));
    AppendFormat(Out, "ShowEntry(&Look, LooksOf%s, ArrayCount(LooksOf%s), (u32)Entity->%s);\n",
                 BufferString(&Prefix), BufferString(&Prefix), Field->Member->Name);
    FreeBuffer(&Prefix);
}

// The other editor's own fields that the template draws by, and the lines of GetLook that pass them on.
static const struct {
    const char *Field;
    import_kind Kind;
    const char *Before, *After;
} LookLines[] = {
    {"Shape", Import_Enum, "Look.Shape = ", ""},
    {"Points", Import_Offset, "Look.Points = ", ""},
    {"Angle", Import_Angle, "Look.Degrees = ", ""},
    {"IsHidden", Import_Bool, "Look.IsHidden = ", ""},
    {"Opacity", Import_Real, "Look.Transparency = 1 - (r32)", ""},
    {"Text", Import_Text, "Look.Text = ", ""},
    {"FontSize", Import_Integer, "Look.FontSize = (r32)", ""},
    {"TextColor", Import_Color, "Look.TextColor = ", ""},
    {"Wraps", Import_Bool, "Look.Wraps = ", ""},
    {"TextAlignX", Import_Enum, "Look.TextAnchor.X = (r32)(", " % 3) / 2"},
    {"TextAlignY", Import_Enum, "Look.TextAnchor.Y = (r32)", " / 2"},
};

static b32 IsFieldOfLookLine(const found_field *Field, u32 Line) {
    return DoStringsMatch(Field->BuiltIn, LookLines[Line].Field) &&
           Field->Type.Kind == LookLines[Line].Kind &&
           Field->Type.IsList == (LookLines[Line].Kind == Import_Offset) &&
           (!Field->Type.Enum || Field->Type.Enum->IsBuiltIn);
}

// If a user's field has the same name, the types may differ in which member means this.
static void PrintLookLine(buffer *Out, const import_survey *Survey, u32 Line) {
    const member_definition *Common = NULL;
    b32 IsCommon = true;
    ForEach(found_field *const, Field, &Survey->Entity.Fields)
        Common = !Common && IsFieldOfLookLine(*Field, Line) ? (*Field)->Member : Common;
    ForEach(found_field *const, Field, &Survey->Entity.Fields)
        IsCommon &= ((*Field)->Member == Common) == IsFieldOfLookLine(*Field, Line);
    ForEach(found_field *const, Field, &Survey->Entity.Fields) {
        if (!IsFieldOfLookLine(*Field, Line))
            continue;
        if (!IsCommon)
            AppendFormat(Out, "    if (Entity->Type == Entity_%s)\n    ",
                         Survey->Classes.Items[(*Field)->Owner].Name);
        AppendFormat(Out, "    %sEntity->%s%s;\n", LookLines[Line].Before, (*Field)->Member->Name,
                     LookLines[Line].After);
        if (IsCommon)
            break;
    }
}

static void PrintGetLook(buffer *Out, const import_survey *Survey) {
    AppendText(Out,
               Literal("look GetLook(const entity *Entity) {\n"
                       "    look Look = Looks[(u32)Entity->Type < ArrayCount(Looks) ? Entity->Type : 0];\n"));
    for (u32 Line = 0; Line < ArrayCount(LookLines); Line++)
        PrintLookLine(Out, Survey, Line);
    ForEach(found_field *const, Field, &Survey->Entity.Fields)
        PrintLookOfField(Out, Survey, *Field);
    AppendText(Out, Literal("    return Look;\n}\n\n"));
}

void PrintGameLooks(buffer *Out, const game_design *Design, const game_project *Project) {
    AppendText(Out,
               Literal("// How each type of entity looks. art.c does the drawing.\n#include \"game.h\"\n\n"));
    PrintTypeLooks(Out, &Design->Survey, Project);
    PrintEntryLooks(Out, &Design->Survey, Project);
    PrintGetLook(Out, &Design->Survey);
    Out->Size--; // The blank line after the last function.
}
