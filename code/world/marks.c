#include "world/marks.h"

#include "format/io/saving.h"
#include "format/left_out.h"
#include "world/files.h"

b32 SetCarriedID(level *Level, tabula_level_ref ID) {
    u32 Kept = 0;
    ForEach(const note, Note, &Level->Notes)
        Kept += IsIDNote(Note) ? 0 : 1;
    if (CarriedIDOf(Level) == ID && Level->Notes.Count - Kept <= 1)
        return false;
    Kept = 0;
    ForEach(const note, Note, &Level->Notes)
        if (!IsIDNote(Note))
            Level->Notes.Items[Kept++] = *Note;
    Level->Notes.Count = Kept;
    if (!ID)
        return true;
    AddNote(Level, (note){.Kind = Note_Top,
                          .Text = TextOf(PushFormat(&Level->Arena, ID_NOTE_START "%u" ID_NOTE_END, ID))});
    note New = *LastItem(&Level->Notes);
    memmove(Level->Notes.Items + 1, Level->Notes.Items, Kept * sizeof(note));
    Level->Notes.Items[0] = New;
    return true;
}

static b32 IsIDInUse(const world *World, tabula_level_ref ID) {
    return FindWorldLevel(World, ID) || FindMissingLevel(World, ID);
}

// Saving over the file of a missing level brings that level back.
static tabula_level_ref ChooseIDForFile(const world *World, text File) {
    buffer Scratch = {0};
    text Name = NameOfLevelFile(File, &Scratch);
    const world_entry *Entry = FindLevelNamed(World, File);
    if (Entry && !TextsMatch(TextOf(Entry->File), File) && !EndsWithAnyCase(File, Literal(".bin")))
        Entry = NULL; // Only a binary copy stands for another file of its name.
    ForEach(const world_entry, Missing, &World->Missing)
        if (!Entry && TextsMatch(TextOf(Missing->Name), Name))
            Entry = Missing;
    tabula_level_ref ID = Entry ? Entry->ID : FirstIDOfName(Name);
    for (u32 Attempt = 1; !Entry && IsIDInUse(World, ID); Attempt++)
        ID = NthIDOfName(Name, Attempt);
    FreeBuffer(&Scratch);
    return ID;
}

b32 CarryIDForPath(level *Level, text Path) {
    Path = WithoutFinalSeparators(Path);
    if (IsWorld(Level) || IsTileset(Level))
        return false;
    const world *World = FindWorld(Level->Schema, FolderOf(Path));
    if (World->Problem.Text[0]) // Nothing is known until the world file loads again.
        return false;
    return SetCarriedID(Level, IsWorldExplicit(World) ? ChooseIDForFile(World, FileNameOf(Path)) : 0);
}

// Replaces the ID's line in a text, or adds it at the top. The encoding must be one that extends ASCII.
static void AppendMarkedText(buffer *Out, text Bytes, tabula_level_ref ID) {
    size_t Return = FindByte(Bytes, '\r');
    const char *LineEnd = Return + 1 == FindByte(Bytes, '\n') ? "\r\n" : "\n";
    size_t MarkSize = StartsWith(Bytes, Literal("\xEF\xBB\xBF")) ? 3 : 0;
    AppendText(Out, TextBefore(Bytes, MarkSize));
    AppendFormat(Out, ID_NOTE_START "%u" ID_NOTE_END "%s", ID, LineEnd);
    if (!ReadIDNote(TextFrom(Bytes, MarkSize))) // Without a blank line, it would belong to the first table.
        AppendText(Out, TextOf(LineEnd));
    for (text Rest = TextFrom(Bytes, MarkSize); Rest.Size;) {
        text Line = TextBefore(Rest, Minimum(FindByte(Rest, '\n'), Rest.Size - 1) + 1);
        b32 IsHeader = Line.Size > 2 && StartsWith(Line, Literal("//")) && IsUpper(Line.Data[2]);
        if (IsHeader || !ReadIDNote(SkipSpace(Line)))
            AppendText(Out, IsHeader ? Rest : Line);
        Rest = TextFrom(Rest, IsHeader ? Rest.Size : Line.Size);
    }
}

// Whether the line can be added without changing how any other is read.
static b32 TakesIDLine(const level *Level, text Bytes, buffer *Marked, tabula_level_ref ID) {
    diagnostics Diagnostics = {0};
    AppendMarkedText(Marked, Bytes, ID);
    level *Again = DecodeLevel(Level->Schema, BufferText(Marked), &Diagnostics).Level;
    b32 Takes = Again && CarriedIDOf(Again) == ID && FindByte(Bytes, 0) == Bytes.Size &&
                FindByte(Bytes, '\n') < Bytes.Size;
    FreeLevel(Again);
    FreeDiagnostics(&Diagnostics);
    return Takes;
}

static b32 SaveMarkedLevel(level_walk *Walk, tabula_level_ref ID, save_batch *Batch, problem *Problem) {
    loaded_level Loaded = Walk->Loaded;
    buffer Marked = {0};
    b32 Ok;
    if (Loaded.Format == DefaultFormat() && TakesIDLine(Loaded.Level, BufferText(&Walk->Bytes), &Marked, ID))
        Ok = SaveInBatch(Batch, Walk->Path, BufferText(&Marked), Problem);
    else
        Ok = SaveLevelAt(Loaded.Level, (level_address){Walk->Path, 0}, Loaded.Format, Enums_AsNames,
                         &Walk->Diagnostics) ||
             Fail(Problem, "%s", FirstError(&Walk->Diagnostics)->Message);
    FreeBuffer(&Marked);
    return Ok;
}

b32 MarkLevelFile(const world *World, const world_entry *Entry, save_batch *Batch, b32 *HasChanged,
                  problem *Problem) {
    *HasChanged = false;
    world_files Files = {0};
    b32 IsDone = FolderOf(TextOf(Entry->File)).Size ||
                 PeekCarriedID(&Files, &(world_file){TextOf(Entry->File), .Path = Entry->Path}) == Entry->ID;
    FreeWorldFiles(&Files);
    if (IsDone)
        return true;
    level_walk Walk = {.Schema = World->Schema, .Path = Entry->Path};
    NextLevel(&Walk);
    level *Level = Walk.Loaded.Level;
    b32 Ok = Level || Fail(Problem, "%s", FirstError(&Walk.Diagnostics)->Message);
    b32 KeepsNotes = Level && !Walk.Source.Format->CanLoseData && !Walk.Source.Format->ListEntries;
    if (KeepsNotes && !CountLeftOutFiles(Level) && SetCarriedID(Level, Entry->ID))
        Ok = *HasChanged = SaveMarkedLevel(&Walk, Entry->ID, Batch, Problem);
    EndLevelWalk(&Walk);
    return Ok;
}
