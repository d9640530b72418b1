#include "format/sokoban/collection.h"

void FreeCollection(sokoban_collection *Collection) {
    FreeItems(&Collection->Entries);
    FreeItems(&Collection->Lines);
    FreeItems(&Collection->Kinds);
    FreeItems(&Collection->LinesInXml);
    FreeItems(&Collection->Puzzles);
    FreeArena(&Collection->Arena);
    FreeBuffer(&Collection->Storage);
}

u32 FindLineOfKind(const sokoban_collection *Collection, line_span Span, sokoban_line Kind) {
    while (Span.First < Span.End && Collection->Kinds.Items[Span.First] != Kind)
        Span.First++;
    return Span.First;
}

line_span WithoutBlankEnd(const sokoban_collection *Collection, line_span Span) {
    while (Span.End > Span.First && Collection->Kinds.Items[Span.End - 1] == Line_Blank)
        Span.End--;
    return Span;
}

b32 HoldsAnyOf(text Line, text Characters) {
    for (size_t Index = 0; Index < Characters.Size; Index++)
        if (FindByte(Line, Characters.Data[Index]) < Line.Size)
            return true;
    return false;
}

b32 HoldsOnly(text Line, text Characters) {
    for (size_t Index = 0; Index < Line.Size; Index++)
        if (FindByte(Characters, Line.Data[Index]) == Characters.Size)
            return false;
    return true;
}

b32 StartsWithSemicolon(text Line) {
    return StartsWith(SkipSpace(Line), Literal(";"));
}

text WithoutSemicolon(text Line) {
    return TrimSpace(TextFrom(SkipSpace(Line), StartsWithSemicolon(Line) ? 1 : 0));
}

b32 IsFileComment(text Line) {
    return StartsWith(SkipSpace(Line), Literal("::"));
}

b32 HasNoteKey(text Line, const char *Key, text *Value) {
    size_t Colon = FindByte(Line, ':');
    if (Colon == Line.Size || !TextsMatchAnyCase(TrimSpace(TextBefore(Line, Colon)), TextOf(Key)))
        return false;
    if (Value)
        *Value = TrimSpace(TextFrom(Line, Colon + 1));
    return true;
}

text WithoutSlashes(text Comment) {
    while (StartsWith(Comment, Literal("/")))
        Comment = TextFrom(Comment, 1);
    return TrimSpace(Comment);
}
