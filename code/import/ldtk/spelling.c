// Reads names, colours and rectangles as LDtk spells them.
#include "base/color.h"
#include "import/ldtk/reader.h"

const char *GetLdtkName(const node *Node, const char *Member) {
    node *Child = RequireChild(Node, Member);
    const char *Name = NameOfNode(Child, "?");
    if (!Name[0])
        FailAt(Child, "'%s' is empty", Member);
    return Name[0] ? Name : "?";
}

color LdtkColorOfNode(node *Node, color Default) {
    if (!Node)
        return Default;
    if (Node->Kind == Node_Number) {
        u32 Bits = (u32)IntegerOfNode(Node, INT32_MIN, UINT32_MAX, 0);
        return (color){(u8)(Bits >> 16), (u8)(Bits >> 8), (u8)Bits, 255};
    }
    color Color;
    problem Problem;
    if (Node->Kind == Node_Text && ParseHexColor(TextOf(TextOfNode(Node, "")), &Color, &Problem))
        return Color;
    FailAt(Node, "this must be a colour, such as \"#ff8000\"");
    return Default;
}

b32 ReadLdtkNumbers(node *Node, r64 *Out, u32 Count) {
    if (!Node)
        return false;
    number_list List = NumbersOfNode(Node);
    if (List.Count != Count)
        return FailAt(Node, "'%s' must have %u numbers, not %u", Node->Name, Count, List.Count);
    for (u32 Index = 0; Index < List.Count; Index++)
        if (!(fabs(List.Items[Index]) <= MAX_ART_PIXELS))
            return FailAt(Node, "'%s' has a number beyond %d", Node->Name, MAX_ART_PIXELS);
    for (u32 Index = 0; Index < List.Count; Index++)
        Out[Index] = List.Items[Index];
    return List.Count > 0;
}

static s32 GetLdtkLength(const node *Node, const char *Name) {
    return (s32)IntegerOfNode(RequireChild(Node, Name), -MAX_ART_PIXELS, MAX_ART_PIXELS, 0);
}

ldtk_picture LdtkPictureOfNode(node *Node, s64 DefaultTilesetUid) {
    if (Node && Node->Kind != Node_Object)
        FailAt(Node, "this must be a tile: an object with tilesetUid, x, y, w and h");
    if (!Node || Node->Kind != Node_Object)
        return (ldtk_picture){0};
    ldtk_picture Picture = {.TilesetUid =
                                GetInteger(Node, "tilesetUid", INT32_MIN, INT32_MAX, DefaultTilesetUid)};
    r64 Old[4]; // Before LDtk 1.0.
    if (ReadLdtkNumbers(GetChild(Node, "srcRect"), Old, 4))
        Picture.Part = (pixel_rect){(s32)Old[0], (s32)Old[1], (s32)Old[2], (s32)Old[3]};
    else
        Picture.Part = (pixel_rect){GetLdtkLength(Node, "x"), GetLdtkLength(Node, "y"),
                                    GetLdtkLength(Node, "w"), GetLdtkLength(Node, "h")};
    return Picture.Part.W > 0 && Picture.Part.H > 0 ? Picture : (ldtk_picture){0};
}

node *FirstOfLdtkList(node *List) {
    if (List && List->Kind != Node_Array)
        FailAt(List, "'%s' must be a list%s", List->Name,
               List->Kind == Node_Numbers ? ", but not of numbers" : "");
    return List && List->Kind == Node_Array ? FirstChild(List) : NULL;
}

node ItemOfLdtkNumbers(const node *List, u32 Index) {
    return (node){
        .Parent = List->Parent, .Name = List->Name, .Number = List->Numbers[Index], .Kind = Node_Number};
}

pixel_rect CropLdtkPart(pixel_rect Part, ldtk_crop Crop, point Size, point Pivot) {
    if (Crop == LdtkCrop_None || Part.W < 1 || Size.X < 1 || Size.Y < 1)
        return Part;
    r64 Scale = Crop == LdtkCrop_Scaled ? fmax(Size.X / Part.W, Size.Y / Part.H) : 1;
    s32 W = (s32)Clamp(round(Size.X / Scale), 1, Part.W), H = (s32)Clamp(round(Size.Y / Scale), 1, Part.H);
    return (pixel_rect){Part.X + (s32)((Part.W - W) * Clamp(Pivot.X, 0, 1)),
                        Part.Y + (s32)((Part.H - H) * Clamp(Pivot.Y, 0, 1)), W, H};
}
