/* Effects catching up with their owner's tags: remove_if, active_if and if_target. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "world/tag_counts.h"

enum { MOST_FLIPS = 8 };

static void set_inhibited(const gasi_application *app, gasi_effect *effect, bool inhibited) {
    gas_world *world = app->world;
    const gasi_effect_def *def = app->spec.def;
    effect->instance.inhibited = inhibited;
    gasi_touch_record(world, app->target, &effect->instance.record);
    gasi_announce_effect(app, effect,
                         inhibited ? GAS_NOTICE_EFFECT_INHIBITED : GAS_NOTICE_EFFECT_RESUMED, 0,
                         effect->instance.stacks);
    gasi_grant_tags(world, app->target, def->grants, inhibited ? -1 : 1);
    gasi_update_modifiers(app, effect);
    gasi_set_abilities_and_cues(app, effect, !inhibited);
    if (inhibited || !effect->period || def->desc.resume == GAS_RESUME_KEEP) return;
    gasi_restart_period(world, app->target, effect);
    if (def->desc.resume == GAS_RESUME_TICK) gasi_tick(world, app->target, effect, NULL);
}

void gasi_settle_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    const gasi_tags own = gasi_own_tags(def, effect);
    if (def->remove_if && gasi_matches_without(world, actor, def->remove_if, own)) {
        gasi_remove_effect(world, actor, effect, GAS_REMOVED_EARLY);
        return;
    }
    uint8_t *flips = &effect->instance.flips;
    bool inhibited = *flips > MOST_FLIPS ||
                     (def->active_if && !gasi_matches_without(world, actor, def->active_if, own));
    if (inhibited != effect->instance.inhibited && ++*flips > MOST_FLIPS) {
        gasi_runaway(world,
                     "effect '%s' kept switching on and off; it stays inhibited until the next "
                     "change of tags",
                     def->def.name);
        inhibited = true;
        actor->listening |= GASI_LISTEN_EVERY_TAG;
    }
    if (inhibited != effect->instance.inhibited)
        set_inhibited(&app, effect, inhibited);
    else if (def->follows_target)
        gasi_update_modifiers(&app, effect);
}

bool gasi_settle_effects(gas_world *world, gasi_actor *actor, bool again) {
    bool any = false;
    gasi_index_row row = gasi_first_role(GASI_ROLE_CONDITIONAL);
    for (gasi_effect *effect; !again && (effect = gasi_next_role(world, actor, &row));)
        effect->instance.flips = 0;
    row = gasi_first_role(GASI_ROLE_CONDITIONAL);
    for (gasi_effect *effect; (effect = gasi_next_role(world, actor, &row)); any = true) {
        gasi_settle_effect(world, actor, effect);
        /* The oldest has first say in every change. */
        if (actor->unsettled) row = gasi_first_role(GASI_ROLE_CONDITIONAL);
        actor->unsettled = false;
    }
    return any;
}
