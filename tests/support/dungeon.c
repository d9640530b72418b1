#include "dungeon.h"

static const tabula_enum_entry TileKinds[] = {{.Name = "None", .Value = Tile_None},
                                              {.Name = "Floor", .Value = Tile_Floor},
                                              {"Water", Tile_Water, "Slows those who wade through it."},
                                              {.Name = "Lava", .Value = Tile_Lava}};

static const tabula_enum_entry ActorKinds[] = {
    {.Name = "None", .Value = Actor_None},     {"Hero", Actor_Hero, "The player starts here."},
    {.Name = "Goblin", .Value = Actor_Goblin}, {.Name = "Door", .Value = Actor_Door},
    {.Name = "Chest", .Value = Actor_Chest},   {"Spawner", Actor_Spawner, "Sends in a wave."}};

static const tabula_enum_entry Elements[] = {{"Fire", Element_Fire, "Lava and torches."},
                                             {.Name = "Ice", .Value = Element_Ice},
                                             {.Name = "Poison", .Value = Element_Poison}};

static const tabula_member_definition TileMembers[] = {TABULA_MEMBER_AS(dungeon_tile, kind, "tile_kind")};

static const tabula_member_definition CountdownMembers[] = {
    TABULA_MEMBER_OF(countdown, period, .Default = "1", .Max = 60, .Help = "In seconds."),
    TABULA_MEMBER_OF(countdown, repeats),
    TABULA_MEMBER_OF(countdown, elapsed, .Flags = TabulaMember_InPlay),
};

static const tabula_member_definition DropMembers[] = {
    TABULA_MEMBER_OF(loot_drop, item),
    TABULA_MEMBER_OF(loot_drop, amount, .Default = "1", .Min = 1, .Max = 99),
};

static const tabula_member_definition SquadMembers[] = {
    TABULA_MEMBER_AS(squad, kind, "actor_kind", .Default = "Goblin"),
    TABULA_MEMBER_OF(squad, step_count),
    TABULA_MEMBER_AS(squad, steps, "v2[]", .CountMember = "step_count", .Flags = TabulaMember_IsPoint),
    TABULA_MEMBER_AS(squad, leader, "ref_to(entities)"),
    TABULA_MEMBER_AS(squad, pause, "countdown"),
};

static const tabula_member_definition ActorMembers[] = {
    TABULA_MEMBER_OF(dungeon_actor, handle),
    TABULA_MEMBER_AS(dungeon_actor, kind, "actor_kind"),
    TABULA_MEMBER_OF(dungeon_actor, x),
    TABULA_MEMBER_OF(dungeon_actor, y),
    TABULA_MEMBER_OF(dungeon_actor, w),
    TABULA_MEMBER_OF(dungeon_actor, h),
    TABULA_MEMBER_OF(dungeon_actor, name),
    TABULA_MEMBER_OF(dungeon_actor, sprite, .FileTypes = "png bmp"),
    TABULA_MEMBER_OF(dungeon_actor, asleep, .AppliesTo = "Goblin"),
    TABULA_MEMBER_OF(dungeon_actor, health, .Default = "10", .Max = 1000, .Help = "It dies at 0."),
    TABULA_MEMBER_OF(dungeon_actor, facing, .Flags = TabulaMember_IsDegrees),
    TABULA_MEMBER_AS(dungeon_actor, resists, "flags_of(element)"),
    TABULA_MEMBER_OF(dungeon_actor, weights, .Default = "1 1 1", .AppliesTo = "Goblin"),
    TABULA_MEMBER_AS(dungeon_actor, timer, "countdown", .AppliesTo = "Goblin Spawner",
                     .Help = "When it acts."),
    TABULA_MEMBER_AS(dungeon_actor, stops, "ref_to(entities)[4]", .CountMember = "stop_count",
                     .AppliesTo = "Goblin"),
    TABULA_MEMBER_OF(dungeon_actor, stop_count),
    TABULA_MEMBER_AS(dungeon_actor, home, "v2", .Flags = TabulaMember_IsPoint, .AppliesTo = "Goblin"),
    TABULA_MEMBER_AS(dungeon_actor, muzzle, "v2", .Flags = TabulaMember_IsOffset, .AppliesTo = "Hero"),
    TABULA_MEMBER_AS(dungeon_actor, patrol, "v2[]", .CountMember = "patrol_count",
                     .Flags = TabulaMember_IsPoint, .AppliesTo = "Goblin"),
    TABULA_MEMBER_OF(dungeon_actor, patrol_count),
    TABULA_MEMBER_AS(dungeon_actor, greeting, "ref_to(lines)"),
    TABULA_MEMBER_OF(dungeon_actor, as.door.key, .AppliesTo = "Door"),
    TABULA_MEMBER_OF(dungeon_actor, as.door.locked, .AppliesTo = "Door", .Default = "true"),
    TABULA_MEMBER_AS(dungeon_actor, as.chest.drops, "loot_drop[]", .CountMember = "drop_count",
                     .AppliesTo = "Chest"),
    TABULA_MEMBER_OF(dungeon_actor, as.chest.drop_count),
    TABULA_MEMBER_AS(dungeon_actor, as.wave, "ref_to(waves)", .AppliesTo = "Spawner"),
};

static const tabula_member_definition WaveMembers[] = {
    TABULA_MEMBER_OF(dungeon_wave, id),
    TABULA_MEMBER_OF(dungeon_wave, title),
    TABULA_MEMBER_OF(dungeon_wave, delay, .Default = "5", .Max = 600, .Help = "Seconds after the last wave."),
    TABULA_MEMBER_AS(dungeon_wave, kind, "actor_kind", .Default = "Goblin"),
    TABULA_MEMBER_OF(dungeon_wave, count, .Default = "3", .Min = 1, .Max = 50),
    TABULA_MEMBER_OF(dungeon_wave, boss),
    TABULA_MEMBER_AS(dungeon_wave, elements, "flags_of(element)"),
    TABULA_MEMBER_AS(dungeon_wave, spawner, "ref_to(entities)", .RefersTo = "Spawner"),
    TABULA_MEMBER_AS(dungeon_wave, next, "ref_to(waves)"),
    TABULA_MEMBER_AS(dungeon_wave, squads, "list_of(squad)"),
};

static const tabula_member_definition LineMembers[] = {
    TABULA_MEMBER_OF(dungeon_line, words),
    TABULA_MEMBER_AS(dungeon_line, speaker, "ref_to(entities)"),
    TABULA_MEMBER_AS(dungeon_line, reply, "ref_to(lines)"),
};

static const tabula_member_definition SettingsMembers[] = {
    TABULA_MEMBER_OF(dungeon_settings, title),
    TABULA_MEMBER_OF(dungeon_settings, music, .FileTypes = "wav"),
    TABULA_MEMBER_AS(dungeon_settings, gravity, "v3", .Default = "0 9.8 0"),
    TABULA_MEMBER_AS(dungeon_settings, first_wave, "ref_to(waves)"),
    TABULA_MEMBER_AS(dungeon_settings, exit, "v2", .Flags = TabulaMember_IsPoint),
};

static const tabula_member_definition StateMembers[] = {
    TABULA_MEMBER_OF(dungeon_state, cheats),
    TABULA_MEMBER_OF(dungeon_state, speed, .Default = "1"),
};

static void DrawDungeonTile(const tabula_game_context *Context, const tabula_chunk *Chunk, int32_t X,
                            int32_t Y) {
    static const tabula_color Colors[] = {
        {0, 0, 0, 0}, {92, 86, 80, 255}, {52, 104, 168, 255}, {208, 84, 36, 255}};
    const dungeon_tile *Tile = (const dungeon_tile *)Chunk;
    (void)X, (void)Y;
    TabulaDrawBox(Context->Canvas, (tabula_v2){0, 0}, (tabula_v2){0.96F, 0.96F},
                  (tabula_shape_style){.Fill = Colors[Tile->kind]});
}

static void DrawDungeonActor(const tabula_game_context *Context, const tabula_entity *Entity) {
    static const tabula_color Colors[] = {{0, 0, 0, 0},        {240, 220, 120, 255}, {110, 180, 90, 255},
                                          {150, 104, 60, 255}, {214, 160, 60, 255},  {170, 100, 200, 255}};
    const dungeon_actor *Actor = (const dungeon_actor *)Entity;
    tabula_v2 Size = {0.8F * (float)Actor->w / DUNGEON_TILE_SIZE, 0.8F * (float)Actor->h / DUNGEON_TILE_SIZE};
    bool IsRound = Actor->kind == Actor_Hero || Actor->kind == Actor_Goblin;
    TabulaDrawBox(Context->Canvas, (tabula_v2){0, 0}, Size,
                  (tabula_shape_style){.Fill = Colors[Actor->kind], .Rounding = IsRound ? 0.4F : 0.05F});
    if (Actor->kind == Actor_Door && Actor->as.door.locked)
        TabulaDrawCircle(Context->Canvas, (tabula_v2){0, 0}, 0.12F,
                         (tabula_shape_style){.Fill = {30, 24, 20, 255}});
}

// The hero walks a pixel a tick, and the goblins' timers run.
static tabula_play_outcome TickDungeon(const tabula_play_context *Play) {
    for (uint32_t Index = 0; Index < Play->EntityCount; Index++) {
        dungeon_actor *Actor = (dungeon_actor *)TabulaPlayChangeEntity(Play, Play->Entities[Index]);
        if (Actor->kind == Actor_Hero) {
            Actor->x += (int)Play->Input.Stick.X;
            Actor->y += (int)Play->Input.Stick.Y;
        }
        if (Actor->kind == Actor_Goblin)
            Actor->timer.elapsed += TABULA_PLAY_TICK_SECONDS;
    }
    return TabulaPlay_Going;
}

tabula_game DescribeDungeon(void) {
    static const tabula_enum_definition Enums[] = {
        {"tile_kind", TileKinds, TABULA_ARRAY_COUNT(TileKinds), 1},
        {"actor_kind", ActorKinds, TABULA_ARRAY_COUNT(ActorKinds), sizeof(actor_kind)},
        {"element", Elements, TABULA_ARRAY_COUNT(Elements), sizeof(element)}};
    static const tabula_struct_definition Structs[] = {TABULA_STRUCT(countdown, CountdownMembers),
                                                       TABULA_STRUCT(loot_drop, DropMembers),
                                                       TABULA_STRUCT(squad, SquadMembers)};
    static const tabula_table_definition Tables[] = {
        {"waves", "wave", TABULA_STRUCT(dungeon_wave, WaveMembers),
         .Help = "The attacks, each of which names the next."},
        {"lines", "line", .Struct = TABULA_STRUCT(dungeon_line, LineMembers)}};
    return (tabula_game){
        .Entity = TABULA_STRUCT(dungeon_actor, ActorMembers),
        .Chunk = TABULA_STRUCT(dungeon_tile, TileMembers),
        .Settings = TABULA_STRUCT(dungeon_settings, SettingsMembers),
        .State = TABULA_STRUCT(dungeon_state, StateMembers),
        .Roles = {.ID = "handle",
                  .Type = "kind",
                  .Pos = "x y",
                  .Dim = "w h",
                  .ChunkType = "kind",
                  .CellSize = DUNGEON_TILE_SIZE},
        .Enums = Enums,
        .EnumCount = TABULA_ARRAY_COUNT(Enums),
        .Structs = Structs,
        .StructCount = TABULA_ARRAY_COUNT(Structs),
        .Tables = Tables,
        .TableCount = TABULA_ARRAY_COUNT(Tables),
        .DrawChunk = DrawDungeonTile,
        .DrawEntity = DrawDungeonActor,
        .Tick = TickDungeon,
        .Avatar = "Hero",
    };
}

#ifdef DUNGEON_IS_THE_GAME
tabula_game TabulaDescribeGame(void) {
    return DescribeDungeon();
}
#endif

const char DungeonLevel[] =
    "//FORMAT Version\n2\n\n"
    "//CHUNKS X Y Type\n0 0 Floor\n0 1 Floor\n1 0 Floor\n1 1 Water\n2 0 Floor\n2 1 Lava\n3 0 Floor\n3 1 Floor\n\n"
    "//ENTITIES Pos Dim Type ID\n"
    "0 0 16 16 Hero 1\n16 0 16 16 Goblin 2\n32 0 16 32 Door 3\n48 0 16 16 Chest 4\n48 16 16 16 Spawner 5\n\n"
    "//NAME ID name\n1 \"Ayla\"\n2 \"Snag\"\n\n"
    "//ASLEEP ID asleep\n2 1\n\n"
    "//HEALTH ID health\n2 0.1\n\n"
    "//FACING ID facing\n2 90.0\n\n"
    "//RESISTS ID resists\n2 Fire|Poison\n\n"
    "//WEIGHTS ID weights\n2 0.5 1.0 2.0\n\n"
    "//TIMER_PERIOD ID timer.period\n2 2.5\n\n"
    "//TIMER_REPEATS ID timer.repeats\n2 1\n\n"
    "//STOPS ID stops\n2 3 4\n\n"
    "//HOME ID home\n2 24.0 24.0\n\n"
    "//MUZZLE ID muzzle\n1 16.0 8.0\n\n"
    "//PATROL ID patrol\n2 8.0 24.0 56.0 24.0\n\n"
    "//GREETING ID greeting\n2 1\n\n"
    "//AS_DOOR_KEY ID as.door.key\n3 7\n\n"
    "//AS_CHEST_DROPS ID as.chest.drops\n4 { item: \"gold\" amount: 20 } { item: \"key\" }\n\n"
    "//AS_WAVE ID as.wave\n5 1\n\n"
    "//TITLE title\n\"The Cellar\"\n\n"
    "//FIRST_WAVE first_wave\n1\n\n"
    "//EXIT exit\n56.0 8.0\n\n"
    "//WAVES Waves.ID\n1\n2\n\n"
    "//WAVES_TITLE Waves.ID title\n1 \"Scouts\"\n2 \"The chief\"\n\n"
    "//WAVES_DELAY Waves.ID delay\n2 30.0\n\n"
    "//WAVES_COUNT Waves.ID count\n2 1\n\n"
    "//WAVES_BOSS Waves.ID boss\n2 1\n\n"
    "//WAVES_ELEMENTS Waves.ID elements\n2 Fire|Ice\n\n"
    "//WAVES_SPAWNER Waves.ID spawner\n1 5\n2 5\n\n"
    "//WAVES_NEXT Waves.ID next\n1 2\n\n"
    "//WAVES_SQUADS Waves.ID squads\n1 { steps: 8.0 8.0 40.0 8.0 leader: 2 pause.period: 3.0 } { kind: Hero }\n\n"
    "//LINES Lines.ID\n1\n2\n\n"
    "//LINES_WORDS Lines.ID words\n1 \"Who goes there?\"\n2 \"A friend.\"\n\n"
    "//LINES_SPEAKER Lines.ID speaker\n1 2\n2 1\n\n"
    "//LINES_REPLY Lines.ID reply\n1 2\n";
