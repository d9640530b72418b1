#include "editor/world/verdict_cache.h"

#include "analysis/lane.h"
#include "platform/platform.h"

static const char *PathOfVerdicts(verdict_cache *Cache) {
    Cache->Scratch.Size = 0;
    AppendFormat(&Cache->Scratch, "%s" VERDICT_FILE, Platform()->Files.KnownFolder(Folder_State));
    return BufferString(&Cache->Scratch);
}

static void RememberVerdict(verdict_cache *Cache, u64 Key, puzzle_verdict Verdict) {
    PushItem(&Cache->Verdicts, Verdict);
    SetMapped(&Cache->VerdictByKey, Key, Cache->Verdicts.Count);
}

// A line is "KEY KIND MOVES STATES;" in hexadecimal. Any other, such as one that was cut short, is skipped.
static void ReadVerdictLine(verdict_cache *Cache, text Line) {
    u64 Numbers[4];
    if (!EndsWithAnyCase(Line, Literal(";")))
        return;
    Line.Size--;
    for (u32 Index = 0; Index < ArrayCount(Numbers); Index++)
        if (!ParseHex(TakeUntil(&Line, ' '), &Numbers[Index]) || (Index && Numbers[Index] > UINT32_MAX))
            return;
    if (!Line.Size && Numbers[1] <= Verdict_Unreadable)
        RememberVerdict(Cache, Numbers[0],
                        (puzzle_verdict){(verdict_kind)Numbers[1], (u32)Numbers[2], (u32)Numbers[3]});
}

static void ReadVerdicts(verdict_cache *Cache) {
    if (Cache->IsRead)
        return;
    Cache->IsRead = true;
    buffer Bytes = {0};
    const char *Library = Platform()->Workers.LibraryPath();
    // Code that cannot be read matches no other.
    if (Library)
        Cache->Code = ReadWholeFile(Library, &Bytes, &(problem){""}) ? HashText(0, BufferText(&Bytes))
                                                                     : Platform()->RandomSeed();
    Bytes.Size = 0;
    if (ReadWholeFile(PathOfVerdicts(Cache), &Bytes, &(problem){""}))
        for (text Rest = BufferText(&Bytes); Rest.Size;)
            ReadVerdictLine(Cache, TakeUntil(&Rest, '\n'));
    if (Cache->Verdicts.Count > MOST_CACHED_VERDICTS) {
        text Newer = TextFrom(BufferText(&Bytes), Bytes.Size / 2);
        TakeUntil(&Newer, '\n');
        Platform()->Files.Write(PathOfVerdicts(Cache), Newer, &(problem){""});
    }
    FreeBuffer(&Bytes);
}

// The rules cannot read comments, so those are left out.
u64 KeyOfVerdict(verdict_cache *Cache, level *Level) {
    ReadVerdicts(Cache);
    u32 NoteCount = Level->Notes.Count;
    Level->Notes.Count = 0;
    WriteSearchRequest(&Cache->Scratch, Level, true);
    Level->Notes.Count = NoteCount;
    return HashText(Cache->Code, BufferText(&Cache->Scratch));
}

puzzle_verdict FindCachedVerdict(verdict_cache *Cache, u64 Key) {
    ReadVerdicts(Cache);
    u32 Number = GetMapped(&Cache->VerdictByKey, Key);
    return Number ? Cache->Verdicts.Items[Number - 1] : (puzzle_verdict){0};
}

void CacheVerdict(verdict_cache *Cache, u64 Key, puzzle_verdict Verdict) {
    const file_api *Disk = &Platform()->Files;
    ReadVerdicts(Cache);
    RememberVerdict(Cache, Key, Verdict);
    buffer Line = {0};
    AppendFormat(&Line, "%016llx %x %x %x;\n", (unsigned long long)Key, (u32)Verdict.Kind, Verdict.Moves,
                 Verdict.States);
    if (Disk->MakeFolders(Disk->KnownFolder(Folder_State), &(problem){""}))
        Disk->Append(PathOfVerdicts(Cache), BufferText(&Line), false, &(problem){""});
    FreeBuffer(&Line);
}

void FreeVerdictCache(verdict_cache *Cache) {
    FreeItems(&Cache->Verdicts);
    FreeMap(&Cache->VerdictByKey);
    FreeBuffer(&Cache->Scratch);
}
