// Converts text to UTF-8 with the C library's iconv.
#include "host/os/posix.h"

#include <errno.h>
#include <iconv.h>

conversion OsConvertToUtf8(const char *Encoding, text Bytes, char *Out, size_t Capacity) {
    iconv_t Converter = iconv_open("UTF-8", Encoding);
    if ((intptr_t)Converter == -1)
        return (conversion){.End = Conversion_UnknownEncoding};
    size_t Left = Bytes.Size, Room = Capacity;
    size_t Status = iconv(Converter, &(char *){(char *)Bytes.Data}, &Left, &Out, &Room);
    conversion Result = {Left ? Conversion_BadBytes : Conversion_Done, Bytes.Size - Left, Capacity - Room};
    if (Status == (size_t)-1 && errno == EINVAL)
        Result.End = Conversion_CutShort;
    iconv_close(Converter);
    return Result;
}
