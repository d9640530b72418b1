// A list of 32-bit words that is held in pages, so that it grows and is freed without a long pause.
#pragma once

#include "base/base.h"

#define WORDS_IN_PAGE 4096

// A zeroed list is empty. Lowering Count drops words, and keeps their memory.
typedef struct {
    array_of(u32 *) Pages;
    u64 Count;
} word_list;

static inline u32 *WordAt(const word_list *List, u64 Index) {
    return List->Pages.Items[Index / WORDS_IN_PAGE] + Index % WORDS_IN_PAGE;
}

static inline void PushWord(word_list *List, u32 Word) {
    if (List->Count == (u64)List->Pages.Count * WORDS_IN_PAGE)
        PushItem(&List->Pages, (u32 *)Reallocate(NULL, WORDS_IN_PAGE * sizeof(u32)));
    *WordAt(List, List->Count++) = Word;
}

internal u64 WordListBytes(const word_list *List, u64 Extra); // With room for Extra more words.
// Empties the list, and frees some of its memory. False once there was none left.
internal b32 TrimWordList(word_list *List);
