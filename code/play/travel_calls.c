// Implements the calls of worlds.h that the rules make during play. The session acts on their requests once
// the entry point has returned. The solver and `tabula play` have no session, so they never travel or save.
#include "play/entrance.h"

void TabulaPlayGoTo(const play_context *Play, tabula_level_link To) {
    play_requests *Requests = &Play->Stage->Requests;
    *Requests = (play_requests){Requests->Saves, Requests->Quits, .Travels = true, .To = To};
}

const tabula_progress *TabulaGetProgress(const level *Level) {
    return HasProgress(Level->Schema) ? (const tabula_progress *)ProgressOf(Level) : NULL;
}

tabula_progress *TabulaPlayChangeProgress(const play_context *Play) {
    stage *Writes = &Play->Stage->Writes;
    table_id Table = WorldTable(Play->Level->Schema, World_Progress);
    if (!HasProgress(Play->Level->Schema))
        return NULL;
    if (!Play->Stage->IsRepeating)
        return (tabula_progress *)StageRow(Writes, Table, SINGLE_KEY);
    return memcpy(MakeSpareRow(Writes, Table), ProgressOf(Play->Level), LayoutOf(Play->Level, Table)->Size);
}

void TabulaPlaySave(const play_context *Play) {
    Play->Stage->Requests.Saves = !Play->Stage->IsRepeating;
}

void TabulaPlayQuit(const play_context *Play) {
    Play->Stage->Requests.Quits = true;
}
