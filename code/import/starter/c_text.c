#include "import/starter/c_text.h"

#include <math.h>

#define BILLION 1e9
#define LITERAL_BYTES 80 // Where a long string is cut, if it has no space before that.
#define LINE_END_ROOM 4  // For what may follow an item, such as `) \`.

// Compilers warn of the characters that change the direction of text, and editors hide the others.
static b32 IsUnsafeInSource(u32 Character) {
    return Character < ' ' || (Character >= 0x7F && Character < 0xA0) || Character == INVALID_CHARACTER ||
           Character == 0x61C || (Character >= 0x200B && Character <= 0x200F) ||
           (Character >= 0x2028 && Character <= 0x202E) || (Character >= 0x2066 && Character <= 0x2069) ||
           Character == 0xFEFF;
}

void AppendCString(buffer *Out, text String) {
    AppendByte(Out, '"');
    while (String.Size) {
        const char *Start = String.Data;
        u32 Character = TakeCharacter(&String);
        b32 MayBeTrigraph = Character == '?' && Out->Data[Out->Size - 1] == '?';
        if (Character == '"' || Character == '\\' || MayBeTrigraph)
            AppendFormat(Out, "\\%c", (char)Character);
        else if (Character == '\n' || Character == '\t')
            AppendText(Out, TextOf(Character == '\n' ? "\\n" : "\\t"));
        else if (!IsUnsafeInSource(Character))
            AppendText(Out, TextBetween(Start, String.Data));
        else
            for (; Start < String.Data; Start++)
                AppendFormat(Out, "\\%03o", (u8)*Start);
    }
    AppendByte(Out, '"');
}

static void AppendWrapped(c_writer Writer, text Item) {
    size_t Column = 0;
    while (Column < Writer.Out->Size && Writer.Out->Data[Writer.Out->Size - Column - 1] != '\n')
        Column++;
    AppendText(Writer.Out,
               TextOf(Column + 1 + Item.Size + LINE_END_ROOM > C_TEXT_WIDTH ? Writer.Break : " "));
    AppendText(Writer.Out, Item);
}

void AppendCItem(c_writer Writer, text Item) {
    AppendByte(Writer.Out, ',');
    AppendWrapped(Writer, Item);
}

static text TakeLiteralPiece(text *Rest) {
    text Piece = CutAtCharacter(*Rest, LITERAL_BYTES);
    Piece = Piece.Size ? Piece : TextBefore(*Rest, LITERAL_BYTES);
    size_t Size = Piece.Size;
    while (Piece.Size < Rest->Size && Size && Piece.Data[Size - 1] != ' ')
        Size--;
    Piece.Size = Size ? Size : Piece.Size;
    *Rest = TextFrom(*Rest, Piece.Size);
    return Piece;
}

void AppendCStrings(c_writer Writer, text String) {
    AppendCString(Writer.Out, TakeLiteralPiece(&String));
    while (String.Size) {
        AppendText(Writer.Out, TextOf(Writer.Break));
        AppendCString(Writer.Out, TakeLiteralPiece(&String));
    }
}

void AppendCStringItem(c_writer Writer, const char *Option, const char *String) {
    if (!String)
        return;
    buffer Item = {0};
    text Rest = TextOf(String);
    if (Option)
        AppendFormat(&Item, ".%s = ", Option);
    AppendCString(&Item, TakeLiteralPiece(&Rest));
    AppendCItem(Writer, BufferText(&Item));
    if (Rest.Size) {
        AppendText(Writer.Out, TextOf(Writer.Break));
        AppendCStrings(Writer, Rest);
    }
    FreeBuffer(&Item);
}

void AppendCNumberItem(c_writer Writer, const char *Option, r64 Number) {
    buffer Item = {0};
    AppendFormat(&Item, ".%s = ", Option);
    if (fabs(Number) == BILLION)
        AppendText(&Item, TextOf(Number < 0 ? "-1e9" : "1e9"));
    else
        AppendDouble(&Item, Number);
    if (Number > INT32_MIN && Number <= INT32_MAX && EndsWithAnyCase(BufferText(&Item), Literal(".0")))
        Item.Size -= 2;
    AppendCItem(Writer, BufferText(&Item));
    FreeBuffer(&Item);
}
