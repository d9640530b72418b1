#include "merge/remarks.h"

void AddRemark(remarks *Remarks, table_id Table, u64 Key, const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    // A message may quote a file, whose control characters must not reach a terminal.
    for (size_t At = 0; At < Message.Size; At++)
        if ((u8)Message.Data[At] < ' ')
            Message.Data[At] = ' ';
    PushItem(&Remarks->List, (remark){Table, Key, PushText(&Remarks->Arena, BufferText(&Message)).Data, 0});
    FreeBuffer(&Message);
}

void FreeRemarks(remarks *Remarks) {
    FreeItems(&Remarks->List);
    FreeArena(&Remarks->Arena);
}
