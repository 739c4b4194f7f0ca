/* Patrols, cameras and their nodes. Patches move, shorten and remove paths, change who moves the
 * actor, and remove patrols and cameras. */
#include "game.h"

static const char *const PATHS[] = {"Ring", "Lane"};
static const char *const PATROLS[] = {"Round", "Errand", "Amble"};
static const char *const CONDITIONS[] = {NULL, "Watch.Halt", "Watch"};

#define TENTHS(count) ((gas_time)(count)*GAS_SECOND / 10)

static gas_vec3 any_point(uint64_t roll) {
    return (gas_vec3){(float)DIE(5), (float)DIE(4), 0};
}

static void define_path(gas_defs *defs, const char *name, uint64_t roll) {
    gas_spline_point points[5];
    for (size_t i = 0; i < COUNT(points); i++)
        points[i] = (gas_spline_point){any_point(FRESH + i), any_point(FRESH), any_point(FRESH)};
    gas_define_path(defs, &(gas_path_desc){.name = name,
                                           .points = {points, DIE(6), 0},
                                           .kind = (gas_spline_kind)DIE(4),
                                           .closed = ONE_IN(2)});
}

static void define_patrol(gas_defs *defs, const char *name, uint64_t roll) {
    const bool asks = ONE_IN(3);
    gas_define_patrol(defs, &(gas_patrol_desc){.name = name,
                                               .path = ONE_IN(5) ? NULL : ONE_OF(PATHS),
                                               .paused_if = ONE_OF(CONDITIONS),
                                               .request = asks ? "Walk" : NULL,
                                               .order = (gas_route_order)DIE(3),
                                               .reversed = ONE_IN(3),
                                               .point_to_point = ONE_IN(3),
                                               .speed = (float)(2 + DIE(20)),
                                               .arrival_radius = (float)DIE(2) / 2,
                                               .wait = TENTHS(1 + DIE(2)),
                                               .extra_wait = TENTHS(DIE(2)),
                                               .wander_radius = 3,
                                               .retries = asks ? DIE(2) : 0,
                                               .timeout = asks ? TENTHS(DIE(4)) : 0});
}

static void define_camera(gas_defs *defs, const char *name, uint64_t roll) {
    static const char *const FORMULAS[] = {NULL, "if(Watch, 80, 0)", "1 / count(Watch.Halt)"};
    const gas_camera_settings usual = {.distance = (float)DIE(4),
                                       .smoothing = (float)DIE(3),
                                       .axis_smoothing.up = (float)DIE(2),
                                       .offset.x = (float)DIE(2),
                                       .dead_zone.across = (float)DIE(2),
                                       .turns_with_target = ONE_IN(2),
                                       .arm_radius = (float)DIE(2) / 4};
    const gas_camera_settings near = {.distance = 2, .mode = (gas_camera_mode)DIE(3)};
    const gas_camera_settings slow = {.smoothing = 0.5F};
    const gas_camera_number blur = {"blur", (float)DIE(3)};
    const gas_camera_override nook = {
        .volume = "Nook", .settings = &near, .stays = ONE_IN(2), .numbers = {&blur, DIE(2), 0}};
    const gas_mode_override mode = {ONE_IN(2) ? GAS_CAMERA_FOLLOW : GAS_CAMERA_GROUP, &slow,
                                    .numbers = {&blur, DIE(2), 0}};
    gas_define_camera(defs, &(gas_camera_desc){.name = name,
                                               .settings = &usual,
                                               .targets = ONE_OF(CONDITIONS),
                                               .dead_if = ONE_OF(CONDITIONS),
                                               .volumes = {&nook, DIE(2), 0},
                                               .on_request = ONE_IN(2),
                                               .modes = {&mode, DIE(2), 0},
                                               .weight = ONE_OF(FORMULAS),
                                               .player_field_of_view = ONE_OF(FORMULAS),
                                               .player_shake_strength = ONE_OF(FORMULAS)});
}

static void define_graph(gas_defs *defs) {
    gas_define_graph(
        defs,
        &(gas_graph_desc){
            "Sentry",
            GAS_NODES(
                {"go", "start",
                 .then = GAS_WIRES({"walk"}, {"walk.pause", NULL, 1.5}, {"salute", NULL, 0.2})},
                {"salute", "play_montage",
                 GAS_LIST(gas_option, {"montage", "Swing"}, {"actor", "$instigator"}),
                 GAS_WIRES({"walk", "completed"})},
                {"walk", "patrol",
                 GAS_LIST(gas_option, {"patrol", "Round"}, {"actor", "$instigator"}),
                 GAS_WIRES({"film", "arrived"}, {"film.release", "finished"})},
                {"film", "master_camera",
                 GAS_LIST(gas_option, {"camera", "Wide"}, {"subject", "$instigator"})})});
}

void define_patrols(gas_defs *defs, uint64_t seed, unsigned patch) {
    const uint64_t roll = mix(mix(seed) + patch);
    gas_define_tags(defs, "Walk, Watch.Halt");
    gas_define_volume(defs, &(gas_volume_desc){.name = "Nook", .radius = 2});
    for (size_t i = 0; i < COUNT(PATHS); i++)
        define_path(defs, PATHS[i], (ONE_IN(2) ? FRESH : mix(seed)) + i);
    for (size_t i = 0; i < COUNT(PATROLS) - patch % 2; i++)
        define_patrol(defs, PATROLS[i], (ONE_IN(2) ? FRESH : mix(seed)) + i);
    define_camera(defs, "Wide", FRESH);
    if (patch % 2 == 0) define_camera(defs, "Close", FRESH);
    if (patch % 3 != 2) define_graph(defs);
}

static bool has_arm(gas_world *world, gas_camera_kind camera) {
    const gas_camera_rig *rig = gas_defs_camera_rig(gas_world_defs(world), camera, NULL);
    return rig && gas_camera_rig_definition(rig)->settings->arm_radius > 0;
}

/* Puts a view into the state, so that worlds which should agree must give the same one. An arm's
 * sweeps are in no recording, so they may decide nothing. */
static void stand_in_view(gas_world *world, gas_actor actor, gas_camera_kind camera) {
    gas_viewer viewer = {.seen = 0};
    if (gas_viewer_advance(&viewer, world, &(gas_viewer_step){TENTHS(1), actor, camera}) != GAS_OK)
        return;
    const gas_view *view = &viewer.camera.view;
    if (!gas_vec3_is_finite(view->position) || !gas_quat_is_finite(view->rotation)) {
        (void)fputs("a viewer has given a view that is not finite\n", stderr);
        abort();
    }
    if (!camera.id || has_arm(world, camera) || has_arm(world, gas_master_camera_of(world).camera))
        return;
    const gas_vec3 facing = {view->field_of_view, gas_view_number(view, "blur"), 0};
    gas_set_placement(world, actor, (gas_placement){view->position, facing, 0});
}

static void change_cameras(gas_world *world, gas_actor actor, uint64_t roll) {
    const gas_camera_kind camera = {ONE_IN(4) ? 0 : ANY(gas_camera_kind, CAMERA).id};
    const uint32_t choice = DIE(5);
    if (choice == 0) gas_register_player(world, actor, camera);
    if (choice == 1) gas_set_master_camera(world, (gas_master_camera){camera, actor, DIE(3)});
    if (choice == 2) gas_ask_master_camera(world, actor, camera, DIE(3));
    if (choice == 3) gas_set_automatic_camera(world, ONE_IN(2));
    if (choice == 4) stand_in_view(world, actor, camera);
}

void change_patrols(gas_world *world, gas_actor actor, uint64_t roll) {
    const gas_defs *defs = gas_world_defs(world);
    gas_patrol_info info;
    gas_read_patrol(world, actor, &info);
    const uint32_t choice = info.ticket.task.serial && ONE_IN(2) ? 0 : 1 + DIE(12);
    if (choice == 0)
        gas_answer_request(world, info.ticket, &(gas_answer){.failed = ONE_IN(3)});
    else if (choice <= 3)
        gas_start_patrol(world, actor, ANY(gas_patrol_kind, PATROL));
    else if (choice == 4)
        gas_stop_patrol(world, actor);
    else if (choice == 5)
        gas_pause_patrol(world, actor, ONE_IN(2));
    else if (choice == 6)
        gas_set_patrol_rate(world, actor, (double)DIE(5) / 2);
    else if (choice == 7)
        gas_set_position(world, actor, ONE_IN(2) ? info.goal : any_point(FRESH));
    else if (choice == 8)
        (ONE_IN(3) ? gas_add_tag : gas_remove_tag)(world, actor,
                                                   gas_find_tag(defs, "Watch.Halt", NULL));
    else if (choice == 9)
        gas_start_graph(world, ANY_ACTOR, gas_find_graph(defs, "Sentry", NULL),
                        &(gas_start_graph_desc){actor});
    else
        change_cameras(world, actor, FRESH);
}

gas_task wait_for_patrol(gas_activation *act, gas_callback then, uint64_t roll) {
    gas_world *world = act->world;
    return gas_wait_patrol(act, ANY(gas_patrol_kind, PATROL), then);
}
