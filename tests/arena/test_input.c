/* Keys and a virtual gamepad, through SDL's own event queue. */
#include "playing.h"

#include "host/input.h"

#include <SDL.h>

static struct session *session;
static struct input input;
static SDL_Joystick *pad;

static void stop_sdl(void *unused) {
    (void)unused;
    SDL_Quit();
}

static void begin(void) {
    gas_error error;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_true(input_start(&error));
    after_test(stop_sdl, NULL);
    input = (struct input){0};
    session = start(1);
    remove_the_mage(session);
}

static void run(int frames) {
    for (int frame = 0; frame < frames; frame++)
        play(session, input_read(&input), 1);
}

static void key(SDL_Scancode code, bool down) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

/* Both events come in one frame. */
static void tap(SDL_Scancode code) {
    key(code, true);
    key(code, false);
    run(1);
}

static void tilt(SDL_GameControllerAxis axis, Sint16 value) {
    assert_int_equal(SDL_JoystickSetVirtualAxis(pad, axis, value), 0);
}

static void push(SDL_GameControllerButton button, bool down) {
    assert_int_equal(SDL_JoystickSetVirtualButton(pad, button, down), 0);
}

static int plug_in_a_pad(void) {
    const int device = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(device);
    assert_non_null(pad);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    run(2);
    return device;
}

static gas_vec3 hero_feet(void) {
    return feet_of(&session->game, hero_of(&session->game));
}

static float guard_health(void) {
    return attribute_of(&session->game, first_with(session, KIND_GUARD), "Health");
}

static void approach_the_guard(float gap) {
    put_hero(session, position_of(&session->game, first_with(session, KIND_GUARD)).x - gap);
}

TEST(keys_move_the_hero_until_they_are_released) {
    begin();
    const float x = hero_feet().x;
    key(SDL_SCANCODE_D, true);
    run(20);
    key(SDL_SCANCODE_D, false);
    run(10);
    const float stopped = hero_feet().x;
    assert_true(stopped > x + 1.5F);
    run(10);
    assert_near(hero_feet().x, stopped);
    key(SDL_SCANCODE_LEFT, true);
    run(20);
    assert_true(hero_feet().x < stopped - 1.5F);
    assert_false(session->gamepad);
}

TEST(the_hero_jumps_lands_and_jumps_again) {
    begin();
    for (int jump = 0; jump < 2; jump++) {
        tap(SDL_SCANCODE_SPACE);
        run(24);
        assert_true(hero_feet().y > 2);
        run(35);
        assert_near(hero_feet().y, 0);
    }
}

TEST(each_attack_key_hurts_a_guard) {
    static const SDL_Scancode ATTACKS[] = {SDL_SCANCODE_J, SDL_SCANCODE_K, SDL_SCANCODE_U,
                                           SDL_SCANCODE_I};
    for (size_t i = 0; i < COUNT(ATTACKS); i++) {
        begin();
        approach_the_guard(ATTACKS[i] == SDL_SCANCODE_J ? 1.5F : 5);
        run(1);
        assert_near(guard_health(), 100);
        tap(ATTACKS[i]);
        run(20);
        assert_true(guard_health() < 97);
        clean_up_now();
    }
}

TEST(keys_rewind_save_load_inspect_and_pause) {
    begin();
    run(10);
    tap(SDL_SCANCODE_F5);
    const uint64_t saved = hash_of(session);
    run(20);
    key(SDL_SCANCODE_R, true);
    run(20 / REWIND_SPEED);
    key(SDL_SCANCODE_R, false);
    assert_int_equal(hash_of(session), saved);
    run(30);
    tap(SDL_SCANCODE_F9);
    assert_int_equal(hash_of(session), saved);

    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_TAB);
    run(5);
    assert_int_equal(session->inspected.id, hero_of(&session->game).id);
    assert_int_equal(hash_of(session), saved);
    key(SDL_SCANCODE_ESCAPE, true);
    assert_int_equal(input_read(&input).requests, ASK_QUIT);
}

TEST(losing_the_focus_stops_a_channel) {
    begin();
    gas_world *world = session->game.world;
    const gas_actor hero = hero_of(&session->game);
    const size_t passives = gas_running(world, hero, (gas_ability){0});
    key(SDL_SCANCODE_U, true);
    run(5);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), passives + 1);
    SDL_Event blur = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    assert_int_equal(SDL_PushEvent(&blur), 1);
    run(1);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), passives);
}

TEST(a_key_that_repeats_asks_once) {
    begin();
    key(SDL_SCANCODE_B, true);
    run(1);
    key(SDL_SCANCODE_B, true);
    run(1);
    assert_true(session->autopilot);
}

TEST(a_gamepad_moves_the_hero_and_unplugging_it_stops_him) {
    begin();
    const int device = plug_in_a_pad();
    const float x = hero_feet().x;
    tilt(SDL_CONTROLLER_AXIS_LEFTX, 3000);
    run(10);
    assert_near(hero_feet().x, x);
    tilt(SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    run(20);
    assert_true(hero_feet().x > x + 1.5F && session->gamepad);
    assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
    run(10);
    assert_near(motion_of(&session->game, hero_of(&session->game)).across, 0);
}

TEST(a_gamepad_attacks_with_a_button_and_a_trigger) {
    begin();
    plug_in_a_pad();
    approach_the_guard(1.5F);
    push(SDL_CONTROLLER_BUTTON_X, true);
    run(15);
    const float slashed = guard_health();
    assert_true(slashed < 100);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    run(5);
    assert_near(guard_health(), slashed);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    run(2);
    assert_true(guard_health() < slashed - 20);
}
