#include "sequence/level.h"

#include "sequence/events.h"

#include <stdlib.h>

typedef struct texture_row {
    gas_vec3 place;
    float radius;
    gas_actor actor;
    gas_time until;
    uint32_t material;
    bool has_place;
} texture_row;

typedef struct level_row {
    uint32_t happened;
    uint32_t sound_mode;
    gasi_vec textures;
} level_row;

#define TEXTURE(member, type) GASI_PLAIN(texture_row, member, type)
static GASI_LAYOUT(TEXTURES, texture_row,
                   GASI_ID(texture_row, material, LABEL, .flags = GASI_VITAL | GASI_DERIVED),
                   TEXTURE(has_place, BOOL), TEXTURE(place.x, FLOAT), TEXTURE(place.y, FLOAT),
                   TEXTURE(place.z, FLOAT), TEXTURE(radius, FLOAT), TEXTURE(actor, ACTOR),
                   TEXTURE(until, TIME));
GASI_LAYOUT(GASI_LEVEL_ROW, level_row, GASI_PLAIN(level_row, happened, UINT),
            GASI_ID(level_row, sound_mode, LABEL), GASI_ROWS(level_row, textures, &TEXTURES));

static const level_row *level_of(const gas_world *world) {
    static const level_row FRESH;
    const gasi_actor *hidden = world && !world->failed ? gasi_actor_in(world, 0) : NULL;
    return hidden && gasi_count(world, hidden, GASI_LEVEL) ? gasi_rows(world, hidden, GASI_LEVEL)
                                                           : &FRESH;
}

/* NULL when out of memory. */
static level_row *edit_level(gas_world *world) {
    gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_touch(world, hidden);
    if (gasi_count(world, hidden, GASI_LEVEL)) return gasi_rows(world, hidden, GASI_LEVEL);
    level_row *level =
        gasi_insert(world, gasi_open_list(world, hidden, GASI_LEVEL), 0, sizeof *level);
    if (level) *level = (level_row){0};
    return level;
}

const char *gas_level_event_name(gas_level_event event) {
    static const char *const NAMES[] = {"startup", "loaded", "beginning", "reset", "game_ended"};
    return (unsigned)event < GASI_COUNT(NAMES) ? NAMES[event] : "(not a level event)";
}

gas_status gas_raise_level_event(gas_world *world, gas_level_event event) {
    if (!gasi_use_world(world)) return gasi_status(world);
    if ((unsigned)event > GAS_GAME_ENDED)
        return gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_level_event", (int)event);
    if (!gasi_begin(world, NULL)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_LEVEL_EVENT, .serial = event);
    level_row *level = edit_level(world);
    gasi_actor *hidden = gasi_actor_in(world, 0);
    if (!level) return gasi_end(world, GAS_OK);
    level->happened |= 1U << event;
    if (event == GAS_LEVEL_RESET) level->happened &= ~(1U << GAS_GAME_ENDED);
    gasi_raise(world, hidden, hidden, gasi_topic_key(GASI_TOPIC_LEVEL, 0),
               &(gas_notice){GAS_NOTICE_LEVEL, .reason = event});
    return gasi_end(world, GAS_OK);
}

bool gas_level_event_has_happened(const gas_world *world, gas_level_event event) {
    return (unsigned)event <= GAS_GAME_ENDED && level_of(world)->happened >> event & 1;
}

gas_graph_instance gas_start_level(gas_world *world, gas_graph graph) {
    const gas_graph_instance instance = gas_start_graph(world, (gas_actor){0}, graph, NULL);
    for (unsigned event = GAS_LEVEL_STARTUP; instance.serial && event <= GAS_LEVEL_BEGINNING;
         event++)
        gas_raise_level_event(world, (gas_level_event)event);
    return instance.serial && !world->failed ? instance : (gas_graph_instance){{0}, 0};
}

gas_status gas_player_spawned(gas_world *world, gas_actor player, gas_actor spawn_point) {
    gasi_actor *actor = gasi_use_actor(world, player);
    const gasi_actor *point = actor ? gasi_use_actor_or_world(world, spawn_point) : NULL;
    if (!point || !gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SPAWN_PLAYER, player, .target = spawn_point);
    const gasi_component *from = gasi_component_of(world, point);
    gas_placement place = gas_placement_of(world, player);
    const bool moves = from && from->placed;
    if (moves)
        place = (gas_placement){from->placement.position, from->placement.facing, place.radius};
    gasi_raise(world, actor, gasi_actor_in(world, 0), gasi_topic_key(GASI_TOPIC_PLAYER, 0),
               &(gas_notice){GAS_NOTICE_SPAWNED, 1, .actor = player, .source = spawn_point,
                             .position = place.position});
    if (moves) gasi_place_actor(world, actor, place);
    return gasi_end(world, GAS_OK);
}

gas_status gas_actor_used(gas_world *world, gas_actor used, gas_actor user) {
    gasi_actor *actor = gasi_use_actor(world, used);
    gasi_actor *origin = actor ? gasi_use_actor(world, user) : NULL;
    if (!origin || !gasi_begin(world, origin)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_USE, user, .target = used);
    gasi_raise(world, actor, actor, gasi_topic_key(GASI_TOPIC_USE, 0),
               &(gas_notice){GAS_NOTICE_USED, .actor = used, .source = user});
    return gasi_end(world, GAS_OK);
}

gas_status gas_fire_remote_event(gas_world *world, gas_label name, gas_actor instigator,
                                 double value) {
    if (!gasi_use_world(world) || !gasi_use_def(world, GAS_KIND_LABEL, name.id) ||
        !gasi_use_number(world, value, "the value") || !gasi_begin(world, NULL))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOTE_EVENT, instigator, name.id, .value = value);
    gasi_actor *hidden = gasi_actor_in(world, 0);
    gasi_raise(world, hidden, hidden, gasi_topic_key(GASI_TOPIC_REMOTE, gasi_id_of(name.id)),
               &(gas_notice){GAS_NOTICE_REMOTE_EVENT, .source = instigator, .label = name,
                             .amount = value});
    return gasi_end(world, GAS_OK);
}

void gasi_set_sound_mode(gas_world *world, uint32_t label) {
    level_row *level = level_of(world)->sound_mode != label ? edit_level(world) : NULL;
    if (!level) return;
    level->sound_mode = label;
    gasi_publish(world, gasi_actor_in(world, 0),
                 &(gas_notice){GAS_NOTICE_SOUND_MODE, .label = gas_sound_mode(world)});
}

gas_label gas_sound_mode(const gas_world *world) {
    return (gas_label){
        world ? gasi_handle_at(world->defs, GAS_KIND_LABEL, level_of(world)->sound_mode) : 0};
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
                          row->until - world->now};
}

/* The place, then actors, then materials. */
static int by_subject(const void *left, const void *right) {
    const gas_textures *a = left;
    const gas_textures *b = right;
    const double first[] = {gasi_id_of(a->material.id), gasi_slot_of(a->actor), a->place.x,
                            a->place.y, a->place.z};
    const double second[] = {gasi_id_of(b->material.id), gasi_slot_of(b->actor), b->place.x,
                             b->place.y, b->place.z};
    for (size_t i = 0; i < GASI_COUNT(first); i++)
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    return 0;
}

void gasi_hold_textures(gas_world *world, gas_textures *wishes, size_t count) {
    level_row *level = edit_level(world);
    if (!level) return;
    qsort(wishes, count, sizeof *wishes, by_subject);
    texture_row *rows = gasi_vec_items(&world->heap, &level->textures);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < level->textures.count; i++) {
        const gas_textures held = textures_in(world, &rows[i]);
        if (is_held(world, &rows[i]) && !bsearch(&held, wishes, count, sizeof *wishes, by_subject))
            rows[kept++] = rows[i];
    }
    level->textures.count = kept;
    for (const gas_textures *wish = wishes; wish < wishes + count; wish++) {
        if (wish > wishes && !by_subject(wish - 1, wish)) continue;
        texture_row *added =
            wish->left ? gasi_insert(world, &level->textures, level->textures.count, sizeof *added)
                       : NULL;
        if (added)
            *added = (texture_row){wish->place,
                                   wish->radius,
                                   wish->actor,
                                   world->now + wish->left,
                                   gasi_id_of(wish->material.id),
                                   wish->has_place};
        gasi_publish(world, gasi_actor_in(world, 0),
                     &(gas_notice){GAS_NOTICE_TEXTURES, wish->has_place, .source = wish->actor,
                                   .label = wish->material, .position = wish->place,
                                   .value = wish->radius, .amount = gas_to_seconds(wish->left)});
    }
}

gas_textures gas_textures_of(const gas_notice *notice) {
    if (!notice || notice->kind != GAS_NOTICE_TEXTURES) return (gas_textures){.left = 0};
    return (gas_textures){notice->reason, notice->position, (float)notice->value,
                          notice->source, notice->label,    gas_seconds(notice->amount)};
}

size_t gas_held_textures(const gas_world *world, gas_textures *held, size_t capacity) {
    const gasi_vec *textures = &level_of(world)->textures;
    size_t count = 0;
    for (size_t i = 0; i < textures->count; i++) {
        const texture_row *row = (texture_row *)gasi_vec_items(&world->heap, textures) + i;
        if (!is_held(world, row)) continue;
        if (held && count < capacity) held[count] = textures_in(world, row);
        count++;
    }
    return count;
}
