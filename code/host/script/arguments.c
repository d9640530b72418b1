#include "host/script/script.h"

#define MAX_SCRIPT_NUMBER 16000000
#define MAX_REVEAL_STEPS 4

// Reads into Word up to the next space or, with TakesAll, to the end of the line. Double quotes keep spaces
// in a word, and inside them \" and \\ stand for those characters. What names the argument in the error.
static b32 TakeArgument(script_line *Line, b32 TakesAll, const char *What) {
    b32 IsQuoted = false;
    if (!Line->Rest.Size)
        return Fail(Line->Problem, "%s is missing", What);
    for (; Line->Rest.Size && (IsQuoted || TakesAll || !MeasureSpace(Line->Rest));
         Line->Rest = TextFrom(Line->Rest, 1)) {
        b32 IsEscape =
            IsQuoted && (StartsWith(Line->Rest, Literal("\\\"")) || StartsWith(Line->Rest, Literal("\\\\")));
        Line->Rest = TextFrom(Line->Rest, IsEscape ? 1 : 0);
        if (!IsEscape && Line->Rest.Data[0] == '"')
            IsQuoted = !IsQuoted;
        else
            AppendByte(&Line->Word, Line->Rest.Data[0]);
    }
    BufferString(&Line->Word);
    return !IsQuoted || Fail(Line->Problem, "a closing quote is missing");
}

// The numbers must end the line.
static b32 TakeNumbers(script_line *Line, u32 Count) {
    for (u32 Index = 0; Index < Count; Index++) {
        text Word = TakeWord(&Line->Rest);
        if (!Word.Size)
            return Fail(Line->Problem, "expected %u number%s", Count, Plural(Count));
        if (!ParseIntegerBetween(Word, -MAX_SCRIPT_NUMBER, MAX_SCRIPT_NUMBER, &Line->Numbers[Index]))
            return Fail(Line->Problem, "'%.*s' is not a whole number within ±%d", Quoted(Word),
                        MAX_SCRIPT_NUMBER);
    }
    return !SkipSpace(Line->Rest).Size ||
           Fail(Line->Problem, "unexpected '%.*s'", Quoted(SkipSpace(Line->Rest)));
}

b32 TakeNothing(script_line *Line) {
    return TakeNumbers(Line, 0);
}

b32 TakeOneNumber(script_line *Line) {
    return TakeNumbers(Line, 1);
}

b32 TakeTwoNumbers(script_line *Line) {
    return TakeNumbers(Line, 2);
}

b32 TakeFileName(script_line *Line) {
    return TakeArgument(Line, true, "the file");
}

// Only the space after the verb is dropped, so any others are typed.
b32 TakeTypedText(script_line *Line) {
    SetBuffer(&Line->Word, TextFrom(Line->Rest, MeasureSpace(Line->Rest)));
    return MeasureValidUtf8(Line->Rest) == Line->Rest.Size || Fail(Line->Problem, "the text is not UTF-8");
}

b32 TakeChord(script_line *Line) {
    return ParseKeyChord(Line->Rest, &Line->Chord) ||
           Fail(Line->Problem, "'%.*s' is not a key; write it like ctrl+shift+z", Quoted(Line->Rest));
}

b32 TakeModifiers(script_line *Line) {
    AppendFormat(&Line->Word, "%.*s+a", Spread(Line->Rest)); // A chord must end with a key.
    return TextsMatch(Line->Rest, Literal("none")) || ParseKeyChord(BufferText(&Line->Word), &Line->Chord) ||
           Fail(Line->Problem, "expected none, or modifiers such as ctrl+shift");
}

b32 TakeButton(script_line *Line) {
    static const char *const Names[] = {"left", "middle", "right"};
    for (Line->Button = Button_Left; Line->Button <= Button_Right; Line->Button++)
        if (!Line->Rest.Size || TextsMatch(Line->Rest, TextOf(Names[Line->Button])))
            return true;
    return Fail(Line->Problem, "'%.*s' is not left, middle or right", Quoted(Line->Rest));
}

b32 TakePathAndValue(script_line *Line) {
    b32 Ok = TakeArgument(Line, false, "the element's path");
    Line->Rest = SkipSpace(Line->Rest);
    return Ok;
}

// During play, a game's actions are listed among the elements.
static b32 CheckAction(script_line *Line, const char *Name) {
    u32 Count;
    const element_info *Elements = EnterModule(Line->App)->ListElements(&Count);
    for (u32 Index = 0; Index < Count; Index++)
        if (DoStringsMatch(Elements[Index].Kind, "Action") && DoStringsMatch(Elements[Index].Label, Name))
            return true;
    return Fail(Line->Problem, "no game with an action '%s' is being played", Name);
}

b32 TakeAction(script_line *Line) {
    return TakeArgument(Line, true, "the action") && CheckAction(Line, Line->Word.Data);
}

b32 TakeCountAndActions(script_line *Line) {
    if (!ParseIntegerBetween(TakeWord(&Line->Rest), 1, MAX_SCRIPT_NUMBER, &Line->Numbers[0]))
        return Fail(Line->Problem, "expected a number of frames, from 1 to %d", MAX_SCRIPT_NUMBER);
    for (Line->Rest = SkipSpace(Line->Rest); Line->Rest.Size; Line->Rest = SkipSpace(Line->Rest)) {
        size_t Start = Line->Word.Size;
        if (!TakeArgument(Line, false, "the action") || !CheckAction(Line, Line->Word.Data + Start))
            return false;
        AppendByte(&Line->Word, 0);
    }
    return true;
}

// Sets To a number of pixels away from From.
static b32 TakeShift(script_line *Line) {
    b32 Ok = TakeNumbers(Line, 2);
    Line->To = AddV2(Line->From, (v2){(r32)Line->Numbers[0], (r32)Line->Numbers[1]});
    return Ok;
}

b32 TakePixel(script_line *Line) {
    b32 Ok = TakeShift(Line);
    Line->From = Line->To;
    return Ok;
}

b32 MatchesPath(const element_info *Element, text Path) {
    text Panel = TextOf(Element->Panel);
    return TextsMatch(Path, TextOf(Element->Label)) ||
           (Panel.Size && StartsWith(Path, Panel) && StartsWith(TextFrom(Path, Panel.Size), Literal("/")) &&
            TextsMatch(TextFrom(Path, Panel.Size + 1), TextOf(Element->Label)));
}

// Of the elements with this label, it prefers a control or a panel to text, and then the first within reach.
// So the choice does not depend on tabs, scrolling or the size of the window.
static const element_info *FindListed(const element_info *Elements, u32 Count, text Path) {
    const element_info *Best = NULL;
    u32 BestRank = 0;
    for (const element_info *Element = Elements; Element < Elements + Count; Element++) {
        b32 IsInReach = !Element->Hidden || Element->CanBeRevealed;
        u32 Rank = (Element->IsControl || !Element->Panel[0] ? 8U : 1U) + (IsInReach ? 4U : 0U) +
                   (Element->YieldsName ? 0U : 2U);
        if (Rank > BestRank && MatchesPath(Element, Path) && !DoStringsMatch(Element->Kind, "Action")) {
            Best = Element;
            BestRank = Rank;
        }
    }
    return Best;
}

// An element behind a tab or scrolled away is brought into view first, so a script works in any layout.
static b32 TakeElementPath(script_line *Line, b32 TakesAll) {
    if (!TakeArgument(Line, TakesAll, "the element's path"))
        return false;
    const element_info *Best = NULL;
    for (u32 Step = 0, Count;; Step++) {
        const module_api *Module = EnterModule(Line->App);
        const element_info *Elements = Module->ListElements(&Count);
        Best = FindListed(Elements, Count, BufferText(&Line->Word));
        if (!Best || !Best->Hidden || Step == MAX_REVEAL_STEPS || !Module->RevealElement ||
            !Module->RevealElement((u32)(Best - Elements)))
            break;
        RunAppFrame(Line->App);
    }
    if (!Best)
        return Fail(Line->Problem, "there is no element '%s'", Line->Word.Data);
    Line->From = Line->To = Best->Handle;
    return !Best->Hidden || Fail(Line->Problem, "'%s' is %s", Line->Word.Data, Best->Hidden);
}

b32 TakeElement(script_line *Line) {
    return TakeElementPath(Line, true);
}

b32 TakeElementAndShift(script_line *Line) {
    return TakeElementPath(Line, false) && TakeShift(Line);
}

static b32 TakeCells(script_line *Line, u32 Count) {
    if (!TakeNumbers(Line, Count * 2))
        return false;
    const s32 *First = Line->Numbers, *Last = Count == 2 ? First + 2 : First;
    v2 Centers[2];
    if (!EnterModule(Line->App)->RevealCells((cell[]){{First[0], First[1]}, {Last[0], Last[1]}}, Centers))
        return Fail(Line->Problem,
                    "the board cannot be reached there: a dialog or a menu is open, or there is no room");
    Line->From = Centers[0];
    Line->To = Centers[1];
    return true;
}

b32 TakeOneCell(script_line *Line) {
    return TakeCells(Line, 1);
}

b32 TakeTwoCells(script_line *Line) {
    return TakeCells(Line, 2);
}
