#include "tiles/moving.h"

#include "level/layers.h"
#include "meta/tokens.h"
#include "tiles/art_paths.h"

b32 IsArtPathMember(const level *Level, table_id Table, const member *Member) {
    return IsArtTable(Level->Schema, Table) && Table != ArtTable(Level->Schema, Art_TileData) &&
           (TextsMatch(Member->Name, Literal("Image")) || TextsMatch(Member->Name, Literal("File")));
}

static b32 MoveArtPath(level_writer *Writer, table_id Table, u64 Key, const member *Member, text Folder) {
    const level *Level = Writer->Level;
    text File = LoadString(&Level->Pool, FindRow(Level, Table, Key) + Member->Offset);
    buffer Old = {0}, New = {0}, Value = {0};
    b32 Stays = !File.Size || !FindArtFile(&Old, BufferText(&Level->Folder), File) ||
                (FindArtFile(&New, Folder, File) && TextsMatch(BufferText(&Old), BufferText(&New)));
    if (!Stays) {
        New.Size = 0;
        AppendArtPath(&New, Folder, BufferString(&Old), !IsTileset(Level));
        AppendQuoted(&Value, BufferText(&New));
    }
    b32 Ok = Stays || RecordValue(Writer, Table, Key, Member->Name, BufferText(&Value));
    FreeBuffers(&Old, &New, &Value);
    return Ok;
}

b32 MoveArtPaths(level_writer *Writer, text Path) {
    level *Level = Writer->Level;
    text Folder = FolderOf(WithoutFinalSeparators(Path));
    Folder = Folder.Size ? Folder : Literal("./");
    b32 Ok = true;
    if (TextsMatch(Folder, BufferText(&Level->Folder)))
        return true;
    for (table_id Table = Level->Schema->FirstArtTable; IsArtTable(Level->Schema, Table); Table++)
        ForEachMember(Member, LayoutOf(Level, Table))
            for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
                 Ok && IsArtPathMember(Level, Table, Member) && NextRow(&Walk);)
                Ok = MoveArtPath(Writer, Table, Walk.Key, Member, Folder);
    SetBuffer(&Level->Folder, Folder);
    return Ok;
}
