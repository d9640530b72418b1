// Every button and menu item has the effect that its name promises. A button with no row in Effects fails.
#include "support/driver.h"

#include <ftw.h>
#include <stdio.h>

// The texts are looked for in what Observe returns. In any member, "@" stands for the button's label.
typedef struct {
    const char *Button;  // "Panel/Label", "Label" in any panel, or "Panel/@" for the rest of a panel.
    const char *Adds;    // Is seen with the click, and not without it.
    const char *Removes; // Is seen without the click, and not with it.
    const char *Keeps;   // Is seen either way.
    const char *Before;  // A script that gives the button something to do.
    const char *After;   // A script that brings the effect into view.
} effect;

#define SELECT "click-cell 1 1"
#define MOVE "drag-cell 1 1 2 1"
#define SELECT_TWO "click-cell 0 0\nhold shift\nclick-cell 1 1\nhold none"
#define PLAY "key g\nkey right"
#define WIN "key g\nkey right\nkey down\nframes 30"
#define SOLVE "frames 30"
#define PUT_DOWN "click Palette/@\nclick-cell 2 0\nkey v\nkey escape"
#define DROP_MAPS "key ctrl+o\ntype ../maps/two.world\nkey enter"
#define NAME_IT "key ctrl+a\ntype c.omm"

#define UNMOVED "1.0 1.0 1.0 1.0 Block 2\n"
#define MOVED "2.0 1.0 1.0 1.0 Block 2\n"
#define LEVEL "level: "
#define FILE_A "levels/a.omm: "

// clang-format off
static const effect Effects[] = {
    {"File", .Adds = "File/Quit="},
    {"Tools/Edit", .Adds = "Edit/Paste="},
    {"View", .Adds = "View/Zoom In="},
    {"Game", .Adds = "Game/Rebuild Game="},
    {"Help", .Adds = "Help/Shortcuts…="},
    {"Tools/@", .Adds = "Tools/@=selected", .Before = "key g"},
    {"Tool: Select", .Adds = "Tools/Select=selected", .Before = "key b"},
    {"Tool: Place", .Adds = "Tools/Place=selected"},
    {"Tool: Prefab", .Adds = "Tools/Prefab=selected"},
    {"Search Palette", .Adds = "Palette/Search Palette=guru", .After = "type guru"},
    {"Tool: Brush", .Adds = "Tools/Brush=selected"},
    {"Tool: Line", .Adds = "Tools/Line=selected"},
    {"Tool: Rect", .Adds = "Tools/Rect=selected"},
    {"Tool: Fill", .Adds = "Tools/Fill=selected"},
    {"Tool: Erase", .Adds = "Tools/Erase=selected"},
    {"Tool: Pick", .Adds = "Tools/Pick=selected"},
    {"Tool: Route", .Adds = "Tools/Route=selected"},
    {"Brush: Larger", .Adds = "Brush Size=3", .Before = "key b\nkey ]"},
    {"Brush: Smaller", .Adds = "Brush Size=1", .Before = "key b\nkey ]"},
    {"Nudge: Left", .Adds = LEVEL "0.0 1.0 1.0 1.0 Block 2", .Before = SELECT},
    {"Nudge: Right", .Adds = LEVEL MOVED, .Before = SELECT},
    {"Nudge: Up", .Adds = LEVEL "1.0 0.0 1.0 1.0 Block 2", .Before = SELECT},
    {"Nudge: Down", .Adds = LEVEL "1.0 2.0 1.0 1.0 Block 2", .Before = SELECT},
    {"Use Tool at Pointer", .Adds = " Goal NEW\n", .Before = "click Palette/Goal"},
    {"Cancel or Deselect", .Removes = "Inspector/ID=2", .Keeps = LEVEL UNMOVED, .Before = SELECT},

    {"New", .Adds = "Level/untitled.omm=selected", .Removes = LEVEL UNMOVED},
    {"New Level", .Adds = "Level/untitled.omm=selected", .Removes = LEVEL UNMOVED},
    {"Open…", .Adds = "Open Level/b.omm="},
    {"Save Level", .Adds = FILE_A MOVED, .Before = MOVE},
    {"Save All", .Adds = FILE_A MOVED, .Before = MOVE "\nclick Level/b.omm"},
    {"Save As…", .Adds = "Save As/File name=a.omm"},
    {"Save Text", .Adds = FILE_A MOVED, .Before = MOVE},
    {"Save Binary", .Adds = "levels/a.bin exists", .Keeps = FILE_A UNMOVED, .Before = MOVE},
    {"Import…", .Adds = "Import from Tiled or LDtk/../="},
    {"Export to Tiled…", .Adds = "Export to Tiled/File name=a.tmx"},
    {"Rename Level…", .Adds = "Rename Level/File name=a.omm"},
    {"Duplicate Level…", .Adds = "Duplicate Level/File name="},
    {"Delete Level…", .Adds = "Delete Level/Delete a.omm?"},
    {"Restore Deleted Level…", .Adds = "There is no deleted level"},
    {"Revert Level", .Adds = LEVEL UNMOVED, .Before = MOVE, .After = "key enter"},
    {"Quit", .Adds = "ended"},
    {"Level/a.omm", .Adds = "Level/a.omm=selected", .Before = "click Level/b.omm"},
    {"Level/b.omm", .Adds = LEVEL "2.0 2.0 1.0 1.0 Block 3"},
    {"File/b.omm", .Adds = "Level/b.omm=selected"},

    {"Undo", .Adds = LEVEL UNMOVED, .Before = MOVE},
    {"Redo", .Adds = LEVEL MOVED, .Before = MOVE "\nkey ctrl+z"},
    {"Cut", .Adds = "clipboard: " UNMOVED, .Removes = LEVEL UNMOVED, .Before = SELECT},
    {"Copy", .Adds = "clipboard: " UNMOVED, .Keeps = LEVEL UNMOVED, .Before = SELECT},
    {"Paste", .Adds = " Block NEW\n", .Before = SELECT "\nkey ctrl+c\nkey escape"},
    {"Duplicate", .Adds = " Block NEW\n", .Keeps = LEVEL UNMOVED, .Before = SELECT},
    {"Delete", .Removes = LEVEL UNMOVED, .Keeps = "clipboard is empty", .Before = SELECT},
    {"Rotate", .Adds = LEVEL "1.0 0.0 1.0 1.0 Player 1\n" LEVEL "0.0 1.0 1.0 1.0 Block 2", .Before = SELECT_TWO},
    {"Flip Horizontally", .Adds = LEVEL "1.0 0.0 1.0 1.0 Player 1\n" LEVEL "0.0 1.0 1.0 1.0 Block 2", .Before = SELECT_TWO},
    {"Flip Vertically", .Adds = LEVEL "0.0 1.0 1.0 1.0 Player 1\n" LEVEL "1.0 0.0 1.0 1.0 Block 2", .Before = SELECT_TWO},
    {"Edit/Tilesets", .Adds = "Tilesets/New Tileset…="},
    {"Edit/New Layer", .Adds = "New Layer/New Tile Layer="},
    {"Edit/Align", .Adds = "Align/Align Left=", .Before = SELECT_TWO},
    {"Select All", .Adds = "Status/27 selected"},
    {"Find in World", .Adds = "Find in World/Search=goal", .After = "type goal"},
    {"Find Entities", .Adds = "Entities/Search=goal", .After = "type goal"},
    {"Select Same Type", .Adds = "Status/2 selected", .Before = SELECT},

    {"World Campaign", .Adds = "Tools/Campaign View=selected", .Removes = "Level/Save Level="},
    {"Campaign View", .Adds = "Tools/Campaign View=selected", .Removes = "Level/Save Level="},
    {"World Map", .Adds = "World/Place All="},
    {"Map View", .Adds = "World/Place All="},
    {"Neighbouring Levels", .Adds = "workspace.ini: hide-neighbours = 1"},
    {"Zoom In", .Adds = "Status/148%"},
    {"Zoom Out", .Adds = "Status/103%"},
    {"Fit Level", .Adds = "Status/123%", .Before = "key minus"},
    {"View/Entities", .Adds = "Entities/Search="},
    {"Layers", .Adds = "Layers/Chunks="},
    {"Solver", .Adds = "Solver/Is there a shortcut?=1"},
    {"Status/Solvable in 2 moves", .Adds = "Solver/Is there a shortcut?=1"},
    {"Problems", .Adds = "Problems/No problems="},
    {"Status/No problems", .Adds = "Problems/No problems="},
    {"History", .Adds = "History/Opened="},
    {"Changes", .Adds = "Changes/Last Save="},
    {"Minimap", .Adds = "\nMinimap="},
    {"Compare With File…", .Adds = "Compare With/b.omm="},
    {"Snap to Cells", .Adds = "workspace.ini: move-freely = 1"},
    {"Reference Arrows", .Adds = "workspace.ini: hide-references = 1"},
    {"Pan by Scrolling", .Adds = "settings.ini: wheel = pan"},
    {"Light Theme", .Adds = "settings.ini: theme = light"},
    {"Larger Interface", .Adds = "settings.ini: scale = 1.25"},
    {"Smaller Interface", .Adds = "settings.ini: scale = 0.75"},
    {"Reset Layout", .Removes = "History/Opened=", .Before = "key ctrl+h"},
    {"Reset Theme and Size", .Adds = "settings.ini: scale = 1.0\n", .Removes = "theme = light", .Before = "key ctrl+minus\nclick View\nclick Light Theme"},

    {"Tools/Play", .Adds = "Playtest/Move 0 of 0"},
    {"Play or Edit", .Adds = "Playtest/Move 0 of 0"},
    {"Play From Pointer", .Adds = "Status/Click where play should start"},
    {"Solve", .Adds = "Status/Solvable in 2 moves", .Before = "click Game\nclick Solve After Each Edit\nclick-cell 3 1\nkey up", .After = SOLVE},
    {"Replay", .Adds = "Result/Won in 2 moves", .After = "frames 120"},
    {"Replay Solution", .Adds = "Result/Won in 2 moves", .Before = SOLVE, .After = "frames 120"},
    {"Store", .Adds = LEVEL "\"rd\""},
    {"Store Solution", .Adds = LEVEL "\"rd\"", .Before = SOLVE},
    {"Solve After Each Edit", .Adds = "workspace.ini: solve-on-request = 1"},
    {"Rebuild Game", .Adds = "a build was started"},
    {"Rebuild When Source Changes", .Adds = "the source is watched"},
    {"Command Palette…", .Adds = "Commands/Command="},
    {"Shortcuts/Shortcuts…", .Keeps = "Shortcuts/Close="},
    {"Shortcuts…", .Adds = "Shortcuts/Close="},

    {"Advice During Play", .Adds = "workspace.ini: hide-advice = 1"},
    {"Playtest/Hint", .Adds = "Playtest/Hint: press Down", .After = SOLVE},
    {"Hint", .Adds = "Playtest/Hint: press Down", .Before = PLAY, .After = SOLVE},
    {"Back to Before the Losing Move", .Adds = "Playtest/Move 1 of 2", .Before = "key g\nkey down\nkey down\n" SOLVE},
    {"Pause or Resume", .Adds = "Playtest/Resume=", .Before = PLAY},
    {"Pause", .Adds = "Playtest/Resume="},
    {"Step Back", .Adds = "Playtest/Move 1 of 2", .Before = PLAY "\nkey right"},
    {"Back", .Adds = "Playtest/Move 1 of 2", .Before = "key right"},
    {"Step Forward", .Adds = "Playtest/Move 1 of 1", .Before = PLAY "\nkey z"},
    {"Step", .Adds = "Playtest/Move 1 of 1", .Before = "key z"},
    {"Playtest/Restart", .Adds = "Playtest/Move 0 of", .Before = "key right"},
    {"Restart", .Adds = "Playtest/Move 0 of", .Before = PLAY "\nkey right"},
    {"Record a Loop", .Adds = " · recording", .Before = PLAY},
    {"Record Loop", .Adds = " · recording"},
    {"Play Next Level", .Adds = "Level/b.omm=selected", .Before = WIN, .After = "key escape"},
    {"Next Level", .Adds = "Level/b.omm=selected", .After = "key escape"},
    {"Back to Editing", .Removes = "Playtest/", .Before = PLAY},
    {"Result/Edit", .Removes = "Playtest/"},
    {"Store as Solution", .Adds = LEVEL "\"rd\"", .After = "key escape"},
    {"Play Again", .Adds = "Playtest/Move 0 of"},

    {"Save as Prefab…", .Adds = "Save Prefab/File name=", .Before = SELECT},
    {"Palette/Save as Prefab", .Adds = "Save Prefab/File name=", .Before = SELECT},
    {"Palette/Light", .Adds = LEVEL "2 0 Light Light", .Before = "click Palette/Dark\nclick-cell 2 0", .After = "click-cell 2 0"},
    {"Palette/Dark", .Adds = LEVEL "2 0 Dark Dark", .After = "click-cell 2 0"},
    {"Palette/@", .Adds = " @ NEW\n", .After = "click-cell 2 0"},
    {"Reset ChunkTypes", .Removes = LEVEL "5 Light\n", .Keeps = LEVEL "5 6 7\n"},
    {"Reset CheckpointIds", .Removes = LEVEL "5 6 7\n", .Keeps = LEVEL "5 Light\n"},
    {"CheckpointIds 1", .Adds = "Inspector/ID=6"},
    {"CheckpointIds 2", .Adds = "Inspector/ID=7"},
    {"Move CheckpointIds 1", .Keeps = LEVEL "5 6 7\n"}, // A grip acts only when it is dragged.
    {"Move CheckpointIds 2", .Keeps = LEVEL "5 6 7\n"},
    {"Raise CheckpointIds 1", .Keeps = LEVEL "5 6 7\n"},
    {"Raise CheckpointIds 2", .Adds = LEVEL "5 7 6\n"},
    {"Remove CheckpointIds 1", .Adds = LEVEL "5 7\n"},
    {"Remove CheckpointIds 2", .Adds = LEVEL "5 6\n"},
    {"Pick CheckpointIds", .Adds = LEVEL "5 6 7 NEW\n", .After = "click-cell 2 0"},
    {"Choose CheckpointIds", .Adds = LEVEL "5 6 7 6\n", .After = "type 6\nkey enter"},
    {"Entities/@", .Adds = "Entities/@=selected"},
    {"Layers/Add Layer", .Adds = "Menu/New Tile Layer="},
    {"Layers/Level Frame", .Adds = "Layers/Fit to Content="},
    {"Layers/Chunks", .Adds = "Status/20 selected"},
    {"Layers/@", .Adds = "Inspector/Type=@\n", .Before = PUT_DOWN},
    {"History/Opened", .Adds = LEVEL UNMOVED},
    {"History/Move Block", .Adds = LEVEL MOVED, .Before = "key ctrl+z"},
    {"View/Level", .Removes = "Level/Save Level="},
    {"View/Palette", .Removes = "Palette/Light="},
    {"View/Inspector", .Removes = "Inspector/Title="},
    {"View/Debug", .Removes = "Debug/Render Grid="},
    {"Hide All Panels", .Removes = "Level/Save Level="},
    {"Changes/Last Save", .Adds = "Changes/Last Save=selected", .Before = "click Changes/File…\nclick Compare With/b.omm"},
    {"Changes/File…", .Adds = "Compare With/b.omm="},
    {"Changes/@", .Adds = "Inspector/ID=2", .Before = "key escape"},

    {"Open Level/../", .Adds = "Open Level/levels/="},
    {"Open Level/a.omm", .Removes = "Open Level/", .Keeps = "Level/a.omm=selected"},
    {"Open Level/b.omm", .Adds = "Level/b.omm=selected"},
    {"Open Level/Open", .Adds = "Level/b.omm=selected", .Before = "type b.omm"},
    {"Open Level/Cancel", .Removes = "Open Level/", .Keeps = "Level/a.omm=selected", .Before = "type b.omm"},
    {"Delete Level/Delete", .Adds = "Level/b.omm=selected", .Removes = FILE_A},
    {"Delete Level/Cancel", .Removes = "Delete Level/", .Keeps = FILE_A},
    {"Deleted Levels/a.omm", .Adds = FILE_A UNMOVED},
    {"Deleted Levels/Restore Latest", .Adds = FILE_A UNMOVED},
    {"Deleted Levels/Cancel", .Removes = "Deleted Levels/", .Keeps = "Level/b.omm=selected"},
    {"Rename Level/Rename", .Adds = "levels/c.omm: " UNMOVED, .Removes = FILE_A, .Before = NAME_IT},
    {"Rename Level/Cancel", .Removes = "Rename Level/", .Keeps = "Level/a.omm=selected", .Before = NAME_IT},
    {"Save As/Save", .Adds = "levels/c.omm: " MOVED, .Keeps = FILE_A UNMOVED, .Before = NAME_IT},
    {"Save As/Cancel", .Removes = "Save As/", .Keeps = "Level/a.omm=selected", .Before = NAME_IT},
    {"Import/All Levels", .Adds = "Import/Destination=two\n", .Before = "click Import/west"},
    {"Import/@", .Adds = "Import/Destination=@.omm"},
    {"Import/Import", .Adds = "Level/east.omm="},
    {"Import/Cancel", .Removes = "Import/", .Keeps = "Level/a.omm=selected"},
    {"Report/Copy All", .Adds = "clipboard: Imported the 2 levels"},
    {"Export to Tiled/Export", .Adds = "levels/a.tmx: <map "},
    {"Export to Tiled/Cancel", .Removes = "Export to Tiled/", .Keeps = "Level/a.omm=selected"},
    {"Unsaved Edits/Save", .Adds = FILE_A MOVED, .Removes = LEVEL MOVED},
    {"Unsaved Edits/Keep Unsaved", .Adds = "Level/untitled.omm=selected", .Keeps = "Unsaved Edits/a.omm has unsaved edits", .After = "key ctrl+q"},
    {"Unsaved Edits/Discard", .Removes = LEVEL MOVED, .Keeps = FILE_A UNMOVED},
    {"Unsaved Edits/Cancel", .Removes = "Unsaved Edits/", .Keeps = LEVEL MOVED},
    {"Open the Menus", .Adds = "File/Quit="},
    {"Right-Click Menu", .Adds = "Menu/Paste="},
    {"Shortcuts/Close", .Removes = "Shortcuts/"},
};
// clang-format on

// A panel, and how to bring it up. A row's Before runs between the two scripts.
typedef struct {
    const char *Panel, *Setup, *Open;
} screen;

static const screen Screens[] = {
    {"Tools", "", ""},
    {"Status", SOLVE, ""},
    {"Level", "", ""},
    {"Palette", "", ""},
    {"Inspector", "click-cell 0 3", ""},
    {"Entities", "key ctrl+f\nkey escape", ""},
    {"Layers", "key ctrl+l", ""},
    {"History", MOVE "\nkey ctrl+h", ""},
    {"Changes", MOVE "\nkey ctrl+k", ""},
    {"Playtest", PLAY, ""},
    {"Result", WIN, ""},
    {"File", "click Level/b.omm\nclick Level/a.omm", "click Tools/File"},
    {"Edit", "", "click Tools/Edit"},
    {"View", "", "click Tools/View"},
    {"Game", "", "click Tools/Game"},
    {"Help", "", "click Tools/Help"},
    {"Shortcuts", "", "key f1"},
    {"Open Level", "key ctrl+o", ""},
    {"Rename Level", "key f2", ""},
    {"Delete Level", "click Tools/File\nclick Delete Level…", ""},
    {"Deleted Levels",
     "click Tools/File\nclick Delete Level…\nkey enter\nclick Tools/File\nclick Restore Deleted Level…", ""},
    {"Import", DROP_MAPS, ""},
    {"Report", DROP_MAPS "\nkey enter", ""},
    {"Export to Tiled", "click Tools/File\nclick Export to Tiled…", ""},
    {"Save As", MOVE "\nkey ctrl+shift+s", ""},
    {"Unsaved Edits", MOVE "\nkey ctrl+n", ""},
    {"Unsaved Edits", MOVE "\nkey ctrl+q", ""},
};

// Stands in for the host's builder, which would build the project itself.
static struct { b32 WasStarted, IsWatching; } Builder;

static void StartBuild(void) {
    Builder.WasStarted = true;
}

static void WatchSource(b32 IsOn) {
    Builder.IsWatching = IsOn;
}

static int RemoveFile(const char *Path, const struct stat *Status, int Kind, struct FTW *Walk) {
    (void)Status, (void)Walk;
    return Kind == FTW_F ? remove(Path) : 0;
}

static void PutMaps(void) {
    text Map = Literal(
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8' future='1'/>");
    PutFile("maps/west.tmx", Map);
    PutFile("maps/east.tmx", Map);
    PutFile("maps/two.world",
            Literal("{\"type\": \"world\", \"maps\": [{\"fileName\": \"west.tmx\", \"x\": 0, \"y\": 0},"
                    "{\"fileName\": \"east.tmx\", \"x\": 8, \"y\": 0}]}"));
}

// Nothing is left of an earlier run. The window is tall, so that every button is in view.
static const ui *StartAfresh(const screen *Place, const char *Before) {
    static platform_api Api;
    StopEditor();
    assert_int_equal(nftw(InSandbox(""), RemoveFile, 16, FTW_PHYS), 0);
    Api = *Platform();
    Api.Build.Start = StartBuild;
    Api.Build.WatchSource = WatchSource;
    Api.SetClipboard("");
    UsePlatform(&Api);
    Builder.WasStarted = Builder.IsWatching = false;
    if (strstr(Place->Setup, DROP_MAPS))
        PutMaps();
    // The player wins by going right and then down.
    const char *Level = Replace(RoomLevel(), "3.0 1.0 1.0 1.0 Goal", "1.0 2.0 1.0 1.0 Goal");
    PutFile("levels/b.omm", TextOf(Replace(Level, "3.0 1.0 1.0 1.0 Block", "2.0 2.0 1.0 1.0 Block")));
    const ui *UI = &StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(Level)), 1280, 2000)->Gui.UI;
    Do(Format("%s\n%s\n%s", Place->Setup, Before, Place->Open));
    return UI;
}

static void AppendLines(buffer *Out, const char *Source, text Lines) {
    while (Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        AppendFormat(Out, "%s: %.*s\n", Source, Spread(Line));
    }
}

// New entities get large random IDs, which this writes as NEW.
static text LevelWithoutNewIDs(void) {
    const char *Level = LevelNow();
    for (const char *At = Level; *At; At++) {
        size_t Digits = strspn(At, "0123456789");
        if (Digits >= 4)
            At = Level = Replace(Level, Format("%.*s", (int)Digits, At), "NEW");
    }
    return TextOf(Level);
}

// All that a user could find out, a fact to a line: "PATH=VALUE" for an element of the UI, and "SOURCE: LINE"
// for the open level, the clipboard and the files.
static const char *Observe(void) {
    static const char *const Files[] = {"levels/a.omm", "levels/c.omm", "levels/a.tmx",
                                        "config/tabula/settings.ini", "state/tabula/workspace.ini"};
    buffer Out = {0};
    b32 HasEnded = TheApp()->IsOver;
    for (text Lines = TextOf(HasEnded ? "" : Screen()); Lines.Size;) {
        text Value = TakeUntil(&Lines, '\n');
        TakeUntil(&Value, '\t');
        text Path = TakeUntil(&Value, '\t');
        TakeUntil(&Value, '\t');
        AppendFormat(&Out, "%.*s=%.*s\n", Spread(Path), Spread(Value));
    }
    AppendLines(&Out, "level", HasEnded ? Literal("") : LevelWithoutNewIDs());
    AppendLines(&Out, "clipboard", Platform()->GetClipboard());
    for (u32 Index = 0; Index < ArrayCount(Files); Index++)
        if (FileExists(Files[Index]))
            AppendLines(&Out, Files[Index], GetFile(Files[Index]));
    AppendFormat(&Out, "%s\n%s\n%s\n%s\n%s\n", HasEnded ? "ended" : "",
                 Platform()->GetClipboard().Size ? "" : "clipboard is empty",
                 FileExists("levels/a.bin") ? "levels/a.bin exists" : "",
                 Builder.WasStarted ? "a build was started" : "",
                 Builder.IsWatching ? "the source is watched" : "");
    const char *Facts = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    return Facts;
}

static const effect *FindEffect(const char *Panel, const char *Label) {
    const char *Names[] = {Format("%s/%s", Panel, Label), Label, Format("%s/@", Panel)};
    for (u32 Name = 0; Name < ArrayCount(Names); Name++)
        for (u32 Index = 0; Index < ArrayCount(Effects); Index++)
            if (DoStringsMatch(Effects[Index].Button, Names[Name]))
                return &Effects[Index];
    return NULL;
}

static const char *WithLabel(const char *Text, const char *Label) {
    return !Text ? "" : strchr(Text, '@') ? Replace(Text, "@", Label) : Text;
}

// Prints what is wrong and returns 1, so that one run reports every faulty button.
static u32 CountMiss(const char *Path, const char *Facts, const char *Part, b32 IsWanted, const char *When) {
    if (!Part[0] || (strstr(Facts, Part) != NULL) == IsWanted)
        return 0;
    fprintf(stderr, "%s: %s \"%s\" %s the click, in:\n%s\n", Path, IsWanted ? "expected" : "did not expect",
            Part, When, Facts);
    return 1;
}

static void ScrollTo(const char *Panel, const char *Path) {
    rect Area = RectOf(Panel);
    for (u32 Notch = 0; Notch < 20 && RectOf(Path).Y + RectOf(Path).H > Area.Y + Area.H; Notch++)
        Do(Format("mouse %d %d\nwheel -1", (s32)RectCenter(Area).X, (s32)RectCenter(Area).Y));
}

static u32 CountMissedEffects(const screen *Place, const char *Label, const effect *Effect) {
    const char *Path = Format("%s/%s", Place->Panel, Label), *Before = WithLabel(Effect->Before, Label);
    const ui *UI = StartAfresh(Place, Before);
    if (Effect->After)
        Do(Effect->After);
    const char *Without = Observe();
    if (Effect->After)
        UI = StartAfresh(Place, Before);
    ScrollTo(Place->Panel, Path);
    Do(Format("click %s", Path));
    if (Effect->After && !TheApp()->IsOver)
        Do(Effect->After);
    assert_int_equal(UI->Complaints.Count, 0);
    const char *With = Observe(), *Adds = WithLabel(Effect->Adds, Label),
               *Removes = WithLabel(Effect->Removes, Label), *Keeps = WithLabel(Effect->Keeps, Label);
    return CountMiss(Path, With, Adds, true, "with") + CountMiss(Path, Without, Adds, false, "without") +
           CountMiss(Path, With, Removes, false, "with") +
           CountMiss(Path, Without, Removes, true, "without") + CountMiss(Path, With, Keeps, true, "with") +
           CountMiss(Path, Without, Keeps, true, "without") +
           CountMiss(Path, TakeErrors(), "Unhandled", false, "with");
}

TEST(EveryButtonHasItsOwnEffect) {
    u32 Misses = 0;
    b32 IsUsed[ArrayCount(Effects)] = {0};
    for (const screen *Place = Screens; Place < Screens + ArrayCount(Screens); Place++) {
        StartAfresh(Place, "");
        const char *Dump = Screen(), *Start = Format("Button\t%s/", Place->Panel);
        assert_contains(Dump, Start);
        for (const char *At = strstr(Dump, Start); At; At = strstr(At + 1, Start)) {
            text Rest = TextOf(At + strlen(Start));
            const char *Label = PushText(TestArena(), TakeUntil(&Rest, '\t')).Data;
            const effect *Effect = FindEffect(Place->Panel, Label);
            if (!Effect) {
                fail_msg("%s/%s has no row in Effects", Place->Panel, Label);
                return;
            }
            IsUsed[Effect - Effects] = true;
            Misses += CountMissedEffects(Place, Label, Effect);
        }
    }
    assert_int_equal(Misses, 0);
    for (u32 Index = 0; Index < ArrayCount(Effects); Index++)
        if (!IsUsed[Index])
            fail_msg("no screen has the button %s", Effects[Index].Button);
}
