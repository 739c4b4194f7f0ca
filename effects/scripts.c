#include "effects/scripts.h"

#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/copying.h"
#include "effects/work.h"
#include "world/contexts.h"

/* ---- The holder ---- */

static const gasi_script *script_of(const gas_world *world, const gasi_record *record) {
    return &gasi_effect_def_of(world, (const gasi_instance *)record)->script;
}

static void find_sides(const gas_world *world, const gasi_record *record, gasi_actor **sides) {
    sides[GASI_SOURCE_SIDE] = gasi_actor_of(world, ((const gasi_instance *)record)->source);
    sides[GASI_TARGET_SIDE] = gasi_owner_of(world, record);
}

/* Its steps may apply the effect again, which replaces what the spec points to. */
static bool copy_spec(gas_world *world, gasi_spec *spec, gasi_tags *ability_tags) {
    spec->context = gasi_copy_context(world, &world->scratch, spec->context);
    if (!spec->extra_count) return true;
    spec->extras = gasi_scratch_copy(world, spec->extras, spec->extra_count * sizeof *spec->extras);
    gas_tag *tags = spec->extras ? gasi_scratch(world, spec->extra_count * sizeof *tags) : NULL;
    ability_tags->items = tags;
    for (size_t i = 0; tags && i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_ABILITY_TAG)
            tags[ability_tags->count++] = gasi_tag_at(world, spec->extras[i].tag);
    return tags;
}

bool gasi_frame_of_effect(gasi_frame *frame, gasi_application *app, gasi_effect *effect) {
    *frame = (gasi_frame){gasi_scope_of(app), app->target, GASI_EFFECTS, &effect->instance.record,
                          .event = &GASI_NOTHING_PASSING};
    frame->scope.host = frame;
    if (!copy_spec(app->world, &app->spec, &frame->ability_tags)) return false;
    frame->context = app->spec.context;
    return true;
}

static void open_frame(gas_world *world, gasi_record *record, void (*use)(gasi_frame *, void *),
                       void *user) {
    gasi_actor *owner = gasi_owner_of(world, record);
    if (owner->proxy) return;
    gasi_application app;
    gasi_view_effect(&app, world, owner, (gasi_effect *)record);
    gasi_frame frame;
    if (gasi_frame_of_effect(&frame, &app, (gasi_effect *)record)) use(&frame, user);
}

static bool is_dormant(const gasi_record *record) {
    return ((const gasi_instance *)record)->inhibited;
}

/* An interceptor is in the middle of a change, which it must not finish. */
static bool begin_step(const gasi_frame *frame) {
    return frame->interception || gasi_begin(frame->scope.world, frame->self);
}

static void end_step(const gasi_frame *frame) {
    if (!frame->interception) gasi_end(frame->scope.world, GAS_OK);
}

static void variable_changed(const gasi_frame *frame) {
    gas_world *world = frame->scope.world;
    gasi_effect *effect = (gasi_effect *)frame->record;
    if (!begin_step(frame)) return;
    gasi_application app;
    gasi_view_effect(&app, world, frame->self, effect);
    gasi_reevaluate(&app, effect);
    if (app.spec.def->grant_abilities && gasi_is_active(effect))
        app.spec.def->grant_abilities(world, frame->self, effect, GASI_UPDATE_LEVELS);
    end_step(frame);
}

static void end(const gasi_frame *frame, bool cancelled) {
    (void)cancelled;
    gas_world *world = frame->scope.world;
    if (!gasi_is_live(frame->record) || !begin_step(frame)) return;
    gasi_remove_effect(world, frame->self, (gasi_effect *)frame->record, GAS_REMOVED_EARLY);
    end_step(frame);
}

static gas_time time_left(const gasi_frame *frame) {
    return gasi_time_left_of(frame->scope.world, (const gasi_effect *)frame->record);
}

const gasi_holder GASI_EFFECT_HOLDER = {script_of,
                                        find_sides,
                                        open_frame,
                                        is_dormant,
                                        .variable_changed = variable_changed,
                                        .end = end,
                                        .time_left = time_left};

/* ---- What happens to it ---- */

static gasi_passing passing_of(const gasi_application *app, const gasi_effect *effect,
                               uint32_t old_stacks) {
    const double stacks = effect->instance.stacks;
    return (gasi_passing){app->spec.source,
                          app->target->handle,
                          stacks - old_stacks,
                          old_stacks,
                          stacks,
                          app->spec.level,
                          .tags = gasi_tags_of_spec(app->world, &app->spec),
                          .ability = app->spec.ability};
}

static void raise_own(const gasi_application *app, gasi_effect *effect, gasi_trigger_cause cause,
                      gasi_passing event) {
    if (!effect->instance.inhibited || cause >= GASI_BY_EXPIRY)
        gasi_raise_triggers(app->world, GASI_EFFECTS, &effect->instance.record, cause, &event);
}

void gasi_announce_with_extras(const gasi_application *app, gas_notice *notice) {
    gasi_firing *firing = gasi_firing_in(app->world);
    firing->announced = gasi_tags_of_spec(app->world, &app->spec);
    gasi_announce_spec(app->world, app->target, notice, &app->spec);
    firing->announced = (gasi_tags){0};
}

void gasi_clear_cells(const gasi_application *app, gasi_effect *effect) {
    const gasi_cells *cells = &app->spec.def->script.cells;
    memset((char *)effect + cells->start, 0, cells->bytes);
}

void gasi_raise_landing(const gasi_application *app, gasi_effect *effect, uint32_t old_stacks) {
    if (!old_stacks)
        gasi_note_places(app->world, GASI_EFFECTS, &effect->instance.record, GASI_BOTH_SIDES);
    raise_own(app, effect, GASI_BY_LANDING, passing_of(app, effect, old_stacks));
    gasi_raise_change(app, effect, old_stacks);
}

void gasi_raise_change(const gasi_application *app, gasi_effect *effect, uint32_t old_stacks) {
    if (old_stacks != effect->instance.stacks)
        raise_own(app, effect, GASI_BY_STACKS, passing_of(app, effect, old_stacks));
    gasi_test_trigger_conditions(app->world, GASI_EFFECTS, &effect->instance.record);
}

void gasi_raise_tick(const gasi_application *app, gasi_effect *effect) {
    gasi_passing event = passing_of(app, effect, effect->instance.stacks);
    if (app->executed) event.amount = app->first_change.amount;
    event.value = app->share != 0 ? app->share : 1;
    raise_own(app, effect, GASI_BY_TICK, event);
}

void gasi_raise_end(const gasi_application *app, gasi_effect *effect, gas_removal reason) {
    gasi_passing event = passing_of(app, effect, effect->instance.stacks);
    event.cancelled = reason != GAS_EXPIRED;
    if (event.cancelled) event.source = gasi_work_of(app->world)->remover;
    if (reason != GAS_REMOVED_WITH_ACTOR)
        raise_own(app, effect, event.cancelled ? GASI_BY_REMOVAL : GASI_BY_EXPIRY, event);
    raise_own(app, effect, GASI_BY_ANY_END, event);
}
