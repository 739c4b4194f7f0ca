/* In one change, touches end first. Then come those that begin and end, in the order of the way,
 * and then those that begin. Otherwise they go in order of actor and then volume. */
#include "sequence/attachments.h"
#include "sequence/events.h"
#include "sequence/volumes/volumes.h"
#include "space/leeway.h"
#include "space/placements.h"

#include <stdlib.h>

GASI_LAYOUT(GASI_TOUCH_ROW, gasi_touch_row,
            GASI_ID(gasi_touch_row, volume, VOLUME, .flags = GASI_VITAL | GASI_DERIVED),
            GASI_PLAIN(gasi_touch_row, actor, ACTOR));

static size_t place_of(const gas_world *world, const gasi_actor *toucher, gasi_touch_row touch) {
    const gasi_touch_row *rows = gasi_rows(world, toucher, GASI_TOUCHES);
    size_t place = 0;
    while (place < gasi_count(world, toucher, GASI_TOUCHES) &&
           (rows[place].actor.id != touch.actor.id || rows[place].volume != touch.volume))
        place++;
    return place;
}

bool gasi_is_touching(const gas_world *world, const gasi_actor *toucher, gasi_touch_row touch) {
    return place_of(world, toucher, touch) < gasi_count(world, toucher, GASI_TOUCHES);
}

bool gasi_index_touch(gas_world *world, const gasi_actor *toucher, gasi_touch_row touch,
                      bool present) {
    gasi_actor *holder = gasi_actor_or_world(world, touch.actor);
    return holder &&
           gasi_set_indexed(world, holder, GASI_WATCHES,
                            (gasi_index_row){gasi_topic_key(GASI_TOPIC_TOUCHERS, touch.volume),
                                             toucher->handle.id, 0, toucher->self},
                            present);
}

void gasi_announce_touch(gas_world *world, const gasi_actor *toucher, gasi_touch_row touch,
                         bool touching) {
    gasi_actor *holder = gasi_actor_or_world(world, touch.actor);
    if (holder)
        gasi_raise(
            world, holder, holder, gasi_topic_key(GASI_TOPIC_TOUCH, touch.volume),
            &(gas_notice){touching ? GAS_NOTICE_TOUCHED : GAS_NOTICE_UNTOUCHED,
                          .actor = touch.actor, .source = toucher->handle,
                          .volume = {gasi_handle_at(world->defs, GAS_KIND_VOLUME, touch.volume)}});
}

static void set_touching(gas_world *world, gasi_actor *toucher, gasi_touch_row touch,
                         bool touching) {
    const size_t place = place_of(world, toucher, touch);
    if (touching == (place < gasi_count(world, toucher, GASI_TOUCHES))) return;
    gasi_vec *rows = gasi_open_list(world, toucher, GASI_TOUCHES);
    gasi_touch_row *added = touching ? gasi_insert(world, rows, place, sizeof touch) : NULL;
    if (touching && !added) return;
    if (added)
        *added = touch;
    else
        gasi_vec_remove(&world->heap, rows, place, sizeof touch);
    gasi_touch(world, toucher);
    gasi_index_touch(world, toucher, touch, touching);
    gasi_announce_touch(world, toucher, touch, touching);
}

typedef struct meeting {
    gasi_actor *toucher;
    gasi_touch_row touch;
    double distance; /* Along the way, of a crossing. Infinite for a touch that lasts. */
} meeting;

/* One of `volume` and `toucher` is given, and the grid offers the other. */
typedef struct search {
    gas_world *world;
    const gasi_volume *volume;
    gasi_actor *toucher;
    gasi_wide way; /* That the one which is given has come. */
    meeting *found;
    size_t count;
    size_t capacity;
    double leeway; /* Of a toucher: the least distance to a surface so far. 0 if none is wanted. */
} search;

/* Actors that are attached to one another move as one, and so cross nothing of each other's. */
static bool is_crossing(const search *s, const gasi_volume *volume, meeting *met) {
    const gasi_actor *holder = gasi_owner_of(s->world, &volume->record);
    return gasi_has_crossed(s->world, volume, met->toucher,
                            gasi_wide_scale(s->way, s->volume ? -1 : 1), &met->distance) &&
           gasi_topmost_parent(s->world, holder) != gasi_topmost_parent(s->world, met->toucher);
}

static void consider(const gasi_grid_entry *entry, void *user) {
    search *s = user;
    void *thing = gasi_at(&s->world->heap, entry->thing);
    const gasi_volume *volume = s->volume ? s->volume : thing;
    gasi_actor *toucher = s->toucher ? s->toucher : thing;
    meeting met = {
        toucher, {gasi_owner_of(s->world, &volume->record)->handle, volume->record.def}, HUGE_VAL};
    if (s->leeway > 0)
        s->leeway = fmin(s->leeway, gasi_distance_to_surface(s->world, volume, toucher));
    if (toucher->dying || gasi_is_touching(s->world, toucher, met.touch)) return;
    if (!gasi_is_inside(s->world, volume, toucher) && !is_crossing(s, volume, &met)) return;
    if (s->count == s->capacity) {
        meeting *larger = gasi_scratch(s->world, (2 * s->count + 4) * sizeof met);
        if (!larger) return;
        if (s->count) memcpy(larger, s->found, s->count * sizeof met);
        s->found = larger;
        s->capacity = 2 * s->count + 4;
    }
    s->found[s->count++] = met;
}

static int in_order(const void *left, const void *right) {
    const meeting *a = left;
    const meeting *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    const uint32_t first[] = {gasi_slot_of(a->toucher->handle), gasi_slot_of(a->touch.actor),
                              a->touch.volume};
    const uint32_t second[] = {gasi_slot_of(b->toucher->handle), gasi_slot_of(b->touch.actor),
                               b->touch.volume};
    for (size_t i = 0; i < GASI_COUNT(first); i++)
        if (first[i] != second[i]) return first[i] < second[i] ? -1 : 1;
    return 0;
}

/* It comes before any touch is ended, so that leaving a volume is not taken for crossing it. */
static void find_meetings(search *s, const gasi_actor *moved, gasi_ball ball,
                          const gas_vec3 *from) {
    if (from)
        s->way = gasi_wide_sub(gasi_widen(gasi_component_of(s->world, moved)->placement.position),
                               gasi_widen(*from));
    gasi_search_grid(gasi_grid_if_any(s->world, s->volume ? GASI_OF_ACTORS : GASI_OF_VOLUMES),
                     &ball, gasi_wide_scale(s->way, -1), consider, s);
    if (s->count > 1) qsort(s->found, s->count, sizeof *s->found, in_order);
}

static void begin_touches(const search *s) {
    for (size_t i = 0; i < s->count && !s->world->failed; i++) {
        const meeting *met = &s->found[i];
        set_touching(s->world, met->toucher, met->touch, true);
        if (!isinf(met->distance)) set_touching(s->world, met->toucher, met->touch, false);
    }
}

/* Only the host's own moves can take the short way. */
static bool can_use_leeway(const gas_world *world, const gasi_actor *toucher,
                           const gas_vec3 *from) {
    return from && world->depth == 1 && !world->advancing && !world->journal &&
           !gasi_are_moves_heeded(toucher) && gasi_component_of(world, toucher)->filed;
}

void gasi_update_toucher(gas_world *world, gasi_actor *toucher, const gas_vec3 *from) {
    gasi_ball ball;
    search s = {world, .toucher = toucher};
    if (!world->failed && gasi_body_of_actor(world, toucher, &ball)) {
        if (can_use_leeway(world, toucher, from)) s.leeway = gasi_most_leeway(world);
        ball.radius += s.leeway;
        find_meetings(&s, toucher, ball, from);
        if (s.leeway > 0)
            gasi_give_leeway(world, gasi_component_of(world, toucher)->filed, s.leeway);
    }
    for (size_t i = 0; i < gasi_count(world, toucher, GASI_TOUCHES) && !world->failed;) {
        const gasi_touch_row touch = ((gasi_touch_row *)gasi_rows(world, toucher, GASI_TOUCHES))[i];
        const gasi_actor *holder = gasi_actor_or_world(world, touch.actor);
        const gasi_volume *volume =
            holder && touch.volume ? gasi_held_volume(world, holder, touch.volume) : NULL;
        if (!touch.volume || (volume && gasi_is_inside(world, volume, toucher)))
            i++;
        else
            set_touching(world, toucher, touch, false);
    }
    begin_touches(&s);
}

void gasi_update_touchers(gas_world *world, gasi_actor *holder, uint32_t volume,
                          const gas_vec3 *from) {
    const gasi_volume *record = gasi_held_volume(world, holder, volume);
    const uint64_t key = gasi_topic_key(GASI_TOPIC_TOUCHERS, volume);
    gasi_ball ball;
    search s = {world, .volume = record};
    if (record && !world->failed && gasi_ball_of_volume(world, record, &ball))
        find_meetings(&s, holder, ball, from);
    for (gasi_index_row row = {.key = key};
         gasi_index_next(world, holder, GASI_WATCHES, &row, key + 1);) {
        gasi_actor *toucher = gasi_at(&world->heap, row.record);
        if (!record || !gasi_is_inside(world, record, toucher))
            set_touching(world, toucher, (gasi_touch_row){holder->handle, volume}, false);
    }
    begin_touches(&s);
}

void gasi_end_touches(gas_world *world, gasi_actor *actor) {
    while (gasi_count(world, actor, GASI_TOUCHES))
        set_touching(world, actor, *(gasi_touch_row *)gasi_rows(world, actor, GASI_TOUCHES), false);
    GASI_EACH(gasi_record, volume, world, actor, GASI_VOLUMES)
        gasi_update_volume(world, actor, volume->def);
    for (gasi_index_row row = {.key = gasi_topic_key(GASI_TOPIC_TOUCHERS, 0)};
         gasi_index_next(world, actor, GASI_WATCHES, &row, gasi_topic_key(GASI_TOPIC_VOLUME, 0));)
        set_touching(world, gasi_at(&world->heap, row.record),
                     (gasi_touch_row){actor->handle, (uint32_t)row.key}, false);
}

gas_status gas_set_touching(gas_world *world, gas_actor toucher, gas_actor touched, bool touching) {
    gasi_actor *actor = gasi_use_actor(world, toucher);
    if (!actor || !gasi_use_actor(world, touched)) return gasi_status(world);
    if (toucher.id == touched.id)
        return gasi_fail(world, GAS_ERROR_INVALID, "an actor cannot touch itself");
    if (!gasi_begin(world, actor)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_TOUCH, toucher, .target = touched, .flag = touching);
    set_touching(world, actor, (gasi_touch_row){touched, 0}, touching);
    return gasi_end(world, GAS_OK);
}

size_t gas_touches_of(gas_world *world, gas_actor toucher, gas_touch *touches, size_t capacity) {
    const gasi_actor *actor = gasi_use_actor(world, toucher);
    if (!actor || (capacity && !gasi_use_pointer(world, touches, "the list"))) return 0;
    const gasi_touch_row *rows = gasi_rows(world, actor, GASI_TOUCHES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TOUCHES) && i < capacity; i++)
        touches[i] = (gas_touch){rows[i].actor,
                                 {gasi_handle_at(world->defs, GAS_KIND_VOLUME, rows[i].volume)}};
    return gasi_count(world, actor, GASI_TOUCHES);
}
