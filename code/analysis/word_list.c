#include "analysis/word_list.h"

#define PAGES_FREED_AT_ONCE 128

u64 WordListBytes(const word_list *List, u64 Extra) {
    u64 Pages = Maximum(List->Pages.Count, (List->Count + Extra + WORDS_IN_PAGE - 1) / WORDS_IN_PAGE);
    return Pages * (WORDS_IN_PAGE * sizeof(u32) + sizeof(u32 *));
}

b32 TrimWordList(word_list *List) {
    b32 HadPages = List->Pages.Count > 0;
    List->Count = 0;
    for (u32 Freed = 0; Freed < PAGES_FREED_AT_ONCE && List->Pages.Count; Freed++)
        Release(List->Pages.Items[--List->Pages.Count]);
    if (!List->Pages.Count)
        FreeItems(&List->Pages);
    return HadPages;
}
