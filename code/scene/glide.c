#include "scene/scene.h"

v2 GlidingPos(const glide *Glide, u32 ID, v2 Pos) {
    u32 Number = Glide->Left > 0 ? GetMapped(&Glide->IndexByID, ID) : 0;
    return Number ? AddV2(Pos, ScaleV2(SubtractV2(Glide->Starts.Items[Number - 1], Pos), Glide->Left)) : Pos;
}

void BeginGlide(glide *Glide, const level *Level, const keyed_array *Drawn, r64 Now) {
    if (!UpdateGlide(Glide, Now)) {
        ClearMap(&Glide->IndexByID);
        Glide->Starts.Count = 0;
    }
    for (u32 Index = 0; Index < Drawn->Count; Index++) {
        u32 ID = Drawn->Items[Index].Value;
        const u8 *Entity = FindRow(Level, Table_Entities, ID);
        if (!Entity)
            continue;
        v2 Start = GlidingPos(Glide, ID, PosOf(Level, Entity));
        if (AddMapped(&Glide->IndexByID, ID, Glide->Starts.Count + 1))
            PushItem(&Glide->Starts, Start);
        Glide->Starts.Items[GetMapped(&Glide->IndexByID, ID) - 1] = Start;
    }
    Glide->StartedAt = Now;
    Glide->Left = 1;
}

b32 UpdateGlide(glide *Glide, r64 Now) {
    r32 TimeLeft = Glide->Left > 0 ? (r32)Clamp(1 - (Now - Glide->StartedAt) / GLIDE_SECONDS, 0, 1) : 0;
    Glide->Left = TimeLeft * TimeLeft;
    return Glide->Left > 0;
}
