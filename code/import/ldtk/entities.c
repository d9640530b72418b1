// Reads the entities of an LDtk level as objects.
#include "import/ldtk/reader.h"
#include "import/model/art.h"

// Whether a tile looks right when it is stretched over an entity, as every picture is.
static b32 CanStretchLdtkPart(image_fit Fit, pixel_rect Part, point Size) {
    if (Fit == ImageFit_Inside)
        return fabs(Size.X * Part.H - Size.Y * Part.W) < Maximum(Part.W, Part.H);
    return Fit == ImageFit_Stretch || (Size.X == Part.W && Size.Y == Part.H);
}

// Whether a new game draws this picture anyway, as that of an enum's entry, and so follows the field.
static b32 IsPictureOfLdtkEntry(const ldtk_reader *Reader, u32 Class, const import_object *Object,
                                ldtk_picture Picture) {
    u32 Number = Reader->Classes.Items[Class].PictureField;
    const import_value *Value =
        Number && Number <= Object->Fields.Count ? &Object->Fields.Items[Number - 1] : NULL;
    if (!Value || Value->IsNull || Value->Type.Kind != Import_Enum || Value->Type.IsList)
        return false;
    const import_entry *Entry = FindLdtkEntry(Reader, Value->Type.TypeName, Value->Text);
    return Entry && Entry->Tileset == GetMapped(&Reader->Art.TilesetByUid, (u64)Picture.TilesetUid) &&
           memcmp(&Picture.Part, &Entry->ImagePart, sizeof(pixel_rect)) == 0;
}

static tabula_tile ReadLdtkEntityPicture(ldtk_reader *Reader, import_level *Level, u32 ClassIndex,
                                         const import_object *Object) {
    const import_class *Class = &Reader->Import->Classes.Items[ClassIndex];
    const ldtk_class *Look = &Reader->Classes.Items[ClassIndex];
    ldtk_picture Picture = LdtkPictureOfNode(GetChild(Object->From, "__tile"), -1);
    if (!Picture.Part.W)
        Picture = Look->Picture;
    if (!Picture.Part.W || Class->Transparency == 1)
        return 0;
    Picture.Part = CropLdtkPart(Picture.Part, Look->Crop, Object->Size, Class->Pivot);
    b32 CanStretch = CanStretchLdtkPart(Class->ImageFit, Picture.Part, Object->Size);
    b32 IsOfClass = Class->Image && Picture.TilesetUid == Look->Picture.TilesetUid &&
                    memcmp(&Picture.Part, &Class->ImagePart, sizeof(pixel_rect)) == 0;
    // A repeated image must not become a stretched one when its entity is resized, and a picture would not
    // follow a field.
    b32 NeedsGame =
        !CanStretch || Class->Transparency > 0 || Class->ImageFit == ImageFit_Repeat || Look->PictureField;
    if (Reader->Import->IsForNewGame &&
        ((IsOfClass && NeedsGame) || IsPictureOfLdtkEntry(Reader, ClassIndex, Object, Picture))) {
        TileOfLdtkPicture(Reader, NULL, Object->From, Picture); // It warns if the image is LDtk's own.
        return 0;
    }
    tabula_tile Tile = TileOfLdtkPicture(Reader, Level, Object->From, Picture);
    if (Tile && !CanStretch)
        WarnAt(Object->From, "the tile of %.*s is stretched over the entity, and not drawn as '%.*s'",
               Quoted(TextOf(Object->Class)), Quoted(TextOf(Look->FitName)));
    if (Tile && Class->Transparency > 0)
        WarnAt(Object->From, "the opacity of the tile of %.*s is not kept", Quoted(TextOf(Object->Class)));
    return Tile;
}

static void ReadLdtkEntity(ldtk_reader *Reader, ldtk_place Place, u32 Layer, const node *Node) {
    s64 Uid = GetUid(Node, "defUid");
    u32 Number = GetMapped(&Reader->ClassByUid, (u32)Uid);
    if (!Number) {
        FailAt(Node, "the entity '%.*s' has the defUid %d, which the project does not define",
               Quoted(TextOf(GetText(Node, "__identifier", ""))), (s32)Uid);
        return;
    }
    const import_class *Class = &Reader->Import->Classes.Items[Number - 1];
    r64 At[2] = {0};
    ReadLdtkNumbers(RequireChild(Node, "px"), At, 2);
    point Size = {GetReal(Node, "width", 0, MAX_ART_PIXELS, Class->Size.X),
                  GetReal(Node, "height", 0, MAX_ART_PIXELS, Class->Size.Y)};
    import_object Object = {.ID = Place.Level->Objects.Count + 1,
                            .Class = Class->Name,
                            .Middle = {Place.Offset.X + At[0] + (0.5 - Class->Pivot.X) * Size.X,
                                       Place.Offset.Y + At[1] + (0.5 - Class->Pivot.Y) * Size.Y},
                            .Size = Size,
                            .Layer = Layer,
                            .Fields = ReadLdtkValues(Reader, Place, Number - 1, Node),
                            .From = Node};
    Object.Picture = ReadLdtkEntityPicture(Reader, Place.Level, Number - 1, &Object);
    PushItem(&Place.Level->Objects, Object);
    SkipChildren(Node, "__identifier __grid __pivot __tags __smartColor __worldX __worldY");
}

// The board shows entities where they really are, so their layer's offset goes into their positions.
static point TakeLdtkLayerOffset(level *Data, u32 Layer) {
    layer_row *Row = (layer_row *)ChangeImportedRow(Data, Art_Layers, Layer);
    point Offset = Row ? PointOf(Row->Offset) : (point){0, 0};
    if (Row)
        Row->Offset = (v2){0, 0};
    return Offset;
}

void ReadLdtkEntities(ldtk_reader *Reader, import_level *Level, const node *Content) {
    const import_job *Import = Reader->Import;
    ForEachItem(Instance, Content, "layerInstances", NULL) {
        if (Import->Report.HasFailed)
            return;
        u32 Layer = IDOfLdtkLayer(&Reader->Art, Instance);
        const node *Node = FirstItem(Instance, "entityInstances", NULL);
        if (!Node && !DoStringsMatch(GetText(Instance, "__type", ""), "Entities"))
            continue;
        ldtk_place Place = {Level,
                            (s32)GetInteger(Instance, "__gridSize", 1, MAX_CELL_PIXELS, Import->CellPixels),
                            TakeLdtkLayerOffset(Level->Data, Layer)};
        for (; Node && !Import->Report.HasFailed; Node = NextItem(Node))
            ReadLdtkEntity(Reader, Place, Layer, Node);
    }
}
