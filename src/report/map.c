/* The records of the map: how each actor looks, and the walls and volumes that it holds. places.c
 * has where it is. */
#include "report/report.h"

#include "core/rounding.h"
#include "report/notice_text.h"
#include "sequence/volumes/volumes.h"
#include "space/placements.h"
#include "space/walls.h"
#include "spawning/movers.h"
#include "world/teams.h"

/* So that a crowd on the move cannot leave the events with no room. */
enum { SHARE_OF_MAP = 4 };

/* ---- Teams ---- */

gas_status gas_report_name_team(gas_report *report, gas_team team, const char *name) {
    if (!report) return GAS_ERROR_NULL;
    if (!name) return gasi_set_error(&report->error, GAS_ERROR_NULL, "the name is null");
    gasi_team_name *named = report->teams.items;
    size_t place = 0;
    while (place < report->teams.count && named[place].team != team.id)
        place++;
    const uint32_t number = gasi_string_number(&report->strings, name);
    if (report->strings.json.failed ||
        (place == report->teams.count &&
         !gasi_array_push(&report->memory, &report->teams, sizeof *named)))
        return gasi_set_no_memory(&report->error);
    ((gasi_team_name *)report->teams.items)[place] = (gasi_team_name){team.id, number};
    return GAS_OK;
}

/* ---- Looks. One is gone through to hash it, and again to write it if that is new. ---- */

typedef struct pen {
    gas_report *report; /* NULL while it only hashes. */
    uint64_t hash;
} pen;

static void open_part(pen *to, const char *kind) {
    if (to->report)
        gasi_open_record(to->report, kind);
    else
        to->hash = gasi_hash_text(to->hash, kind);
}

static void close_part(const pen *to) {
    if (to->report) gasi_close_record(to->report);
}

static void put_text(pen *to, const char *text) {
    if (to->report)
        gasi_log_string(to->report, text);
    else
        to->hash = gasi_hash_text(to->hash, text);
}

static void put_count(pen *to, uint64_t count) {
    if (to->report)
        gasi_log_count(to->report, count);
    else
        to->hash = gasi_hash_add(to->hash, count);
}

static void put_actor(pen *to, gas_actor actor) {
    if (to->report)
        gasi_log_actor(to->report, actor);
    else
        put_count(to, actor.id);
}

static void put_size(pen *to, float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    if (to->report)
        gasi_log_digits(to->report, size, GASI_DIGITS_OF_FLOAT);
    else
        put_count(to, bits);
}

static void put_vector(pen *to, gas_vec3 vector) {
    put_size(to, vector.x);
    put_size(to, vector.y);
    put_size(to, vector.z);
}

static void put_wall(pen *to, const gas_wall *wall) {
    open_part(to, "wall");
    put_vector(to, wall->from);
    put_vector(to, wall->to);
    put_size(to, wall->thickness);
    close_part(to);
}

/* To the nearest few degrees, so that a holder that turns has no new look at each frame. */
static gas_vec3 rough_facing_of(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (!component) return (gas_vec3){0, 0, 0};
    const gas_vec3 facing = gas_vec3_scale(gas_vec3_normalize(component->placement.facing), 16);
    return (gas_vec3){(float)gasi_nearest_whole(facing.x), (float)gasi_nearest_whole(facing.y),
                      (float)gasi_nearest_whole(facing.z)};
}

static void put_volume(pen *to, const gas_defs *defs, const gasi_volume_def *def, gas_vec3 facing) {
    const gasi_box box = gasi_box_of_volume(defs, def, facing);
    const gasi_wide axes[] = {box.axes.ahead, box.axes.right, box.axes.up};
    open_part(to, "volume");
    put_text(to, def->def.name);
    put_vector(to, gasi_narrow_to_finite(box.centre));
    put_size(to, def->desc.radius);
    for (size_t i = 0; def->desc.radius == 0 && i < GASI_COUNT(axes); i++)
        put_vector(to, gasi_narrow(gasi_wide_scale(axes[i], 2 * box.half[i])));
    close_part(to);
}

static void put_touch(pen *to, const gas_shape *shape) {
    static const char *const KINDS[] = {"sphere", "cone", "box", "line", "ring"};
    open_part(to, KINDS[shape->kind]);
    put_size(to, shape->radius);
    put_size(to, shape->inner_radius);
    put_size(to, shape->angle);
    put_size(to, shape->length);
    put_size(to, shape->width);
    close_part(to);
}

static void put_figures(pen *to, const gas_world *world, const gasi_actor *actor) {
    const gasi_wall_row *walls = gasi_rows(world, actor, GASI_WALLS);
    for (uint32_t i = 0; i < gasi_count(world, actor, GASI_WALLS); i++)
        put_wall(to, &walls[i].wall);
    GASI_EACH(gasi_volume, volume, world, actor, GASI_VOLUMES)
        put_volume(to, world->defs, gasi_def_at(world->defs, GAS_KIND_VOLUME, volume->record.def),
                   rough_facing_of(world, actor));
    const gasi_mover *mover = gasi_mover_of(world, actor);
    if (mover && mover->sense.whom && !mover->sense.is_of_move) put_touch(to, &mover->sense.shape);
}

static void put_look(pen *to, gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    const gasi_template_def *from = gasi_template_of(world, actor);
    const gasi_allegiance *allegiance = gasi_allegiance_of(world, actor);
    const bool is_placed = component && component->placed;
    open_part(to, "look");
    put_actor(to, actor->handle);
    put_count(to, allegiance->team);
    put_actor(to, allegiance->owner);
    put_text(to, from ? from->def.name : "");
    put_size(to, is_placed ? component->placement.radius : 0);
    put_count(to, is_placed && component->bodiless);
    put_count(to, is_placed && world->defs->modules[GASI_MODULE_EFFECTS]->has_died(world, actor));
    put_figures(to, world, actor);
    close_part(to);
}

static void record_look(gas_report *report, gas_world *world, gasi_lane *lane,
                        const gasi_actor *actor) {
    const bool is_seen = lane->course.is_placed || gasi_count(world, actor, GASI_WALLS) ||
                         gasi_count(world, actor, GASI_VOLUMES);
    if (!is_seen && !lane->look.offset) return;
    pen hashing = {NULL, 1};
    put_look(&hashing, world, actor);
    if (hashing.hash == lane->look.hash) return;
    gasi_reach_time(report, world->now);
    lane->look = (gasi_explained){hashing.hash, report->records.bytes.count};
    put_look(&(pen){report, 0}, world, actor);
    const gas_team team = gasi_team_of(world, actor);
    const char *name = gasi_name_of_team(world->defs, team);
    if (*name && gas_report_name_team(report, team, name) != GAS_OK) report->records.failed = true;
}

/* ---- The whole ---- */

static bool is_full(const gas_report *report) {
    return report->map_bytes > report->max_bytes / SHARE_OF_MAP;
}

void gasi_record_map(gas_report *report, gas_world *world, bool all) {
    /* The world's own walls and volumes go in the first lane, which no actor has. */
    if (is_full(report) || !gasi_lane_of(report, world, (gas_actor){0})) return;
    report->is_z_up = gas_up(world->defs).z != 0;
    const size_t before = report->records.bytes.count;
    for (size_t i = 0; i < report->lanes.count; i++) {
        gasi_lane *lane = (gasi_lane *)report->lanes.items + i;
        const gasi_actor *actor = i ? gasi_actor_of(world, lane->actor) : gasi_actor_in(world, 0);
        if (lane->actor.id) gasi_record_place(report, world, lane);
        if (actor && (all || actor->stamp > report->stamp || world->restored_epoch > report->stamp))
            record_look(report, world, lane, actor);
    }
    report->map_bytes += report->records.bytes.count - before;
    if (!is_full(report)) return;
    gasi_open_record(report, "unmapped");
    gasi_close_record(report);
}
