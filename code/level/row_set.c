#include "level/row_set.h"

key_set *WritableKeysIn(row_set *Set, table_id Table) {
    while (Set->Tables.Count <= Table)
        PushItem(&Set->Tables, (key_set){0});
    return &Set->Tables.Items[Table];
}

b32 IsSetEmpty(const row_set *Set) {
    ForEach(const key_set, Keys, &Set->Tables)
        if (Keys->Count)
            return false;
    return true;
}

void FreeRowSet(row_set *Set) {
    ForEach(key_set, Keys, &Set->Tables)
        FreeKeys(Keys);
    FreeItems(&Set->Tables);
}
