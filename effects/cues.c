/* Announcing and listing cues. */
#include "effects/work.h"
#include "world/contexts.h"
#include "world/journal.h"
#include "world/station.h"
#include "world/tag_counts.h"

#include <gaskit/cues.h>

double gasi_cue_magnitude(const gasi_effect_def *def, const gasi_effect *effect) {
    if (!def->modifier_count) return 0;
    return gasi_stacked(def->modifiers[0].op, gasi_numbers_of(effect)[def->needs.capture_count],
                        effect->instance.stacks);
}

void gasi_announce_cues(const gasi_application *app, gas_notice_kind kind,
                        const gasi_effect *effect, double amount) {
    const gasi_tags cues = app->spec.def->cues;
    gasi_work_of(app->world)->cued = app;
    for (size_t i = 0; i < cues.count; i++) {
        gas_notice *notice = gasi_spec_notice(app->world, app->target, kind, &app->spec);
        if (!notice) return;
        notice->tag = cues.items[i];
        notice->amount = amount;
        if (effect) notice->active_effect = gasi_handle_of_effect(app->target, effect);
        gasi_announce_spec(app->world, app->target, notice, &app->spec);
    }
}

void gasi_guess_cues(const gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    const gasi_station *station = app->world->station;
    if (!station || !gasi_passes(app->world, app->target, def->active_if)) return;
    for (size_t i = 0; i < def->cues.count; i++) {
        gas_notice *notice =
            gasi_spec_notice(app->world, app->target, GAS_NOTICE_CUE_ADDED, &app->spec);
        if (!notice) return;
        notice->tag = def->cues.items[i];
        if (def->modifier_count)
            notice->amount =
                gasi_stacked(def->modifiers[0].op, gasi_magnitudes(app)[0], app->spec.stacks);
        if (station->lacks_cue(app->world, notice, def->desc.stacking.by == GAS_STACK_BY_TARGET))
            gasi_announce_spec(app->world, app->target, notice, &app->spec);
    }
}

gas_status gas_execute_cue(gas_world *world, gas_actor actor, const gas_cue *cue,
                           const gas_context *context) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_pointer(world, cue, "the cue") || !gasi_use_tag(world, cue->tag) ||
        !gasi_use_number(world, cue->level, "the cue's level") ||
        !gasi_use_number(world, cue->magnitude, "the cue's magnitude") ||
        !gasi_use_context(world, context) || !gasi_begin_even_on_proxy(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CUE, actor, .tag = cue->tag, .source = cue->source,
                .level = cue->level, .value = cue->magnitude, .context = context);
    gas_notice *notice = gasi_notice_from(world, owner, GAS_NOTICE_CUE_EXECUTED, cue->source);
    if (notice) {
        notice->tag = cue->tag;
        notice->level = cue->level;
        notice->amount = cue->magnitude;
        notice->context = context;
        gasi_announce(world, owner, notice, NULL);
    }
    return gasi_end(world, GAS_OK);
}

size_t gas_active_cues(gas_world *world, gas_actor actor, gas_cue *cues, size_t capacity) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || (capacity && !gasi_use_pointer(world, cues, "the array of cues"))) return 0;
    if (owner->proxy && world->station)
        return world->station->list_cues(world, owner, cues, capacity);
    size_t count = 0;
    GASI_EACH(gasi_effect, effect, world, owner, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        for (size_t i = 0; gasi_is_active(effect) && i < def->cues.count; i++, count++)
            if (count < capacity)
                cues[count] = (gas_cue){def->cues.items[i], effect->instance.source,
                                        effect->instance.level, gasi_cue_magnitude(def, effect),
                                        gasi_handle_of_effect(owner, effect)};
    }
    return count;
}
