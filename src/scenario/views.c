#include "scenario/views.h"

#include <gaskit/searches.h>

#include <math.h>

#define ASPECT (16.0F / 9)

typedef struct watcher {
    gas_viewer viewer;
    gas_camera_kind camera; /* The last that its player has had. */
} watcher;

typedef struct gasi_views {
    watcher **watchers; /* In the order of the cast. NULL for one whose view is never checked. */
    gasi_array notices;
    gas_time seen;
} gasi_views;

/* ---- Reading ---- */

static void look_up_actors(const gasi_script_reader *reader, const gasi_names *names) {
    for (size_t i = 0; i < names->count; i++) {
        gasi_named *name = (gasi_named *)&names->items[i];
        const gasi_cast_member *member = NULL;
        if (name->node)
            GASI_CAST_NAME_FORM.read(reader->reading, NULL, name->node, (void *)&member);
        name->id = member ? (uint64_t)(member - reader->script->cast) : 0;
    }
}

void gasi_finish_expect_view(const gasi_script_reader *reader, gasi_line *line, bool is_sound) {
    look_up_actors(reader, &line->view.sees);
    look_up_actors(reader, &line->view.misses);
    const bool has_within = gasi_member(line->node, "within");
    if (!has_within) line->view.within = 0.001;
    if (!is_sound) return;
    const gasi_yaml *facing = gasi_member(line->node, "facing");
    if (facing && gas_vec3_length(line->view.facing) == 0)
        gasi_complain(reader->reading, facing, GAS_ERROR_INVALID, "a facing needs a length");
    if (line->node->count == 1U + has_within)
        gasi_call_futile(reader->reading, line->node,
                         "this `expect_view` checks nothing; give it `at`, `sees` or the like");
}

/* ---- Looking ---- */

void gasi_open_views(gasi_play *play) {
    const gasi_script *script = &play->script;
    gasi_views *views = gasi_take(&play->reading, 1, sizeof *views);
    watcher **watchers = gasi_take(&play->reading, script->cast_count, sizeof(watcher *));
    if (!views || !watchers) return;
    for (size_t i = 0; i < script->lines.count; i++) {
        const gasi_line *line = &script->lines.items[i];
        if (line->verb != GASI_EXPECT_VIEW || watchers[line->actor - script->cast]) continue;
        watchers[line->actor - script->cast] = gasi_take(&play->reading, 1, sizeof(watcher));
    }
    *views = (gasi_views){watchers, .seen = gas_now(play->world)};
    play->views = views;
    gasi_advance_views(play);
}

void gasi_close_views(gasi_play *play) {
    if (play->views)
        gasi_array_free(&play->reading.memory, &play->views->notices, sizeof(gas_notice));
    play->views = NULL;
}

/* A viewer reads nothing that a notice only points to. */
void gasi_keep_for_views(gasi_play *play, gas_notices notices) {
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (!(gas_notice_bit(notice->kind) & GAS_NOTICES_VIEWER)) continue;
        gas_notice *kept =
            gasi_array_push(&play->reading.memory, &play->views->notices, sizeof *kept);
        if (kept)
            *kept = *notice;
        else
            gasi_out_of_memory(&play->reading);
    }
}

void gasi_advance_views(gasi_play *play) {
    gasi_views *views = play->views;
    gas_world *world = play->world;
    gas_viewer_step step = {gas_now(world) - views->seen, .aspect = ASPECT,
                            .notices = {.first = views->notices.items,
                                        .count = views->notices.count,
                                        .stride = sizeof(gas_notice)}};
    for (size_t i = 0; i < play->script.cast_count; i++) {
        watcher *each = views->watchers[i];
        if (!each) continue;
        step.player = play->actors[i];
        if (gas_actor_exists(world, step.player) && gas_camera_of(world, step.player).id)
            each->camera = gas_camera_of(world, step.player);
        if (each->camera.id) gas_viewer_advance(&each->viewer, world, &step);
    }
    views->notices.count = 0;
    views->seen = gas_now(world);
}

/* ---- Checking ---- */

typedef struct checking {
    gasi_play *play;
    const gasi_line *line;
    const gas_view *view;
    const gas_camera_rig_desc *rig;
} checking;

static void check_vector(const checking *at, const char *key, gas_vec3 found, gas_vec3 expected) {
    const gasi_yaml *node = gasi_member(at->line->node, key);
    /* A float far from the origin has few places. */
    const double within = at->line->view.within + 1e-6 * gas_vec3_length(expected);
    if (node && gasi_check_fails(at->play, gas_vec3_distance(found, expected) <= within))
        gasi_complain(&at->play->reading, node, GAS_ERROR_MISMATCH,
                      "%s: its view is %s [%s, %s, %s]", at->line->actor->name, key,
                      gasi_format_number(found.x, 6).text, gasi_format_number(found.y, 6).text,
                      gasi_format_number(found.z, 6).text);
}

/* It checks nothing if `node` is NULL. */
static void check_number(const checking *at, const gasi_yaml *node, const char *name, double found,
                         double expected) {
    if (node && gasi_check_fails(at->play, fabs(found - expected) <=
                                               at->line->view.within + 1e-6 * fabs(expected)))
        gasi_complain(&at->play->reading, node, GAS_ERROR_MISMATCH,
                      "%s: expected its view's %s to be %s, but found %s", at->line->actor->name,
                      name, GASI_NUMBER(expected), gasi_format_number(found, 6).text);
}

static void check_flag(const checking *at, const char *key, bool found, bool expected) {
    const gasi_yaml *node = gasi_member(at->line->node, key);
    if (node && gasi_check_fails(at->play, found == expected))
        gasi_complain(&at->play->reading, node, GAS_ERROR_MISMATCH,
                      "%s: expected its view %s be %s", at->line->actor->name,
                      expected ? "to" : "not to", key);
}

/* NULL if it is seen. */
static const char *why_unseen(const checking *at, gas_actor actor) {
    gas_world *world = at->play->world;
    if (!gas_actor_exists(world, actor)) return "does not exist";
    const gas_view *view = at->view;
    const gas_camera_rig_desc *rig = at->rig;
    const gas_vec3 position = gas_placement_of(world, actor).position;
    const gas_vec3 local =
        gas_quat_unrotate(view->rotation, gas_vec3_sub(position, view->position));
    const float depth = gas_vec3_dot(local, rig->own_forward);
    if (!(depth > 0)) return "is behind the camera";
    double height = view->size;
    if (!rig->orthographic)
        height = depth * gas_tan(view->field_of_view / 2.0) / (rig->horizontal_field ? ASPECT : 1);
    const float across = gas_vec3_dot(local, gas_vec3_cross(rig->own_up, rig->own_forward));
    /* The fit of a group puts its members on the very edge. */
    height *= 1 + 1e-5;
    if (fabsf(gas_vec3_dot(local, rig->own_up)) > height || fabsf(across) > height * ASPECT)
        return "is outside the picture";
    const gas_vec3 axis = gas_quat_rotate(view->rotation, rig->own_forward);
    const gas_vec3 eye =
        rig->orthographic ? gas_vec3_add_scaled(position, axis, -depth) : view->position;
    return gas_can_see(world, eye, position) ? NULL : "is behind scenery";
}

static void check_sight(const checking *at, const gasi_names *names, bool expected) {
    for (size_t i = 0; i < names->count; i++) {
        const gasi_named *name = &names->items[i];
        const char *why = why_unseen(at, at->play->actors[name->id]);
        if (gasi_check_fails(at->play, !why == expected))
            gasi_complain(&at->play->reading, name->node, GAS_ERROR_MISMATCH,
                          "%s: expected its view to %s %s, which %s", at->line->actor->name,
                          expected ? "see" : "miss", name->node->text,
                          why ? why : "is in the picture");
    }
}

static void check_picture(const checking *at) {
    const gasi_line *line = at->line;
    const gasi_expected_view *expected = &line->view;
    const gas_view *view = at->view;
    check_vector(at, "at", view->position, line->place);
    check_vector(at, "facing", gas_quat_rotate(view->rotation, at->rig->own_forward),
                 gas_vec3_normalize(expected->facing));
    check_number(at, gasi_member(line->node, "field_of_view"), "field_of_view",
                 view->field_of_view * 180 / GAS_PI, expected->field_of_view);
    check_number(at, gasi_member(line->node, "size"), "size", view->size, expected->size);
    for (size_t i = 0; i < line->values.count; i++) {
        const gasi_amount *each = &line->values.items[i];
        const char *name = each->name.node->text;
        check_number(at, each->name.node, name, gas_view_number(view, name), each->number);
    }
    check_sight(at, &expected->sees, true);
    check_sight(at, &expected->misses, false);
}

void gasi_check_view(gasi_play *play, const gasi_line *line) {
    const watcher *seer = play->views->watchers[line->actor - play->script.cast];
    if (!seer->camera.id) {
        gasi_check_fails(play, false);
        gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH,
                      "%s has no camera; give it a `camera`, or use a `register_player` node",
                      line->actor->name);
        return;
    }
    const gas_camera *camera = &seer->viewer.camera;
    const gas_camera *shown = camera->shows_master ? &seer->viewer.master : camera;
    const gas_camera_rig *rig =
        gas_defs_camera_rig(gas_world_defs(play->world), seer->camera, NULL);
    const checking at = {play, line, &camera->view, gas_camera_rig_definition(rig)};
    if (play->desc.on_view)
        play->desc.on_view(play->world, at.view, line->node->line, play->desc.user);
    check_picture(&at);
    check_flag(&at, "cut", camera->shows_cut, line->view.cut);
    check_flag(&at, "blocked", shown->limits & GAS_CAMERA_BLOCKED, line->view.blocked);
    check_flag(&at, "shaking", camera->shake_count || shown->shake_count, line->view.shaking);
}
