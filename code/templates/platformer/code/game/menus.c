// The title, pause, options and ending menus. The level's settings say which is open, so that it is rewound
// with the rest of the game. A button sends its Name, or its Type if it has one, to HandleMenuCommand.
#include "sprites.h"

#include <stdio.h>

static void AddButton(ui *UI, const char *Name) {
    AddUIElement(UI, UI_Button, (ui_settings){.Name = Name});
}

static void DeclareTitle(ui *UI, const progress *Progress) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = ""});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Continue", .Disabled = !Progress->Resume.Level});
    AddButton(UI, "New Game");
    AddButton(UI, "Options");
    AddButton(UI, "Quit");
    PopUIElement(UI);
}

// Escape sends the Type of the menu itself.
static void DeclarePause(ui *UI) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Paused", .Type = "Resume"});
    AddButton(UI, "Resume");
    AddButton(UI, "Options");
    AddButton(UI, "Back to Title");
    PopUIElement(UI);
}

// A slider only reads Volume. The new value arrives with its command.
static void AddVolume(ui *UI, const char *Name, s32 Volume) {
    AddUIElement(
        UI, UI_Slider,
        (ui_settings){.Name = Name, .ValueLinkedToPtr = &Volume, .Max = MAX_VOLUME, .IsInteger = true});
}

static void DeclareOptions(ui *UI, const progress *Progress) {
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Options", .Type = "Back"});
    AddVolume(UI, "Music", Progress->MusicVolume);
    AddVolume(UI, "Sounds", Progress->SoundVolume);
    AddButton(UI, "Back");
    PopUIElement(UI);
}

static void DeclareEnding(ui *UI, const progress *Progress) {
    char Coins[48], Time[48], Mishaps[48];
    s32 Seconds = Progress->TicksSpent / TICKS_PER_SECOND;
    snprintf(Coins, sizeof(Coins), "Coins: %d of %d", Progress->CoinsFound,
             Progress->CoinsFound + Progress->CoinsMissed);
    snprintf(Time, sizeof(Time), "Time: %d:%02d", Seconds / 60, Seconds % 60);
    snprintf(Mishaps, sizeof(Mishaps), "Mishaps: %d", Progress->Mishaps);
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "The End"});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = Coins});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = Time});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = Mishaps});
    AddButton(UI, "Back to Title");
    PopUIElement(UI);
}

void DeclareMenu(const game_context *Context) {
    const level_settings *Game = GetLevelSettings(Context->Level);
    const progress *Progress = TabulaGetProgress(Context->Level);
    tabula_menu_style Style = {
        .Text = Cream, .Accent = Gold, .Panel = Shade, .KeepsScreenBright = Game->Menu != Menu_Pause};
    if (Game->Menu == Menu_Title)
        Style.Place.Y = 0.4F; // Below the logo.
    if (Game->Menu == Menu_Ending)
        Style.Place.X = -0.7F; // Beside the beacon.
    TabulaStyleMenu(Context->UI, Style);

    if (Game->ShowsOptions)
        DeclareOptions(Context->UI, Progress);
    else if (Game->Menu == Menu_Title)
        DeclareTitle(Context->UI, Progress);
    else if (Game->Menu == Menu_Pause)
        DeclarePause(Context->UI);
    else if (Game->Menu == Menu_Ending)
        DeclareEnding(Context->UI, Progress);
}

// A new game keeps only the options, and starts in the level that follows the title in the world.
static void StartNewGame(const play_context *Play, progress *Progress) {
    *Progress = (progress){.Resume.Level = TabulaNextLevel(Play->Level, TabulaThisLevel(Play->Level)),
                           .MusicVolume = Progress->MusicVolume,
                           .SoundVolume = Progress->SoundVolume};
    TabulaPlaySave(Play);
    TabulaPlayGoTo(Play, Progress->Resume);
}

void HandleMenuCommand(const play_context *Play, const char *Type) {
    level_settings *Game = PlayChangeSettings(Play);
    progress *Progress = TabulaPlayChangeProgress(Play);
    if (DoStringsMatch(Type, "Continue")) {
        TabulaPlayGoTo(Play, Progress->Resume);
    } else if (DoStringsMatch(Type, "New Game")) {
        StartNewGame(Play, Progress);
    } else if (DoStringsMatch(Type, "Resume")) {
        Game->Menu = Menu_None;
    } else if (DoStringsMatch(Type, "Back to Title")) {
        TabulaPlayGoTo(Play, (tabula_level_link){.Level = TabulaNextLevel(Play->Level, 0)});
    } else if (DoStringsMatch(Type, "Quit")) {
        TabulaPlayQuit(Play);
    } else if (DoStringsMatch(Type, "Options")) {
        Game->ShowsOptions = true;
    } else if (DoStringsMatch(Type, "Music")) {
        Progress->MusicVolume = (s32)Play->MenuValue;
    } else if (DoStringsMatch(Type, "Sounds")) {
        Progress->SoundVolume = (s32)Play->MenuValue;
    } else if (DoStringsMatch(Type, "Back")) {
        Game->ShowsOptions = false;
        TabulaPlaySave(Play);
    }
    EmitSound(Play, "sounds/coin.wav");
}
