/* An actor's pose, and what its IK needs to know of the world. */
#include "motion/animation/packing.h"
#include "space/sweeps.h"
#include "world/component.h"

/* A proxy has no timer, so its pose would stop at each event until the server's word of it came. */
static void run_ahead(const gasi_unpacked *u) {
    enum { MOST_EVENTS = 64 };
    const gas_time now = gasi_animation_clock(u->world, u->actor);
    gas_animation_event event;
    for (int i = 0; u->actor->proxy && i < MOST_EVENTS; i++)
        if (!gas_animation_advance(GASI_BOTH(u), now, &event, NULL)) return;
}

static gas_transform transform_of(const gas_world *world, const gasi_actor *actor,
                                  const gas_animator *animator) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gas_placement place = component ? component->placement : (gas_placement){.radius = 0};
    return gas_model_to_world(animator->skeleton, place.position, place.facing,
                              gas_up(world->defs));
}

static gas_surroundings surroundings_of(const gas_world *world, const gasi_actor *actor,
                                        const gasi_animated *animated) {
    gas_surroundings around = {
        .place = transform_of(world, actor, gasi_animator_def_of(world, animated)->built)};
    gasi_find_gaze_targets(world, actor, animated, &around);
    return around;
}

static bool find_ground(gas_vec3 from, gas_vec3 to, gas_vec3 *point, gas_vec3 *normal,
                        void *world) {
    const gas_hits hits = gasi_sweep_sphere(world, from, to, 0, GASI_MEETS_SCENERY);
    if (!hits.count) return false;
    *point = hits.items->target.point;
    *normal = hits.items->target.normal;
    return true;
}

gas_status gas_pose_actor(gas_world *world, gas_actor actor, gas_pose *pose) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    run_ahead(&u);
    const gas_skeleton *skeleton = u.animator->skeleton;
    const size_t size = gas_pose_size(skeleton);
    char *memory = gasi_scratch(world, 2 * size);
    if (!memory) return gasi_status(world);
    gas_pose *const scratch[2] = {gas_pose_place(skeleton, memory, size, NULL),
                                  gas_pose_place(skeleton, memory + size, size, NULL)};
    const gas_status status = gas_animation_evaluate(pose, GASI_BOTH(&u), scratch, &u.error);
    if (status != GAS_OK || !u.animator->ik) return gasi_leave_animation(&u, status);

    if (!gasi_may_run_rules(world)) return gasi_status(world);
    gas_surroundings around = surroundings_of(world, u.actor, u.animated);
    around.ground = find_ground;
    around.user = world;
    return gasi_leave_animation(&u, gas_animation_solve(pose, GASI_BOTH(&u), &around, &u.error));
}

gas_status gas_actor_socket(gas_world *world, gas_actor actor, const gas_pose *pose,
                            const char *name, gas_matrix *matrix) {
    gasi_unpacked u;
    if (matrix) *matrix = gas_matrix_identity();
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor))) return gasi_status(world);
    run_ahead(&u);
    const gas_status status = gas_animation_socket(matrix, pose, GASI_BOTH(&u), name, &u.error);
    if (status != GAS_REFUSED) return gasi_leave_animation(&u, status);
    gasi_leave_animation(&u, GAS_OK);
    return gasi_decline(world, "no clip set that is linked has that socket");
}

gas_transform gas_actor_transform(gas_world *world, gas_actor actor) {
    gasi_unpacked u;
    if (!gasi_open_animation(&u, world, gasi_use_actor(world, actor)))
        return gas_transform_identity();
    gasi_leave_animation(&u, GAS_OK);
    return transform_of(world, u.actor, u.animator);
}

/* ---- For many threads, so these write nothing to the world ---- */

/* NULL, with the error, if there is none. */
static const gasi_animated *find_animated(const gas_world *world, gas_actor actor,
                                          gas_error *error) {
    const gasi_actor *owner = world ? gasi_actor_of(world, actor) : NULL;
    const gasi_animated *animated = owner ? gasi_only_record(world, owner, GASI_ANIMATIONS) : NULL;
    if (!world)
        gasi_set_error(error, GAS_ERROR_NULL, "the world is null");
    else if (!owner)
        gasi_set_error(error, actor.id ? GAS_ERROR_STALE_HANDLE : GAS_ERROR_ZERO_HANDLE,
                       "the world has no such actor");
    else if (!animated)
        gasi_set_error(error, GAS_ERROR_MISSING, "the actor has no animator");
    return animated;
}

gas_animation *gas_copy_animation(const gas_world *world, gas_actor actor, void *memory,
                                  size_t size, gas_error *error) {
    gasi_unpacked u;
    const gasi_animated *animated = find_animated(world, actor, error);
    if (!animated ||
        !gasi_check_room(memory, size,
                         gas_animation_size(gasi_animator_def_of(world, animated)->built), error))
        return NULL;
    gasi_unpack(&u, world, gasi_actor_of(world, actor), memory);
    gasi_catch_up(&u);
    run_ahead(&u);
    return u.animation;
}

gas_status gas_read_surroundings(const gas_world *world, gas_actor actor, gas_surroundings *around,
                                 gas_error *error) {
    if (!around) return gasi_set_error(error, GAS_ERROR_NULL, "the surroundings are null");
    gas_error found;
    const gasi_animated *animated = find_animated(world, actor, &found);
    *around = (gas_surroundings){.user = NULL};
    if (!animated) return gasi_set_error(error, found.status, "%s", found.message);
    *around = surroundings_of(world, gasi_actor_of(world, actor), animated);
    return GAS_OK;
}
