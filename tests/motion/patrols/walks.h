/* Short ways to start a patrol, and to tell its story. */
#ifndef TEST_WALKS_H
#define TEST_WALKS_H

#include "yard.h"

#define PATROL(name) ((gas_patrol_kind){handle_of(GAS_KIND_PATROL, name)})

#define CORNERS "[[0, 0, 0], [10, 0, 0], [10, 10, 0], [0, 10, 0]]"
#define SQUARE "{points: " CORNERS ", kind: linear, closed: true}"
#define RING "{points: " CORNERS ", closed: true}"
#define ROUND "path: Yard, speed: 10"
#define HOSTED ROUND ", request: Walk, point_to_point: true"
#define DUTY "abilities:\n  Duty: {native: stock.Patrol, uses: Round, tags: Idle}\n"

/* Content with the path Yard and the patrol Round. */
static inline const char *yard(const char *path, const char *patrol, const char *more) {
    static char text[2048];
    (void)snprintf(text, sizeof text,
                   "tags: [Walk, Idle, Stunned]\npaths: {Yard: %s}\n"
                   "patrols: {Round: {%s}, Other: {speed: 1}}\n%s",
                   path, patrol, more);
    return text;
}

/* The hero sets out from the origin. */
static inline void set_out(const char *path, const char *patrol) {
    start(yard(path, patrol, ""));
    place(hero, 0, 0);
    assert_ok(gas_start_patrol(world, hero, PATROL("Round")));
}

/* Takes the notices. An arrival is "point@time", and departures are left out. */
static inline const char *story(void) {
    static const char *const WORDS[] = {[GAS_PATROL_FAILED] = "failed",
                                        [GAS_PATROL_FINISHED] = "finished",
                                        [GAS_PATROL_PAUSED] = "paused",
                                        [GAS_PATROL_RESUMED] = "resumed",
                                        [GAS_PATROL_STOPPED] = "stopped"};
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        const double time = gas_to_seconds(notice->time);
        if (notice->kind == GAS_NOTICE_LOGGED) note("%s:%g", notice->text, notice->value);
        if (notice->kind == GAS_NOTICE_REQUEST_DROPPED) note("dropped@%g", time);
        if (notice->kind == GAS_NOTICE_REQUEST)
            note("go(%s)@%g", point_text(notice->context->hit->point), time);
        if (notice->kind != GAS_NOTICE_PATROL) continue;
        if (notice->reason == GAS_PATROL_ARRIVED) note("%g@%g", notice->value, time);
        if (WORDS[notice->reason]) note("%s@%g", WORDS[notice->reason], time);
    }
    assert_sound();
    return take_notes();
}
#define assert_story(expected) assert_string_equal(story(), expected)
#define assert_at(actor, expected)                                                                 \
    assert_string_equal(point_text(gas_placement_of(world, actor).position), expected)

static inline gas_patrol_info patrol_of(gas_actor actor) {
    gas_patrol_info info;
    assert_ok(gas_read_patrol(world, actor, &info));
    return info;
}

/* Forgets the story so far. */
static inline void skip_ahead(double seconds) {
    advance(seconds);
    gas_take_notices(world);
}

#endif
