/* The animator. The character and the layers name no weapon. */
#include "rifleman.h"

static const gas_parameter_desc PARAMETERS[] = {
    [SPEED] = {"Speed", 0}, [PITCH] = {"Pitch", 0}, [YAW] = {"Yaw", 0}};

static const gas_machine_state_desc STATES[] = {{.name = "Idle"}, {.name = "Move"}};

static const gas_parameter_condition MOVING = {"Speed", GAS_IS_ABOVE, 0.1F};
static const gas_parameter_condition STILL = {"Speed", GAS_IS_AT_MOST, 0.1F};
static const gas_transition_desc TRANSITIONS[] = {
    {.to = "Move", .when = {&MOVING, 1, 0}, .fade = GAS_SECONDS(0.2)},
    {.to = "Idle", .when = {&STILL, 1, 0}, .fade = GAS_SECONDS(0.3)}};

static const gas_layer_sample GAITS[] = {{.role = "Walk", .x = 1.5F}, {.role = "Jog", .x = 4}};
static const gas_layer_sample AIMS[] = {{.role = "AimAhead"},
                                        {.role = "AimUp", .y = 45},
                                        {.role = "AimDown", .y = -45},
                                        {.role = "AimLeft", .x = 60},
                                        {.role = "AimRight", .x = -60}};
static const gas_layer_desc LAYERS[] = {
    {.name = "Idle"},
    {.name = "Move", .samples = GAS_ARRAY(GAITS), .x = "Speed"},
    {.name = "Hold"},
    {.name = "Aim", .samples = GAS_ARRAY(AIMS), .x = "Yaw", .y = "Pitch"}};

static const gas_montage_desc MONTAGES[] = {
    [RECOIL] = {.name = "Recoil", .blend_in = GAS_SECONDS(0.03), .blend_out = GAS_SECONDS(0.15)}};

gas_animator *make_animator(const body *made, const weapon weapons[WEAPONS]) {
    const gas_mask_branch upper_body = {gas_joint_name(made->skeleton, made->chest), 1};
    const gas_overlay_desc overlays[] = {
        {.layer = "Hold", .mask = {&upper_body, 1, 0}}, {.layer = "Aim"}, {.slot = "Reaction"}};
    /* A weapon supplies only clips. */
    gas_clip_binding holds[WEAPONS];
    gas_clip_set_desc sets[WEAPONS];
    for (size_t i = 0; i < WEAPONS; i++) {
        holds[i] = (gas_clip_binding){"Hold", weapons[i].hold};
        sets[i] = (gas_clip_set_desc){.name = weapons[i].name, .bindings = {&holds[i], 1, 0}};
    }
    const gas_animator_desc desc = {
        .name = "Soldier",
        .clips = {(const gas_clip_pointer *)made->clips, made->clip_count, 0},
        .parameters = GAS_ARRAY(PARAMETERS),
        .states = GAS_ARRAY(STATES),
        .transitions = GAS_ARRAY(TRANSITIONS),
        .overlays = GAS_ARRAY(overlays),
        .layers = GAS_ARRAY(LAYERS),
        .clip_sets = GAS_ARRAY(sets),
        .montages = GAS_ARRAY(MONTAGES)};
    gas_error error;
    gas_animator *animator = gas_animator_create(made->skeleton, &desc, &error);
    need(animator, &error);
    return animator;
}
