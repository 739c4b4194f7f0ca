/* Two animators on a rig of two joints. Patches move their notifies, and rename and remove their
 * states, parameters, sections, clip sets and montages. */
#include "formulas.h"
#include "spawning.h"

static const char *const PARAMETERS[] = {"Speed", "Crouch", "Lean"};
static const char *const STATES[] = {"Idle", "Move", "Hop", "Leap"};
static const char *const SECTIONS[] = {"Open", "Loop", "Close", "Finish"};
static const char *const CLIPS[] = {"Stand", "Stroll", "Sprint", "Spring"};
static const char *const NOTIFIES[] = {"Beat.Left", "Beat.Right", "Beat"};

#define TENTHS(count) ((gas_time)(count)*GAS_SECOND / 10)

static gas_notify_desc any_notify(uint64_t roll) {
    return (gas_notify_desc){ONE_OF(NOTIFIES), TENTHS(DIE(4)), TENTHS(DIE(3))};
}

static void define_clip(gas_defs *defs, const char *name, uint64_t roll, bool may_be_marked) {
    const float times[] = {0, 0.5F};
    const float values[] = {0, 0, 0, (float)DIE(5), (float)DIE(3), 0};
    const float turns[] = {0, 0, 0, 1, 0, (float)DIE(3), 0, 1};
    const gas_joint_track_desc tracks[] = {
        {"Root", GAS_JOINT_TRANSLATION, GAS_LINEAR, 2, times, values},
        {"Root", GAS_JOINT_ROTATION, GAS_LINEAR, 2, times, turns}};
    const gas_notify_desc notifies[] = {any_notify(FRESH), any_notify(FRESH)};
    const bool left_first = ONE_IN(2);
    const gas_marker_desc markers[] = {{left_first ? "Left" : "Right", TENTHS(DIE(2))},
                                       {left_first ? "Right" : "Left", TENTHS(2 + DIE(3))}};
    gas_define_clip(defs,
                    &(gas_clip_desc){.name = name,
                                     .markers = {markers, may_be_marked && !ONE_IN(3) ? 2 : 0, 0},
                                     .tracks = GAS_ARRAY(tracks),
                                     .duration = TENTHS(5 + DIE(6)),
                                     .notifies = {notifies, DIE(3), 0},
                                     .root_joint = ONE_IN(2) ? "Root" : NULL,
                                     .root_turns = ONE_IN(2)});
}

/* Patches add, change and remove each of these. */
static void drive(gas_parameter_desc *parameters, gas_transition_desc *transitions,
                  gas_layer_desc *gait, uint64_t roll) {
    static const char *const VALUES[] = {NULL, "speed", "speed_ahead - speed_right",
                                         "Vitals.Max / 50", "count(Watch) + speed_up"};
    static const char *const CONDITIONS[] = {NULL, "!Watch", "Speed < 3 | Watch.Halt", "speed < 9",
                                             "Crouch < Vitals.Max"};
    for (size_t i = 0; i < 3; i++) {
        parameters[i].value = VALUES[mix(FRESH + i) % COUNT(VALUES)];
        parameters[i].half_life = TENTHS(mix(FRESH + i) % 3) / 4;
        transitions[i].condition = CONDITIONS[mix(FRESH + i) % COUNT(CONDITIONS)];
        transitions[i].inertial = transitions[i].fade && mix(FRESH + i) % 2;
    }
    if (ONE_IN(2)) gait->match_speed = "Speed";
}

static void define_animator(gas_defs *defs, const char *name, uint64_t roll, bool is_driven) {
    gas_parameter_desc parameters[] = {{"Speed", 0}, {"Crouch", 0}, {"Lean", 1}};
    const gas_machine_state_desc states[] = {
        {"Idle", "Stand"}, {"Move", "Gait"}, {ONE_IN(2) ? "Hop" : "Leap", "Spring"}};
    const gas_parameter_condition fast = {"Speed", GAS_ABOVE, 1}, slow = {"Speed", GAS_BELOW, 2},
                                  low = {"Crouch"};
    gas_transition_desc transitions[] = {
        {"Idle", "Move", {&fast, 1, 0}, TENTHS(DIE(4)), TENTHS(DIE(2)), .keep_phase = ONE_IN(2)},
        {"Move", "Idle", {&slow, 1, 0}, TENTHS(DIE(4))},
        {NULL, states[2].name, {&low, 1, 0}, TENTHS(1), TENTHS(3)},
        {states[2].name, "Idle", .at_end = true}};
    const gas_layer_sample gaits[] = {{"Stroll", 1}, {"Sprint", 3}};
    gas_layer_desc layers[] = {
        {"Stand"}, {"Gait", GAS_ARRAY(gaits), "Speed"}, {"Spring", .once = true}};
    const gas_overlay_desc overlays[] = {
        {.slot = "Arms"}, {.slot = "Legs"}, {ONE_IN(2) ? "Gait" : "Stand", .in_step = ONE_IN(2)}};
    const gas_mask_branch head = {"Tip", 1};
    if (is_driven) drive(parameters, transitions, &layers[1], FRESH);
    gas_define_animator(defs,
                        &(gas_animator_desc){.name = name,
                                             .skeleton = strcmp(name, "Brute") ? "Rig" : "Large",
                                             .parameters = {parameters, 2 + DIE(2), 0},
                                             .states = GAS_ARRAY(states),
                                             .transitions = GAS_ARRAY(transitions),
                                             .overlays = {overlays, 2 + DIE(2), 0},
                                             .layers = GAS_ARRAY(layers),
                                             .look.joints = {&head, is_driven && !ONE_IN(5), 0}});
}

static const char *any_animators(uint64_t roll) {
    return ONE_IN(6) ? "Biped" : "Biped, Brute";
}

static void define_montage(gas_defs *defs, const char *name, bool may_move, uint64_t roll) {
    const char *last = ONE_IN(3) ? "Finish" : "Close";
    const gas_section_desc sections[] = {{"Open", 0, "Loop"},
                                         {"Loop", TENTHS(1 + DIE(2)), ONE_IN(3) ? "Loop" : last},
                                         {last, TENTHS(3), .clip = ONE_IN(3) ? "Spring" : NULL}};
    const gas_notify_desc notifies[] = {any_notify(FRESH), any_notify(FRESH), any_notify(FRESH)};
    const size_t notify_count = DIE(4);
    gas_define_montage(
        defs, &(gas_montage_desc){name,
                                  ONE_OF(CLIPS),
                                  ONE_IN(3) ? "Legs" : NULL,
                                  {sections, ONE_IN(4) ? 0 : 3, 0},
                                  {notifies, notify_count, 0},
                                  TENTHS(DIE(3)),
                                  TENTHS(DIE(4)),
                                  0.5 * DIE(4),
                                  any_animators(FRESH),
                                  .reverse = ONE_IN(5),
                                  .moves = may_move && ONE_IN(2),
                                  .warp_until = notify_count && ONE_IN(2) ? notifies->name : NULL});
}

static void define_hitboxes(gas_defs *defs, const char *name, uint64_t roll) {
    const gas_hitbox_desc hitboxes[] = {{"Tip", .radius = (float)(1 + DIE(3))},
                                        {"Root", GAS_HITBOX_CAPSULE, 1, .end = {0, 2, 0}}};
    gas_define_hitbox_set(
        defs, &(gas_hitbox_set_desc){name, {hitboxes, 1 + DIE(2), 0}, .steps = 1 + DIE(5)});
}

void define_animation(gas_defs *defs, uint64_t seed, unsigned patch) {
    static const char *const MONTAGES[] = {"Swing", "Reload", "Flinch", "Taunt"};
    static const gas_joint_desc JOINTS[] = {{"Root"}, {"Tip", "Root", {.translation = {0, 1, 0}}}};
    const uint64_t roll = mix(seed) + patch;
    gas_define_skeleton(defs, &(gas_skeleton_desc){"Rig", GAS_ARRAY(JOINTS)});
    const gas_joint_desc larger[] = {{"Root"},
                                     {"End", "Root", {.translation = {(float)DIE(2), 2, 0}}}};
    const gas_retarget_desc loan = {"Rig", GAS_LIST(gas_joint_match, {"End", "Tip"})};
    gas_define_skeleton(defs,
                        &(gas_skeleton_desc){"Large", GAS_ARRAY(larger), .borrows = {&loan, 1, 0}});
    for (size_t i = 0; i < COUNT(CLIPS); i++)
        define_clip(defs, CLIPS[i], mix(FRESH + i), has_formulas(seed));
    define_animator(defs, "Biped", FRESH, has_formulas(seed));
    define_animator(defs, "Brute", FRESH, false);
    for (size_t i = 0; i < COUNT(MONTAGES) - DIE(2); i++)
        define_montage(defs, MONTAGES[i], has_templates(seed), mix(FRESH + i));
    const gas_clip_binding binding = {"Stroll", ONE_OF(CLIPS)};
    gas_define_clip_set(defs, &(gas_clip_set_desc){ONE_IN(3) ? "Bow" : "Axe",
                                                   {&binding, 1, 0},
                                                   .animators = any_animators(FRESH)});
    define_hitboxes(defs, "Upright", FRESH);
    define_hitboxes(defs, ONE_IN(3) ? "Prone" : "Ducked", FRESH);
}

static gas_start_montage_desc any_start(uint64_t roll) {
    return (gas_start_montage_desc){0.75 * DIE(6) - 1.5, ONE_IN(4) ? ONE_OF(SECTIONS) : NULL,
                                    ONE_IN(5) ? TENTHS(1) / 2 : 0, ONE_IN(2), ONE_IN(4)};
}

static void steer_montage(gas_world *world, gas_actor actor, uint64_t roll) {
    gas_active_montage montage = {{0}, 0};
    for (uint32_t i = 1 + ONE_IN(3); i; i--)
        montage = gas_next_montage(world, actor, montage);
    switch (DIE(5)) {
    case 0:
        gas_cancel_montage(world, montage, ONE_IN(2) ? GAS_OWN_FADE : TENTHS(DIE(3)));
        break;
    case 1:
        gas_set_montage_rate(world, montage, 0.7 * DIE(6) - 1.4);
        break;
    case 2:
        gas_jump_to_section(world, montage, ONE_OF(SECTIONS));
        break;
    case 3:
        gas_set_next_section(world, montage, ONE_OF(SECTIONS), ONE_IN(3) ? NULL : ONE_OF(SECTIONS));
        break;
    default:
        gas_read_montage(world, montage, &(gas_montage_info){.rate = 0});
    }
}

/* What it finds goes back into the world, so that a wrong pose or hit shows in the hash. */
static void pose_and_shoot(gas_world *world, gas_actor actor, uint64_t roll) {
    char memory[1024];
    gas_matrix joints[2];
    gas_cast_hit hit;
    gas_animation_info animation;
    gas_read_animation(world, actor, &animation);
    gas_pose *pose = gas_pose_place(animation.skeleton, memory, sizeof memory, NULL);
    const gas_matrix root = gas_matrix_from_transform(gas_take_root_motion(world, actor));
    gas_pose_actor(world, actor, pose);
    if (gas_pose_to_model(joints, 2, pose, &root, NULL) == GAS_OK)
        gas_record_hitboxes(world, actor, ANY(gas_hitbox_set, HITBOX_SET), joints, 2, ONE_IN(5));
    gas_cast_shot(
        world,
        &(gas_cast_desc){TENTHS(DIE(40)), {-20, 1, 0}, {20, (float)DIE(4), 0}, (float)DIE(2)},
        &hit);
    gas_set_parameter(world, hit.target.actor, "Speed", hit.distance / 8);
    if (ONE_IN(20)) gas_forget_hitboxes(world, actor);
}

static void give_animator(gas_world *world, gas_actor actor, uint64_t roll) {
    if (!gas_animator_of(world, actor).id || ONE_IN(30))
        gas_set_animator(world, actor, ANY(gas_animator_kind, ANIMATOR));
}

void change_animation(gas_world *world, gas_actor actor, uint64_t roll) {
    const gas_start_montage_desc start = any_start(FRESH);
    const uint32_t move = DIE(12);
    give_animator(world, actor, FRESH);
    if (ONE_IN(9))
        gas_look_at(world, actor,
                    &(gas_look_desc){ONE_IN(2) ? ANY_ACTOR : (gas_actor){0},
                                     {(float)DIE(5), 1, 2},
                                     TENTHS(DIE(9))});
    else if (ONE_IN(20))
        gas_look_away(world, actor, TENTHS(DIE(4)));
    if (move < 2)
        gas_set_parameter(world, actor, ONE_OF(PARAMETERS), 0.75F * (float)DIE(5));
    else if (move == 2)
        gas_enter_state(world, actor, ONE_OF(STATES), TENTHS(DIE(9)));
    else if (move == 3)
        gas_link_clip_set(world, actor, ONE_IN(2) ? ANY(gas_clip_set, CLIP_SET) : (gas_clip_set){0},
                          TENTHS(DIE(9)));
    else if (move < 7)
        for (uint64_t i = ONE_IN(9) ? 6 : 1; i; i--)
            gas_start_montage(world, actor, ANY(gas_montage, MONTAGE), &start);
    else
        (move < 10 ? steer_montage : pose_and_shoot)(world, actor, FRESH);
}

void follow_root_motion(gas_world *world, gas_actor actor, gas_move_desc move, uint64_t roll) {
    const gas_start_montage_desc start = any_start(FRESH);
    give_animator(world, actor, FRESH);
    if (!ONE_IN(4)) gas_start_montage(world, actor, ANY(gas_montage, MONTAGE), &start);
    move.path = GAS_MOVE_ROOT_MOTION;
    move.speed = 0;
    move.time = 0;
    gas_propel(world, actor, &move);
    if (ONE_IN(3)) steer_montage(world, actor, FRESH);
}

gas_task wait_for_montage(gas_activation *act, gas_callback then, uint64_t roll) {
    gas_world *world = act->world;
    const gas_start_montage_desc start = any_start(FRESH);
    give_animator(world, act->actor, FRESH);
    return gas_wait_montage(act, ANY(gas_montage, MONTAGE), &start, then);
}
