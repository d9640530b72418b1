#include "host/os/os.h"
#include "host/sdl/renderer.h"

#define ART_PAGE_SIZE 1024
#define LARGEST_ON_PAGE 256
#define MAX_IMAGE_FILE_SIZE ((u64)MAX_IMAGE_PIXELS * 5)
#define STAMPS_IN_A_POLL 128
#define MOST_KEYS_FOR_A_FILE 8 // Dragging in a colour picker asks for hundreds, so the oldest is replaced.
#define MOST_LENT_BYTES (1 << 28)

typedef struct {
    art_image Image;
    u32 Number; // Of the image that has its pixels. Its Texture may be a page instead.
    u64 AskedAt;
    buffer Places;
    color Key;
    size_t Place; // Where the path of its file starts in Places. The first, while it is missing.
    file_stamp Stamp;
    problem Problem;
    b32 IsReported; // The game draws it itself, so no panel would tell of its problem.
} art_file;

static struct {
    array_of(art_file *) Files;
    key_map FileByName; // Of the data folder's images. Gives an index in Files, plus one.
    u64 PixelCount, Questions;
    u32 Version, NextToPoll;
    u32 PageCount, ShelfTop, ShelfHeight, ShelfEnd; // The last page is filled in rows, or shelves.

    array_of(buffer) Lent;
    key_map LentByPath; // Gives an index in Lent, plus one.
    size_t LentSize;
} ArtImages;

static const buffer *FindLentImage(const char *Path) {
    u32 Number = GetMapped(&ArtImages.LentByPath, HashText(0, TextOf(Path)));
    return Number ? &ArtImages.Lent.Items[Number - 1] : NULL;
}

b32 LendArtImage(const char *Path, text Bytes) {
    if (FindLentImage(Path))
        return true;
    if (ArtImages.LentSize + Bytes.Size > MOST_LENT_BYTES)
        return false;
    ArtImages.LentSize += Bytes.Size;
    PushItem(&ArtImages.Lent, (buffer){0});
    SetBuffer(LastItem(&ArtImages.Lent), Bytes);
    SetMapped(&ArtImages.LentByPath, HashText(0, TextOf(Path)), ArtImages.Lent.Count);
    return true;
}

static b32 AddArtPage(void) {
    image *Page = GetImage(FIRST_ART_TEXTURE + MAX_ART_IMAGES + ArtImages.PageCount);
    Page->Surface =
        SDL_CreateRGBSurfaceWithFormat(0, ART_PAGE_SIZE, ART_PAGE_SIZE, 32, SDL_PIXELFORMAT_RGBA32);
    if (!Page->Surface)
        return false;
    ArtImages.PageCount++;
    ArtImages.ShelfTop = ArtImages.ShelfHeight = ArtImages.ShelfEnd = 0;
    return true;
}

// Leaves the image as it is if the pages are full.
static void PlaceOnPage(art_image *Image) {
    u32 Width = (u32)Image->Width, Height = (u32)Image->Height;
    if (ArtImages.ShelfEnd + Width > ART_PAGE_SIZE) {
        ArtImages.ShelfTop += ArtImages.ShelfHeight;
        ArtImages.ShelfHeight = ArtImages.ShelfEnd = 0;
    }
    b32 HasRoom = ArtImages.PageCount && ArtImages.ShelfTop + Height <= ART_PAGE_SIZE;
    if (!HasRoom && (ArtImages.PageCount == MAX_ART_PAGES || !AddArtPage()))
        return;
    Image->Texture = FIRST_ART_TEXTURE + MAX_ART_IMAGES + ArtImages.PageCount - 1;
    Image->Left = ArtImages.ShelfEnd;
    Image->Top = ArtImages.ShelfTop;
    Image->TextureWidth = Image->TextureHeight = ART_PAGE_SIZE;
    ArtImages.ShelfEnd += Width;
    ArtImages.ShelfHeight = Maximum(ArtImages.ShelfHeight, Height);
}

static void CopyToPage(const art_image *Image) {
    image *Page = GetImage(Image->Texture);
    color *To = (color *)Page->Surface->pixels + (size_t)Image->Top * ART_PAGE_SIZE + Image->Left;
    for (size_t Y = 0; Y < (size_t)Image->Height; Y++)
        memcpy(To + Y * ART_PAGE_SIZE, Image->Pixels + Y * (size_t)Image->Width,
               sizeof(color) * (size_t)Image->Width);
    Page->Version++;
}

static u64 CountSurfacePixels(const SDL_Surface *Surface) {
    return Surface ? (u64)Surface->w * (u64)Surface->h : 0;
}

static void ClearKeyedPixels(SDL_Surface *Surface, color Key) {
    color *Pixel = Surface->pixels;
    for (u64 Left = CountSurfacePixels(Surface); Key.A && Left; Left--, Pixel++)
        if (Pixel->R == Key.R && Pixel->G == Key.G && Pixel->B == Key.B)
            *Pixel = (color){0};
}

// An image that keeps its size keeps its place on a page.
static void AdoptSurface(art_file *File, SDL_Surface *Surface) {
    image *Own = GetImage(File->Number);
    art_image *Image = &File->Image;
    ArtImages.PixelCount += CountSurfacePixels(Surface) - CountSurfacePixels(Own->Surface);
    if (!Own->Surface || Own->Surface->w != Surface->w || Own->Surface->h != Surface->h) {
        *Image = (art_image){NULL, File->Problem.Text, Surface->w,     Surface->h, File->Number, 0,
                             0,    (u32)Surface->w,    (u32)Surface->h};
        if (Maximum(Surface->w, Surface->h) <= LARGEST_ON_PAGE)
            PlaceOnPage(Image);
    }
    SDL_FreeSurface(Own->Surface);
    *Own = (image){Surface, Own->Version + 1};
    ClearKeyedPixels(Surface, File->Key);
    Image->Pixels = Surface->pixels;
    Image->Width = Surface->w;
    Image->Height = Surface->h;
    if (Image->Texture != File->Number)
        CopyToPage(Image);
}

static b32 CheckImageSize(const art_file *File, u32 Width, u32 Height, problem *Problem) {
    u64 Others = ArtImages.PixelCount - CountSurfacePixels(GetImage(File->Number)->Surface);
    if (Maximum(Width, Height) > MAX_IMAGE_SIDE || (u64)Width * Height > MAX_IMAGE_PIXELS)
        return Fail(Problem, "it is %u by %u pixels, and the limit is %d a side and %d in all", Width, Height,
                    MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
    return Others + (u64)Width * Height <= MAX_PIXELS_IN_ALL_IMAGES ||
           Fail(Problem, "all images together may have %d pixels", MAX_PIXELS_IN_ALL_IMAGES);
}

static b32 DecodeArtFile(art_file *File, buffer *Bytes, problem *Problem) {
    const char *Path = File->Places.Data + File->Place;
    u32 Width = 0, Height = 0;
    if (File->Stamp.Kind != File_Regular)
        return Fail(Problem, "there is no such file");
    if (File->Stamp.Size > MAX_IMAGE_FILE_SIZE)
        return Fail(Problem, "the file is larger than %d MB", (int)(MAX_IMAGE_FILE_SIZE >> 20));
    if (FindLentImage(Path))
        SetBuffer(Bytes, BufferText(FindLentImage(Path)));
    else if (!ReadWholeFile(Path, Bytes, Problem))
        return false;
    if (!PeekImageSize(BufferText(Bytes), &Width, &Height))
        return Fail(Problem, "it is not a PNG, JPEG, GIF or BMP file");
    if (!CheckImageSize(File, Width, Height, Problem))
        return false;
    SDL_Surface *Surface = DecodeImage(BufferText(Bytes), Path);
    // A GIF's picture can be larger than its header says.
    if (Surface && CheckImageSize(File, (u32)Surface->w, (u32)Surface->h, Problem)) {
        AdoptSurface(File, Surface);
        return true;
    }
    if (!Surface)
        SetProblem(Problem, "%s", SDL_GetError());
    SDL_FreeSurface(Surface);
    return false;
}

// Returns how many paths it tried.
static u32 LocateArtFile(art_file *File) {
    u32 Tries = 0;
    for (size_t At = 0; At < File->Places.Size; At += strlen(File->Places.Data + At) + 1, Tries++) {
        File->Place = At;
        const char *Path = File->Places.Data + At;
        File->Stamp = FindLentImage(Path) ? (file_stamp){.Kind = File_Regular} : OsStamp(Path);
        if (File->Stamp.Kind == File_Regular)
            return Tries + 1;
    }
    File->Place = 0;
    File->Stamp = (file_stamp){.Kind = File_Missing};
    return Tries;
}

// A file that is there but does not load may be half written, so its last pixels stay.
static void LoadArtFile(art_file *File) {
    problem Problem;
    buffer Bytes = {0};
    File->Problem.Text[0] = 0;
    if (!DecodeArtFile(File, &Bytes, &Problem)) {
        buffer Path = {0};
        SetCleanPath(&Path, TextOf(File->Places.Data + File->Place));
        SetProblem(&File->Problem, "%s: cannot load this image: %s", BufferString(&Path), Problem.Text);
        FreeBuffer(&Path);
    }
    if (File->IsReported && File->Problem.Text[0])
        ReportImageProblem(File->Problem.Text);
    if (File->Stamp.Kind != File_Regular) {
        File->Image.Pixels = NULL;
        File->Image.Width = File->Image.Height = 0;
    }
    FreeBuffer(&Bytes);
}

static art_file *AddArtFile(text Places) {
    art_file *File = Allocate(art_file, 1);
    File->Number = FIRST_ART_TEXTURE + ArtImages.Files.Count;
    File->Image.Problem = File->Problem.Text;
    SetBuffer(&File->Places, Places);
    PushItem(&ArtImages.Files, File);
    return File;
}

const art_image *FindArtImageFile(text Places, color Key) {
    static const art_image OneTooMany = {.Problem = "cannot load more than 8192 images"};
    _Static_assert(MAX_ART_IMAGES == 8192, "the message names the limit");
    art_file *Oldest = NULL;
    u32 KeyCount = 0;
    Key = Key.A ? (color){Key.R, Key.G, Key.B, 255} : (color){0};
    ForEach(art_file *, Known, &ArtImages.Files) {
        if (!TextsMatch(BufferText(&(*Known)->Places), Places))
            continue;
        if (memcmp(&(*Known)->Key, &Key, sizeof(Key)) == 0) {
            (*Known)->AskedAt = ++ArtImages.Questions;
            return &(*Known)->Image;
        }
        Oldest = !KeyCount++ || (*Known)->AskedAt < Oldest->AskedAt ? *Known : Oldest;
    }
    if (KeyCount < MOST_KEYS_FOR_A_FILE && ArtImages.Files.Count == MAX_ART_IMAGES)
        return &OneTooMany;
    art_file *File = KeyCount < MOST_KEYS_FOR_A_FILE ? AddArtFile(Places) : Oldest;
    ArtImages.Version += File == Oldest;
    File->Key = Key;
    File->AskedAt = ++ArtImages.Questions;
    LocateArtFile(File);
    LoadArtFile(File);
    return &File->Image;
}

const art_image *FindDataImageFile(const char *Name) {
    u64 Key = HashText(0, TextOf(Name));
    u32 Number = GetMapped(&ArtImages.FileByName, Key);
    if (Number && !ArtImages.Files.Items[Number - 1]->Key.A) // A colour key may have taken its place.
        return &ArtImages.Files.Items[Number - 1]->Image;
    buffer Path = {0};
    AppendFormat(&Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), Name);
    const art_image *Image = FindArtImageFile((text){Path.Data, Path.Size + 1}, (color){0});
    FreeBuffer(&Path);
    for (u32 Index = 0; Index < ArtImages.Files.Count; Index++) {
        if (&ArtImages.Files.Items[Index]->Image == Image) {
            ArtImages.Files.Items[Index]->IsReported = true;
            SetMapped(&ArtImages.FileByName, Key, Index + 1);
        }
    }
    if (Image->Problem[0])
        ReportImageProblem(Image->Problem);
    return Image;
}

u32 VersionOfArtImages(void) {
    return ArtImages.Version;
}

b32 ReloadChangedArtImages(void) {
    u32 Before = ArtImages.Version;
    for (u32 Left = ArtImages.Files.Count, Stamps = 0; Left && Stamps < STAMPS_IN_A_POLL; Left--) {
        art_file *File = ArtImages.Files.Items[ArtImages.NextToPoll++ % ArtImages.Files.Count];
        file_stamp Old = File->Stamp;
        b32 IsSame = Old.Kind == File_Regular && StampsMatch(OsStamp(File->Places.Data + File->Place), Old);
        Stamps += IsSame ? 1 : LocateArtFile(File);
        if (!StampsMatch(File->Stamp, Old)) {
            LoadArtFile(File);
            ArtImages.Version++;
        }
    }
    return ArtImages.Version != Before;
}

void FreeArtImages(void) {
    ForEach(art_file *, File, &ArtImages.Files) {
        FreeBuffer(&(*File)->Places);
        Release(*File);
    }
    ForEach(buffer, Bytes, &ArtImages.Lent)
        FreeBuffer(Bytes);
    FreeItems(&ArtImages.Lent);
    FreeMap(&ArtImages.LentByPath);
    ArtImages.LentSize = 0;
    FreeItems(&ArtImages.Files);
    FreeMap(&ArtImages.FileByName);
    ArtImages.PixelCount = ArtImages.PageCount = 0;
    ArtImages.Version++;
}
