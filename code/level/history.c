#include "level/history.h"

#include "level/item_columns.h"
#include "level/value_lists.h"

#include <stdio.h>

#define MAX_KEPT_STEP_SIZE ((size_t)1 << 20)

static b32 AreSameValue(text A, text B) {
    return TextsMatch(A, B) && !A.Data == !B.Data;
}

// All of the edit's rows must hold the same value.
static b32 RecordUniformEdit(history *History, level *Level, edit Edit, problem *Problem) {
    Edit.Key = LowestKey(KeysOfEdit(&Edit));
    if (Edit.Kind == Edit_Set && FindByte(Edit.Member, '.') < Edit.Member.Size) {
        History->After.Size = 0;
        const member *Owner =
            ResolveItemColumn(Level, Edit.Table, Edit.Key, Edit.Member, Edit.After, &History->After);
        Edit.Member = Owner ? Owner->Address : Edit.Member;
        Edit.After = Owner ? BufferText(&History->After) : Edit.After;
    }
    if (Edit.Kind == Edit_Set) {
        Edit.Before = ReadAddress(Level, Edit.Table, Edit.Key, Edit.Member, &History->Before);
        if (!IsBatchEmpty(Edit.Batch) && AreSameValue(Edit.Before, Edit.After))
            return true;
    }
    if (!ApplyEdit(Level, &Edit, Problem))
        return false;
    if (Edit.Kind == Edit_Set) {
        Edit.After = ReadAddress(Level, Edit.Table, Edit.Key, Edit.Member, &History->After);
        if (AreSameValue(Edit.Before, Edit.After))
            return true;
    }
    if (CountInBatch(Edit.Batch) == 1)
        Edit.Batch = (key_batch){0};
    EncodeEdit(&History->Open, Level->Schema, &Edit);
    return true;
}

// Records only the cells whose value changes.
static b32 RecordListEdit(history *History, level *Level, edit Edit, problem *Problem) {
    value_list Old = ReadValueList(Level, Edit.Table, Edit.Batch);
    if (!ApplyEdit(Level, &Edit, Problem))
        return false;
    value_list New = ReadValueList(Level, Edit.Table, Edit.Batch);
    key_batch Left = Edit.Batch;
    Edit.Batch = (key_batch){0};
    Old.Count = New.Count = 0;
    for (u32 Index = 0; !IsBatchEmpty(Left); Index++) {
        u64 Key = TakeLowestKey(&Left);
        if (Old.Items[Index] == New.Items[Index])
            continue;
        AddToBatch(&Edit.Batch, Key);
        Old.Items[Old.Count++] = Old.Items[Index];
        New.Items[New.Count++] = New.Items[Index];
    }
    if (!New.Count)
        return true;
    Edit.Before = PrintValueList(&History->Before, LayoutOf(Level, Edit.Table), &Old);
    Edit.After = PrintValueList(&History->After, LayoutOf(Level, Edit.Table), &New);
    EncodeEdit(&History->Open, Level->Schema, &Edit);
    return true;
}

// Most edits have only one value to go back to, so an edit for several rows is split by what they hold.
b32 RecordEdit(history *History, level *Level, edit Edit, problem *Problem) {
    key_batch Left = Edit.Batch;
    if (IsBatchEmpty(Left) || Edit.Kind != Edit_Set)
        return RecordUniformEdit(History, Level, Edit, Problem);
    const level_table *Table = &Level->Tables[Edit.Table];
    if (!IsBatchEmpty(BatchWithout(Left, KeysAlsoIn(&Table->Rows.Keys, Left))))
        return ApplyEdit(Level, &Edit, Problem); // Fails, and says which row is missing.
    if (TakesValueLists(Table->Layout, &Edit))
        return RecordListEdit(History, Level, Edit, Problem);
    const member *Member = FindAddressed(Table->Layout, Edit.Member);
    for (; !IsBatchEmpty(Left); Left = BatchWithout(Left, Edit.Batch)) {
        const u8 *Model = FindRow(Level, Edit.Table, LowestKey(Left));
        Edit.Batch = Member ? KeysAlike(&Table->Rows, Left, Model, Member->Offset, ValueSize(&Member->Type))
                            : BatchOfKey(LowestKey(Left));
        if (!RecordUniformEdit(History, Level, Edit, Problem))
            return false;
    }
    return true;
}

// Recorded edits have been applied to this same state before, so here and in Redo they cannot fail.
static void RevertEdits(history *History, level *Level, text Edits) {
    static const edit_kind Opposite[] = {Edit_Set, Edit_RemoveRow, Edit_AddRow};
    problem Problem;
    History->Offsets.Count = 0;
    edit_walk Walk = WalkEdits(Level, Edits);
    for (size_t At = 0; NextEdit(&Walk); At = Edits.Size - Walk.Reader.Rest.Size)
        PushItem(&History->Offsets, At);
    for (u32 Left = History->Offsets.Count; Left; Left--) {
        Walk.Reader = (byte_reader){TextFrom(Edits, (size_t)History->Offsets.Items[Left - 1]), false};
        NextEdit(&Walk);
        ReportProgress("Undoing", History->Offsets.Count - Left, History->Offsets.Count);
        Walk.Edit.Kind = Opposite[Walk.Edit.Kind];
        Walk.Edit.After = Walk.Edit.Before;
        ApplyEdit(Level, &Walk.Edit, &Problem);
    }
}

void RevertOpenStep(history *History, level *Level) {
    RevertEdits(History, Level, BufferText(&History->Open));
    History->Open.Size = 0;
}

static size_t StartOfStep(const history *History, u32 Step) {
    return Step ? History->Steps.Items[Step - 1].End : 0;
}

void AddStep(history *History, text Label, text Edits) {
    AppendText(&History->Edits, Edits);
    undo_step Step = {.End = History->Edits.Size};
    snprintf(Step.Label, sizeof(Step.Label), "%.*s", Spread(CutAtCharacter(Label, sizeof(Step.Label) - 1)));
    PushItem(&History->Steps, Step);
}

// To avoid copying a huge step, the shorter history is copied in ahead of it, and its buffer is taken over.
static void MoveOpenToEdits(history *History) {
    buffer *Open = &History->Open, *Edits = &History->Edits;
    if (Open->Size > MAX_KEPT_STEP_SIZE && Open->Size > Edits->Size) {
        ReserveBytes(Open, Edits->Size);
        memmove(Open->Data + Edits->Size, Open->Data, Open->Size);
        memcpy(Open->Data, BufferText(Edits).Data, Edits->Size);
        Open->Size += Edits->Size;
        FreeBuffer(Edits);
        *Edits = *Open;
        *Open = (buffer){0};
    }
    AppendText(Edits, BufferText(Open));
    Open->Size = 0;
    if (Open->Capacity > MAX_KEPT_STEP_SIZE)
        FreeBuffer(Open);
}

b32 CloseStep(history *History, text Label) {
    if (!History->Open.Size)
        return false;
    if (History->SavedAt > History->Done)
        History->SavedAt = NEVER_SAVED;
    History->Edits.Size = StartOfStep(History, History->Done);
    History->Steps.Count = History->Done++;
    MoveOpenToEdits(History);
    AddStep(History, Label, Literal(""));
    return true;
}

text EditsOfStep(const history *History, u32 Step) {
    return TextFrom(TextBefore(BufferText(&History->Edits), History->Steps.Items[Step].End),
                    StartOfStep(History, Step));
}

b32 Undo(history *History, level *Level) {
    if (!History->Done)
        return false;
    RevertEdits(History, Level, EditsOfStep(History, --History->Done));
    return true;
}

b32 Redo(history *History, level *Level) {
    if (History->Done == History->Steps.Count)
        return false;
    problem Problem;
    text Edits = EditsOfStep(History, History->Done++);
    for (edit_walk Walk = WalkEdits(Level, Edits); NextEdit(&Walk);) {
        ReportProgress("Redoing", Edits.Size - Walk.Reader.Rest.Size, Edits.Size);
        ApplyEdit(Level, &Walk.Edit, &Problem);
    }
    return true;
}

void SeekHistory(history *History, level *Level, u32 Done) {
    while (History->Done > Done && Undo(History, Level))
        continue;
    while (History->Done < Done && Redo(History, Level))
        continue;
}

void CutHistory(history *History, step_range Kept) {
    size_t Start = StartOfStep(History, Kept.First);
    History->Edits.Size = StartOfStep(History, Kept.End) - Start;
    if (Start)
        memmove(History->Edits.Data, History->Edits.Data + Start, History->Edits.Size);
    History->Steps.Count = Kept.End - Kept.First;
    for (u32 Step = 0; Step < History->Steps.Count; Step++) {
        History->Steps.Items[Step] = History->Steps.Items[Kept.First + Step];
        History->Steps.Items[Step].End -= Start;
    }
    History->Done -= Kept.First;
    History->WasCut |= Kept.First > 0;
    b32 HasSaved = History->SavedAt >= Kept.First && History->SavedAt <= Kept.End;
    History->SavedAt = HasSaved ? History->SavedAt - Kept.First : NEVER_SAVED;
}

b32 ReplayEdits(history *History, level *Level, text Edits, problem *Problem) {
    edit_walk Walk = WalkEdits(Level, Edits);
    while (NextEdit(&Walk)) {
        ReportProgress("Applying edits", Edits.Size - Walk.Reader.Rest.Size, Edits.Size);
        if (!RecordEdit(History, Level, Walk.Edit, Problem))
            return false;
    }
    return !Walk.Reader.Failed || Fail(Problem, "a list of edits is damaged");
}

void AppendHistory(buffer *Out, const history *History) {
    AppendVarint(Out, History->Steps.Count);
    for (u32 Step = 0; Step < History->Steps.Count; Step++) {
        AppendBlob(Out, TextOf(History->Steps.Items[Step].Label));
        AppendBlob(Out, EditsOfStep(History, Step));
    }
    AppendVarint(Out, History->Done);
    AppendVarint(Out, History->SavedAt);
    AppendBlob(Out, BufferText(&History->Open));
}

b32 TakeHistory(byte_reader *Reader, history *History) {
    for (u64 Left = TakeVarint(Reader); Left && !Reader->Failed; Left--) {
        text Label = TakeBlob(Reader);
        AddStep(History, Label, TakeBlob(Reader));
    }
    History->Done = (u32)TakeVarint(Reader);
    History->SavedAt = (u32)TakeVarint(Reader);
    SetBuffer(&History->Open, TakeBlob(Reader));
    return !Reader->Failed && History->Done <= History->Steps.Count;
}

void FreeHistory(history *History) {
    FreeItems(&History->Steps);
    FreeBuffers(&History->Edits, &History->Open, &History->Before, &History->After);
    FreeItems(&History->Offsets);
    *History = (history){0};
}
