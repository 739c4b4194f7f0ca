#include "scenario/network/pictures.h"

#include "core/numbers.h"

#include <gaskit/teams.h>

typedef struct detail {
    gas_actor actor;
    const char *what;  /* A literal, as "the stacks of ". */
    const char *which; /* A name that lasts as long as the definitions, or "". */
    size_t place;      /* Among the actor's effects or runs. */
    double number;
} detail;

typedef struct subject {
    gas_actor actor;
    bool is_owned;
} subject;

typedef struct painter {
    gasi_play *play;
    gasi_picture *picture;
    gas_world *world;
    const gas_defs *defs;
    gas_actor actor;
    size_t place;
} painter;

/* ---- Taking ---- */

static void note(const painter *by, const char *what, const char *which, double number) {
    if (number == 0) return;
    detail *added =
        gasi_array_push(&by->play->reading.memory, &by->picture->details, sizeof *added);
    if (added)
        *added = (detail){by->actor, what, which, by->place, number};
    else
        gasi_out_of_memory(&by->play->reading);
}

static double seconds_in(gas_time time) {
    return time == GAS_FOREVER ? -1 : gas_to_seconds(time);
}

static gas_audience audience_of(const gas_defs *defs, gas_attribute attribute) {
    size_t cursor = 0;
    for (const gas_attribute_desc *desc;
         (desc = gas_next_descriptor(defs, GAS_KIND_ATTRIBUTE, &cursor));)
        if (desc->audience && gas_find_attribute(defs, desc->name, NULL).id == attribute.id)
            return desc->audience;
    return GAS_FOR_EVERYONE;
}

static void note_values_and_tags(const painter *by, gas_audience audience) {
    gas_attribute attribute;
    for (size_t i = 0; (attribute = gas_attribute_at(by->world, by->actor, i)).id; i++)
        if (audience_of(by->defs, attribute) <= audience)
            note(by, "", gas_attribute_name(by->defs, attribute),
                 gas_value(by->world, by->actor, attribute));
    const gas_tag_table *tags = gas_defs_tags(by->defs);
    for (size_t i = 0; i < gas_tag_table_count(tags); i++) {
        const gas_tag tag = gas_tag_table_at(tags, i);
        note(by, "the count of ", gas_tag_name(tags, tag),
             (double)gas_tag_count(by->world, by->actor, tag));
    }
    note(by, "the count of cues", "", (double)gas_active_cues(by->world, by->actor, NULL, 0));
}

static void note_place_and_team(const painter *by) {
    const gas_placement place = gas_placement_of(by->world, by->actor);
    note(by, "the position's ", "x", place.position.x);
    note(by, "the position's ", "y", place.position.y);
    note(by, "the position's ", "z", place.position.z);
    note(by, "the facing's ", "x", place.facing.x);
    note(by, "the facing's ", "y", place.facing.y);
    note(by, "the facing's ", "z", place.facing.z);
    note(by, "the radius", "", place.radius);
    note(by, "the team's number", "", gas_team_of(by->world, by->actor).id);
    note(by, "the owner's index", "", (double)gas_actor_index(gas_owner_of(by->world, by->actor)));
}

/* Cooldowns and charges are effects too. */
static void note_effects(painter by) {
    gas_effect_info info;
    for (gas_active_effect next = {{0}, 0};
         (next = gas_next_effect(by.world, by.actor, NULL, next)).serial; by.place++) {
        gas_read_effect(by.world, next, &info);
        const char *name = gas_name(by.defs, info.effect.id);
        note(&by, "the count of stacks of ", name, info.stacks);
        note(&by, "the level of ", name, info.level);
        note(&by, "the inhibition of ", name, info.inhibited);
        note(&by, "the time left of ", name, seconds_in(info.time_left));
        note(&by, "the time until a tick of ", name, seconds_in(info.next_tick));
    }
}

static void note_abilities(painter by) {
    gas_spec_info info;
    for (gas_ability_spec next = {{0}, 0};
         (next = gas_next_spec(by.world, by.actor, (gas_ability){0}, next)).serial; by.place++) {
        gas_read_spec(by.world, next, &info);
        const char *name = gas_name(by.defs, info.ability.id);
        note(&by, "the count of grants of ", name, 1);
        note(&by, "the level of ", name, info.level);
        note(&by, "the count of runs of ", name, (double)info.runs);
    }
}

static void paint(gasi_play *play, gasi_picture *picture, gas_world *world) {
    painter by = {play, picture, world, gas_world_defs(world), {0}, 0};
    const subject *subjects = picture->actors.items;
    picture->time = gas_now(world);
    picture->details.count = 0;
    for (size_t i = 0; i < picture->actors.count; i++) {
        by.actor = subjects[i].actor;
        if (!gas_actor_exists(world, by.actor)) continue;
        note(&by, "the count of actors", "", 1);
        note_values_and_tags(&by, subjects[i].is_owned ? GAS_FOR_OWNER : GAS_FOR_EVERYONE);
        note_place_and_team(&by);
        if (!subjects[i].is_owned) continue;
        note_effects(by);
        note_abilities(by);
    }
    by.actor = (gas_actor){0};
    note(&by, "the count of actors", "", (double)gas_actor_count(world));
}

static void add_subject(gasi_play *play, gasi_picture *picture, subject one) {
    subject *added = gasi_array_push(&play->reading.memory, &picture->actors, sizeof *added);
    if (added)
        *added = one;
    else
        gasi_out_of_memory(&play->reading);
}

void gasi_take_picture(gasi_play *play, gasi_picture *picture, gas_world *world,
                       const gas_client *viewer) {
    picture->actors.count = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const gas_standing standing = gas_client_standing_of(viewer, actor);
        if (standing != GAS_LOCAL)
            add_subject(play, picture, (subject){actor, standing == GAS_OWNED});
    }
    paint(play, picture, world);
}

void gasi_take_counterpart(gasi_play *play, gasi_picture *picture, const gasi_picture *of_client) {
    picture->actors.count = 0;
    for (size_t i = 0; i < of_client->actors.count; i++)
        add_subject(play, picture, ((const subject *)of_client->actors.items)[i]);
    paint(play, picture, play->world);
}

void gasi_free_picture(gasi_play *play, gasi_picture *picture) {
    gasi_array_free(&play->reading.memory, &picture->details, sizeof(detail));
    gasi_array_free(&play->reading.memory, &picture->actors, sizeof(subject));
}

/* ---- Comparing ---- */

static bool is_about_the_same(const detail *a, const detail *b) {
    return a->actor.id == b->actor.id && a->place == b->place && strcmp(a->what, b->what) == 0 &&
           strcmp(a->which, b->which) == 0;
}

/* In pictures that agree it is at `guess`. */
static double number_in(const gasi_picture *picture, const detail *wanted, size_t guess) {
    const detail *details = picture->details.items;
    for (size_t i = 0; i < picture->details.count; i++) {
        const detail *found = &details[(guess + i) % picture->details.count];
        if (is_about_the_same(found, wanted)) return found->number;
    }
    return 0;
}

/* The first of its details that the other picture does not share, or NULL. */
static const detail *first_unshared(const gasi_picture *picture, const gasi_picture *other) {
    const detail *details = picture->details.items;
    for (size_t i = 0; i < picture->details.count; i++)
        if (number_in(other, &details[i], i) != details[i].number) return &details[i];
    return NULL;
}

bool gasi_write_difference(gasi_writer *writer, gasi_play *play, const gasi_picture *of_server,
                           const gasi_picture *of_client) {
    const detail *found = first_unshared(of_server, of_client);
    if (!found) found = first_unshared(of_client, of_server);
    if (!found) return false;
    const char *name = gasi_name_actor(play->world, found->actor, play);
    if (!name) name = found->actor.id ? "an actor" : "the world";
    gasi_write(writer, "for %s, %s%s is %s on the server, and %s on the client", name, found->what,
               found->which, GASI_NUMBER(number_in(of_server, found, 0)),
               GASI_NUMBER(number_in(of_client, found, 0)));
    return true;
}
