#include "editor/board/captions.h"

#define LONGEST_ACRONYM 4 // A longer word in capitals is an ordinary word.
#define MOST_GROWTH 3     // No word more than triples in length: "Pos" becomes " position".

// How these words are shown, however the name spells them.
static const char *const KnownWords[][2] = {
    {"id", "ID"},   {"ids", "IDs"}, {"hp", "HP"},   {"mp", "MP"},   {"xp", "XP"},       {"ai", "AI"},
    {"ui", "UI"},   {"uv", "UV"},   {"npc", "NPC"}, {"fps", "FPS"}, {"fov", "FOV"},     {"bpm", "BPM"},
    {"sfx", "SFX"}, {"rgb", "RGB"}, {"url", "URL"}, {"x", "X"},     {"y", "Y"},         {"z", "Z"},
    {"2d", "2D"},   {"3d", "3D"},   {"hud", "HUD"}, {"w", "W"},     {"pos", "position"}};

static char ByteOrZero(text Text, size_t At) {
    return At < Text.Size ? Text.Data[At] : (char)0;
}

// "HPBar" breaks before the B, but "IDs" and "3D" stay whole.
static b32 StartsWordOfName(text Name, size_t At) {
    char Before = Name.Data[At - 1], Here = Name.Data[At], Next = ByteOrZero(Name, At + 1);
    if (IsDigit(Here))
        return !IsDigit(Before);
    b32 IsPlural = Next == 's' && IsUpper(Before) && !IsLower(ByteOrZero(Name, At + 2));
    return IsUpper(Here) && (IsLower(Before) || (IsLower(Next) && !IsPlural));
}

static text TakeWordOfName(text *Name) {
    while (StartsWith(*Name, Literal("_")))
        *Name = TextFrom(*Name, 1);
    size_t End = Minimum(Name->Size, 1);
    while (End < Name->Size && Name->Data[End] != '_' && !StartsWordOfName(*Name, End))
        End++;
    text Word = TextBefore(*Name, End);
    *Name = TextFrom(*Name, End);
    return Word;
}

static b32 HasSmallLetters(text Text) {
    while (Text.Size && !IsLower(Text.Data[0]))
        Text = TextFrom(Text, 1);
    return Text.Size > 0;
}

static void AppendWordOfName(buffer *Out, text Word, b32 KeepsCapitals) {
    for (u32 Index = 0; Index < ArrayCount(KnownWords); Index++) {
        if (TextsMatchAnyCase(Word, TextOf(KnownWords[Index][0]))) {
            AppendText(Out, TextOf(KnownWords[Index][1]));
            return;
        }
    }
    KeepsCapitals = KeepsCapitals && !IsLower(ByteOrZero(Word, 1));
    for (size_t At = 0; At < Word.Size; At++)
        AppendByte(Out, KeepsCapitals ? Word.Data[At] : ToLower(Word.Data[At]));
}

const char *NameInWords(arena *Arena, text Name) {
    text Rest = TextFrom(Name, StartsWith(Name, Literal("m_")) ? 2 : 0);
    // In a name that is all capitals, they say nothing about which words are acronyms.
    b32 KeepsCapitals = HasSmallLetters(Name) || Name.Size <= LONGEST_ACRONYM;
    // It has room for any result, so it never grows and can be the arena's.
    buffer Words = {.Capacity = MOST_GROWTH * Name.Size + 1};
    Words.Data = PushArray(Arena, char, Words.Capacity);
    for (text Word = TakeWordOfName(&Rest); Word.Size; Word = TakeWordOfName(&Rest)) {
        AppendText(&Words, Words.Size ? Literal(" ") : Literal(""));
        AppendWordOfName(&Words, Word, KeepsCapitals);
    }
    if (Words.Size && IsLower(Words.Data[0]))
        Words.Data[0] = (char)(Words.Data[0] - 'a' + 'A');
    return Words.Size ? Words.Data : PushText(Arena, Name).Data;
}

static text LastNameOf(text Dotted) {
    while (FindByte(Dotted, '.') < Dotted.Size)
        TakeUntil(&Dotted, '.');
    return Dotted;
}

// A Dim that is one number may well mean a faint light.
const char *CaptionOfMember(arena *Arena, const member *Member) {
    const member_definition *Definition = Member->Definition;
    if (Definition->Label)
        return Definition->Label;
    if (Member->Role == Role_Core && TextsMatch(Member->Name, Literal("Pos")))
        return "Position";
    if (AxisCount(&Member->Type) > 1 && TextsMatchAnyCase(LastNameOf(Member->Name), Literal("Dim")))
        return "Size";
    return NameInWords(Arena, LastNameOf(TextOf(Definition->Name)));
}

const char *CaptionOfGroup(arena *Arena, const struct_layout *Layout, text Name) {
    const member_group *Group = FindGroup(Layout, Name);
    return Group && Group->Label ? Group->Label : NameInWords(Arena, LastNameOf(Name));
}

const char *CaptionWithGroups(arena *Arena, const struct_layout *Layout, const member *Member) {
    const char *Caption = CaptionOfMember(Arena, Member);
    for (text Name = Member->Name; !Member->Definition->Label && FindByte(Name, '.') < Name.Size;) {
        Name.Size -= LastNameOf(Name).Size + 1;
        Caption = PushFormat(Arena, "%s: %s", CaptionOfGroup(Arena, Layout, Name), Caption);
    }
    return Caption;
}

const char *HelpWithName(arena *Arena, const char *Help, text Name, const char *Caption) {
    if (TextsMatch(Name, TextOf(Caption)))
        return Help;
    b32 HasHelp = Help && *Help;
    return PushFormat(Arena, "%s%sIn code: %.*s", HasHelp ? Help : "", HasHelp ? "\n" : "", Spread(Name));
}

const char *HelpOfMember(arena *Arena, const member *Member) {
    return HelpWithName(Arena, Member->Definition->Help, Member->Alias.Size ? Member->Alias : Member->Name,
                        CaptionOfMember(Arena, Member));
}

static const char *CaptionFieldFrom(arena *Arena, const field_path *Field, u32 FirstIndex) {
    const char *Caption = CaptionOfMember(Arena, Field->Member);
    if (Field->Outer)
        Caption = PushFormat(Arena, "%s %s", CaptionFieldFrom(Arena, Field->Outer, FirstIndex), Caption);
    return Field->Item == WHOLE_VALUE ? Caption
                                      : PushFormat(Arena, "%s %u", Caption, FirstIndex + Field->Item);
}

const char *CaptionOfField(arena *Arena, const field_path *Field) {
    return CaptionFieldFrom(Arena, Field, 1);
}

// A label's indices count from 1 already, and so do those of Field.
typedef struct {
    const char *Verb;
    const field_path *Field; // Null if the step is not about a field.
    const char *Caption;
} field_step;

// A label does not say which table it means, so it has no caption if two tables would give different ones.
static field_step FindFieldOfStep(arena *Arena, const schema *Schema, const char *Verb, text Name) {
    field_step Found = {0};
    for (table_id Table = 0; Table < Schema->FirstArtTable; Table++) {
        const field_path *Field = ParseFieldPath(&Schema->Tables[Table], Name, Arena);
        if (!Field)
            continue;
        const char *Caption = Field->Outer ? CaptionFieldFrom(Arena, Field, 0)
                                           : CaptionWithGroups(Arena, &Schema->Tables[Table], Field->Member);
        if (Found.Field && !DoStringsMatch(Found.Caption, Caption))
            return (field_step){0};
        Found = (field_step){Verb, Field, Caption};
    }
    return Found;
}

// In "Move Door", a type wins over a member of that name.
static field_step ParseStepLabel(arena *Arena, const schema *Schema, text Label) {
    static const char *const Verbs[] = {"Set ",     "Reset ", "Add to ", "Remove from ",
                                        "Reorder ", "Move ",  "Turn "};
    for (u32 Index = 0; Index < ArrayCount(Verbs); Index++) {
        if (!StartsWith(Label, TextOf(Verbs[Index])))
            continue;
        text Name = TextFrom(Label, strlen(Verbs[Index]));
        const enum_definition *Types = Schema->Tables[Table_Entities].Type->Type.Enum;
        for (u32 Type = 0; StartsWith(Label, Literal("Move ")) && Type < Types->EntryCount; Type++)
            if (TextsMatch(Name, TextOf(Types->Entries[Type].Name)))
                return (field_step){0};
        return FindFieldOfStep(Arena, Schema, Verbs[Index], Name);
    }
    return (field_step){0};
}

const char *CaptionOfStep(arena *Arena, const schema *Schema, const char *Label) {
    field_step Step = ParseStepLabel(Arena, Schema, TextOf(Label));
    return Step.Field ? PushFormat(Arena, "%s%s", Step.Verb, Step.Caption) : PushFormat(Arena, "%s", Label);
}

void CaptionProblemOfStep(arena *Arena, const schema *Schema, const char *Label, problem *Problem) {
    text Message = TextOf(Problem->Text);
    const field_path *Field = ParseStepLabel(Arena, Schema, TextOf(Label)).Field;
    for (; Field; Field = Field->Outer) {
        text Name = Field->Member->Name;
        char Next = ByteOrZero(Message, Name.Size);
        if (StartsWith(Message, Name) && (Next == ':' || Next == ' ')) {
            SetProblem(Problem, "%s%s", CaptionOfMember(Arena, Field->Member), Problem->Text + Name.Size);
            return;
        }
    }
}
