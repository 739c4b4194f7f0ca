#include "input.h"

#include "game/failure.h"

#include <SDL.h>

#define DEAD_ZONE 0.25F

enum device { KEY, PAD_BUTTON, PAD_TRIGGER };

/* Keys go by their place, so they suit any layout. */
static const struct binding {
    enum device device;
    int code;
    struct wishes wish;
} BINDINGS[] = {
    {KEY, SDL_SCANCODE_A, {.hero.move = -1}},
    {KEY, SDL_SCANCODE_LEFT, {.hero.move = -1}},
    {KEY, SDL_SCANCODE_D, {.hero.move = 1}},
    {KEY, SDL_SCANCODE_RIGHT, {.hero.move = 1}},
    {KEY, SDL_SCANCODE_SPACE, {.hero.buttons = BUTTON_JUMP}},
    {KEY, SDL_SCANCODE_W, {.hero.buttons = BUTTON_JUMP}},
    {KEY, SDL_SCANCODE_UP, {.hero.buttons = BUTTON_JUMP}},
    {KEY, SDL_SCANCODE_J, {.hero.buttons = BUTTON_ATTACK}},
    {KEY, SDL_SCANCODE_K, {.hero.buttons = BUTTON_SHOOT}},
    {KEY, SDL_SCANCODE_L, {.hero.buttons = BUTTON_DASH}},
    {KEY, SDL_SCANCODE_U, {.hero.buttons = BUTTON_CHANNEL}},
    {KEY, SDL_SCANCODE_I, {.hero.buttons = BUTTON_SPECIAL}},
    {KEY, SDL_SCANCODE_R, {.rewind = true}},
    {KEY, SDL_SCANCODE_F5, {.requests = ASK_SAVE}},
    {KEY, SDL_SCANCODE_F9, {.requests = ASK_LOAD}},
    {KEY, SDL_SCANCODE_TAB, {.requests = ASK_INSPECT}},
    {KEY, SDL_SCANCODE_B, {.requests = ASK_AUTOPILOT}},
    {KEY, SDL_SCANCODE_RETURN, {.requests = ASK_PROCEED}},
    {KEY, SDL_SCANCODE_ESCAPE, {.requests = ASK_QUIT}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT, {.hero.move = -1}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {.hero.move = 1}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_A, {.hero.buttons = BUTTON_JUMP}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_X, {.hero.buttons = BUTTON_ATTACK}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_Y, {.hero.buttons = BUTTON_SHOOT}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_B, {.hero.buttons = BUTTON_DASH}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, {.hero.buttons = BUTTON_CHANNEL}},
    {PAD_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, {.hero.buttons = BUTTON_SPECIAL}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, {.rewind = true}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSTICK, {.requests = ASK_SAVE}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSTICK, {.requests = ASK_LOAD}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_BACK, {.requests = ASK_INSPECT}},
    {PAD_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGERLEFT, {.requests = ASK_AUTOPILOT}},
    {PAD_BUTTON, SDL_CONTROLLER_BUTTON_START, {.requests = ASK_PROCEED}},
};

_Static_assert(COUNT_OF(BINDINGS) <= 64, "each binding needs a bit of input.down");

bool input_start(gas_error *error) {
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0 ||
           FAIL(error, "cannot read the keyboard and gamepads: %s", SDL_GetError());
}

static void set_control(struct input *input, enum device device, int code, bool down) {
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (BINDINGS[i].device != device || BINDINGS[i].code != code) continue;
        const uint64_t bit = (uint64_t)1 << i;
        input->down = down ? input->down | bit : input->down & ~bit;
        if (down) input->gamepad = device != KEY;
    }
}

static void set_axis(struct input *input, const SDL_ControllerAxisEvent *axis) {
    const float tilt = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    set_control(input, PAD_TRIGGER, axis->axis, tilt > 0.5F);
    if (axis->axis != SDL_CONTROLLER_AXIS_LEFTX) return;
    input->stick = SDL_fabsf(tilt) > DEAD_ZONE ? tilt : 0;
    if (input->stick != 0) input->gamepad = true;
}

/* SDL centres and releases a gamepad's controls when it is unplugged. */
static void take_event(struct input *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_control(input, KEY, (int)event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_control(input, PAD_BUTTON, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        set_axis(input, &event->caxis);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            *input = (struct input){.gamepad = input->gamepad};
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    default:
        break;
    }
}

struct wishes input_read(struct input *input) {
    struct wishes wishes = {0};
    uint64_t pressed = 0;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const uint64_t before = input->down;
        take_event(input, &event);
        pressed |= input->down & ~before;
        if (event.type == SDL_QUIT) wishes.requests |= ASK_QUIT;
    }
    float move = input->stick;
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        const struct wishes *wish = &BINDINGS[i].wish;
        if (pressed >> i & 1) wishes.requests |= wish->requests;
        if (!((input->down | pressed) >> i & 1)) continue;
        move += wish->hero.move;
        wishes.hero.buttons |= wish->hero.buttons;
        wishes.rewind |= wish->rewind;
    }
    wishes.hero.move = gas_clampf(move, -1, 1);
    wishes.gamepad = input->gamepad;
    return wishes;
}
