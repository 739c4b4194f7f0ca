/* Animation's notices as lines of a log. */
#include "motion/animation/state.h"

/* A notice may have been made by hand, so its number may be any. */
static const char *name_at(const gasi_roster *names, double index) {
    return index >= 0 && index < GAS_MAX_ANIMATOR_ITEMS ? gasi_roster_name(names, (int)index) : "";
}

static void describe_montage(gasi_writer *writer, const gas_defs *defs, const gas_notice *notice) {
    static const char *const DEEDS[] = {[GAS_MONTAGE_BLEND_OUT] = "blends out",
                                        [GAS_MONTAGE_COMPLETED] = "completes",
                                        [GAS_MONTAGE_INTERRUPTED] = "is interrupted",
                                        [GAS_MONTAGE_CANCELLED] = "is cancelled"};
    const gasi_montage_def *def = gasi_def_of(defs, GAS_KIND_MONTAGE, notice->montage.id);
    const char *name = def ? def->def.name : "montage";
    if (notice->reason == GAS_MONTAGE_STARTED)
        gasi_write(writer, " plays %s", name);
    else if (notice->reason == GAS_MONTAGE_SECTION)
        gasi_write(writer, "'s %s enters section %s", name,
                   name_at(def ? &def->built->section_names : NULL, notice->value));
    else if (notice->reason < GASI_COUNT(DEEDS) && DEEDS[notice->reason])
        gasi_write(writer, "'s %s %s", name, DEEDS[notice->reason]);
    else
        gasi_write(writer, "'s %s reaches %s", name, gas_tag_name(defs->tags, notice->tag));
}

static void describe_machine(gasi_writer *writer, const gas_defs *defs, const gas_notice *notice) {
    const gasi_animator_def *def = gasi_def_of(defs, GAS_KIND_ANIMATOR, notice->animator.id);
    const char *state = name_at(def ? GASI_LISTED(def->built, STATES) : NULL, notice->value);
    if (notice->reason == GAS_ANIMATION_LINKED)
        gasi_write(writer, " links %s",
                   notice->clip_set.id ? gas_name(defs, notice->clip_set.id) : "its own clips");
    else if (notice->reason == GAS_ANIMATION_STATE)
        gasi_write(writer, " enters state %s", state);
    else if (notice->reason == GAS_ANIMATION_RUNAWAY)
        gasi_write(writer, "'s transitions go round in a circle, and stop in state %s", state);
    else
        gasi_write(writer, "'s animation reaches %s", gas_tag_name(defs->tags, notice->tag));
}

bool gasi_describe_animation(gasi_writer *writer, gas_world *world, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_ANIMATION && notice->kind != GAS_NOTICE_MONTAGE) return false;
    gasi_write_actor(writer, world, notice->actor);
    (notice->kind == GAS_NOTICE_MONTAGE ? describe_montage : describe_machine)(writer, world->defs,
                                                                               notice);
    return true;
}
