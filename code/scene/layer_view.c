#include "scene/layer_art.h"

#define LARGEST_PARALLAX 100
#define SMALLEST_LAYER_SCALE 0.01

static r64 BoundedOr(r32 Value, r64 Limit, r64 Otherwise) {
    return isnan(Value) ? Otherwise : Clamp((r64)Value, -Limit, Limit);
}

board_view ViewOfLayer(const scene *Scene, const level *Level, const layer *Layer, board_view View) {
    if (Layer->Kind == Layer_Chunks || (Layer->Kind == Layer_Entities && !Scene->IsPlaying))
        return View;
    point Speed = {BoundedOr(Layer->Parallax.X, LARGEST_PARALLAX, 1),
                   BoundedOr(Layer->Parallax.Y, LARGEST_PARALLAX, 1)};
    if (!Scene->IgnoresParallax && (Speed.X != 1 || Speed.Y != 1)) {
        v2 Origin = FrameOf(Level)->ParallaxOrigin;
        point Fixed = {BoundedOr(Origin.X, MAX_ART_PIXELS, 0) / Layer->CellPixels - 0.5,
                       BoundedOr(Origin.Y, MAX_ART_PIXELS, 0) / Layer->CellPixels - 0.5};
        point Center = ScreenToBoard(View, Scene->Center);
        r64 Scale = Layer->Row.ScalesWithParallax ? Maximum(Speed.X, SMALLEST_LAYER_SCALE) : 1;
        View.Origin.X +=
            floor(0.5 + ((1 - Speed.X) * (Center.X - Fixed.X) + (1 - Scale) * Fixed.X) * View.CellSize);
        View.Origin.Y +=
            floor(0.5 + ((1 - Speed.Y) * (Center.Y - Fixed.Y) + (1 - Scale) * Fixed.Y) * View.CellSize);
        View.CellSize *= (r32)Scale;
    }
    if (Layer->Kind == Layer_Entities) {
        View.Origin.X += (r64)Layer->Offset.X / Layer->CellPixels * View.CellSize;
        View.Origin.Y += (r64)Layer->Offset.Y / Layer->CellPixels * View.CellSize;
    }
    return View;
}

static b32 IsInsideLayer(const level *Level, const layer *Layer, u32 ID) {
    layer Group;
    return Layer->ID == ID || (FindLayer(Level, Layer->Group, &Group) && IsInsideLayer(Level, &Group, ID));
}

static b32 IsSourceOfLayer(const layer *Source, const layer *Rules) {
    return Rules->Kind == Layer_Rules && Source->ID == SourceIDOf(Rules);
}

b32 IsLayerShown(const scene *Scene, const level *Level, const layer *Layer) {
    layer Active;
    if (Layer->IsHidden || (Layer->IsEditorOnly && Scene->IsPlaying))
        return false;
    return !Scene->HidesOthers || !FindLayer(Level, Scene->ActiveLayer, &Active) ||
           IsInsideLayer(Level, Layer, Active.ID);
}

// Painting a rule layer paints its source, so neither is dimmed for the other. Chunks that the game
// does not draw are dimmed for any other layer, or they would show between the tiles that replace them.
b32 IsLayerDimmed(const scene *Scene, const level *Level, const layer *Layer) {
    layer Active;
    b32 IsReplaced = Layer->Kind == Layer_Chunks && Layer->IsEditorOnly;
    return (IsReplaced || Scene->DimsOthers) && FindLayer(Level, Scene->ActiveLayer, &Active) &&
           !IsInsideLayer(Level, Layer, Active.ID) &&
           (IsReplaced || (!IsSourceOfLayer(Layer, &Active) && !IsSourceOfLayer(&Active, Layer)));
}
