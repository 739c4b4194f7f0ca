/* What levels leave for the renderer and the mixer: textures to hold, and the sound mode. */
#include "sequence/levels/levels.h"

#include <stdlib.h>

/* The `reason` of a TEXTURES notice. */
enum { OF_A_THING, AROUND_A_PLACE, OF_A_GROUP };

typedef struct texture_row {
    gas_vec3 place;
    float radius;
    gas_actor actor;
    gas_time until;
    uint32_t material;
    uint32_t group;
    uint32_t level; /* That has asked last, or 0. */
    bool has_place;
} texture_row;

#define TEXTURE(member, type) GASI_PLAIN(texture_row, member, type)
#define LABEL(member) GASI_ID(texture_row, member, LABEL, .flags = GASI_VITAL | GASI_DERIVED)
GASI_LAYOUT(GASI_TEXTURE_ROW, texture_row, LABEL(material), TEXTURE(has_place, BOOL),
            TEXTURE(place.x, FLOAT), TEXTURE(place.y, FLOAT), TEXTURE(place.z, FLOAT),
            TEXTURE(radius, FLOAT), TEXTURE(actor, ACTOR), TEXTURE(until, TIME), LABEL(group),
            GASI_ID(texture_row, level, GRAPH, .flags = GASI_DERIVED));

void gasi_set_sound_mode(gas_world *world, uint32_t label, uint32_t level) {
    if (!label && !gasi_levels_of(world)->sound_mode) return;
    gasi_levels *levels = gasi_edit_levels(world);
    if (!levels) return;
    levels->sound_level = label ? level : 0;
    if (levels->sound_mode == label) return;
    levels->sound_mode = label;
    gasi_publish(world, gasi_actor_in(world, 0),
                 &(gas_notice){GAS_NOTICE_SOUND_MODE, .label = gas_sound_mode(world)});
}

gas_label gas_sound_mode(const gas_world *world) {
    return (gas_label){
        world ? gasi_handle_at(world->defs, GAS_KIND_LABEL, gasi_levels_of(world)->sound_mode) : 0};
}

static bool is_held(const gas_world *world, const texture_row *row) {
    return row->until > world->now && (!row->actor.id || gasi_actor_of(world, row->actor));
}

static gas_textures textures_in(const gas_world *world, const texture_row *row) {
    return (gas_textures){row->has_place,
                          row->place,
                          row->radius,
                          row->actor,
                          {gasi_handle_at(world->defs, GAS_KIND_LABEL, row->material)},
                          row->until - world->now,
                          {gasi_handle_at(world->defs, GAS_KIND_LABEL, row->group)}};
}

/* The place, then actors, then materials, then groups. */
static int by_subject(const void *left, const void *right) {
    const gas_textures *a = left;
    const gas_textures *b = right;
    const double first[] = {gasi_id_of(a->group.id),
                            gasi_id_of(a->material.id),
                            gasi_slot_of(a->actor),
                            a->place.x,
                            a->place.y,
                            a->place.z};
    const double second[] = {gasi_id_of(b->group.id),
                             gasi_id_of(b->material.id),
                             gasi_slot_of(b->actor),
                             b->place.x,
                             b->place.y,
                             b->place.z};
    for (size_t i = 0; i < GASI_COUNT(first); i++)
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    return 0;
}

static void announce(gas_world *world, const gas_textures *wish) {
    gas_notice notice = {GAS_NOTICE_TEXTURES,
                         wish->has_place ? AROUND_A_PLACE : OF_A_THING,
                         .source = wish->actor,
                         .label = wish->material,
                         .position = wish->place,
                         .value = wish->radius,
                         .amount = gas_to_seconds(wish->left)};
    if (wish->group.id) {
        notice.reason = OF_A_GROUP;
        notice.label = wish->group;
    }
    gasi_publish(world, gasi_actor_in(world, 0), &notice);
}

void gasi_hold_textures(gas_world *world, gas_textures *wishes, size_t count, uint32_t level) {
    gasi_levels *levels = gasi_edit_levels(world);
    if (!levels) return;
    qsort(wishes, count, sizeof *wishes, by_subject);
    texture_row *rows = gasi_vec_items(&world->heap, &levels->textures);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < levels->textures.count; i++) {
        const gas_textures held = textures_in(world, &rows[i]);
        if (is_held(world, &rows[i]) && !bsearch(&held, wishes, count, sizeof *wishes, by_subject))
            rows[kept++] = rows[i];
    }
    levels->textures.count = kept;
    for (const gas_textures *wish = wishes; wish < wishes + count; wish++) {
        if (wish > wishes && !by_subject(wish - 1, wish)) continue;
        texture_row *added = wish->left ? gasi_insert(world, &levels->textures,
                                                      levels->textures.count, sizeof *added)
                                        : NULL;
        if (added)
            *added = (texture_row){wish->place,
                                   wish->radius,
                                   wish->actor,
                                   world->now + wish->left,
                                   gasi_id_of(wish->material.id),
                                   gasi_id_of(wish->group.id),
                                   level,
                                   wish->has_place};
        announce(world, wish);
    }
}

void gasi_release_renderer(gas_world *world, uint32_t level) {
    const gasi_levels *levels = gasi_levels_of(world);
    if (levels->sound_level == level) gasi_set_sound_mode(world, 0, 0);
    if (!levels->textures.count) return;
    const texture_row *rows = gasi_vec_items(&world->heap, &levels->textures);
    gas_textures *stops = gasi_scratch(world, levels->textures.count * sizeof *stops);
    if (!stops) return;
    size_t count = 0;
    for (size_t i = 0; i < levels->textures.count; i++) {
        if (rows[i].level != level || !is_held(world, &rows[i])) continue;
        stops[count] = textures_in(world, &rows[i]);
        stops[count++].left = 0;
    }
    gasi_hold_textures(world, stops, count, 0);
}

gas_textures gas_textures_of(const gas_notice *notice) {
    if (!notice || notice->kind != GAS_NOTICE_TEXTURES) return (gas_textures){.left = 0};
    const gas_time left = gas_seconds(notice->amount);
    if (notice->reason == OF_A_GROUP) return (gas_textures){.left = left, .group = notice->label};
    return (gas_textures){notice->reason == AROUND_A_PLACE,
                          notice->position,
                          (float)notice->value,
                          notice->source,
                          notice->label,
                          .left = left};
}

size_t gas_held_textures(const gas_world *world, gas_textures *held, size_t capacity) {
    const gasi_vec *textures = &gasi_levels_of(world)->textures;
    size_t count = 0;
    for (size_t i = 0; i < textures->count; i++) {
        const texture_row *row = (texture_row *)gasi_vec_items(&world->heap, textures) + i;
        if (!is_held(world, row)) continue;
        if (held && count < capacity) held[count] = textures_in(world, row);
        count++;
    }
    return count;
}
