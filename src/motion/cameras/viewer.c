/* One player's view: the master, cuts and cues, over the player's own camera. */
#include "camera/camera.h"
#include "motion/cameras/cuts.h"
#include "space/sweeps.h"

#include <gaskit/targeting.h>

/* From 0 to 1. The reach is measured only if both actors are still there. */
static float strength_of(const gasi_feed *feed, const gas_cue_shake *shake, gas_actor actor) {
    gas_world *world = feed->world;
    if (shake->own && actor.id != feed->subject.id) return 0;
    if (!(shake->reach > 0) || !gas_actor_exists(world, actor) ||
        !gas_actor_exists(world, feed->subject))
        return 1;
    const float distance = gas_vec3_distance(gas_placement_of(world, actor).position,
                                             gas_placement_of(world, feed->subject).position);
    return distance < shake->reach ? 1 - distance / shake->reach : 0;
}

/* A rollback plays a cue again with the same key, and that is no news. A checkpoint that is played
 * again does so too, but much later. */
#define CUE_MEMORY (2 * GAS_SECOND)

static void forget_cues(gas_viewer *viewer, gas_time time) {
    for (size_t i = 0; i < GASI_COUNT(viewer->cues); i++)
        viewer->cue_memories[i] =
            viewer->cue_memories[i] > time ? viewer->cue_memories[i] - time : 0;
}

static void shake_for(gas_viewer *viewer, const gasi_feed *feed, const gas_notice *cue) {
    if (cue->kind != GAS_NOTICE_CUE_EXECUTED && cue->kind != GAS_NOTICE_CUE_ADDED) return;
    for (size_t i = 0; i < GASI_COUNT(viewer->cues); i++)
        if (cue->key && viewer->cues[i] == cue->key && viewer->cue_memories[i]) return;
    bool shaken = false;
    for (size_t i = 0; i < feed->def->desc.shakes.count; i++) {
        const gas_cue_shake *shake = &feed->def->desc.shakes.items[i];
        const float strength = gas_tag_matches(cue->tag, feed->def->cues[i])
                                   ? strength_of(feed, shake, cue->actor)
                                   : 0;
        if (!(strength > 0)) continue;
        gas_shake_desc desc = gasi_shake_of(shake);
        desc.intensity *= strength;
        desc.angle *= strength;
        desc.seed = cue->key + i;
        gasi_start_shake(feed->camera, &desc);
        shaken = true;
    }
    if (!shaken) return;
    memmove(viewer->cues + 1, viewer->cues, sizeof viewer->cues - sizeof *viewer->cues);
    memmove(viewer->cue_memories + 1, viewer->cue_memories,
            sizeof viewer->cue_memories - sizeof *viewer->cue_memories);
    viewer->cues[0] = cue->key;
    viewer->cue_memories[0] = CUE_MEMORY;
}

static void hear(gas_viewer *viewer, const gasi_feed *feed, const gas_notice *notice) {
    shake_for(viewer, feed, notice);
    if (notice->kind == GAS_NOTICE_CAMERA && notice->reason == GAS_CAMERA_MODE &&
        (!notice->actor.id || notice->actor.id == feed->subject.id))
        gas_camera_set_mode(feed->camera, feed->def->rig,
                            notice->value == GAS_CAMERA_GROUP    ? GAS_CAMERA_GROUP
                            : notice->value == GAS_CAMERA_FOLLOW ? GAS_CAMERA_FOLLOW
                                                                 : GAS_CAMERA_DEFAULT,
                            gasi_blend_of(notice->amount), NULL);
}

/* A viewer is no part of the game, so a recording neither keeps these answers nor gives them. */
static float sweep_scenery(gas_vec3 from, gas_vec3 to, float radius, void *user) {
    gas_world *world = user;
    if (!gasi_may_run_rules(world)) return FLT_MAX;
    struct gasi_journal *journal = world->journal;
    world->journal = NULL;
    const gas_hits hits = gasi_sweep_sphere(world, from, to, radius, GASI_MEETS_SCENERY);
    world->journal = journal;
    const float distance = hits.count ? hits.items->distance : FLT_MAX;
    gasi_done_reading(world);
    return distance;
}

/* What is the player's holds for both cameras, and comes from the player's own, which is `feed`'s.
 */
static gas_camera_step step_for_both(const gasi_feed *feed) {
    const gas_viewer_step *step = feed->step;
    const double asked = step->shake_strength > 0 ? step->shake_strength : 1;
    const double formula =
        gasi_number_about(feed->world, feed->def->player_shake_strength, step->player, 1);
    const float strength = (float)gasi_within(asked * formula, 0, GASI_MAX_SHAKE_STRENGTH);
    return (gas_camera_step){.time = step->time,
                             .aspect = step->aspect,
                             .shake_strength = strength,
                             .no_shake = step->no_shake || strength == 0,
                             .sweep = sweep_scenery,
                             .user = feed->world};
}

static float players_field_of_view(const gasi_feed *feed) {
    const double degrees =
        gasi_number_about(feed->world, feed->def->player_field_of_view, feed->step->player, 0);
    const double field = gasi_within(degrees * GAS_PI / 180, GASI_MIN_FIELD, GASI_MAX_FIELD);
    return gasi_widen_field(feed->def->rig, degrees > 0 ? (float)field : 0,
                            feed->step->field_of_view);
}

static gas_status advance(const gasi_feed *feed, gas_camera_step step) {
    gas_error error;
    step.targets.items = feed->targets;
    step.targets.count = feed->count;
    feed->memory->camera = feed->def->def.name_hash;
    if (gas_camera_advance(feed->camera, feed->def->rig, &step, &error) == GAS_OK) return GAS_OK;
    return gasi_fail_with(feed->world, &error);
}

/* In both of these, `feed` has the player's definition and what the two cameras share. */
static gas_status advance_master(gas_viewer *viewer, gasi_feed feed, const gas_viewer_step *step,
                                 const gasi_cut_change *cut) {
    const gasi_shared_cameras *shared = gasi_cameras_of(feed.world);
    const gas_camera_step common = step_for_both(&feed);
    const gas_viewer_memory before = viewer->master_memory;
    feed.def = gasi_camera_def_at(feed.world, shared->master);
    feed.camera = &viewer->master;
    feed.memory = &viewer->master_memory;
    feed.subject = shared->subject;
    if (!feed.def) {
        memset(feed.camera, 0, sizeof *feed.camera);
        *feed.memory = (gas_viewer_memory){.camera = 0};
        return GAS_OK;
    }
    gasi_feed_players(&feed);
    gasi_feed_selection(&feed);
    gasi_feed_main_target(&feed);
    for (size_t i = 0; i < step->notices.count; i++)
        shake_for(viewer, &feed, gas_notice_at(step->notices, i));
    if ((before.camera != feed.def->def.name_hash || before.subject != feed.memory->subject) &&
        !feed.camera->shows_cut)
        gasi_ask_blend(feed.camera, shared->blend);
    gasi_feed_cut(&feed, cut);
    return advance(&feed, common);
}

static void feed_own_targets(gasi_feed *feed, const gas_viewer_step *step) {
    gasi_feed_players(feed);
    for (size_t i = 0; i < step->targets.count; i++) {
        gas_actor actor;
        GASI_COPY_ITEM(&actor, step->targets, i);
        gasi_feed_actor(feed, actor);
    }
    gasi_feed_selection(feed);
}

static gas_status advance_own(gas_viewer *viewer, gasi_feed feed, const gas_viewer_step *step,
                              const gasi_cut_change *cut) {
    const gasi_shared_cameras *shared = gasi_cameras_of(feed.world);
    gas_camera *camera = feed.camera = &viewer->camera;
    feed.memory = &viewer->own_memory;
    feed.subject = step->player;
    if (!shared->manual) feed_own_targets(&feed, step);
    gasi_feed_main_target(&feed);
    if (feed.memory->camera != feed.def->def.name_hash && !camera->shows_cut &&
        !camera->shows_master)
        gasi_ask_blend(camera, gasi_intent_of(camera, feed.def->rig).settings.fade);
    for (size_t i = 0; i < step->notices.count; i++)
        hear(viewer, &feed, gas_notice_at(step->notices, i));
    gasi_feed_cut(&feed, cut);
    /* A camera may stand further out than a view that is given to one. */
    gas_view master = viewer->master.view;
    master.position = gasi_bounded_point(master.position);
    master.size = gasi_bounded_coordinate(master.size);
    gas_camera_step own = step_for_both(&feed);
    own.direction = step->direction;
    own.zoom = step->zoom;
    own.field_of_view = players_field_of_view(&feed);
    /* A master that has had nobody to frame would show the origin. */
    if (viewer->master.has_framed || viewer->master.shows_cut) own.master = &master;
    own.master_blend = shared->blend;
    return advance(&feed, own);
}

static gas_status advance_both(gas_viewer *viewer, gas_world *world, const gasi_camera_def *def,
                               const gas_viewer_step *step) {
    const gasi_cut_change cut = gasi_read_cut(viewer, world, step);
    const gasi_feed feed = {.world = world,
                            .def = def,
                            .elapsed = world->now - viewer->seen,
                            .notices = step->notices,
                            .step = step};
    viewer->seen = world->now;
    gas_status status = advance_master(viewer, feed, step, &cut);
    if (status == GAS_OK) status = advance_own(viewer, feed, step, &cut);
    if (status == GAS_OK) forget_cues(viewer, step->time);
    return status;
}

/* A player who has been destroyed goes on watching with the camera that it had. */
static const gasi_camera_def *use_camera(const gas_viewer *viewer, gas_world *world,
                                         const gas_viewer_step *step) {
    gas_camera_kind camera = step->camera;
    if (!camera.id && gas_actor_exists(world, step->player))
        camera = gas_camera_of(world, step->player);
    if (camera.id) return gasi_use_def(world, GAS_KIND_CAMERA, camera.id);
    for (uint32_t id = 1; id <= world->defs->kinds[GAS_KIND_CAMERA].count; id++)
        if (gasi_camera_def_at(world, id)->def.name_hash == viewer->own_memory.camera)
            return gasi_camera_def_at(world, id);
    gasi_fail(world, GAS_ERROR_MISSING,
              "the viewer has no camera: give one in the step, or call gas_register_player");
    return NULL;
}

static bool accept_weights(const gas_viewer_step *step, gas_error *error) {
    for (size_t i = 0; i < step->weights.count; i++) {
        gas_actor_weight given;
        GASI_COPY_ITEM(&given, step->weights, i);
        if (!gasi_accept_length("a weight", given.weight, error)) return false;
    }
    return true;
}

gas_status gas_viewer_advance(gas_viewer *viewer, gas_world *world, const gas_viewer_step *step) {
    if (!gasi_use_world(world) || !gasi_use_pointer(world, viewer, "the viewer"))
        return gasi_status(world);
    step = GASI_OR_ZEROED(gas_viewer_step, step);
    const gasi_camera_def *def = use_camera(viewer, world, step);
    if (!def) return gasi_status(world);
    gas_error error;
    if (gasi_check_camera(&viewer->camera, &error) != GAS_OK ||
        gasi_check_camera(&viewer->master, &error) != GAS_OK ||
        !gasi_accept_span("the viewer's time", viewer->seen, &error))
        return gasi_fail_with(world, &error);
    if (step->targets.count && !step->targets.items)
        return gasi_fail(world, GAS_ERROR_NULL, "targets has a count but no items");
    if (step->notices.count && !step->notices.first)
        return gasi_fail(world, GAS_ERROR_NULL, "notices has a count but no items");
    if (step->weights.count && !step->weights.items)
        return gasi_fail(world, GAS_ERROR_NULL, "weights has a count but no items");
    if (!accept_weights(step, &error) ||
        !gasi_accept_players(step->field_of_view, step->shake_strength, &error))
        return gasi_fail_with(world, &error);
    gas_viewer next = *viewer;
    const gas_status status = advance_both(&next, world, def, step);
    if (status == GAS_OK) *viewer = next;
    return status;
}
