// Splits a row of relational text into values, and quotes and unquotes strings.
#pragma once

#include "base/base.h"

// Replaces Tokens with the values of a line, quotes included. Comment gets any "// ..." at its end.
internal b32 SplitTokens(text Line, text_array *Tokens, text *Comment, problem *Problem);

// Word processors and chat programs turn straight quotes into curly ones.
static inline size_t MeasureCurlyQuote(text Text) {
    return Text.Size >= 3 && !memcmp(Text.Data, "\xE2\x80", 2) && (u8)Text.Data[2] >= 0x9C &&
                   (u8)Text.Data[2] <= 0x9E
               ? 3
               : 0;
}

static inline size_t MeasureOpeningQuote(text Text) {
    if (!Text.Size || (Text.Data[0] != '"' && Text.Data[0] != '\xE2'))
        return 0;
    return Text.Data[0] == '"' ? 1 : MeasureCurlyQuote(Text);
}

static inline b32 IsQuoted(text Token) {
    return MeasureOpeningQuote(Token) > 0;
}

// A token without quotes is returned whole.
static inline text InsideQuotes(text Token) {
    size_t Quote = MeasureOpeningQuote(Token);
    return Quote ? TextFrom(TextBefore(Token, Token.Size - Quote), Quote) : Token;
}

// Appends the string that a quoted token spells. If some backslash starts no valid escape, as in
// "C:\dir\new", the author did not mean escapes. Every backslash is then kept, and the result is false.
internal b32 AppendUnescaped(buffer *Out, text Token);
internal void AppendQuoted(buffer *Out, text String);

// The text of struct items, `{ Delay: 1.5 Path: 1 2 } { }`, has tokens of its own: each brace is one, and so
// is a member's name with its colon, whatever they touch. Commas between members or items are dropped.
typedef struct {
    const text *Tokens;
    u32 Count;
} token_run;

// Replaces Tokens. Fails unless the quotes and braces come in pairs.
internal b32 SplitStructTokens(text Text, text_array *Tokens, problem *Problem);
// Removes the next item, and sets Members to what is between its braces. False if Items starts with no item.
internal b32 TakeStructItem(token_run *Items, token_run *Members);
// Removes the next member. False if Members does not start with a name.
internal b32 TakeStructMember(token_run *Members, text *Name, token_run *Value);
internal token_run MembersInBraces(const text *OpeningBrace);

// The text from the first token to the last.
static inline text TextOfRun(token_run Run) {
    const text *Last = Run.Count ? &Run.Tokens[Run.Count - 1] : NULL;
    return Last ? TextBetween(Run.Tokens[0].Data, Last->Data + Last->Size) : Literal("");
}

#define CONFLICT_MARKER "<<<<<<<"

// Unknown data is written into text files as it is. Text from any other source, such as a binary file or a
// journal, must first pass one of these tests.
internal b32 IsCleanLine(text Text); // UTF-8 on one line, with no space around it.
internal b32 IsOneWord(text Text);
internal b32 IsRowText(text Text, text_array *Tokens); // Values and nothing else. Tokens is scratch.
