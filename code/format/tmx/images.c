// Finds the images that a map names, and saves those that Tiled could not make from them. A new image is
// named after its content, so none ever replaces another, and maps in one folder share them.
#include "format/tmx/tmx.h"

#define TMX_NAME_BYTES 40 // Of the original's name in a new image's.
// As the editor draws art, so that a scaled picture gets the same pixels.
#define TMX_FIRST_INSET (1.0 / 128)
#define TMX_LAST_INSET (1.0 / 256)

tmx_picture FindTmxPicture(tmx_writer *Writer, const level *Owner, string File, color Key, pixel_rect Part,
                           pixels Usual) {
    buffer Places = {0};
    ListArtPlaces(&Places, BufferText(&Owner->Folder), StringIn(Owner, File));
    const art_image *Image = Platform()->Atlas.FindArtImage(BufferText(&Places), Key);
    FreeBuffer(&Places);
    if (!Image->Pixels)
        WarnOfTmx(Writer, "%s; the map names it all the same", Image->Problem);
    pixels Size = Image->Pixels ? (pixels){Image->Width, Image->Height} : Usual;
    if (Part.W < 1 || Part.H < 1)
        Part = (pixel_rect){0, 0, Size.X, Size.Y};
    if (Part.X < 0 || Part.Y < 0 || (Image->Pixels && (Part.X >= Size.X || Part.Y >= Size.Y)))
        Part = (pixel_rect){0};
    if (Image->Pixels)
        Part =
            (pixel_rect){Part.X, Part.Y, Minimum(Part.W, Size.X - Part.X), Minimum(Part.H, Size.Y - Part.Y)};
    return (tmx_picture){Owner, File, Image, Part};
}

b32 IsWholeTmxImage(const tmx_picture *Picture) {
    const art_image *Image = Picture->Image;
    return !Picture->Part.X && !Picture->Part.Y &&
           (!Image->Pixels || (Picture->Part.W == Image->Width && Picture->Part.H == Image->Height));
}

text TmxPathOf(tmx_writer *Writer, text Folder, text File) {
    buffer Found = {0};
    FindArtFile(&Found, Folder, File);
    Writer->Path.Size = 0;
    AppendArtPath(&Writer->Path, Writer->Folder, BufferString(&Found), false);
    FreeBuffer(&Found);
    return BufferText(&Writer->Path);
}

void AddTmxImage(tmx_writer *Writer, text Path, pixels Size, color Key) {
    BeginTmxTag(Writer, "image");
    AddTmxText(Writer, "source", Path);
    if (Key.A)
        AppendFormat(Writer->Out, " trans=\"%02x%02x%02x\"", Key.R, Key.G, Key.B);
    AddTmxNumber(Writer, "width", Size.X, 0);
    AddTmxNumber(Writer, "height", Size.Y, 0);
    EndTmxTag(Writer, "image");
}

// The writer's Path is the image's path from the map.
static text SaveTmxImage(tmx_writer *Writer, const picture *Picture, pixels Size) {
    buffer Folder = {0}, File = {0};
    problem Problem;
    AppendFormat(&Folder, "%.*s" TMX_IMAGE_FOLDER, Spread(Writer->Folder));
    AppendFormat(&File, "%.*s%s", Spread(Writer->Folder), BufferString(&Writer->Path));
    b32 Ok = Writer->MayAddImages && !HasErrors(Writer->Diagnostics);
    if (Ok && !IsRegularFile(BufferString(&File)) &&
        !(Platform()->Files.MakeFolders(BufferString(&Folder), &Problem) &&
          Platform()->SavePicture(Picture, (u32)Size.X, (u32)Size.Y, BufferString(&File), &Problem))) {
        WarnOfTmx(Writer, "cannot add images to %s: %s", BufferString(&Folder), Problem.Text);
        Ok = Writer->MayAddImages = false;
    }
    FreeBuffers(&Folder, &File);
    return Ok ? BufferText(&Writer->Path) : Literal("");
}

static void NameTmxPicture(tmx_writer *Writer, const tmx_picture *Picture, pixels Size, rect Place) {
    const pixel_rect Part = Picture->Part;
    const r64 Shape[] = {Size.X, Size.Y, Place.X, Place.Y, Place.W, Place.H, Part.W};
    u64 Hash = HashText(0, (text){(const char *)Shape, sizeof(Shape)});
    for (s64 Y = Part.Y; Y < Part.Y + Part.H; Y++) {
        const color *Line = Picture->Image->Pixels + Y * Picture->Image->Width + Part.X;
        Hash = HashText(Hash, (text){(const char *)Line, (size_t)Part.W * sizeof(color)});
    }
    text Name = WithoutExtension(FileNameOf(StringIn(Picture->Owner, Picture->File)));
    SetBuffer(&Writer->Path, Literal(TMX_IMAGE_FOLDER "/"));
    for (size_t At = 0; At < Minimum(Name.Size, TMX_NAME_BYTES); At++)
        AppendByte(&Writer->Path,
                   (char)(IsLower(ToLower(Name.Data[At])) || IsDigit(Name.Data[At]) ? Name.Data[At] : '_'));
    AppendFormat(&Writer->Path, "-%012llx.png", (unsigned long long)(Hash >> 16));
}

static v2 TexelOfTmxImage(const art_image *Image, r64 X, r64 Y) {
    return (v2){(r32)((Image->Left + X) / Image->TextureWidth),
                (r32)((Image->Top + Y) / Image->TextureHeight)};
}

text SaveTmxPicture(tmx_writer *Writer, const tmx_picture *Picture, pixels Size, rect Place) {
    const art_image *Image = Picture->Image;
    if (!Image->Pixels || Size.X < 1 || Size.Y < 1 || Maximum(Size.X, Size.Y) > MAX_IMAGE_SIDE ||
        (s64)Size.X * Size.Y > MAX_IMAGE_PIXELS)
        return Literal("");
    const pixel_rect Part = Picture->Part;
    vertex Quad[4];
    StoreQuad(Quad, (v2){Place.X, Place.Y}, (v2){Place.X + Place.W, Place.Y + Place.H},
              TexelOfTmxImage(Image, Part.X + TMX_FIRST_INSET, Part.Y + TMX_FIRST_INSET),
              TexelOfTmxImage(Image, Part.X + Part.W - TMX_LAST_INSET, Part.Y + Part.H - TMX_LAST_INSET),
              (color){255, 255, 255, 255});
    draw_batch Batch = {{0, 0, (r32)Size.X, (r32)Size.Y}, 0, 1, Image->Texture};
    NameTmxPicture(Writer, Picture, Size, Place);
    text Path = SaveTmxImage(Writer, &(picture){.Vertices = Quad, .Batches = &Batch, .BatchCount = 1}, Size);
    if (Path.Size)
        WarnOfTmx(Writer,
                  "the map uses copies of parts of %.*s, in the folder " TMX_IMAGE_FOLDER
                  "; export again after changing that image",
                  Spread(FileNameOf(StringIn(Picture->Owner, Picture->File))));
    return Path;
}

text SaveTmxSwatch(tmx_writer *Writer, color Color, pixels Size) {
    Color.A = 0xFF;
    Writer->Path.Size = 0;
    AppendFormat(&Writer->Path, TMX_IMAGE_FOLDER "/%02x%02x%02x-%dx%d.png", Color.R, Color.G, Color.B, Size.X,
                 Size.Y);
    return SaveTmxImage(Writer, &(picture){.Background = Color}, Size);
}
