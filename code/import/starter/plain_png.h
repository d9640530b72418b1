// Writes a PNG file that is small if the picture has long runs of one colour. It needs no library.
#pragma once

#include "base/base.h"

internal void AppendPlainPng(buffer *Out, const color *Pixels, u32 Width, u32 Height);
