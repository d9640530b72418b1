#include "player/level_records.h"

b32 FindBestMoves(const level_records *Records, tabula_level_ref ID, u32 *Moves) {
    u32 Stored = ID ? GetMapped(&Records->BestMoves, ID) : 0;
    *Moves = Stored ? Stored - 1 : 0;
    return Stored != 0;
}

// True if that is a new record.
static b32 NoteSolvedLevel(level_records *Records, tabula_level_ref ID, u32 Moves) {
    u32 Best;
    b32 WasSolved = FindBestMoves(Records, ID, &Best);
    if (!ID || (WasSolved && Best <= Moves))
        return false;
    if (!WasSolved)
        PushItem(&Records->Solved, ID);
    SetMapped(&Records->BestMoves, ID, Minimum(Moves, UINT32_MAX - 1) + 1);
    return true;
}

static b32 TakeRecordedNumber(text *Line, u32 *Number) {
    integer Parsed = {0};
    b32 Ok = ParseInteger(TakeWord(Line), &Parsed, NULL) == Number_Ok;
    *Number = (u32)Parsed.Magnitude;
    return Ok && !Parsed.IsNegative && Parsed.Magnitude <= UINT32_MAX;
}

static b32 ReadLevelRecord(level_records *Records, text Line) {
    text Kind = TakeWord(&Line);
    u32 ID, Moves;
    if (!TakeRecordedNumber(&Line, &ID))
        return false;
    if (TextsMatch(Kind, Literal("At")))
        Records->At = ID;
    else if (TextsMatch(Kind, Literal("Solved")) && TakeRecordedNumber(&Line, &Moves))
        NoteSolvedLevel(Records, ID, Moves);
    else
        return false;
    return !TrimSpace(Line).Size;
}

// The sound lines of a damaged file still count.
static void ReadLevelRecords(level_records *Records) {
    b32 IsSound = true;
    for (text Lines = BufferText(&Records->File.Lines); Lines.Size;)
        IsSound &= ReadLevelRecord(Records, TakeUntil(&Lines, '\n'));
    Records->IsUnsaved = !IsSound;
    if (!IsSound)
        SetSaveAside(&Records->File, "is damaged");
}

void OpenLevelRecords(level_records *Records, const char *GameName) {
    OpenSaveFile(&Records->File, GameName, "levels");
    ReadLevelRecords(Records);
}

void UpdateLevelRecords(level_records *Records, tabula_level_ref At, tabula_level_ref Solved, u32 Moves) {
    if (!NoteSolvedLevel(Records, Solved, Moves) && At == Records->At && !Records->IsUnsaved)
        return;
    // Another copy of the game may have solved levels meanwhile.
    if (Records->File.Path.Size && RereadSaveFile(&Records->File))
        ReadLevelRecords(Records);
    Records->At = At;
    Records->IsUnsaved = false;
    buffer Lines = {0};
    AppendFormat(&Lines, "At %u\n", At);
    ForEach(const u32, ID, &Records->Solved)
        AppendFormat(&Lines, "Solved %u %u\n", *ID, GetMapped(&Records->BestMoves, *ID) - 1);
    if (Records->File.Path.Size)
        WriteSaveFile(&Records->File, BufferText(&Lines));
    FreeBuffer(&Lines);
}

void FreeLevelRecords(level_records *Records) {
    FreeSaveFile(&Records->File);
    FreeMap(&Records->BestMoves);
    FreeItems(&Records->Solved);
}
