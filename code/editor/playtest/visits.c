// Shows where a playtest has been: a strip below the timeline with a piece for each visit to a level, and the
// name of the level that is being played.
#include "editor/playtest/playing.h"
#include "ui/input/canvases.h"

#define STRIP_HEIGHT 18
#define NARROWEST_NAME 20 // A piece that is narrower, in unscaled pixels, shows no name.

const char *NameOfPlayedLevel(const play_mode *Play) {
    const level *Level = ShownLevel(Play->Board);
    const world_entry *Entry = FindWorldLevel(WorldOfLevel(Level), IDOfLevel(Level));
    return Entry ? Entry->Title : ShownDocument(Play->Board)->Name.Data;
}

static b32 HasPassedDoors(const play_mode *Play) {
    return Play->Session.Journey.Doors.Count > 1;
}

// The strip lines up with the track of the timeline's slider.
static r32 PlaceOfMoment(const play_mode *Play, rect Strip, u32 Moment) {
    u32 First = EarliestMoment(&Play->Session), Count = LastRecordedMoment(&Play->Session) - First;
    rect Track = InsetRect(Strip, Scaled(&Play->Gui->UI, 2), 0);
    return Track.X + RoundToPixel(Track.W * (r32)(Maximum(Moment, First) - First) / (r32)Maximum(Count, 1));
}

// A visit that has only just begun still gets a sliver.
static rect PieceOfVisit(const play_mode *Play, rect Strip, const door_mark *Door) {
    const door_mark *Last = LastItem(&Play->Session.Journey.Doors);
    r32 End = PlaceOfMoment(Play, Strip, Door < Last ? Door[1].Moment : LastRecordedMoment(&Play->Session));
    r32 Start = Minimum(PlaceOfMoment(Play, Strip, Door->Moment), End - Scaled(&Play->Gui->UI, 4));
    return (rect){Start, Strip.Y, End - Start, Strip.H};
}

void DeclareVisitStrip(play_mode *Play) {
    if (!HasPassedDoors(Play))
        return;
    ui *UI = &Play->Gui->UI;
    ui_settings Settings = {.Name = "Visits",
                            .Help = "The levels played. Click one to go to where it began."};
    canvas_input Input = AddMouseCanvas(UI, Settings, (ui_look){.Height = STRIP_HEIGHT});
    if (Input.Kind != Canvas_Click)
        return;
    u32 Moment = 0;
    ForEach(const door_mark, Door, &Play->Session.Journey.Doors)
        Moment = PieceOfVisit(Play, Input.Rect, Door).X <= UI->Mouse.X ? Door->Moment : Moment;
    SeekPlay(Play, Moment);
}

void PaintVisitStrip(const play_mode *Play, const ui_element *Canvas) {
    const ui *UI = &Play->Gui->UI;
    const theme *Theme = UI->Theme;
    const play_journey *Journey = &Play->Session.Journey;
    if (!IsPlaying(Play->Board))
        return;
    SetClip(UI->Painter, IntersectRects(Canvas->Rect, Canvas->Clip));
    ForEach(const door_mark, Door, &Journey->Doors) {
        rect Piece = PieceOfVisit(Play, Canvas->Rect, Door);
        b32 IsPresent = Door->Moment == Journey->Start;
        PaintRect(UI->Painter, Piece,
                  IsPresent ? MixColors(Theme->Field, Theme->Accent, 0.3F) : Theme->Field);
        if (Piece.W >= Scaled(UI, NARROWEST_NAME))
            PaintTextIn(UI->Painter, SmallUIFont(UI), InsetRect(Piece, Scaled(UI, 4), 0), Align_Center,
                        TextOf(Door->Name), IsPresent ? Theme->Text : Theme->DimText);
        if (Door > Journey->Doors.Items)
            PaintRect(UI->Painter, (rect){Piece.X, Piece.Y, Scaled(UI, 2), Piece.H}, Theme->Accent);
    }
}

void DeclarePlayedLevel(play_mode *Play) {
    gui *Gui = Play->Gui;
    if (!HasPassedDoors(Play) && !IsPlayingAnotherLevel(Play))
        return;
    PushRow(&Gui->UI);
    AddLabel(&Gui->UI, ScratchFormat(Gui, "Playing %s", NameOfPlayedLevel(Play)), Style_Normal);
    AddCommandButton(Gui, "Edit It", "Play: Edit This Level", (ui_look){.FitsText = true});
    PopUIElement(&Gui->UI);
}
