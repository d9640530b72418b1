#include "host/images.h"

#include "host/os.h"
#include "host/streams.h"

#ifdef TABULA_HAS_SDL_IMAGE
#include <SDL_image.h>
#define LoadSurface(File, Extension) IMG_LoadTyped_RW(File, 1, Extension)
#define WritePng(Surface, Stream) IMG_SavePNG_RW(Surface, Stream, 1)
#else
#define LoadSurface(File, Extension) ((void)(Extension), SDL_LoadBMP_RW(File, 1))
#define WritePng(Surface, Stream) \
    (SDL_RWclose(Stream), SDL_SetError("this build has no SDL2_image; use .bmp"))
#endif

static struct {
    image List[MAX_IMAGES];
    u32 Count;
    problem Problem;
} Images;

static void LoadImageFile(image *Image) {
    Image->Stamp = OsStamp(BufferString(&Image->Path));
    problem Problem;
    SDL_RWops *File = OpenFileReader(Image->Path.Data, &Problem);
    const char *Dot = strrchr(Image->Path.Data, '.');
    SDL_Surface *Surface = File ? LoadSurface(File, Dot ? Dot + 1 : NULL) : NULL;
    if (!Surface) {
        SetProblem(&Images.Problem, "%s: cannot load this image: %s", Image->Path.Data,
                   File ? SDL_GetError() : Problem.Text);
        return;
    }
    SDL_FreeSurface(Image->Surface);
    Image->Surface = Surface;
    Image->Version++;
}

u32 FindImageFile(const char *File) {
    u32 Index = 0;
    while (Index < Images.Count && !TextsMatch(BufferText(&Images.List[Index].File), TextOf(File)))
        Index++;
    if (Index == MAX_IMAGES)
        return 0;
    image *Image = &Images.List[Index];
    if (Index == Images.Count) {
        Images.Count++;
        SetBuffer(&Image->File, TextOf(File));
        AppendFormat(&Image->Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), File);
        LoadImageFile(Image);
    }
    return Image->Surface ? Index + 1 : 0;
}

const image *GetImage(u32 Number) {
    return &Images.List[Number - 1];
}

b32 ReloadChangedImages(void) {
    b32 Changed = false;
    for (image *Image = Images.List; Image < Images.List + Images.Count; Image++) {
        if (!StampsMatch(OsStamp(Image->Path.Data), Image->Stamp)) {
            LoadImageFile(Image);
            Changed = true;
        }
    }
    return Changed;
}

b32 TakeImageProblem(problem *Problem) {
    *Problem = Images.Problem;
    Images.Problem.Text[0] = 0;
    return Problem->Text[0] != 0;
}

void FreeImages(void) {
    for (image *Image = Images.List; Image < Images.List + Images.Count; Image++) {
        FreeBuffer(&Image->File);
        FreeBuffer(&Image->Path);
        SDL_FreeSurface(Image->Surface);
        Image->Surface = NULL;
    }
    Images.Count = 0;
}

// SDL's BMP writer seeks, so it gets a block of memory that is large enough.
static int WriteBmp(SDL_Surface *Surface, buffer *Out) {
    size_t Room = (size_t)(Surface->pitch + 4) * (size_t)Surface->h + 1024;
    SDL_RWops *Stream = SDL_RWFromMem(ReserveBytes(Out, Room), (int)Room);
    int Result = Stream ? SDL_SaveBMP_RW(Surface, Stream, 0) : -1;
    if (Stream) {
        Out->Size = (size_t)SDL_RWtell(Stream);
        SDL_RWclose(Stream);
    }
    return Result;
}

b32 SaveSurface(SDL_Surface *Surface, const char *Path, problem *Problem) {
    buffer Bytes = {0};
    int Result = EndsWithAnyCase(TextOf(Path), Literal(".bmp")) ? WriteBmp(Surface, &Bytes)
                                                                : WritePng(Surface, OpenBufferWriter(&Bytes));
    b32 Ok = Result == 0 ? SaveFileSafely(Path, BufferText(&Bytes), Problem)
                         : Fail(Problem, "cannot encode it: %s", SDL_GetError());
    FreeBuffer(&Bytes);
    return Ok;
}
