#include "document/document_list.h"

#include "document/saving.h"

document *FindDocument(const document_list *List, text Path) {
    for (u32 Index = 0; Index < List->Count; Index++)
        if (TextsMatch(List->Items[Index]->Path, Path))
            return List->Items[Index];
    return NULL;
}

// False if it was not in the list.
static b32 UnlistDocument(document_list *List, const document *Document) {
    u32 Before = List->Count;
    List->Count = 0;
    for (u32 Index = 0; Index < Before; Index++)
        if (List->Items[Index] != Document)
            List->Items[List->Count++] = List->Items[Index];
    return List->Count < Before;
}

void RenewSerial(document_list *List, document *Document) {
    Document->Serial = ++List->LastSerial;
}

void AddDocument(document_list *List, document *Document) {
    PushItem(List, Document);
    Document->Journals = &List->Journals;
    Document->Clock = &List->Clock;
    LendDocument(Document, Document->Level);
    if (Document->Companion) {
        List->Items[List->Count - 2] = Document;
        List->Items[List->Count - 1] = List->Open;
    } else {
        List->Open = Document;
    }
}

void InitDocuments(document_list *List, const schema *Schema) {
    List->Schema = Schema;
    List->Clock = 1;
    SwitchToDocument(List, NewDocument(Schema, Literal("")));
}

void FreeDocuments(document_list *List) {
    for (u32 Index = 0; Index < List->Count; Index++)
        FreeDocument(List->Items[Index]);
    FreeItems(List);
    FreeBuffers(&List->Journals.Path, &List->Journals.Record);
}

void CloseDocument(document_list *List, document *Document) {
    if (!UnlistDocument(List, Document))
        return;
    RemoveJournal(Document);
    FreeDocument(Document);
}

// A document that loses its path to Opened closes. If its unsaved work cannot be backed up, it is renamed.
static b32 ShouldClose(document_list *List, document *Document, const document *Opened) {
    if (!TextsMatch(Document->Path, Opened->Path))
        return !Opened->Companion && !Document->Companion && !Document->History.Steps.Count &&
               MayDropDocument(Document);
    arena Arena = {0};
    b32 IsSafe =
        !IsUnsaved(Document) || KeepLevelCopy(REPLACED_FOLDER, Document, true, &Arena, &(problem){""});
    FreeArena(&Arena);
    if (!IsSafe)
        SeparateFromFile(List, Document, DefaultFormat());
    return IsSafe;
}

void SwitchToDocument(document_list *List, document *Document) {
    UnlistDocument(List, Document);
    for (u32 Index = List->Count; Index--;)
        if (ShouldClose(List, List->Items[Index], Document))
            CloseDocument(List, List->Items[Index]);
    AddDocument(List, Document);
    RenewSerial(List, Document);
    Document->FirstRemoteStep = 0;
}

document *OpenInBackground(document_list *List, text Path, diagnostics *Diagnostics) {
    document *Open = List->Open, *Document = FindDocument(List, Path);
    if (!Document) {
        Document = NewDocument(List->Schema, Path);
        if (!LoadDocument(Document, Diagnostics)) {
            FreeDocument(Document);
            return NULL;
        }
        AddDocument(List, Document);
        RenewSerial(List, Document);
        UnlistDocument(List, Open);
        AddDocument(List, Open);
    }
    if (Document != Open &&
        (!Document->FirstRemoteStep || Document->FirstRemoteStep > Document->History.Done))
        Document->FirstRemoteStep = Document->History.Done + 1;
    return Document;
}

const char *ResolvePath(const document_list *List, text Name, arena *Arena) {
    Name = WithoutFinalSeparators(Name);
    text Folder = IsAbsolutePath(Name) ? Literal("") : FolderOfDocument(List->Open);
    level_address Address =
        ParseAddress(TextOf(PushFormat(Arena, "%.*s%.*s", Spread(Folder), Spread(Name))), Arena);
    Address.File = PushText(Arena, Platform()->Files.AbsolutePath(Address.File)).Data;
    return PathOfAddress(Address, Arena);
}

const char *EditableDataPath(const document_list *List, const char *File, arena *Arena) {
    const char *First = List->Schema->Game.FirstLevel ? List->Schema->Game.FirstLevel : "";
    text Level = Platform()->Files.EditablePath(First);
    text Root = PushText(Arena, TextBefore(Level, Level.Size - strlen(First)));
    Root = WithoutFinalSeparators(Platform()->Files.AbsolutePath(Root.Data));
    return PushFormat(Arena, "%.*s/%s", Spread(Root), File);
}

const char *FindFreePath(const document_list *List, text Stem, const char *Extension, arena *Arena) {
    const char *Path = PushFormat(Arena, "%.*s%s", Spread(Stem), Extension);
    for (u32 Number = 2;
         Platform()->Files.Stamp(Path).Kind != File_Missing || FindDocument(List, TextOf(Path)); Number++)
        Path = PushFormat(Arena, "%.*s%u%s", Spread(Stem), Number, Extension);
    return Path;
}

#define UNTITLED "untitled"

void OpenUntitledLevel(document_list *List, text Folder) {
    arena Arena = {0};
    text Stem = TextOf(PushFormat(&Arena, "%.*s" UNTITLED, Spread(Folder)));
    const char *Path = FindFreePath(List, Stem, DefaultFormat()->Extensions[0], &Arena);
    SwitchToDocument(List, NewDocument(List->Schema, TextOf(Path)));
    FreeArena(&Arena);
}

b32 IsUntitled(const document *Document) {
    text Stem = WithoutExtension(Document->Name);
    while (Stem.Size && IsDigit(Stem.Data[Stem.Size - 1]))
        Stem.Size--;
    return !Document->Disk.Hash && !Document->Address.Entry && TextsMatch(Stem, Literal(UNTITLED));
}

void SeparateFromFile(document_list *List, document *Document, const file_format *Format) {
    arena Arena = {0};
    text Stem = StemOf(Document, &Arena);
    SetDocumentPath(Document, TextOf(FindFreePath(List, Stem, Format->Extensions[0], &Arena)));
    FreeArena(&Arena);
    RenewSerial(List, Document);
    ForgetBase(Document);
    Document->Format = Format;
    Document->Disk = (disk_state){0};
    Document->History.SavedAt = NEVER_SAVED;
    NoteExports(Document);
    UpdateJournal(Document, Journal_Document);
}

const problem *FindJournalFailure(const document_list *List) {
    for (u32 Index = 0; Index < List->Count; Index++)
        if (List->Items[Index]->Journal.HasFailed)
            return &List->Items[Index]->Journal.Failure;
    return NULL;
}
