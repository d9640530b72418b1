// The editor: its modules, and their lifetime. Each module owns its state, and has its own functions to free
// it and to carry it across a reload. Only the files in this folder see all of them.
#pragma once

#include "editor/board/piece_help.h"
#include "editor/core/frame_graph.h"
#include "editor/painting/tile_brush.h"
#include "editor/panels/panel.h"
#include "editor/world/views.h"

typedef struct {
    // A module points only to those above it.
    gui Gui;
    rebuild Rebuild;
    document_list Documents;
    board Board;
    inspection Inspection;
    tile_brush TileBrush;
    toolbox Tools;
    files Files;
    play_mode Play;
    solving Solving;
    advice Advice;
    study Study;
    world_views Views;
    panel_list Panels;

    buffer ReloadNotice; // Warnings from restoring a snapshot. They join the host's message about the reload.
    piece_help PieceHelp;
    frame_times FrameTimes;
    r64 FrameCost;
    buffer Command, Title;
} editor;

// The new editor has no level open and no settings loaded.
internal editor *NewEditor(const schema *Schema);
internal void FreeEditor(editor *Editor);
internal void AddPanelToEditor(editor *Editor, panel_type Type);

// Writes the editor's state to a snapshot, or fills a new editor from one. The snapshot is all that crosses
// from one build of the DLL to the next. Only restoring can fail, and the editor must then be freed.
internal b32 SyncEditor(snapshot *Snapshot, editor *Editor, problem *Problem);

// bars.c: the menus and tools along the top, and the status bar along the bottom.
internal void DeclareTopBar(editor *Editor);
internal void DeclareStatusBar(editor *Editor);

// command_table.c: all the editor's commands, in menu order. editor/core/commands.h explains IsCommand.
internal void ListCommands(editor *Editor); // Fills the gui's list, with each command's present state.
internal void RunCommand(editor *Editor, const char *Sent);

// frame.c: the editor's frame, which hands out the events, declares the UI, and paints.
internal void RunEditorFrame(editor *Editor, const frame_input *Input, frame_output *Output);
// Declares the UI, runs a queued command, and repeats until nothing changes.
internal void RunPasses(editor *Editor);
internal b32 PollEditor(editor *Editor, r64 Now); // The work between frames. True if a frame should be drawn.
