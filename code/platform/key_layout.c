#include "platform/platform.h"

// SDL 2 does not tell what a key types with AltGr, and names the whole top row by its digits. So this lists
// where common layouts hide the signs that the default shortcuts use.
static const struct {
    u32 TestPlace; // The row applies to a layout that has TestName at this place.
    u32 TestName;
    u32 Place;
    b32 NeedsAltGr;
    u32 Sign;
} HiddenSigns[] = {
    {'-', ')', '6', false, '-'}, {'-', ')', '5', true, '['},  {'-', ')', '-', true, ']'}, // French
    {'-', 0xDF, '8', true, '['}, {'-', 0xDF, '9', true, ']'},                             // German, with ß
    {';', 0xF1, '[', true, '['}, {';', 0xF1, ']', true, ']'},                             // Spanish, with ñ
};

u32 KeyAtPlace(u32 Place) {
    const key_layout *Layout = Platform()->KeyLayout;
    return Place < KEY_PLACES && Layout->Names[Place] ? Layout->Names[Place] : Place;
}

b32 IsMovementPlace(u32 Place) {
    return Place == 'w' || Place == 'a' || Place == 's' || Place == 'd';
}

// Returns 0 if no key has that name.
static u32 PlaceOfKey(u32 Key) {
    if (KeyAtPlace(Key) == Key)
        return Key;
    for (u32 Place = 1; Place < KEY_PLACES; Place++)
        if (KeyAtPlace(Place) == Key)
            return Place;
    return 0;
}

static u32 HiddenSignAt(u32 Place, b32 WithAltGr) {
    for (u32 Index = 0; Index < ArrayCount(HiddenSigns); Index++)
        if (HiddenSigns[Index].Place == Place && HiddenSigns[Index].NeedsAltGr == WithAltGr &&
            KeyAtPlace(HiddenSigns[Index].TestPlace) == HiddenSigns[Index].TestName &&
            !PlaceOfKey(HiddenSigns[Index].Sign))
            return HiddenSigns[Index].Sign;
    return 0;
}

b32 IsKeyOnKeyboard(u32 Key, b32 KeysMove) {
    u32 Place = PlaceOfKey(Key);
    if (Place)
        return !(KeysMove && IsMovementPlace(Place));
    for (Place = 1; Place < KEY_PLACES; Place++)
        if (HiddenSignAt(Place, false) == Key)
            return true;
    return Key >= 'a' && Key <= 'z'; // A keyboard for another script has the Latin letters printed on it too.
}

key_chord FallbackChord(const input_event *Press, b32 KeysMove) {
    // AltGr arrives as Alt, or on Windows as Ctrl and Alt.
    b32 WithAltGr = (Press->Modifiers & Modifier_Alt) != 0;
    u32 Sign = HiddenSignAt(Press->Place, WithAltGr), Own = PlaceOfKey(Press->Place);
    if (Sign)
        return (key_chord){Sign, WithAltGr ? Press->Modifiers & Modifier_Shift : Press->Modifiers};
    return (key_chord){!Own || (KeysMove && IsMovementPlace(Own)) ? Press->Place : 0, Press->Modifiers};
}

key_names NameMovementKeys(void) {
    key_names Names = {""};
    // The keys in the places of letters all have ASCII names.
    for (u32 Index = 0; Index < 4; Index++) {
        char Name = (char)KeyAtPlace((u8) "wasd"[Index]);
        Names.Text[Index] = (char)(IsLower(Name) ? Name - ('a' - 'A') : Name);
    }
    return Names;
}
