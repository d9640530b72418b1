#include "editor/world/campaign.h"
#include "editor/world/map_view.h"

void PaintView(world_views *Views) {
    SetClip(&Views->Gui->Painter, Views->Gui->UI.WorkArea);
    if (Views->Shown == View_Map) {
        FollowMap(Views);
        PaintWorldMap(Views);
    } else {
        FollowCampaign(Views);
        PaintCampaign(Views);
    }
}

static void AppendCount(buffer *Out, u32 Count, const char *Words) {
    if (Count)
        AppendFormat(Out, " · %u %s", Count, Words);
}

const char *SummariseView(world_views *Views) {
    const world *World = ViewedWorld(Views);
    buffer *Out = &Views->Gui->Text;
    u32 Unplaced = 0, Faulty = 0, Waiting = 0;
    ForEach(const world_entry, Entry, &World->Levels) {
        puzzle_verdict Verdict = ShowsVerdicts(Views) ? VerdictOf(&Views->Verdicts, Entry)
                                                      : (puzzle_verdict){.Kind = Verdict_NoObjective};
        Unplaced += !Entry->IsPlaced;
        Faulty += IsFaulty(Verdict) != 0;
        Waiting += !Verdict.Kind;
    }
    Out->Size = 0;
    AppendFormat(Out, "%u level%s", World->Levels.Count, Plural(World->Levels.Count));
    AppendCount(Out, World->Missing.Count, "missing");
    AppendCount(Out, Faulty, "cannot be won");
    AppendCount(Out, Waiting, "to solve");
    if (Views->Shown == View_Map) {
        ListOverlaps(Views);
        AppendCount(Out, Unplaced, "not placed");
        AppendCount(Out, Views->Overlaps.Count, Views->Overlaps.Count == 1 ? "overlap" : "overlaps");
    }
    return PushText(&Views->Gui->Scratch, BufferText(Out)).Data;
}

b32 PollViews(world_views *Views) {
    b32 HasNews = Views->Verdicts.HasNews;
    Views->Verdicts.HasNews = false;
    return HasNews;
}

b32 WorkOnViews(world_views *Views) {
    if (!ShowsVerdicts(Views))
        return TrimSearchPool(&Views->Verdicts.Pool);
    const world *World = ViewedWorld(Views);
    // An undo in the view may change the world, or the open level.
    u64 Version = MixBits(Views->WorldKey + World->Version) + OpenDocument(Views->Board)->Level->Revision;
    u32 First = LayOutCampaign(Views).First;
    SweepVerdicts(&Views->Verdicts, World, First, Version != Views->SweptWorld);
    Views->SweptWorld = Version;
    return WorkOnVerdicts(&Views->Verdicts, World, First);
}
