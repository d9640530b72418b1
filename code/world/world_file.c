#include "world/world_file.h"

#include "format/io/loading.h"

b32 CheckIsWorld(const level *Data, diagnostics *Diagnostics) {
    if (IsWorld(Data))
        return true;
    b32 HasWorldRows = HeaderOfWorld(Data)->Version || WorldRowsOf(Data)->Keys.Count;
    return ReportError(Diagnostics, InFile, "not a world: %s",
                       HasWorldRows ? "it has chunks, entities or layers" : "it lists no levels");
}

level *DecodeWorld(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    level *Data = DecodeLevel(Schema, Bytes, Diagnostics).Level;
    if (!Data || CheckIsWorld(Data, Diagnostics))
        return Data;
    FreeLevel(Data);
    return NULL;
}
