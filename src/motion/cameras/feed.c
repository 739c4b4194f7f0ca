/* A camera's targets and volumes, read from a world. */
#include "motion/cameras/feed.h"

#include "camera/camera.h"
#include "sequence/volumes/volumes.h"
#include "world/tag_counts.h"

enum { MOST_SELECTED = 256 };

static bool has_teleported(const gasi_feed *feed, gas_actor actor) {
    for (size_t i = 0; i < feed->notices.count; i++) {
        const gas_notice *notice = gas_notice_at(feed->notices, i);
        if (notice->kind == GAS_NOTICE_TELEPORTED && notice->actor.id == actor.id) return true;
    }
    return false;
}

/* A host may draw more often than it advances, and the velocity holds in between. */
static gas_vec3 velocity_of(const gasi_feed *feed, gas_actor actor, gas_vec3 position) {
    const gas_camera *camera = feed->camera;
    const size_t index = gasi_member_index(camera, actor.id);
    if (index == camera->member_count || camera->member_leaving[index] || feed->elapsed < 0 ||
        has_teleported(feed, actor))
        return (gas_vec3){0, 0, 0};
    if (!feed->elapsed) return camera->member_velocities[index];
    return gasi_bounded_point(
        gas_vec3_scale(gas_vec3_sub(position, camera->member_positions[index]),
                       (float)(1 / gas_to_seconds(feed->elapsed))));
}

double gasi_number_about(const gas_world *world, const gasi_term *formula, gas_actor actor,
                         double fallback) {
    const gasi_actor *found = formula ? gasi_actor_of(world, actor) : NULL;
    if (!found) return fallback;
    const gasi_scope scope = gasi_scope_of_actor(world, found);
    const double number = gasi_evaluate_in(&scope, formula);
    return isfinite(number) ? number : fallback;
}

/* Never quite 0, which to a camera is the default. */
static float weight_of(const gasi_feed *feed, gas_actor actor) {
    double weight = gasi_number_about(feed->world, feed->def->weight, actor, 1);
    for (size_t i = 0; i < feed->step->weights.count; i++) {
        gas_actor_weight given;
        GASI_COPY_ITEM(&given, feed->step->weights, i);
        if (given.actor.id == actor.id) weight = given.weight;
    }
    return (float)gasi_within(weight, 1e-9, GAS_MAX_COORDINATE);
}

static bool is_fed(const gasi_feed *feed, uint64_t key) {
    for (size_t i = 0; i < feed->count; i++)
        if (feed->targets[i].key == key) return true;
    return false;
}

void gasi_feed_actor(gasi_feed *feed, gas_actor actor) {
    const gasi_actor *found = gasi_actor_of(feed->world, actor);
    const gasi_component *body = found ? gasi_component_of(feed->world, found) : NULL;
    if (!body || !body->placed || feed->count == GAS_MAX_CAMERA_TARGETS || is_fed(feed, actor.id) ||
        (feed->def->dead_if && gasi_passes(feed->world, found, feed->def->dead_if)))
        return;
    const gas_vec3 position = gasi_bounded_point(body->placement.position);
    feed->targets[feed->count++] = (gas_camera_target){
        .key = actor.id,
        .position = position,
        .radius = gasi_bounded_coordinate(body->placement.radius),
        .velocity = velocity_of(feed, actor, position),
        .weight = weight_of(feed, actor),
        .facing = gasi_narrow(gasi_wide_unit(gasi_widen(body->placement.facing)))};
}

void gasi_feed_players(gasi_feed *feed) {
    const gas_world *world = feed->world;
    const gasi_shared_cameras *shared = gasi_cameras_of(world);
    gasi_feed_actor(feed, feed->subject);
    for (size_t i = 0; i < shared->players.count; i++)
        gasi_feed_actor(feed, gasi_players_of(world, shared)[i].actor);
}

void gasi_feed_selection(gasi_feed *feed) {
    gas_world *world = feed->world;
    if (!feed->def->targets) return;
    gas_actor selected[MOST_SELECTED];
    const size_t count = gas_select(world, feed->def->targets, selected, MOST_SELECTED);
    for (size_t i = 0; i < count && i < MOST_SELECTED; i++)
        gasi_feed_actor(feed, selected[i]);
    /* So many of those may be dead that there is still room. */
    gas_actor actor = count > MOST_SELECTED ? selected[MOST_SELECTED - 1] : (gas_actor){0};
    while (actor.id && feed->count < GAS_MAX_CAMERA_TARGETS &&
           (actor = gas_actor_next(world, actor)).id)
        if (gas_matches(world, actor, feed->def->targets)) gasi_feed_actor(feed, actor);
}

static bool is_among(const uint64_t *keys, size_t count, uint64_t key) {
    for (size_t i = 0; i < count; i++)
        if (keys[i] == key) return true;
    return false;
}

/* The keys of the rig's volumes that the actor touches, oldest first. */
static size_t touched_by(const gasi_feed *feed, const gasi_actor *actor, uint64_t *keys) {
    const gasi_touch_row *touches = gasi_rows(feed->world, actor, GASI_TOUCHES);
    size_t count = 0;
    for (size_t i = 0;
         i < gasi_count(feed->world, actor, GASI_TOUCHES) && count < GAS_MAX_ENTERED_VOLUMES; i++) {
        if (!touches[i].volume) continue;
        const gasi_def *volume = gasi_def_at(feed->world->defs, GAS_KIND_VOLUME, touches[i].volume);
        if (gasi_find_volume(feed->def->rig, volume->name_hash) &&
            !is_among(keys, count, volume->name_hash))
            keys[count++] = volume->name_hash;
    }
    return count;
}

/* The state shows nothing of a volume that was crossed between two looks, which matters if it
 * stays. */
static void pass_through_volumes(const gasi_feed *feed, gas_actor actor, const uint64_t *touched,
                                 size_t count) {
    const gas_camera_rig *rig = feed->def->rig;
    for (size_t i = 0; rig->desc.volumes.count && i < feed->notices.count; i++) {
        const gas_notice *notice = gas_notice_at(feed->notices, i);
        if (notice->kind != GAS_NOTICE_TOUCHED || notice->source.id != actor.id) continue;
        const gasi_def *def = gasi_def_of(feed->world->defs, GAS_KIND_VOLUME, notice->volume.id);
        const gas_camera_volume *volume = def ? gasi_find_volume(rig, def->name_hash) : NULL;
        if (!volume || !volume->stays || is_among(touched, count, volume->key)) continue;
        gas_camera_enter(feed->camera, rig, volume->key, NULL);
        gas_camera_leave(feed->camera, rig, volume->key, NULL);
    }
}

static void follow_touches(const gasi_feed *feed, const gasi_actor *actor) {
    gas_camera *camera = feed->camera;
    uint64_t keys[GAS_MAX_ENTERED_VOLUMES];
    const size_t count = touched_by(feed, actor, keys);
    for (size_t i = camera->entered_count; i--;)
        if (!is_among(keys, count, camera->entered[i]))
            gas_camera_leave(camera, feed->def->rig, camera->entered[i], NULL);
    pass_through_volumes(feed, actor->handle, keys, count);
    for (size_t i = 0; i < count; i++)
        gas_camera_enter(camera, feed->def->rig, keys[i], NULL);
    /* After a load or a rollback they may be the same ones, entered in another order. */
    const gasi_intent before = gasi_intent_of(camera, feed->def->rig);
    memset(camera->entered, 0, sizeof camera->entered);
    memcpy(camera->entered, keys, count * sizeof *keys);
    camera->entered_count = (uint8_t)count;
    if (count)
        gasi_blend_from(camera, feed->def->rig, &before,
                        gasi_find_volume(feed->def->rig, keys[count - 1])->blend);
}

/* As velocity_of, for the one target whose turning matters. */
static void measure_turn(gasi_feed *feed, gas_actor leader) {
    gas_viewer_memory *memory = feed->memory;
    gas_camera_target *target = feed->targets;
    while (target->key != leader.id)
        target++;
    double heading = 0;
    const bool has_heading = gasi_heading_of(feed->def->rig, target->facing, &heading);
    if (!has_heading || memory->turner != leader.id || feed->elapsed < 0 ||
        has_teleported(feed, leader))
        memory->turn_rate = 0;
    else if (feed->elapsed)
        memory->turn_rate =
            gasi_least_turn(heading - memory->heading) / gas_to_seconds(feed->elapsed);
    memory->turner = has_heading ? leader.id : 0;
    memory->heading = heading;
    target->turn_rate = (float)memory->turn_rate;
}

void gasi_feed_main_target(gasi_feed *feed) {
    gas_camera *camera = feed->camera;
    const uint64_t subject = is_fed(feed, feed->subject.id) ? feed->subject.id : 0;
    /* Only when the subject comes, so that the host may choose another main target. */
    if (subject && subject != feed->memory->subject) {
        const gasi_intent before = gasi_intent_of(camera, feed->def->rig);
        camera->main_target = subject;
        gasi_blend_from(camera, feed->def->rig, &before, before.settings.fade);
    }
    feed->memory->subject = subject;
    if (!feed->count) {
        feed->memory->turner = 0;
        return;
    }
    const gas_actor leader = {is_fed(feed, camera->main_target) ? camera->main_target
                                                                : feed->targets->key};
    follow_touches(feed, gasi_actor_of(feed->world, leader));
    measure_turn(feed, leader);
    if (has_teleported(feed, leader) && !camera->shows_cut && !camera->shows_master)
        gas_camera_snap(camera, NULL);
}
