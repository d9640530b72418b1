#include "world/renumbering.h"

// "/// Run "tabula world": a merge renumbered their 5 to 77. Our links: 9f3c 12ab"
#define RENUMBERING_NOTE "/// Run \"tabula world\": a merge renumbered "

u64 HashLinkSource(tabula_level_ref Level, const struct_layout *Layout, u64 Key) {
    return MixBits(MixBits((u64)Level << 32 | Crc32(Layout->TableName)) + Key) >> 16;
}

void NoteRenumbering(level *Level, const renumbering *Change) {
    buffer Line = {0};
    AppendFormat(&Line, RENUMBERING_NOTE "%s %u to %u. Our links:", Change->IsOurs ? "our" : "their",
                 Change->From, Change->To);
    ForEach(const u64, Source, &Change->OurLinks)
        AppendFormat(&Line, " %llx", (unsigned long long)*Source);
    AddNote(Level, (note){.Kind = Note_Bottom, .Text = BufferText(&Line)});
    FreeBuffer(&Line);
}

static b32 IsRenumberingNote(const note *Note) {
    return StartsWith(Note->Text, Literal(RENUMBERING_NOTE));
}

b32 RemoveRenumberings(level *Level) {
    u32 Kept = 0, Count = Level->Notes.Count;
    ForEach(const note, Note, &Level->Notes)
        if (!IsRenumberingNote(Note))
            Level->Notes.Items[Kept++] = *Note;
    Level->Notes.Count = Kept;
    return Kept < Count;
}

static u32 ParseNotedID(text Word) {
    integer ID;
    b32 IsID = ParseInteger(Word, &ID, NULL) == Number_Ok && !ID.IsNegative && ID.Magnitude <= UINT32_MAX;
    return IsID ? (u32)ID.Magnitude : 0;
}

renumberings ReadRenumberings(const level *Level) {
    renumberings Changes = {0};
    ForEach(const note, Note, &Level->Notes) {
        if (!IsRenumberingNote(Note))
            continue;
        text Sources = TextFrom(Note->Text, strlen(RENUMBERING_NOTE)), Words = TakeUntil(&Sources, '.');
        renumbering Change = {.IsOurs = TextsMatch(TakeWord(&Words), Literal("our"))};
        Change.From = ParseNotedID(TakeWord(&Words));
        TakeWord(&Words);
        Change.To = ParseNotedID(TakeWord(&Words));
        if (!Change.From || !Change.To)
            continue;
        TakeUntil(&Sources, ':');
        for (u64 Source; ParseHex(TakeWord(&Sources), &Source);)
            PushItem(&Change.OurLinks, Source);
        PushItem(&Changes, Change);
    }
    return Changes;
}

u32 FollowRenumberings(const renumberings *Changes, u32 ID, u64 Source) {
    ForEach(const renumbering, Change, Changes) {
        b32 IsOurLink = false;
        for (u32 Index = 0; Change->From == ID && Index < Change->OurLinks.Count; Index++)
            IsOurLink |= Change->OurLinks.Items[Index] == Source;
        if (Change->From == ID && IsOurLink == Change->IsOurs)
            return Change->To;
    }
    return ID;
}

void FreeRenumberings(renumberings *Changes) {
    ForEach(renumbering, Change, Changes)
        FreeItems(&Change->OurLinks);
    FreeItems(Changes);
}
