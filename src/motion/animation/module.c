/* Animation, as the world sees it. */
#include "motion/animation/packing.h"

#include <gaskit/abilities.h>
#include <gaskit/task_kinds.h>

static void fire(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    (void)record, (void)offset;
    gasi_deliver_animation_event(world, actor);
}

#define AT(list) [(list)-GASI_CAMERAS_LISTS_END]
static const gasi_list_kind LISTS[] = {
    AT(GASI_ANIMATIONS) = {.name = "animation",
                           .type = GASI_LIST_RECORDS,
                           .row = &GASI_ANIMATED,
                           .kind = GAS_KIND_ANIMATOR,
                           .fire = fire},
    AT(GASI_MONTAGES) = {.name = "montages",
                         .type = GASI_LIST_RECORDS,
                         .row = &GASI_MONTAGE_FIELDS,
                         .kind = GAS_KIND_MONTAGE},
    AT(GASI_HISTORIES) = {.name = "hitbox_history",
                          .type = GASI_LIST_RECORDS,
                          .row = &GASI_HISTORY,
                          .kind = GAS_KIND_SKELETON},
};

static gas_status define(gas_defs *defs) {
    gas_status status = gas_define_task_kind(defs, &GASI_MONTAGE_TASK);
    if (status == GAS_OK) status = gasi_define_montage_node(defs);
    if (status == GAS_OK) status = gas_define_body(defs, &GASI_MONTAGE_BODY);
    if (status == GAS_OK) status = gas_define_body(defs, &GASI_ANIMATE_BODY);
    return status == GAS_OK ? gas_define_body(defs, &GASI_EQUIP_BODY) : status;
}

static const char *validate(gas_world *world, gasi_actor *actor) {
    const gasi_animated *animated = gasi_only_record(world, actor, GASI_ANIMATIONS);
    if (gasi_count(world, actor, GASI_ANIMATIONS) > 1 ||
        gasi_count(world, actor, GASI_HISTORIES) > 1)
        return "it has two animations, or two hitbox histories";
    if (!animated)
        return gasi_count(world, actor, GASI_MONTAGES) ? "a montage has no animator" : NULL;
    if (animated->queued || animated->machine.announce || animated->machine.closing)
        return "its animation was left in mid-change";
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES) {
        if (playing->unannounced || playing->play.announce ||
            playing->play.stage == GASI_PLAY_ENDED)
            return "a montage was left in mid-change";
        if (playing->play.rate > 0 && animated->timer.phase == GASI_STOPPED &&
            animated->now < GAS_TIME_MAX / 2 && gasi_is_playing(&playing->play))
            return "a montage is playing with no timer";
    }
    return NULL;
}

const gasi_module GASI_ANIMATION_MODULE = {.lists = LISTS,
                                           .list_count = GASI_COUNT(LISTS),
                                           .define = define,
                                           .link = gasi_link_animation,
                                           .describe = gasi_describe_animation,
                                           .destroy = gasi_remove_animation,
                                           .mend = gasi_mend_animation,
                                           .outline = gasi_outline_montage,
                                           .refresh = gasi_refresh_animation,
                                           .orphaned = gasi_orphan_animation,
                                           .validate = validate};
