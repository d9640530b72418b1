#include "support/layouts.h"

#include "base/unicode.h"
#include "host/sdl/devices.h"
#include "support/testing.h"

// The names that the host gives to the keys in US_PLACES under X11. A ~ is a dead key.
static const char *const Layouts[][2] = {
    {"us", US_PLACES},
    {"fr", "1234567890)=azertyuiop~$qsdfghjklmù²*wxcvbn,;:!"},
    {"de", "1234567890ß~qwertzuiopü+asdfghjklöä~#yxcvbnm,.-"},
    {"es", "1234567890'¡qwertyuiop~+asdfghjklñ~ºçzxcvbnm,.-"},
    {"ru", "1234567890-=qwertyuiopхъasdfghjklжэё\\zxcvbnmбю."},
    {"gr", "1234567890-=;wertyuiop[]asdfghjkl~'`\\zxcvbnm,./"},
    {"dvorak", "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz"},
    {"colemak", "1234567890-=qwfpgjluy;[]arstdhneio'`\\zxcvbkm,./"},
};

static void ForgetKeyLayout(void) {
    *(key_layout *)CurrentKeyLayout() = (key_layout){0};
}

void UseKeyLayout(const char *Name) {
    u32 Index = 0;
    while (!DoStringsMatch(Layouts[Index][0], Name))
        Index++;
    AtTestEnd(ForgetKeyLayout);
    text Names = TextOf(Layouts[Index][1]);
    for (const char *Place = US_PLACES; *Place; Place++) {
        u32 Key = TakeCharacter(&Names);
        ((key_layout *)CurrentKeyLayout())->Names[(u8)*Place] = Key == '~' ? Key_Dead : Key;
    }
    assert_int_equal(Names.Size, 0);
}

void TapPlaces(app *App, const char *Places) {
    for (; *Places; Places++) {
        input_event Event = {.Kind = Event_KeyDown, .Key = KeyAtPlace((u8)*Places), .Place = (u8)*Places};
        QueueEvent(&App->Queue, Event);
        Event.Kind = Event_KeyUp;
        QueueEvent(&App->Queue, Event);
        RunAppFrame(App);
    }
}
