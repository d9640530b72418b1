#include "meta/schema.h"
#include "meta/unknown_members.h"

#define KEPT_MARK "-"
#define KEPT_NOTICE ": kept, but the game does not use it\n"

void AppendState(buffer *Out, const struct_layout *Layout, const u8 *State, const value_pool *Pool) {
    ForEachMember(Member, Layout) {
        AppendFormat(Out, "%s ", Member->Name.Data);
        AppendTypeName(Out, &Member->Type);
        AppendByte(Out, ' ');
        AppendValue(Out, Pool, &Member->Type, State + Member->Offset, Enums_AsNames);
        AppendByte(Out, '\n');
    }
}

typedef struct {
    const struct_layout *Layout;
    u8 *State;
    value_parser Parser;
    unknown_members Unknown;
    buffer *Kept, *Notices;
} state_reader;

// The members that struct items no longer have get kept lines of their own, such as "-Waves.Old".
static b32 RestoreStateMember(state_reader *Reader, const member *Member, text TypeName, text Value) {
    u8 *To = Reader->State + Member->Offset;
    if (!ParseValue(&Reader->Parser, &Member->Type, Value, To) ||
        !HoldsExactly(Reader->Parser.Pool, &Member->Type, To, Value) ||
        !FindUnknownMembers(&Member->Type, Value, &Reader->Unknown, &Reader->Parser.Problem))
        return false;
    ForEach(const unknown_member, Unknown, &Reader->Unknown.List) {
        AppendFormat(Reader->Kept, KEPT_MARK "%s.%s %.*s %s\n", Member->Name.Data, Unknown->Path.Data,
                     Spread(TypeName), Unknown->Value.Data);
        AppendFormat(Reader->Notices, "unknown state member %s.%s" KEPT_NOTICE, Member->Name.Data,
                     Unknown->Path.Data);
    }
    return true;
}

// False if the name is of no member of struct items. The game may have changed the items since the line was
// kept, so a line that no longer fits does not stop the reload.
static b32 RestoreKeptItemMember(state_reader *Reader, text Name, text Value) {
    for (size_t Dot = 0; Dot < Name.Size; Dot++) {
        const member *Member =
            Name.Data[Dot] == '.' ? FindMember(Reader->Layout, TextBefore(Name, Dot)) : NULL;
        text Path = TextFrom(Name, Dot + 1);
        if (!Member || !FindItemMember(&Member->Type, Path))
            continue;
        if (!RestoreItemMember(&Reader->Parser, &Member->Type, Path, Value, Reader->State + Member->Offset))
            AppendFormat(Reader->Notices, "state member %.*s starts from its default: %s\n", Spread(Name),
                         Reader->Parser.Problem.Text);
        return true;
    }
    return false;
}

b32 RestoreState(text Lines, const struct_layout *Layout, u8 *State, value_pool *Pool, buffer *Kept,
                 buffer *Notices, problem *Problem) {
    state_reader Reader = {.Layout = Layout,
                           .Parser = {Pool, .SkipsUnknownMembers = true, .FillsChars = true},
                           .Kept = Kept,
                           .Notices = Notices};
    Reader.State = State;
    b32 Ok = true;
    while (Ok && Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        b32 WasKept = StartsWith(Line, Literal(KEPT_MARK));
        text Value = TextFrom(Line, WasKept ? 1 : 0), Name = TakeWord(&Value), TypeName = TakeWord(&Value);
        const member *Member = FindMember(Layout, Name);
        Value = TrimSpace(Value);
        if (Member) {
            Ok = RestoreStateMember(&Reader, Member, TypeName, Value) ||
                 Fail(Problem, "the game's state: %s: %.*s does not convert exactly from %.*s to %s",
                      Member->Name.Data, Quoted(Value), Spread(TypeName), Member->Definition->Type);
        } else if (!WasKept || !RestoreKeptItemMember(&Reader, Name, Value)) {
            AppendFormat(Kept, "%s%.*s\n", WasKept ? "" : KEPT_MARK, Spread(Line));
            if (!WasKept)
                AppendFormat(Notices, "unknown state member %.*s" KEPT_NOTICE, Spread(Name));
        }
    }
    FreeUnknownMembers(&Reader.Unknown);
    FreeParser(&Reader.Parser);
    return Ok;
}
