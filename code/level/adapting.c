#include "level/history.h"

#include "level/item_columns.h"
#include "level/value_lists.h"

static b32 CheckEditValue(level *Scratch, const edit *Edit, const member *Member, text Value,
                          problem *Problem) {
    if (!Value.Data)
        return true;
    size_t PoolSize = Scratch->Pool.Bytes.Size;
    const u8 *Parsed = ParseToScratch(&Scratch->Parser, &Member->Type, Value);
    b32 Fits = Parsed && HoldsExactly(&Scratch->Pool, &Member->Type, Parsed, Value) &&
               CheckValueLimits(LayoutOf(Scratch, Edit->Table), Member, Parsed, Problem);
    if (!Scratch->Pool.Unknown.Count)
        Scratch->Pool.Bytes.Size = PoolSize;
    return Fits || Fail(Problem, "%s: %s: %.*s does not convert exactly to %s",
                        NameRow(Scratch, Edit->Table, LowestKey(KeysOfEdit(Edit))).Text, Member->Name.Data,
                        Quoted(Value), Member->Definition->Type);
}

// Moves the members that the struct lacks out of Items, which then lies in Rest. Out gets an edit for each
// that removes it from its item column or, for the edit's After, adds it.
static b32 SplitOffUnknown(const schema *Schema, edit Edit, const member *Member, b32 IsAfter, buffer *Rest,
                           buffer *Out, problem *Problem) {
    text Items = IsAfter ? Edit.After : Edit.Before;
    unknown_members Found = {0};
    b32 Ok = FindUnknownMembers(&Member->Type, Items, &Found, Problem);
    for (u32 Index = 0; Ok && IsSaved(Member) && Index < Found.List.Count; Index++) {
        Edit.Member = NameItemColumn(&Found.Arena, Member, Found.List.Items[Index].Path);
        Edit.Before = IsAfter ? DefaultValue : Found.List.Items[Index].Value;
        Edit.After = IsAfter ? Found.List.Items[Index].Value : DefaultValue;
        EncodeEdit(Out, Schema, &Edit);
    }
    AppendItemsWithout(Rest, &Member->Type, Items, NULL);
    FreeUnknownMembers(&Found);
    return Ok;
}

// What the struct now lacks goes into item columns, with edits of their own before and after this one.
static b32 AdaptItemsEdit(const schema *Schema, edit Edit, const member *Member, buffer *Out,
                          problem *Problem) {
    buffer Before = {0}, After = {0}, Additions = {0};
    b32 Ok = SplitOffUnknown(Schema, Edit, Member, false, &Before, Out, Problem) &&
             SplitOffUnknown(Schema, Edit, Member, true, &After, &Additions, Problem);
    Edit.Before = Edit.Before.Data ? BufferText(&Before) : DefaultValue;
    Edit.After = Edit.After.Data ? BufferText(&After) : DefaultValue;
    EncodeEdit(Out, Schema, &Edit);
    AppendText(Out, BufferText(&Additions));
    FreeBuffers(&Before, &After, &Additions);
    return Ok;
}

static b32 AdaptEdit(level *Scratch, edit Edit, buffer *Out, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Scratch, Edit.Table);
    b32 MayHaveChanged = Edit.Kind == Edit_Set && !TakesValueLists(Layout, &Edit); // Those are Tabula's own.
    const member *Member = MayHaveChanged ? FindAddressed(Layout, Edit.Member) : NULL;
    if (Layout->KeyKind == KeyKind_ID && !CheckRowKey(Layout, Edit.Key, Problem))
        return false;
    Scratch->Parser.SkipsUnknownMembers = true;
    if (Member && (!CheckEditValue(Scratch, &Edit, Member, Edit.Before, Problem) ||
                   !CheckEditValue(Scratch, &Edit, Member, Edit.After, Problem)))
        return false;
    Edit.Member = Member ? Member->Address : Edit.Member;
    if (Member && Member->Type.Kind == Kind_Struct)
        return AdaptItemsEdit(Scratch->Schema, Edit, Member, Out, Problem);
    EncodeEdit(Out, Scratch->Schema, &Edit);
    return true;
}

static b32 AdaptEdits(level *Scratch, text Edits, buffer *Out, problem *Problem) {
    edit_walk Walk = WalkEdits(Scratch, Edits);
    while (NextEdit(&Walk))
        if (!AdaptEdit(Scratch, Walk.Edit, Out, Problem))
            return false;
    return !Walk.Reader.Failed || Fail(Problem, "an edit is for a table that the game no longer has");
}

b32 ReplayOldEdits(history *History, level *Level, text Edits, problem *Problem) {
    level *Scratch = NewLevel(Level->Schema);
    buffer Adapted = {0};
    b32 Ok = AdaptEdits(Scratch, Edits, &Adapted, Problem) &&
             ReplayEdits(History, Level, BufferText(&Adapted), Problem);
    FreeBuffer(&Adapted);
    FreeLevel(Scratch);
    return Ok;
}

b32 AdaptHistory(history *History, const schema *Schema, problem *Problem) {
    level *Scratch = NewLevel(Schema);
    history Adapted = {.Done = History->Done, .SavedAt = History->SavedAt, .WasCut = History->WasCut};
    b32 Ok = AdaptEdits(Scratch, BufferText(&History->Open), &Adapted.Open, Problem);
    for (u32 Step = 0; Ok && Step < History->Steps.Count; Step++) {
        Ok = AdaptEdits(Scratch, EditsOfStep(History, Step), &Adapted.Edits, Problem);
        AddStep(&Adapted, TextOf(History->Steps.Items[Step].Label), Literal(""));
    }
    FreeHistory(Ok ? History : &Adapted);
    if (Ok)
        *History = Adapted;
    FreeLevel(Scratch);
    return Ok;
}

static b32 DoesStepFit(level *Scratch, const history *History, u32 Step, problem *Problem) {
    buffer Adapted = {0};
    b32 Fits = AdaptEdits(Scratch, EditsOfStep(History, Step), &Adapted, Problem);
    FreeBuffer(&Adapted);
    return Fits;
}

step_range FindFittingSteps(const history *History, const schema *Schema, problem *Problem) {
    level *Scratch = NewLevel(Schema);
    step_range Fitting = {History->Done, History->Done};
    while (Fitting.End < History->Steps.Count && DoesStepFit(Scratch, History, Fitting.End, Problem))
        Fitting.End++;
    while (Fitting.First && DoesStepFit(Scratch, History, Fitting.First - 1, Problem))
        Fitting.First--;
    FreeLevel(Scratch);
    return Fitting;
}
