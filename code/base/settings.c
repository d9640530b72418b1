#include "base/settings.h"

#include "base/unicode.h"

b32 NextSetting(setting_reader *Reader) {
    while (Reader->Rest.Size) {
        Reader->Whole = TrimSpace(TakeUntil(&Reader->Rest, '\n'));
        Reader->Line++;
        if (!Reader->Whole.Size || Reader->Whole.Data[0] == '#' || Reader->Whole.Data[0] == ';')
            continue;
        size_t Equals = FindByte(Reader->Whole, '=');
        Reader->Name = TrimSpace(TextBefore(Reader->Whole, Equals));
        Reader->Value =
            Equals < Reader->Whole.Size ? TrimSpace(TextFrom(Reader->Whole, Equals + 1)) : (text){0};
        return true;
    }
    return false;
}

static setting_reader FindLastSetting(text File, text Name) {
    setting_reader Found = {0};
    for (setting_reader Reader = {.Rest = File}; NextSetting(&Reader);)
        if (TextsMatchAnyCase(Reader.Name, Name))
            Found = Reader;
    return Found;
}

text FindSetting(text File, text Name) {
    return FindLastSetting(File, Name).Value;
}

void ChangeSetting(buffer *File, text Name, text Value) {
    text Old = BufferText(File), Line = FindLastSetting(Old, Name).Whole;
    size_t At = Line.Data ? (size_t)(Line.Data - Old.Data) : Old.Size;
    buffer New = {0};
    AppendText(&New, TextBefore(Old, At));
    if (!Line.Data && At && Old.Data[At - 1] != '\n')
        AppendByte(&New, '\n');
    AppendFormat(&New, "%.*s = %.*s", Spread(Name), Spread(Value));
    AppendText(&New, Line.Data ? TextFrom(Old, At + Line.Size) : Literal("\n"));
    FreeBuffer(File);
    *File = New;
}
