#include "format/file_format.h"

static b32 IsTableUsed(const level *Level, table_id Table) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    if (Layout->KeyKind != KeyKind_Single)
        return CountRows(Level, Table) > 0;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
        if (IsSaved(Member) && !IsDefault(Level, Table, Member, FindRow(Level, Table, SINGLE_KEY)))
            return true;
    return BeginKeptWalk(Level, Table, SINGLE_KEY).Next != 0;
}

b32 UsesExtraTables(const level *Level) {
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->TableCount; Table++)
        if (IsTableUsed(Level, Table))
            return true;
    return false;
}

void ReportLostExtraTables(const level *Level, const char *FormatName, diagnostics *Losses) {
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->TableCount; Table++)
        if (IsTableUsed(Level, Table))
            Report(Losses, Severity_Error, InFile, "%s would lose the table %s", FormatName,
                   LayoutOf(Level, Table)->TableName.Data);
}
