/* Plans: what the freeze works out about an effect, so that play need not.
 *
 * Most effects use only numbers, timers, tags, modifiers and cues. planned.c applies, ticks and
 * ends those straight from their plans, and never asks about any other feature. It is made of the
 * same parts as the general way, which is for the rest, and for whatever it declines.
 *
 * A key bars a plan until its row says PLAIN, so a new key is right by default. A world that
 * explains its formulas follows no plan, and tests/abilities/test_plans.c plays each game both
 * ways. */
#ifndef GASI_EFFECTS_PLANS_H
#define GASI_EFFECTS_PLANS_H

#include "world/formulas/link.h"

enum { GASI_LINE_STEPS = 3, GASI_PLANNED_NUMBERS = 32 };

typedef enum gasi_line_input {
    GASI_LINE_CONSTANT,
    GASI_LINE_OF_ATTRIBUTE,
    GASI_LINE_OF_LEVEL,
    GASI_NO_LINE
} gasi_line_input;

/* Most magnitudes only scale and shift one attribute, or the level. Such a one is a line, and needs
 * no machine. Its steps are those of its code, so it gives the same bits. */
typedef struct gasi_line {
    gasi_line_input input;
    uint32_t capture;                           /* Of the attribute. */
    const struct gasi_attribute_def *attribute; /* NULL unless that is its input. */
    const gasi_term *term;
    double value; /* If it is constant. */
    struct {
        double times;
        double plus;
    } steps[GASI_LINE_STEPS];
} gasi_line;

/* `term` may be NULL, which is no line. Nor is an attribute that is not captured. */
gasi_line gasi_line_of(const gasi_term *term);
/* As the formula that negates it. */
gasi_line gasi_negated_line(gasi_line line);

/* If this is not finite, ask the formula, which knows what to make of that. */
GASI_ALWAYS_INLINE double gasi_line_at(const gasi_line *line, double input) {
    for (size_t i = 0; i < GASI_LINE_STEPS; i++)
        input = input * line->steps[i].times + line->steps[i].plus;
    return input;
}

/* Zeroed, it is that of an effect that has no captures, and always goes the general way. */
typedef struct gasi_effect_plan {
    bool applies;               /* Its applications can follow it... */
    bool lives;                 /* ...and the ticks and the end of an instance. */
    bool may_be_intercepted;    /* Some effect has an outgoing interceptor. */
    bool has_lines;             /* Each magnitude is one, and nothing else is captured. */
    uint32_t capture_counts[2]; /* By gas_side. */
    const gasi_term *const *captures[2];
    const double *magnitudes; /* NULL unless they are all constant... */
    const double *numbers;    /* ...and this too if it has a capture or a caller value. */
    bool has_times;           /* The next two are constant, and will do as they are. */
    gas_time duration;
    gas_time period;
} gasi_effect_plan;

void gasi_plan_effects(gasi_linker *linker);

#endif
