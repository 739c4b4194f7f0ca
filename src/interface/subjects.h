/* What a tooltip is about, and the applications that work out its numbers. */
#ifndef GASI_INTERFACE_SUBJECTS_H
#define GASI_INTERFACE_SUBJECTS_H

#include "effects/application.h"

#include <gaskit/interface.h>

typedef struct gasi_subject {
    gas_world *world;
    const gasi_def *def;  /* An ability, an effect, a template or an attribute. */
    gasi_effect *running; /* May be NULL, as may both actors. */
    gasi_actor *owner;
    gasi_actor *target;
    gasi_spec spec; /* Its level, stacks, ability and caller values. */
} gasi_subject;

/* False, with the error set, if it will not do. Either way, end with gasi_done_reading. */
bool gasi_use_subject(gas_world *world, const gas_subject *given, gasi_subject *subject);
/* Makes it the owner's grant of that ability. With no grant, it keeps its level. False when out of
 * memory. */
bool gasi_turn_to_ability(gasi_subject *subject, const gasi_def *ability);

/* The effect itself, or a template's life. NULL for any other definition. */
const gasi_effect_def *gasi_effect_within(const gasi_def *def);
/* Whether that is the subject's effect, and is running. */
bool gasi_is_running(const gasi_subject *subject, const gasi_effect_def *effect);
/* Views the running effect, or else starts an application that has taken its captures and is never
 * applied. False when out of memory. */
bool gasi_imagine(gasi_application *app, const gasi_subject *subject,
                  const gasi_effect_def *effect);

/* NaN if it has no answer, needs a caller value that is not given, or a client cannot know it. */
double gasi_shown_value(gasi_application *app, const gasi_term *term);
/* The same for one of the application's modifiers, with its stacks. */
double gasi_shown_magnitude(const gasi_subject *subject, gasi_application *app, uint32_t modifier);

/* NULL unless it is of a kind that has one. `def` may be NULL. */
const gas_display_desc *gasi_display_of(const gasi_def *def);

#endif
