// Writes the recorded input of a playtest as the lines of a script, so that a test can be made by playing.
#include "editor/playtest/playing.h"

// A script's click takes three frames, and the game ticks in each: twice before the command, and once after.
#define TICKS_BEFORE_CLICK 2
#define TICKS_AFTER_CLICK 1

typedef struct {
    const game *Game;
    buffer Text;
    u32 Actions, Ticks; // Of the line that has not been written yet.
} script_writer;

static void AppendScriptWord(buffer *Text, const char *Prefix, const char *Word) {
    b32 NeedsQuotes = strpbrk(Word, " \t\"") != NULL;
    AppendFormat(Text, " %s%s", NeedsQuotes ? "\"" : "", Prefix);
    for (; *Word; Word++) {
        if (NeedsQuotes && (*Word == '"' || *Word == '\\'))
            AppendByte(Text, '\\');
        AppendByte(Text, *Word);
    }
    if (NeedsQuotes)
        AppendByte(Text, '"');
}

static void EndPlayLine(script_writer *Writer) {
    if (!Writer->Ticks)
        return;
    AppendFormat(&Writer->Text, "play %u", Writer->Ticks);
    for (u32 Index = 0; Index < Writer->Game->ActionCount; Index++)
        if (Writer->Actions >> Index & 1)
            AppendScriptWord(&Writer->Text, "", Writer->Game->Actions[Index].Name);
    AppendByte(&Writer->Text, '\n');
    Writer->Ticks = 0;
}

// A press that ended within its tick is written as held for that tick.
static void WriteScriptTick(script_writer *Writer, const play_input *Input) {
    u32 Actions = Input->Actions | Input->ActionsPressed;
    if (Actions != Writer->Actions)
        EndPlayLine(Writer);
    Writer->Actions = Actions;
    Writer->Ticks++;
}

static void WriteScriptClick(script_writer *Writer, const char *Command) {
    Writer->Ticks -= Minimum(Writer->Ticks, TICKS_BEFORE_CLICK);
    EndPlayLine(Writer);
    AppendText(&Writer->Text, Literal("click"));
    AppendScriptWord(&Writer->Text, "Menu/", Command);
    AppendByte(&Writer->Text, '\n');
}

b32 CanCopyInputScript(const play_mode *Play) {
    return IsPlaying(Play->Board) && SessionMoment(&Play->Session) && !EarliestMoment(&Play->Session);
}

void CopyInputScript(play_mode *Play) {
    const play_session *Session = &Play->Session;
    const play_journey *Journey = &Session->Journey;
    script_writer Writer = {.Game = &Play->Board->Schema->Game};
    for (u32 Moment = 0, Door = 0, TicksToSkip = 0; Moment < SessionMoment(Session); Moment++) {
        for (; Door < Journey->Doors.Count && Journey->Doors.Items[Door].Moment <= Moment; Door++) {
            EndPlayLine(&Writer);
            AppendLine(&Writer.Text, "# %s", Journey->Doors.Items[Door].Name);
        }
        const played_input *Input = Moment < Journey->Start
                                        ? &Journey->Inputs.Items[Moment]
                                        : &Session->Playtest.Inputs.Items[Moment - Journey->Start];
        if (Input->Command.Type[0]) {
            WriteScriptClick(&Writer, Input->Command.Type);
            TicksToSkip = TICKS_AFTER_CLICK;
        } else if (TicksToSkip) {
            TicksToSkip--;
        } else {
            WriteScriptTick(&Writer, &Input->Input);
        }
    }
    EndPlayLine(&Writer);
    Platform()->SetClipboard(BufferString(&Writer.Text));
    FreeBuffer(&Writer.Text);
    ShowToast(Play->Gui, Toast_Notice, "Copied the input so far as the lines of a script.");
}
