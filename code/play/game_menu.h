// The game's own menu in a play session: declares it, gives it input, and plays its commands as moments.
#pragma once

#include "play/session.h"

// Offer each event to this first. If it returns true, neither the game nor a shortcut may get the event.
internal b32 HandleGameMenuEvent(play_session *Session, const input_event *Event, r64 Now);
// Call it in each frame. True if a held direction has played a command.
internal b32 RepeatGameMenuInput(play_session *Session, r64 Now);
internal void PaintGameMenu(play_session *Session, const canvas *Canvas); // The canvas is that of DrawScreen.

// HandleMenuInput, for any menu.
internal b32 OfferEventToMenu(menu *Menu, const input_event *Event, r64 Now);

// For scripts: the elements of the menu, and then the game's actions.
internal u32 CountPlayElements(const play_session *Session);
internal element_info DescribePlayElement(const play_session *Session, u32 Index);
