#include "format/io/entries.h"

#include "format/encoding.h"
#include "format/io/versions.h"

u32 CountEntriesIn(const schema *Schema, text Collection) {
    level_source Source = OpenSource(Schema, NULL, Collection, NULL);
    u32 Count = CountSourceEntries(&Source);
    CloseSource(&Source);
    return Count;
}

b32 CanAddEntry(const schema *Schema, text Collection) {
    level_source Source = OpenSource(Schema, NULL, Collection, NULL);
    b32 CanAdd = CountSourceEntries(&Source) && Source.Format->AddEntry;
    CloseSource(&Source);
    return CanAdd;
}

b32 AddEntry(const level *Level, text Collection, buffer *Out, diagnostics *Losses) {
    level_source Source = OpenSource(Level->Schema, NULL, Collection, NULL);
    Out->Size = 0;
    b32 Ok = CountSourceEntries(&Source) && Source.Format->AddEntry
                 ? Source.Format->AddEntry(Level, &Source, Out, Losses)
                 : ReportError(Losses, InFile, "this is no longer a collection that can be added to");
    CloseSource(&Source);
    return Ok;
}

b32 IsAddedEntry(const schema *Schema, text Collection, u32 Entry) {
    level_source Source = OpenSource(Schema, NULL, Collection, NULL);
    b32 IsAdded = Entry && Entry <= CountSourceEntries(&Source) && Source.Format->IsAddedEntry &&
                  Source.Format->IsAddedEntry(&Source, Entry - 1);
    CloseSource(&Source);
    return IsAdded;
}

b32 ReplaceAddedEntry(const level *Level, text Collection, u32 Entry, buffer *Out, diagnostics *Losses) {
    level_source Source = OpenSource(Level->Schema, NULL, Collection, NULL);
    Out->Size = 0;
    b32 Ok = Source.Format->ReplaceEntry(Level, &Source, Entry - 1, Out, Losses);
    CloseSource(&Source);
    return Ok;
}

// Null Data if the format cannot tell where the entry is.
static text FindEntryBytes(const level_source *Source, u32 Index) {
    return Index < CountSourceEntries(Source) && Source->Format->BytesOfEntry
               ? Source->Format->BytesOfEntry(Source, Index)
               : (text){0};
}

typedef struct {
    const level_source *Source;
    text Removed; // A part of the source's bytes. If it is empty, it still says where Inserted goes.
    text Inserted;
    entry_list Expected;
} entry_splice;

static b32 HasExpectedEntries(const entry_splice *Splice, text Bytes, b32 WithTitles) {
    level_source New = OpenSource(Splice->Source->Schema, NULL, Bytes, NULL);
    b32 Ok = New.Format == Splice->Source->Format && CountSourceEntries(&New) == Splice->Expected.Count;
    for (u32 Index = 0; Ok && Index < Splice->Expected.Count; Index++) {
        collection_entry Found = New.Entries->Items[Index], Expected = Splice->Expected.Items[Index];
        Ok = Found.Hash == Expected.Hash && (!WithTitles || TextsMatch(Found.Title, Expected.Title));
    }
    CloseSource(&New);
    return Ok;
}

// The entries on either side may need blank lines to stay apart. Free text does not always say whose title a
// line is, so as a last resort this settles for the same content. It frees the splice.
static b32 ApplySplice(entry_splice *Splice, buffer *Out) {
    static const u32 LineEnds[][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}, {0, 2}};
    text Bytes = Splice->Source->Bytes, Removed = Splice->Removed;
    b32 Ok = false;
    for (u32 Try = 0; !Ok && Try < 2 * ArrayCount(LineEnds); Try++) {
        const u32 *Counts = LineEnds[Try % ArrayCount(LineEnds)];
        SetBuffer(Out, TextBetween(Bytes.Data, Removed.Data));
        for (u32 Count = 0; Count < Counts[0]; Count++)
            AppendText(Out, FindLineEnd(Bytes));
        AppendText(Out, Splice->Inserted);
        for (u32 Count = 0; Count < Counts[1]; Count++)
            AppendText(Out, FindLineEnd(Bytes));
        AppendText(Out, TextBetween(Removed.Data + Removed.Size, Bytes.Data + Bytes.Size));
        Ok = HasExpectedEntries(Splice, BufferText(Out), Try < ArrayCount(LineEnds));
    }
    FreeItems(&Splice->Expected);
    return Ok;
}

static void ExpectEntries(entry_splice *Splice, const level_source *Source, u32 First, u32 End) {
    for (u32 Index = First; Index < End; Index++)
        PushItem(&Splice->Expected, Source->Entries->Items[Index]);
}

b32 RemoveEntry(const schema *Schema, text Collection, u32 Entry, buffer *Out, problem *Problem) {
    level_source Source = OpenSource(Schema, NULL, Collection, NULL);
    entry_splice Splice = {&Source, FindEntryBytes(&Source, Entry - 1), .Inserted = Literal("")};
    b32 Ok = Splice.Removed.Data != NULL;
    if (Ok) {
        ExpectEntries(&Splice, &Source, 0, Entry - 1);
        ExpectEntries(&Splice, &Source, Entry, CountSourceEntries(&Source));
        Ok = ApplySplice(&Splice, Out);
    }
    CloseSource(&Source);
    return Ok || Fail(Problem, "it cannot be taken out without changing how the rest of the file reads. "
                               "Save the file as UTF-8, and try again.");
}

// How many entries of the collection go before one that was in Old.
static u32 CountEarlierEntries(const schema *Schema, text Old, u32 Entry, text Collection) {
    u32_array NewNumbers = {0};
    u32 Count = 0;
    PairEntries(Schema, Old, Collection, &NewNumbers);
    for (u32 Index = 0; Index + 1 < Entry && Index < NewNumbers.Count; Index++)
        Count = NewNumbers.Items[Index] ? NewNumbers.Items[Index] : Count;
    FreeItems(&NewNumbers);
    return Count;
}

u32 ReturnEntry(const schema *Schema, text Old, u32 Entry, text Collection, buffer *Out) {
    if (RemoveEntry(Schema, Old, Entry, Out, &(problem){""}) && TextsMatch(BufferText(Out), Collection)) {
        SetBuffer(Out, Old);
        return Entry;
    }
    level_source Then = OpenSource(Schema, NULL, Old, NULL), Now = OpenSource(Schema, NULL, Collection, NULL);
    u32 Earlier = CountEarlierEntries(Schema, Old, Entry, Collection);
    text Neighbour = FindEntryBytes(&Now, Earlier ? Earlier - 1 : 0);
    entry_splice Splice = {&Now, .Inserted = FindEntryBytes(&Then, Entry - 1)};
    b32 Ok = Then.Format == Now.Format && Neighbour.Data && Splice.Inserted.Data;
    if (Ok) {
        Splice.Removed = Earlier ? TextFrom(Neighbour, Neighbour.Size) : TextBefore(Neighbour, 0);
        ExpectEntries(&Splice, &Now, 0, Earlier);
        ExpectEntries(&Splice, &Then, Entry - 1, Entry);
        ExpectEntries(&Splice, &Now, Earlier, CountSourceEntries(&Now));
        Ok = ApplySplice(&Splice, Out);
    }
    CloseSource(&Then);
    CloseSource(&Now);
    return Ok ? Earlier + 1 : 0;
}
