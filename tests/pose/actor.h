/* A character on a chain of two joints, whose events are written down as text. */
#ifndef TEST_ACTOR_H
#define TEST_ACTOR_H

#include "rigs.h"

typedef struct actor {
    const gas_animator *animator;
    gas_animation *animation;
    gas_pose *pose;
    gas_pose *scratch[2];
    gas_transform place;
    char log[2048];
} actor;

#define OF(one) (one)->animation, (one)->animator

static inline actor *make_actor(const gas_skeleton *skeleton, gas_animator_desc desc) {
    gas_error error;
    const gas_animator *animator =
        keep_animator(gas_animator_create(skeleton, &desc, &error), &error);
    const size_t size = gas_animation_size(animator);
    actor *made = calloc(1, sizeof *made);
    void *memory = malloc(size);
    after_test(free, made);
    after_test(free, memory);
    if (!made) abort();
    *made = (actor){animator,
                    gas_animation_place(animator, memory, size, 0, NULL),
                    make_pose(skeleton),
                    {make_pose(skeleton), make_pose(skeleton)},
                    gas_transform_identity()};
    return made;
}

/* The events on the way, as "0.5 notify Step, 1 state Jump". */
static inline const char *run_to(actor *one, gas_time time) {
    static const char *const KINDS[] = {"state",       "notify",   "begin",     "end",
                                        "runaway",     "section",  "blend_out", "completed",
                                        "interrupted", "cancelled"};
    gas_animation_event event;
    *one->log = '\0';
    while (gas_animation_advance(OF(one), time, &event, &one->place)) {
        const size_t length = strlen(one->log);
        (void)snprintf(one->log + length, sizeof one->log - length, "%s%.10g %s %s",
                       length ? ", " : "", gas_to_seconds(event.time), KINDS[event.kind],
                       event.name);
    }
    return one->log;
}

static inline float x_of(actor *one, int joint) {
    gas_pose_reset(one->pose);
    assert_ok(gas_animation_evaluate(one->pose, OF(one), one->scratch, NULL));
    return gas_pose_get(one->pose, joint).translation.x;
}

#endif
