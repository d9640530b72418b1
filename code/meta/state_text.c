#include "meta/schema.h"

#define KEPT_MARK "-"

void AppendState(buffer *Out, const struct_layout *Layout, const u8 *State, const value_pool *Pool) {
    ForEachMember(Member, Layout) {
        AppendFormat(Out, "%s ", Member->Name.Data);
        AppendTypeName(Out, &Member->Type);
        AppendByte(Out, ' ');
        AppendValue(Out, Pool, &Member->Type, State + Member->Offset, Enums_AsNames);
        AppendByte(Out, '\n');
    }
}

b32 RestoreState(text Lines, const struct_layout *Layout, u8 *State, value_pool *Pool, buffer *Kept,
                 buffer *Notices, problem *Problem) {
    value_parser Parser = {.Pool = Pool, .FillsChars = true};
    b32 Ok = true;
    while (Ok && Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        b32 WasKept = StartsWith(Line, Literal(KEPT_MARK));
        text Value = TextFrom(Line, WasKept ? 1 : 0), Name = TakeWord(&Value), TypeName = TakeWord(&Value);
        const member *Member = FindMember(Layout, Name);
        Value = TrimSpace(Value);
        if (!Member) {
            AppendFormat(Kept, "%s%.*s\n", WasKept ? "" : KEPT_MARK, Spread(Line));
            if (!WasKept)
                AppendFormat(Notices, "unknown state member %.*s: kept, but the game does not use it\n",
                             Spread(Name));
        } else if (!ParseValue(&Parser, &Member->Type, Value, State + Member->Offset) ||
                   !HoldsExactly(Pool, &Member->Type, State + Member->Offset, Value)) {
            Ok = Fail(Problem, "the game's state: %s: %.*s does not convert exactly from %.*s to %s",
                      Member->Name.Data, Quoted(Value), Spread(TypeName), Member->Definition->Type);
        }
    }
    FreeParser(&Parser);
    return Ok;
}
