#include "effects/workings.h"

enum { LONGEST_WORKING = 1024 };

/* Says so if it has been cut short. NULL if it is empty. */
static const char *keep(gasi_arena *arena, gasi_writer *writer) {
    if (!writer->length) return NULL;
    gasi_mark_if_cut(writer);
    return gasi_arena_text(arena, writer->buffer, writer->length);
}

const char **gasi_write_workings(gasi_application *app) {
    const gasi_effect_def *def = app->spec.def;
    gasi_arena *scratch = &app->world->scratch;
    const char **workings = gasi_arena_zeroed(scratch, def->modifier_count, sizeof *workings);
    for (uint32_t i = 0; workings && i < def->modifier_count; i++) {
        char text[LONGEST_WORKING];
        gasi_writer writer = gasi_writer_on(text, sizeof text);
        gasi_explain_modifier(&writer, app, i);
        const gasi_modifier *modifier = &def->modifiers[i];
        if (writer.length && app->spec.stacks > 1 && !modifier->counts_stacks &&
            modifier->op != GAS_OVERRIDE)
            gasi_write(&writer, ", for each of %u stacks", (unsigned)app->spec.stacks);
        workings[i] = keep(scratch, &writer);
    }
    return workings;
}

/* NULL if the host has not asked for that kind, or if an interceptor has stopped the change. */
static gas_notice *find_notice(const gasi_application *app, size_t from, gas_notice_kind kind,
                               uint64_t attribute) {
    const gasi_array *notices = &app->world->outbox.notices;
    for (size_t i = from; i < notices->count; i++) {
        gas_notice *notice = (gas_notice *)notices->items + i;
        if (notice->kind == kind && notice->effect.id == app->spec.def->def.handle &&
            notice->attribute.id == attribute)
            return notice;
    }
    return NULL;
}

void gasi_show_working(const gasi_application *app, const char **workings, uint32_t modifier,
                       size_t from) {
    const char *working = workings ? workings[modifier] : NULL;
    const uint64_t attribute = app->spec.def->modifiers[modifier].attribute->def.handle;
    gas_notice *notice = working ? find_notice(app, from, GAS_NOTICE_EXECUTED, attribute) : NULL;
    if (notice) notice->text = gasi_arena_text(&app->world->outbox.arena, working, strlen(working));
}

static const gasi_term *formula_that_refused(const gasi_application *app,
                                             gas_effect_refusal refusal) {
    if (refusal == GAS_EFFECT_APPLY_IF) return app->spec.def->apply_if->formula;
    if (refusal == GAS_EFFECT_REMOVE_IF) return app->spec.def->remove_if->formula;
    return app->unanswered;
}

void gasi_show_refusal(gasi_application *app, gas_effect_refusal refusal, size_t from) {
    const gasi_term *formula = formula_that_refused(app, refusal);
    gas_notice *notice = formula ? find_notice(app, from, GAS_NOTICE_EFFECT_REFUSED, 0) : NULL;
    if (!notice) return;
    gasi_scope scope = gasi_scope_of(app);
    /* For remove_if, the tags of the instance that it would have joined did not count. */
    const bool may_join = refusal == GAS_EFFECT_REMOVE_IF && app->spec.def->desc.stacking.by;
    const gasi_effect *stack = may_join ? gasi_find_stack(app) : NULL;
    if (stack) scope.own = gasi_own_tags(app->spec.def, stack);
    char text[LONGEST_WORKING];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_term(&writer, formula, &scope, scope.captured);
    notice->text = keep(&app->world->outbox.arena, &writer);
}
