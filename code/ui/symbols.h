// The editor's icons. symbols.c has the drawing of each.
#pragma once

typedef enum {
    Symbol_None,
    Symbol_Blank, // Draws nothing, and keeps a line's label level with those that have an icon.

    // Small marks inside controls.
    Symbol_Cross,
    Symbol_Up,
    Symbol_Down,
    Symbol_Left,
    Symbol_Right,
    Symbol_Reset,
    Symbol_Arrow,
    Symbol_Target,
    Symbol_Search,
    Symbol_Check,
    Symbol_Plus,
    Symbol_More,
    Symbol_Grip,

    // Tools.
    Symbol_Select,
    Symbol_Place,
    Symbol_Brush,
    Symbol_Line,
    Symbol_Rect,
    Symbol_Fill,
    Symbol_Erase,
    Symbol_Pick,
    Symbol_Route,
    Symbol_Point,

    // Files.
    Symbol_New,
    Symbol_Open,
    Symbol_Save,
    Symbol_Rename,
    Symbol_Prefab,

    // Editing.
    Symbol_Undo,
    Symbol_Redo,
    Symbol_Cut,
    Symbol_Copy,
    Symbol_Paste,
    Symbol_Duplicate,
    Symbol_Delete,
    Symbol_Rotate,
    Symbol_FlipHorizontally,
    Symbol_FlipVertically,
    Symbol_SelectAll,
    Symbol_AlignLeft,
    Symbol_AlignCenter,
    Symbol_AlignRight,
    Symbol_AlignTop,
    Symbol_AlignMiddle,
    Symbol_AlignBottom,
    Symbol_DistributeHorizontally,
    Symbol_DistributeVertically,

    // The view.
    Symbol_ZoomIn,
    Symbol_ZoomOut,
    Symbol_Fit,
    Symbol_Shown,
    Symbol_Hidden,
    Symbol_Locked,
    Symbol_Unlocked,
    Symbol_Panels,
    Symbol_Grid,
    Symbol_List,
    Symbol_Table,
    Symbol_Layers,
    Symbol_History,
    Symbol_Changes,
    Symbol_Sliders,
    Symbol_Map,
    Symbol_World,

    // Layers.
    Symbol_TileLayer,
    Symbol_RuleLayer,
    Symbol_ImageLayer,
    Symbol_GridLayer,
    Symbol_Folder,
    Symbol_Chunks,
    Symbol_Dim,
    Symbol_Solo,
    Symbol_Move,
    Symbol_Frame,
    Symbol_Swatch, // Before an item's label, it has the colour of the Swatch.
    Symbol_Dice,

    // Playing.
    Symbol_Play,
    Symbol_PlayFrom,
    Symbol_Stop,
    Symbol_Pause,
    Symbol_Step,
    Symbol_StepBack,
    Symbol_Restart,
    Symbol_Record,
    Symbol_Loop,
    Symbol_Solve,
    Symbol_Build,

    // Messages.
    Symbol_Done,
    Symbol_Info,
    Symbol_Warning,
    Symbol_Error,
    Symbol_Keyboard,

    Symbol_Count
} ui_symbol;
