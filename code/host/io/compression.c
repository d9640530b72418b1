#include "host/io/io.h"

#ifdef TABULA_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef TABULA_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#define TOO_MUCH_DATA "the data inflates past its declared size of %llu bytes"
#define TOO_LITTLE_DATA "the data inflates to %llu bytes, but its declared size is %llu"

#ifdef TABULA_HAS_ZLIB
static b32 InflateBytes(text Packed, u8 *Out, size_t Size, problem *Problem) {
    z_stream Stream = {.next_in = (const Bytef *)Packed.Data, .avail_in = (uInt)Packed.Size};
    if (inflateInit2(&Stream, MAX_WBITS + 32) != Z_OK) // The 32 makes it take both zlib's header and gzip's.
        return Fail(Problem, "out of memory");
    Stream.next_out = Out;
    Stream.avail_out = (uInt)Size;
    int Status = inflate(&Stream, Z_FINISH);
    if (Status == Z_BUF_ERROR && Stream.avail_in)
        SetProblem(Problem, TOO_MUCH_DATA, (unsigned long long)Size);
    else if (Status != Z_STREAM_END)
        SetProblem(Problem, "the compressed data is damaged: %s",
                   Stream.msg ? Stream.msg : "it is cut short");
    else if (Stream.avail_out)
        SetProblem(Problem, TOO_LITTLE_DATA, (unsigned long long)Stream.total_out, (unsigned long long)Size);
    inflateEnd(&Stream);
    return Status == Z_STREAM_END && !Stream.avail_out;
}
#endif

#ifdef TABULA_HAS_ZSTD
static b32 DecompressZstd(text Packed, u8 *Out, size_t Size, problem *Problem) {
    size_t Result = ZSTD_decompress(Out, Size, Packed.Data, Packed.Size);
    if (ZSTD_getErrorCode(Result) == ZSTD_error_dstSize_tooSmall)
        return Fail(Problem, TOO_MUCH_DATA, (unsigned long long)Size);
    if (ZSTD_isError(Result))
        return Fail(Problem, "the compressed data is damaged: %s", ZSTD_getErrorName(Result));
    return Result == Size ||
           Fail(Problem, TOO_LITTLE_DATA, (unsigned long long)Result, (unsigned long long)Size);
}
#endif

b32 DecompressBytes(packing Packing, text Packed, u8 *Out, size_t Size, problem *Problem) {
#ifdef TABULA_HAS_ZLIB
    if (Packing != Packing_Zstd)
        return InflateBytes(Packed, Out, Size, Problem);
#endif
#ifdef TABULA_HAS_ZSTD
    if (Packing == Packing_Zstd)
        return DecompressZstd(Packed, Out, Size, Problem);
#endif
    (void)Packed, (void)Out, (void)Size;
    return Fail(Problem,
                "this build of Tabula cannot read the compressed data, because it was made without %s",
                Packing == Packing_Zstd ? "zstd" : "zlib");
}
