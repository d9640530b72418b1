// The platform that the readers run on during a load, in place of the host's. It reads files without SDL, and
// refuses to change any.
#pragma once

#include "loader/watch.h"

internal void BeginLoaderServices(void);
internal void WatchWhatIsRead(folder_watch *Watch); // From now on, each file and folder is added to it.
// Also closes whatever a load that ran out of memory has left open.
internal void EndLoaderServices(void);
