// Converts text from another encoding to UTF-8, for the DLL and for the XML parser.
#pragma once

#include "platform/platform.h"

internal conversion ConvertToUtf8(const char *Encoding, text Bytes, char *Out, size_t Capacity);
