// `tabula render`.
#include "cli/command.h"

#include "scene/scene.h"

#define RENDER_CELL_SIZE 64
#define MAX_RENDER_SIZE 4096

static b32 RenderLevel(level *Level, const char *Out, problem *Problem) {
    cell_range Bounds;
    if (!MeasureLevel(Level, &Bounds))
        Bounds = (cell_range){0};
    r32 Fitting = CellSizeToFit(Bounds, (rect){0, 0, MAX_RENDER_SIZE, MAX_RENDER_SIZE});
    r32 CellSize = SnapCellSize(Minimum(Fitting, RENDER_CELL_SIZE));
    v2 Size = {(r32)Maximum(floor(((r64)Bounds.Max.X - Bounds.Min.X + 2) * CellSize), 8),
               (r32)Maximum(floor(((r64)Bounds.Max.Y - Bounds.Min.Y + 2) * CellSize), 8)};

    painter Painter = {0};
    view_options Options = DefaultViewOptions();
    scene Scene = {.Painter = &Painter, .GameState = NewGameState(Level->Schema), .Options = &Options};
    BuildEntityIndex(Level);
    do {
        BeginPainting(&Painter, Size);
        PaintScene(&Scene, Level, ViewAround(RangeCenter(Bounds), ScaleV2(Size, 0.5F), CellSize));
    } while (!Platform()->IsPictureComplete());
    picture Picture = FinishPainting(&Painter, (color)RGB_COLOR(0x15161B));
    b32 Saved = Platform()->SavePicture(&Picture, (u32)Size.X, (u32)Size.Y, Out, Problem);
    Release(Scene.GameState);
    FreeScene(&Scene);
    FreePainter(&Painter);
    return Saved;
}

int RunRender(const invocation *Call) {
    const char *In = Call->Words.Items[0].Data, *Out = Call->Words.Items[1].Data;
    if (!EndsWithAnyCase(TextOf(Out), Literal(".png")) && !EndsWithAnyCase(TextOf(Out), Literal(".bmp")))
        return ReportUsage("cannot tell which format '%s' should have: use .png or .bmp", Out);
    loaded_level Loaded;
    int Status = LoadPicked(Call, In, &Loaded);
    if (Status != Exit_Fine)
        return Status;
    problem Problem;
    b32 Ok = Platform()->PreparePictures(&Problem) && RenderLevel(Loaded.Level, Out, &Problem);
    FreeLevel(Loaded.Level);
    return Ok ? Exit_Fine : ReportFailure(Out, &Problem);
}
