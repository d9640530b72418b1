// Joins the host's folders together for a main function: starts the DLL's services, and runs the app.
#pragma once

#include "host/app/app.h"

internal const platform_api *StartServices(void); // Also makes them the host's own Platform().
internal void StopServices(void);
internal void AllowMappedFiles(b32 IsAllowed); // See Map in file_api.
// Starts the app and runs it to its end, on the launch's script if it has one.
internal void RunApp(app *App, const launch *Launch);
