// The drawing of each icon. draw/icons.h explains the letters.
#include "draw/icons.h"
#include "ui/paint/paint.h"

static const char *const SymbolDrawings[Symbol_Count] = {
    [Symbol_Cross] = "B 4 4 10 10 B 10 4 4 10",
    [Symbol_Up] = "B 3 9 7 5 11 9",
    [Symbol_Down] = "B 3 5 7 9 11 5",
    [Symbol_Left] = "B 9 3 5 7 9 11",
    [Symbol_Right] = "B 5 3 9 7 5 11",
    [Symbol_Reset] = "L 5 2 2 5 5 8 L 2 5 a 8.5 8.5 3.5 270 450 5 12",
    [Symbol_Arrow] = "L 2 7 12 7 L 8 3 12 7 8 11",
    [Symbol_Target] = "O c 7 7 4 L 7 1 7 5 L 7 9 7 13 L 1 7 5 7 L 9 7 13 7",
    [Symbol_Search] = "O c 6 6 4 B 9.3 9.3 12 12",
    [Symbol_Check] = "B 2.5 7.5 5.5 10.5 11.5 4",
    [Symbol_Plus] = "L 2 7 12 7 L 7 2 7 12",
    [Symbol_More] = "F c 2 7 0.9 F c 7 7 0.9 F c 12 7 0.9",
    [Symbol_Grip] = "L 3 4 11 4 L 3 7 11 7 L 3 10 11 10",

    [Symbol_Select] = "T 3 0 3 12 6 9.3 8 14 10.2 13 8.2 8.5 12 8.5",
    [Symbol_Place] = "T c 5 3 3 T 3.6 6.3 6.4 6.3 7 9 10 12 10 14 0 14 0 12 3 9 L 12 3 12 7 L 10 5 14 5",
    [Symbol_Brush] =
        "T 5.5 7 12 0.3 13.2 0.2 13.8 0.8 13.7 2 7.5 9 F 0.5 13.7 2 12 a 4.2 11 2.2 180 440 3 13.8",
    [Symbol_Line] = "L 3 11 11 3 T r 0 11 3 14 T r 11 0 14 3",
    [Symbol_Rect] = "T r 1 2 13 12",
    [Symbol_Fill] = "O 6 2 11 7 5 13 0 8 T 1 7 11 7 5 13 0 8 L 4 0 7 3 F 12.5 9.8 a 12.5 12.6 1.3 -30 210",
    [Symbol_Erase] = "O 9 1 14 6 7 13 4 13 0.5 9.5 T 9 1 14 6 9 11 4 6 L 7 13 14 13",
    [Symbol_Pick] =
        "T 7.5 4.5 1.5 10.5 0.5 13.5 3.5 12.5 9.5 6.5 B 6.5 3 11 7.5 F 8.5 3.5 a 12 2 1.6 225 405 10.5 5.5",
    [Symbol_Route] = "T c 2 12 2 F c 12 2 2 L 4 12 a 10.5 9.5 2.5 90 -90 a 3.5 4.5 2.5 90 270 10 2",
    [Symbol_Point] = "T 7 14 a 7 5 5 145 395 F c 7 5 1.1",

    [Symbol_New] = "O 2 0 8 0 12 4 12 14 2 14 T 8 0 12 4 8 4 L 5 9 9 9 L 7 7 7 11",
    [Symbol_Open] = "L 0 12 0 2 4 2 6 4 12 4 12 7 T 0 12 3 7 14 7 11 12",
    [Symbol_Save] = "O 1 1 10 1 13 4 13 13 1 13 T r 4 8 10 13 L 4 1 4 4 9 4 9 1",
    [Symbol_Rename] = "T 1 13 2 9 10 1 13 4 5 12 L 8 3 11 6",
    [Symbol_Prefab] = "O 7 0 13 3 13 11 7 14 1 11 1 3 T 7 0 13 3 7 6 1 3 L 7 6 7 14",

    [Symbol_Undo] = "L 5 1 1 5 5 9 L 1 5 a 9 9 4 270 450 5 13",
    [Symbol_Redo] = "L 9 1 13 5 9 9 L 13 5 a 5 9 4 270 90 9 13",
    [Symbol_Cut] = "O c 3 12 2 O c 11 12 2 L 4.3 10.3 11 0 L 9.7 10.3 3 0",
    [Symbol_Copy] = "L 2 10 1 10 1 1 10 1 10 2 T r 4 4 13 13",
    [Symbol_Paste] = "O r 1 2 11 13 F r 4 0 8 3 X r 7 7 13 14 T r 7 7 13 14",
    [Symbol_Duplicate] = "L 2 10 0 10 0 0 10 0 10 2 T r 4 4 14 14 L 7 9 11 9 L 9 7 9 11",
    [Symbol_Delete] = "L 1 3 13 3 L 5 3 5 0 9 0 9 3 T r 3 3 11 14 L 6 6 6 11 L 8 6 8 11",
    [Symbol_Rotate] = "T r 1 7 8 14 L 3 3 a 7 8 5 270 360 L 9.5 7 12 9.5 14.3 7",
    [Symbol_FlipHorizontally] = "L 7 0 7 14 F 0 3 4 7 0 11 O 14 3 10 7 14 11",
    [Symbol_FlipVertically] = "L 0 7 14 7 F 3 0 7 4 11 0 O 3 14 7 10 11 14",
    [Symbol_SelectAll] = "L 1 4 1 1 4 1 L 10 1 13 1 13 4 L 13 10 13 13 10 13 L 4 13 1 13 1 10 F r 5 5 9 9",
    [Symbol_AlignLeft] = "L 1 0 1 14 T r 3 2 13 5 T r 3 9 9 12",
    [Symbol_AlignCenter] = "L 7 0 7 2 L 7 5 7 9 L 7 12 7 14 T r 1 2 13 5 T r 4 9 10 12",
    [Symbol_AlignRight] = "L 13 0 13 14 T r 1 2 11 5 T r 5 9 11 12",
    [Symbol_AlignTop] = "L 0 1 14 1 T r 2 3 5 13 T r 9 3 12 9",
    [Symbol_AlignMiddle] = "L 0 7 2 7 L 5 7 9 7 L 12 7 14 7 T r 2 1 5 13 T r 9 4 12 10",
    [Symbol_AlignBottom] = "L 0 13 14 13 T r 2 1 5 11 T r 9 5 12 11",
    [Symbol_DistributeHorizontally] = "L 1 0 1 14 L 13 0 13 14 T r 5 3 9 11",
    [Symbol_DistributeVertically] = "L 0 1 14 1 L 0 13 14 13 T r 3 5 11 9",

    [Symbol_ZoomIn] = "O c 6 6 5 B 10 10 13.5 13.5 L 4 6 8 6 L 6 4 6 8",
    [Symbol_ZoomOut] = "O c 6 6 5 B 10 10 13.5 13.5 L 4 6 8 6",
    [Symbol_Fit] = "L 0 4 0 1 3 1 L 11 1 14 1 14 4 L 14 10 14 13 11 13 L 3 13 0 13 0 10 T r 4 5 10 9",
    [Symbol_Shown] = "O a 7 10 7.6 203 337 a 7 4 7.6 23 157 F c 7 7 1.6",
    [Symbol_Hidden] = "O a 7 10 7.6 203 337 a 7 4 7.6 23 157 X 2 13 12 1 L 2 13 12 1",
    [Symbol_Locked] = "T r 2 7 12 14 L 7 10 7 11 L 4 7 a 7 4 3 180 360 10 7",
    [Symbol_Unlocked] = "O r 1 7 10 14 L 8 7 a 11 3 3 180 360 14 5",
    [Symbol_Panels] = "O r 0 1 14 13 T r 0 1 5 13 L 0 7 5 7",
    [Symbol_Grid] = "T r 1 1 6 6 T r 8 1 13 6 T r 1 8 6 13 T r 8 8 13 13",
    [Symbol_List] = "F c 2 3 0.6 F c 2 7 0.6 F c 2 11 0.6 L 5 3 13 3 L 5 7 13 7 L 5 11 13 11",
    [Symbol_Table] = "O r 1 2 13 12 T r 1 2 13 5 L 1 8 13 8 L 5 5 5 12",
    [Symbol_Layers] = "T 7 1 13 4 7 7 1 4 L 1 7 7 10 13 7 L 1 10 7 13 13 10",
    [Symbol_History] = "O c 7 7 6 L 7 3 7 7 10 9",
    [Symbol_Changes] = "L 3 5 11 5 L 7 1 7 9 L 3 13 11 13",
    [Symbol_Sliders] = "L 1 4 13 4 L 1 10 13 10 F c 4 4 1.6 F c 10 10 1.6",
    [Symbol_Map] = "O r 0 2 14 12 T r 6 6 11 10",

    [Symbol_Play] = "F 4 2 12 7 4 12",
    [Symbol_PlayFrom] = "F 7 0 14 4 7 8 T 1 4 1 14 4 11 8 11",
    [Symbol_Stop] = "F r 3 3 11 11",
    [Symbol_Pause] = "F r 3 2 5 12 F r 9 2 11 12",
    [Symbol_Step] = "F 2 2 9 7 2 12 F r 11 2 12 12",
    [Symbol_StepBack] = "F 12 2 5 7 12 12 F r 2 2 3 12",
    [Symbol_Restart] = "L 1 1 1 5 5 5 L a 7 7 6 200 520",
    [Symbol_Record] = "F c 7 7 4",
    [Symbol_Loop] = "L a 4 6 3 180 270 13 3 L 10 0 13 3 10 6 L a 10 8 3 0 90 1 11 L 4 8 1 11 4 14",
    [Symbol_Solve] = "T 5 11 5 9.6 a 7 5 5 130 410 9 9.6 9 11 L 5 14 9 14",
    [Symbol_Build] = "T 5 3 8 0 14 6 11 9 B 7.5 6.5 1 13",

    [Symbol_Done] = "T c 7 7 7 B 4 7.3 6.2 9.5 10 5",
    [Symbol_Info] = "T c 7 7 7 L 7 7 7 11 L 6 7 7 7 L 6 11 8 11 F c 7 4 0.4",
    [Symbol_Warning] = "T 7 0.5 14 13 0 13 L 7 5 7 8 F c 7 10.7 0.3",
    [Symbol_Error] = "T c 7 7 7 B 4.7 4.7 9.3 9.3 B 9.3 4.7 4.7 9.3",
    [Symbol_Keyboard] = "O r 0 3 14 12 L 3 6 L 5 6 L 7 6 L 9 6 L 11 6 L 4 9 10 9",
};

void PaintSymbol(ui *UI, v2 Center, ui_symbol Symbol, color Color) {
    if (SymbolDrawings[Symbol])
        PaintIcon(UI->Painter, Center, SymbolDrawings[Symbol], UI->Scale, Color);
}
