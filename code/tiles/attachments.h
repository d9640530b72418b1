// The caches that tile art keeps on a level.
#pragma once

#include "level/level.h"

// An attachment starts as Size zeroed bytes. A const level can gain one too, as it is only a cache.
static inline attachment *RequireAttachment(const level *Level, u32 Which, size_t Size,
                                            void (*Free)(attachment *)) {
    if (!Level->Attached[Which]) {
        ((level *)Level)->Attached[Which] = (attachment *)Allocate(u8, Size);
        Level->Attached[Which]->Free = Free;
    }
    return Level->Attached[Which];
}

static inline void DropAttachment(const level *Level, u32 Which) {
    if (Level->Attached[Which])
        Level->Attached[Which]->Free(Level->Attached[Which]);
    ((level *)Level)->Attached[Which] = NULL;
}
