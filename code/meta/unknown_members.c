#include "meta/unknown_members.h"

#include "meta/tokens.h"

static b32 AddUnknownPath(unknown_members *Found, text Path) {
    ForEach(const unknown_member, Known, &Found->List)
        if (TextsMatch(Known->Path, Path))
            return true;
    PushItem(&Found->List, (unknown_member){.Path = PushText(&Found->Arena, Path)});
    return Found->List.Count <= MAX_UNKNOWN_MEMBERS;
}

// Path holds the names on the way to these items, each with a dot after it.
static b32 AddUnknownPaths(const struct_layout *Struct, token_run Items, buffer *Path,
                           unknown_members *Found) {
    size_t Start = Path->Size;
    for (token_run Members, Value; TakeStructItem(&Items, &Members);) {
        for (text Name; TakeStructMember(&Members, &Name, &Value); Path->Size = Start) {
            const member *Member = FindMember(Struct, Name);
            AppendText(Path, Member ? Member->Name : Name);
            if (!Member && !AddUnknownPath(Found, BufferText(Path)))
                return false;
            AppendByte(Path, '.');
            if (Member && Member->Type.Struct && !AddUnknownPaths(Member->Type.Struct, Value, Path, Found))
                return false;
        }
    }
    return true;
}

// Appends the items with only the member at Path, each token after a space. Returns whether any has it.
static b32 AppendOnlyMember(buffer *Out, const struct_layout *Struct, token_run Items, text Path) {
    b32 HasAny = false;
    for (token_run Members, Value; TakeStructItem(&Items, &Members); AppendText(Out, Literal(" }"))) {
        AppendText(Out, Literal(" {"));
        for (text Name; TakeStructMember(&Members, &Name, &Value);) {
            const member *Member = FindMember(Struct, Name);
            size_t Start = Out->Size;
            b32 HasIt = !Member && TextsMatch(Name, Path);
            Name = Member ? Member->Name : Name;
            AppendFormat(Out, " %.*s:", Spread(Name));
            for (u32 Index = 0; HasIt && Index < Value.Count; Index++)
                AppendFormat(Out, " %.*s", Spread(Value.Tokens[Index]));
            text After = TextFrom(Path, Name.Size);
            if (Member && Member->Type.Struct && StartsWith(Path, Name) && StartsWith(After, Literal(".")))
                HasIt = AppendOnlyMember(Out, Member->Type.Struct, Value, TextFrom(After, 1));
            Out->Size = HasIt ? Out->Size : Start;
            HasAny |= HasIt;
        }
    }
    return HasAny;
}

b32 FindUnknownMembers(const value_type *Type, text Source, unknown_members *Found, problem *Problem) {
    Found->List.Count = 0;
    ResetArena(&Found->Arena);
    if (!Type->Struct)
        return true;
    text_array Tokens = {0};
    buffer Text = {0};
    b32 Ok = SplitStructTokens(Source, &Tokens, Problem);
    token_run Items = {Tokens.Items, Tokens.Count};
    Ok = Ok && (AddUnknownPaths(Type->Struct, Items, &Text, Found) ||
                Fail(Problem, "the items have more than %d members that %s lacks", MAX_UNKNOWN_MEMBERS,
                     Type->Struct->Name));
    for (u32 Index = 0; Ok && Index < Found->List.Count; Index++) {
        Text.Size = 0;
        AppendOnlyMember(&Text, Type->Struct, Items, Found->List.Items[Index].Path);
        Found->List.Items[Index].Value = PushText(&Found->Arena, SkipSpace(BufferText(&Text)));
    }
    FreeItems(&Tokens);
    FreeBuffer(&Text);
    return Ok;
}

void FreeUnknownMembers(unknown_members *Found) {
    FreeItems(&Found->List);
    FreeArena(&Found->Arena);
}

// The name of a member of a nested struct has dots too, so any dot may be the one that leads into items.
const member *FindItemMember(const value_type *Type, text Path) {
    const member *Found = Type->Struct ? FindMember(Type->Struct, Path) : NULL;
    for (size_t Dot = 0; Type->Struct && !Found && Dot < Path.Size; Dot++) {
        const member *Outer = Path.Data[Dot] == '.' ? FindMember(Type->Struct, TextBefore(Path, Dot)) : NULL;
        Found = Outer ? FindItemMember(&Outer->Type, TextFrom(Path, Dot + 1)) : NULL;
    }
    return Found;
}

static b32 RestoreInItems(value_parser *Parser, const value_type *Type, const member *Target, token_run Kept,
                          u8 *To);

static b32 RestoreInItem(value_parser *Parser, const struct_layout *Struct, const member *Target,
                         token_run Members, u8 *Item) {
    token_run Value;
    for (text Name; TakeStructMember(&Members, &Name, &Value);) {
        const member *Member = FindMember(Struct, Name);
        if (!Member || (Member != Target && !Member->Type.Struct))
            return Fail(&Parser->Problem, "expected %s, found %.*s", Target->Name.Data, Quoted(Name));
        u8 *To = Item + Member->Offset;
        if (Member != Target) {
            if (!RestoreInItems(Parser, &Member->Type, Target, Value, To))
                return false;
        } else if (!ParseTokens(Parser, &Member->Type, Value.Tokens, Value.Count, To)) {
            return Fail(&Parser->Problem, "%s: %s", Member->Name.Data, Parser->Problem.Text);
        } else if (!HoldsExactly(Parser->Pool, &Member->Type, To, TextOfRun(Value))) {
            return Fail(&Parser->Problem, "%s: %.*s does not convert exactly", Member->Name.Data,
                        Quoted(TextOfRun(Value)));
        }
    }
    return !Members.Count ||
           Fail(&Parser->Problem, "expected %s before '%.*s'", Target->Name.Data, Quoted(Members.Tokens[0]));
}

static b32 RestoreInItems(value_parser *Parser, const value_type *Type, const member *Target, token_run Kept,
                          u8 *To) {
    value_items Items = ItemsOf(Parser->Pool, Type, To);
    size_t Size = (size_t)Items.Count * Items.Size;
    buffer Scratch = {0};
    u8 *Copy = memcpy(ReserveBytes(&Scratch, Size), Items.First, Size);
    b32 Ok = true;
    token_run Members;
    for (size_t Index = 0; Ok && TakeStructItem(&Kept, &Members); Index++) {
        if (Index < Items.Count)
            Ok = RestoreInItem(Parser, Type->Struct, Target, Members, Copy + Index * Items.Size);
        else if (Members.Count)
            Ok = Fail(&Parser->Problem, "%s is given for item %zu of %u", Target->Name.Data, Index + 1,
                      Items.Count);
    }
    Ok = Ok && (!Kept.Count || Fail(&Parser->Problem, "expected { before '%.*s'", Quoted(Kept.Tokens[0]))) &&
         StoreItems(Parser->Pool, Type, Copy, Items.Count, To, &Parser->Problem);
    FreeBuffer(&Scratch);
    return Ok;
}

b32 RestoreItemMember(value_parser *Parser, const value_type *Type, text Path, text Kept, u8 *To) {
    text_array Tokens = {0};
    b32 Ok =
        SplitStructTokens(Kept, &Tokens, &Parser->Problem) &&
        RestoreInItems(Parser, Type, FindItemMember(Type, Path), (token_run){Tokens.Items, Tokens.Count}, To);
    FreeItems(&Tokens);
    return Ok;
}
