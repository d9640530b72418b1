#include "editor/board/marks.h"
#include "editor/playtest/advice.h"

typedef struct {
    const char *Words;
    ui_style Style;
} advice_line;

// Whether the advisor's first state is that of the level as designed.
static b32 AdvisesFromTheStart(const advice *Advice) {
    const playtest *Playtest = &Advice->Play->Session.Playtest;
    return !Advice->FirstMoment && !Playtest->Forgotten && !Playtest->Moments.Items[0].IsEdited;
}

static advice_line DescribeProspect(const advice *Advice) {
    prospect Present = PresentProspect(&Advice->Advisor);
    if (Present.CanWin && !Present.MovesLeft)
        return (advice_line){"Won", Style_Good};
    if (Present.CanWin)
        return (advice_line){ScratchFormat(Advice->Play->Gui, "Can still win in %s%s",
                                           Present.IsFewest ? "" : "at most ",
                                           DescribeMoments(Advice->Play, Present.MovesLeft)),
                             Style_Good};
    if (Present.CannotWin && !LosingMoment(Advice) && AdvisesFromTheStart(Advice))
        return (advice_line){"Unsolvable from the start", Style_Bad};
    if (Present.CannotWin)
        return (advice_line){"Cannot win any more", Style_Bad};
    return (advice_line){Present.IsSearched ? "Gave up looking for a win" : "Thinking…", Style_Quiet};
}

static advice_line DescribeAdvice(const advice *Advice) {
    if (IsAdvising(Advice))
        return DescribeProspect(Advice);
    if (Advice->Play->Board->PlayCopy->History.Open.Size)
        return (advice_line){"Editing…", Style_Quiet};
    if (FaultOfPlay(Advice))
        return (advice_line){"Not playable", Style_Quiet};
    return (advice_line){Advice->State == Advice_NotAsked ? "Big level: advice on request" : "No objective",
                         Style_Quiet};
}

static void AddThinkButton(const advice *Advice, ui_look Look) {
    if (CanThinkHarder(Advice))
        AddCommandButton(Advice->Play->Gui, Advice->State == Advice_NotAsked ? "Advise" : "Try Harder",
                         "Play: Think", Look);
}

void DeclareAdviceLine(const advice *Advice) {
    gui *Gui = Advice->Play->Gui;
    advice_line Line = DescribeAdvice(Advice);
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = Line.Words},
                     (ui_look){.Style = Line.Style, .FitsText = true});
    AddThinkButton(Advice, (ui_look){.Style = Style_Item, .FitsText = true});
    AddReplayButton(Gui, Advice->Solving);
    AddSpace(&Gui->UI, 8);
}

typedef struct {
    u32 Input;
    const char *Name;
} hint_key;

static char HintedLetter(const advice *Advice) {
    return Advice->WantsHint && IsAdvising(Advice) ? PresentProspect(&Advice->Advisor).NextMove : (char)0;
}

// The key that makes a move. Its Name is null if there is none.
static hint_key FindKeyOfMove(const play_mode *Play, char Letter) {
    const schema *Schema = Play->Board->Schema;
    static const hint_key Keys[] = {{PlayInput_Up, "Up"},        {PlayInput_Down, "Down"},
                                    {PlayInput_Left, "Left"},    {PlayInput_Right, "Right"},
                                    {PlayInput_Action, "Space"}, {PlayInput_Second, "X"}};
    for (u32 Index = 0; Letter && Index < ArrayCount(Keys); Index++)
        if (MoveForInput(Schema, Keys[Index].Input).Letter == Letter)
            return Keys[Index];
    for (u32 Index = 0; Letter && Index < Schema->Game.ActionCount; Index++)
        if (MoveForInput(Schema, (input_bits)1 << (FIRST_ACTION_BIT + Index)).Letter == Letter)
            return (hint_key){0, NameActionKey(&Play->Gui->Scratch, &Schema->Game.Actions[Index])};
    return (hint_key){0};
}

static const char *DescribeHint(const advice *Advice) {
    char Letter = HintedLetter(Advice);
    hint_key Key = FindKeyOfMove(Advice->Play, Letter);
    if (!Letter)
        return Advice->WantsHint && IsAdvising(Advice) && Advice->IsThinking ? "still looking…" : "";
    if (!Key.Name)
        return ScratchFormat(Advice->Play->Gui, "the move '%c', which has no key", Letter);
    return ScratchFormat(Advice->Play->Gui, Letter == '.' ? "wait, with %s" : "press %s", Key.Name);
}

void PaintHint(const advice *Advice, board_view View) {
    play_mode *Play = Advice->Play;
    const theme *Theme = Play->Gui->UI.Theme;
    hint_key Key = FindKeyOfMove(Play, HintedLetter(Advice));
    const u8 *Avatar = Key.Name ? FindAvatar(&Play->Session) : NULL;
    if (!Avatar)
        return;
    v2 At = BoardToScreen(View, PointOf(PosOf(ShownLevel(Play->Board), Avatar)));
    v2 Along = DirectionOfInput(Key.Input);
    r32 Size = Clamp(View.CellSize, Scaled(&Play->Gui->UI, 32), Scaled(&Play->Gui->UI, 96));
    if (Along.X == 0 && Along.Y == 0) {
        PaintBadge(Play->Gui, (v2){At.X, At.Y - View.CellSize / 2}, Key.Name, Theme->Accent, Theme->OnAccent);
        return;
    }
    v2 Points[] = {{0.28F, 0},       {0, 0.24F},  {0, 0.09F}, {-0.24F, 0.09F},
                   {-0.24F, -0.09F}, {0, -0.09F}, {0, -0.24F}};
    for (v2 *Point = Points; Point < Points + ArrayCount(Points); Point++)
        *Point = AddV2(ScaleV2(Along, Point->X), ScaleV2((v2){-Along.Y, Along.X}, Point->Y));
    At = AddV2(At, ScaleV2(Along, View.CellSize * 0.4F + Size * 0.25F));
    figure Arrow = {Points, ArrayCount(Points), Size, .Rounding = Scaled(&Play->Gui->UI, 3)};
    PaintFigure(&Play->Gui->Painter, At, Arrow, Theme->OnAccent);
    Arrow.Rounding = Scaled(&Play->Gui->UI, 1);
    PaintFigure(&Play->Gui->Painter, At, Arrow, Theme->Accent);
}

static void DeclareLosingMove(const advice *Advice) {
    gui *Gui = Advice->Play->Gui;
    losing_move Losing = IsAdvising(Advice) ? FindLosingMove(&Advice->Advisor) : (losing_move){0};
    if (!Losing.IsKnown || (!Losing.Move && AdvisesFromTheStart(Advice)))
        return;
    const playtest *Playtest = &Advice->Play->Session.Playtest;
    const moment *First = &Playtest->Moments.Items[Minimum(Advice->FirstMoment, PresentMoment(Playtest))];
    u32 Number = Playtest->Forgotten + Advice->FirstMoment - First->Commands + Losing.Move;
    if (!Losing.Move) {
        const char *Words = !Number ? "There was no win before the first move."
                            : First->IsEdited
                                ? ScratchFormat(Gui, "No win since the edit at move %u.", Number)
                                : ScratchFormat(Gui, "It was already lost at move %u.", Number);
        AddLabel(&Gui->UI, Words, Style_Normal);
        return;
    }
    const char *Doubt = Losing.Earliest == Losing.Move ? "" : " or an earlier one";
    AddLabel(&Gui->UI, ScratchFormat(Gui, "Move %u%s lost the game.", Number, Doubt), Style_Normal);
    AddCommandButton(Gui, "Back to Before It", "Play: Before Losing Move", (ui_look){0});
}

void DeclareAdviceSection(advice *Advice) {
    gui *Gui = Advice->Play->Gui;
    if (!IsPuzzleGame(Advice->Play->Board->Schema))
        return;
    PushRow(&Gui->UI);
    AddCommandCheckBox(Gui, "Advice", "Toggle: Advice");
    AddCommandButton(Gui, "Hint", "Play: Hint", (ui_look){.IsSelected = HintedLetter(Advice) != 0});
    PopUIElement(&Gui->UI);
    if (Advice->State == Advice_None)
        return;
    advice_line Line = DescribeAdvice(Advice);
    AddLabel(&Gui->UI, Line.Words, Line.Style);
    const char *Hint = DescribeHint(Advice);
    if (Hint[0])
        AddLabel(&Gui->UI, ScratchFormat(Gui, "Hint: %s", Hint), Style_Normal);
    DeclareLosingMove(Advice);
    AddThinkButton(Advice, (ui_look){0});
}
