#include "editor/core/rebuild.h"

void StartRebuild(rebuild *Rebuild) {
    Platform()->Build.Start();
    FollowBuild(Rebuild);
}

b32 FollowBuild(rebuild *Rebuild) {
    Platform()->Build.WatchSource(Rebuild->WatchesSource);
    build_status Status = Platform()->Build.Status();
    b32 Changed = Status.IsRunning != Rebuild->IsRunning || Status.Count != Rebuild->SeenCount;
    if (Status.Count != Rebuild->SeenCount)
        Rebuild->ShowsErrors = Status.HasFailed;
    Rebuild->IsRunning = Status.IsRunning;
    Rebuild->SeenCount = Status.Count;
    return Changed;
}
