#include "world/save_batch.h"

// The draft starts as a copy, for the file's permissions. Copying fails if a killed run has left a draft, and
// writing if the file is read-only.
b32 SaveInBatch(save_batch *Batch, const char *Path, text Bytes, problem *Problem) {
    const file_api *Disk = &Platform()->Files;
    text Whole = PushText(&Batch->Arena, TextOf(Path));
    batched_save Save = {
        Whole.Data,
        PushFormat(&Batch->Arena, "%.*s.tabula-draft-%s", Spread(FolderOf(Whole)), FileNameOf(Whole).Data),
        Disk->Stamp(Path)};
    if (!Disk->IsLink(Path) && Disk->Copy(Path, Save.Draft, true, Problem) &&
        Disk->Write(Save.Draft, Bytes, Problem)) {
        PushItem(&Batch->List, Save);
        return true;
    }
    Disk->Remove(Save.Draft);
    return Disk->Save(Path, Bytes, Problem);
}

static b32 PutDraftInPlace(const batched_save *Save, problem *Problem) {
    problem Reason = {"it has just been changed by someone else"};
    return (StampsMatch(Save->Stamp, Platform()->Files.Stamp(Save->Path)) &&
            Platform()->Files.Rename(Save->Draft, Save->Path, &Reason)) ||
           Fail(Problem, "%s: %s", FileNameOf(TextOf(Save->Path)).Data, Reason.Text);
}

b32 FinishBatch(save_batch *Batch, problem *Problem) {
    const file_api *Disk = &Platform()->Files;
    buffer Drafts = {0};
    ForEach(const batched_save, Save, &Batch->List)
        AppendText(&Drafts, (text){Save->Draft, strlen(Save->Draft) + 1});
    b32 AreFlushed = !Drafts.Size || Disk->FlushFiles(BufferText(&Drafts), Problem), Ok = AreFlushed;
    ForEach(const batched_save, Save, &Batch->List) {
        if (AreFlushed && PutDraftInPlace(Save, Problem))
            continue;
        Disk->Remove(Save->Draft);
        Ok = false;
    }
    if (Drafts.Size && AreFlushed)
        Ok &= Disk->FlushFolder(PushText(&Batch->Arena, FolderOf(TextOf(Drafts.Data))).Data, Problem);
    FreeBuffer(&Drafts);
    FreeItems(&Batch->List);
    FreeArena(&Batch->Arena);
    return Ok;
}
