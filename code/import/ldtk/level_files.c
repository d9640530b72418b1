// Finds the file that holds an LDtk level or its project, and the entity that a reference names.
#include "import/ldtk/reader.h"

static b32 CheckLdtkLevelFile(const node *Listed, const node *Content, const char *File) {
    if (!GetChild(Content, "layerInstances") || !GetChild(Content, "uid"))
        return FailAt(Listed, "%s is not an LDtk level", File);
    const char *Iid = GetText(Listed, "iid", NULL);
    if (GetUid(Content, "uid") != GetUid(Listed, "uid") ||
        (Iid && !DoStringsMatch(Iid, GetText(Content, "iid", Iid))))
        return FailAt(Listed,
                      "%s holds another level than %.*s, as their IDs differ; save the project in LDtk", File,
                      Quoted(TextOf(GetText(Listed, "identifier", ""))));
    return true;
}

// IDs follow the file's order, so they are the same whichever levels are imported.
static void NumberLdtkEntities(ldtk_reader *Reader, u32 Level, const node *Content) {
    u32 ID = 0;
    ForEachItem(Layer, Content, "layerInstances", NULL) {
        ForEachItem(Entity, Layer, "entityInstances", NULL) {
            const char *Iid = GetText(Entity, "iid", NULL);
            ID++;
            if (!Iid)
                continue;
            PushItem(&Reader->Entities, (keyed_value){Level, ID});
            // A level that was copied outside LDtk repeats the iids of another.
            AddMapped(&Reader->EntityByIid, KeyOfLdtkName(Iid), Reader->Entities.Count);
            if (!AddMapped(&Reader->EntityByIid, HashText(Level + 1, TextOf(Iid)), Reader->Entities.Count))
                WarnAt(Entity, "two entities of a level have the same iid; references lead to the first");
        }
    }
}

node *OpenLdtkLevel(ldtk_reader *Reader, u32 Index) {
    ldtk_level *Level = &Reader->Levels.Items[Index];
    if (Level->Content || Reader->Import->Report.HasFailed)
        return Level->Content;
    node *Content = Level->Listed, *Named = GetChild(Content, "externalRelPath");
    if (Named && !FirstItem(Content, "layerInstances", NULL)) {
        const char *File = TextOfNode(Named, "");
        Content = Level->Given ? Level->Given
                               : OpenTree(&Reader->Import->Files, ResolveSourcePath(Named, File), Named);
        if (!Content || !CheckLdtkLevelFile(Level->Listed, Content, File))
            return NULL;
    } else if (!RequireChild(Content, "layerInstances")) {
        return NULL;
    }
    if (!IsLevelWanted(Reader->Import, Index))
        SkipNode(Content);
    NumberLdtkEntities(Reader, Index, Content);
    return Level->Content = Content;
}

static b32 IsLdtkLevelMissing(ldtk_level *Level) {
    node *Named = Level->Content || Level->IsMissing ? NULL : GetChild(Level->Listed, "externalRelPath");
    if (Named && !IsRegularFile(ResolveSourcePath(Named, TextOfNode(Named, "")))) {
        WarnAt(Named, "%s is missing, so references to its entities are left empty", TextOfNode(Named, ""));
        Level->IsMissing = true;
    }
    return Level->IsMissing;
}

b32 FindLdtkEntity(ldtk_reader *Reader, const char *Iid, const char *LevelIid, import_value *Value) {
    u32 Level = GetMapped(&Reader->LevelByIid, KeyOfLdtkName(LevelIid)), Number = 0;
    if (Level && !IsLdtkLevelMissing(&Reader->Levels.Items[Level - 1]) && OpenLdtkLevel(Reader, Level - 1))
        Number = GetMapped(&Reader->EntityByIid, HashText(Level, TextOf(Iid)));
    Number = Number ? Number : GetMapped(&Reader->EntityByIid, KeyOfLdtkName(Iid));
    if (Number) {
        Value->Target.Level = (u32)Reader->Entities.Items[Number - 1].Key;
        Value->Target.Object = Reader->Entities.Items[Number - 1].Value;
    }
    return Number != 0;
}

// LDtk keeps the levels of NAME.ldtk in the folder NAME beside it.
node *OpenProjectOfLdtkLevel(import_job *Import, const node *Root) {
    static const char *const Extensions[] = {"ldtk", "json"};
    text Folder = WithoutFinalSeparators(FolderOf(TextOf(ResolveSourcePath(Root, "level"))));
    for (u32 Index = 0; Index < ArrayCount(Extensions); Index++) {
        const char *Path = PushFormat(&Import->Arena, "%.*s.%s", Spread(Folder), Extensions[Index]);
        node *Project = IsRegularFile(Path) ? OpenTree(&Import->Files, Path, Root) : NULL;
        if (GetChild(Project, "defs"))
            return Project;
    }
    FailAt(Root,
           "this is one level of an LDtk project, which has its definitions, and %.*s.ldtk is not there; "
           "import the project's .ldtk file instead",
           Spread(Folder));
    return NULL;
}
