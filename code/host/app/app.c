#include "host/app/app.h"

#include "host/io/io.h"
#include "host/sdl/devices.h"

#define SCRIPT_FRAME_RATE 60
#define IDLE_MILLISECONDS 100
#define BUSY_MILLISECONDS 10
#define CONTROLLER_MILLISECONDS 8

u32 IdleMilliseconds(void) {
    return IsBuilderBusy() ? BUSY_MILLISECONDS : IDLE_MILLISECONDS;
}

// Returns false if the call crashed. The editor has then been restarted or, failing that, ended.
static b32 CallOrRecover(app *App, module_call *Call) {
    if (App->IsOver)
        return false;
    if (CallGameCode(&App->Loader.Code, Call))
        return true;
    App->Output = (frame_output){0};
    if (!RecoverFromFault(&App->Loader, Call->Problem.Text,
                          App->LevelPath.Size ? BufferString(&App->LevelPath) : NULL)) {
        PrintErrorLine("tabula: the editor crashed: %s. The next start will offer any unsaved edits.",
                       Call->Problem.Text);
        App->Loader.Code = (game_code){0};
        App->IsOver = App->HasFailed = true;
    }
    return false;
}

static frame_input DescribeFrame(app *App) {
    if (App->Window.Window)
        MeasureWindow(&App->Window, &App->Size, &App->Scale);
    return (frame_input){.Size = App->Size,
                         .Scale = App->Scale,
                         .Now = App->IsScripted ? (r64)App->FrameCount / SCRIPT_FRAME_RATE
                                                : Platform()->Seconds(),
                         .LastFrameCost = App->FrameCost,
                         .LastPresentCost = App->Window.PresentCost};
}

void RunAppFrame(app *App) {
    App->FrameCount++;
    frame_input Input = DescribeFrame(App);
    Input.Events = App->Queue.Events.Items;
    Input.EventCount = App->Queue.Events.Count;
    r64 Start = Platform()->Seconds();
    module_call Call = {.Kind = Call_Frame, .Input = &Input, .Output = &App->Output};
    while (!(CallOrRecover(App, &Call) && DidPictureFit()) && !App->IsOver)
        Input.EventCount = 0;
    App->FrameCost = Platform()->Seconds() - Start;
    EndProgress();
    App->Queue.Events.Count = 0;
    ResetArena(&App->Queue.Texts);
    if (App->IsOver)
        return;
    SetBuffer(&App->LevelPath, TextOf(App->Output.LevelPath));
    if (App->Window.Window) {
        PresentFrame(&App->Window, &App->Output);
        KeepBackdrop(&App->Output.Picture);
    }
    App->IsOver = App->Output.WantsToQuit;
}

b32 PollApp(app *App) {
    if (App->IsOver)
        return false;
    App->LastPoll = Platform()->Seconds();
    PollBuilder();
    CollectStoppedWorkers();
    frame_input Input = DescribeFrame(App);
    b32 Changed = ReloadIfRebuilt(&App->Loader, &Input);
    Changed |= ReloadChangedImages();
    Changed |= ReloadChangedArtImages();
    Changed |= ReloadChangedFonts();
    problem Problem;
    PollSounds(App->LastPoll);
    if (TakeImageProblem(&Problem) || TakeFontProblem(&Problem) || TakeSoundProblem(&Problem) ||
        TakeClipboardProblem(&Problem) || TakeRenderProblem(&App->Window.Renderer, &Problem)) {
        CallOrRecover(App, &(module_call){.Kind = Call_Notify, .Notice = Notice_Error, .Text = Problem.Text});
        Changed = true;
    }
    module_call Call = {.Kind = Call_Poll, .Now = Input.Now};
    return !CallOrRecover(App, &Call) || Call.Result || Changed;
}

void WorkInApp(app *App) {
    module_call Call = {.Kind = Call_Work};
    b32 HadWork = App->HasWork;
    App->HasWork = CallOrRecover(App, &Call) && Call.Result;
    if (HadWork && !App->HasWork)
        App->LastPoll = 0; // Poll at once, so that the result is shown.
}

// Under a script each frame advances the clock, so only the script may ask for one.
static b32 IsAnimating(const app *App) {
    return App->Output.WantsAnotherFrame && !App->IsScripted;
}

static b32 HasTimedFrame(const app *App) {
    return App->Output.NextFrameAt > 0 && !App->IsScripted;
}

// A frame that is asked for at a time still keeps to the display's rate.
static r64 TimeOfNextFrame(const app *App) {
    return IsAnimating(App) ? App->NextFrame : Maximum(App->NextFrame, App->Output.NextFrameAt);
}

static u32 MillisecondsToWait(const app *App) {
    r64 Limit = AreControllersInUse() ? CONTROLLER_MILLISECONDS : IdleMilliseconds();
    b32 IsFrameComing = IsAnimating(App) || HasTimedFrame(App);
    r64 ToFrame = IsFrameComing ? ceil((TimeOfNextFrame(App) - Platform()->Seconds()) * 1000) : Limit;
    return App->HasWork ? 0 : (u32)Clamp(ToFrame, 0, Limit);
}

// If presenting waited for the display, the next frame is due already. If not, frames keep to the display's
// rate by the clock, and one that is late does not make the next ones hurry.
static void ScheduleNextFrame(app *App, r64 Start) {
    r64 Period = SecondsPerRefresh(&App->Window);
    App->NextFrame = fabs(App->NextFrame - Start) < Period ? App->NextFrame + Period : Start + Period;
    App->NextFrame = Minimum(App->NextFrame, Start + Period);
}

void StepApp(app *App, b32 IsIdle) {
    b32 Changed = false;
    if (App->Window.Window) {
        Changed = PumpWindow(&App->Window, &App->Queue, IsIdle ? MillisecondsToWait(App) : 0);
        Changed |= PollControllers(&App->Queue, App->Output.WantsControllers);
    }
    r64 Now = Platform()->Seconds();
    Changed |= HasTimedFrame(App) && Now >= TimeOfNextFrame(App);
    b32 IsBusy = Changed || App->HasWork || IsAnimating(App) || AreControllersInUse();
    if (!IsBusy || (Now - App->LastPoll) * 1000 >= IdleMilliseconds())
        Changed |= PollApp(App);
    Changed |= EndProgress();
    // In an animation, changes wait for its next frame.
    if (IsAnimating(App) ? Now >= App->NextFrame : Changed) {
        ScheduleNextFrame(App, Now);
        RunAppFrame(App);
    }
    // Always give a slice: the frame may have started work, and slow frames must not starve it.
    WorkInApp(App);
}

b32 StartApp(app *App, const launch *Launch) {
    App->Scale = Launch->Scale > 0 ? Launch->Scale : 1;
    App->Size = (v2){floorf((r32)Launch->Width * App->Scale), floorf((r32)Launch->Height * App->Scale)};
    App->IsScripted = Launch->ScriptPath != NULL;
    App->Queue.Mouse = (v2){-1, -1};
    SetBuffer(&App->LevelPath, TextOf(Launch->LevelPath));
    problem Problem;
    b32 NeedsSystemFont = !Launch->GameTitle; // A shipped game may have its own, or draw no text.
    if ((NeedsSystemFont && !OpenFonts(&Problem)) ||
        (!Launch->IsHeadless && !OpenEditorWindow(&App->Window, Launch, &Problem))) {
        PrintErrorLine("%.*s: %s", Spread(ProgramName()), Problem.Text);
        App->HasFailed = true;
        return false;
    }
    ShowProgressIn(App->Window.Window ? &App->Window : NULL);
    module_call Call = {.Kind = Call_Start, .Text = Launch->LevelPath};
    App->HasFailed = CallOrRecover(App, &Call) ? !Call.Result : App->IsOver;
    RunAppFrame(App);
    return !App->IsOver;
}

const module_api *EnterModule(const app *App) {
    UseHeap(App->Loader.Code.Heap);
    return App->Loader.Code.Module;
}

int StopApp(app *App) {
    if (App->FrameCount && App->Loader.Code.Module)
        CallGameCode(&App->Loader.Code, &(module_call){.Kind = Call_Stop});
    FreeLoader(&App->Loader);
    CloseControllers();
    ShowProgressIn(NULL);
    if (App->Window.Window)
        CloseEditorWindow(&App->Window);
    FreeItems(&App->Queue.Events);
    FreeArena(&App->Queue.Texts);
    FreeBuffer(&App->LevelPath);
    return App->HasFailed ? Exit_Failed : Exit_Fine;
}

SDL_Surface *CaptureApp(app *App, problem *Problem) {
    if (!App->Window.Window)
        return RenderOffscreen(&App->Output.Picture, (u32)App->Size.X, (u32)App->Size.Y, Problem);
    // A frame cannot be read back after it has been presented, so it is drawn again.
    return RenderAndRead(&App->Window.Renderer, &App->Output.Picture, Problem);
}
