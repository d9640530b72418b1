// Reads the entities of an LDtk level as objects.
#include "import/ldtk/reader.h"

// Keeps the piece of Part that is Size large, around the pivot.
static pixel_rect CropLdtkPart(pixel_rect Part, point Size, point Pivot) {
    s32 W = (s32)Clamp(round(Size.X), 1, Part.W), H = (s32)Clamp(round(Size.Y), 1, Part.H);
    return (pixel_rect){Part.X + (s32)((Part.W - W) * Clamp(Pivot.X, 0, 1)),
                        Part.Y + (s32)((Part.H - H) * Clamp(Pivot.Y, 0, 1)), W, H};
}

// A picture is always stretched over its entity. This crops it as LDtk does, and says whether it then looks
// the same.
static b32 FitLdtkPicture(const ldtk_class *Class, point Size, pixel_rect *Part) {
    r64 Scale = Class->Fit == TileFit_Cover ? fmax(Size.X / Part->W, Size.Y / Part->H) : 1;
    if ((Class->Fit == TileFit_Cover || Class->Fit == TileFit_Cropped) && Scale > 0)
        *Part = CropLdtkPart(*Part, (point){Size.X / Scale, Size.Y / Scale}, Class->Pivot);
    if (Class->Fit == TileFit_Inside)
        return fabs(Size.X * Part->H - Size.Y * Part->W) < Maximum(Part->W, Part->H);
    return Class->Fit == TileFit_Stretch || Class->Fit == TileFit_Cover ||
           (Size.X == Part->W && Size.Y == Part->H);
}

static tabula_tile ReadLdtkEntityPicture(ldtk_reader *Reader, import_level *Level, const ldtk_class *Class,
                                         const import_object *Object) {
    ldtk_picture Picture = LdtkPictureOfNode(GetChild(Object->From, "__tile"), -1);
    if (!Picture.Part.W)
        Picture = Class->Picture;
    if (!Picture.Part.W || Class->HidesPicture)
        return 0;
    b32 LooksTheSame = FitLdtkPicture(Class, Object->Size, &Picture.Part);
    tabula_tile Tile = TileOfLdtkPicture(Reader, Level, Object->From, Picture);
    if (Tile && !LooksTheSame)
        WarnAt(Object->From, "the tile of %.*s is stretched over the entity, and not drawn as '%.*s'",
               Quoted(TextOf(Object->Class)), Quoted(TextOf(Class->FitName)));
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
    const ldtk_class *Look = &Reader->Classes.Items[Number - 1];
    r64 At[2] = {0};
    ReadLdtkNumbers(RequireChild(Node, "px"), At, 2);
    point Size = {GetReal(Node, "width", 0, MAX_ART_PIXELS, Class->Size.X),
                  GetReal(Node, "height", 0, MAX_ART_PIXELS, Class->Size.Y)};
    import_object Object = {
        .ID = Place.Level->Objects.Count + 1,
        .Class = Class->Name,
        .Middle = {At[0] + (0.5 - Look->Pivot.X) * Size.X, At[1] + (0.5 - Look->Pivot.Y) * Size.Y},
        .Size = Size,
        .Layer = Layer,
        .Fields = ReadLdtkValues(Reader, Place, Number - 1, Node),
        .From = Node};
    Object.Picture = ReadLdtkEntityPicture(Reader, Place.Level, Look, &Object);
    PushItem(&Place.Level->Objects, Object);
    SkipChildren(Node, "__identifier __grid __pivot __tags __smartColor __worldX __worldY");
}

void ReadLdtkEntities(ldtk_reader *Reader, import_level *Level, const node *Content) {
    const import *Import = Reader->Import;
    ForEachItem(Instance, Content, "layerInstances", NULL) {
        const node *Node = FirstItem(Instance, "entityInstances", NULL);
        if (!Node || Import->Report.HasFailed)
            continue;
        u32 Layer = IDOfLdtkLayer(&Reader->Art, Instance);
        ldtk_place Place = {Level,
                            (s32)GetInteger(Instance, "__gridSize", 1, MAX_CELL_PIXELS, Import->CellPixels)};
        for (; Node && !Import->Report.HasFailed; Node = NextItem(Node))
            ReadLdtkEntity(Reader, Place, Layer, Node);
    }
}
