// SDL_iconv is the C library's iconv where there is one. Windows has none, and SDL's own substitute knows
// only Latin-1 and the Unicode encodings, so code pages go to the system there.
#include "host/io/io.h"
#include "host/os/os.h"

#include <SDL.h>

conversion ConvertToUtf8(const char *Encoding, text Bytes, char *Out, size_t Capacity) {
    conversion Result = {.End = Conversion_UnknownEncoding};
#ifdef _WIN32
    if (OsConvertCodePage(TextOf(Encoding), Bytes, Out, &Result))
        return Result;
#endif
    SDL_iconv_t Converter = SDL_iconv_open("UTF-8", Encoding);
    if ((intptr_t)Converter == -1)
        return Result;
    text Rest = Bytes;
    size_t Room = Capacity;
    size_t Status = SDL_iconv(Converter, &Rest.Data, &Rest.Size, &(char *){Out}, &Room);
    SDL_iconv_close(Converter);
    Result = (conversion){Rest.Size ? Conversion_BadBytes : Conversion_Done, Bytes.Size - Rest.Size,
                          Capacity - Room};
    if (Status == SDL_ICONV_EINVAL)
        Result.End = Conversion_CutShort;
#ifdef _WIN32
    // SDL's substitute writes U+FFFD for bad bytes and goes on. Converting back shows where they were.
    char *Back = SDL_iconv_string(Encoding, "UTF-8", Out, Result.Written);
    for (size_t At = 0; Back && At < Result.Read; At++)
        if (Back[At] != Bytes.Data[At])
            Result = (conversion){Conversion_BadBytes, At, 0};
    SDL_free(Back);
#endif
    return Result;
}
