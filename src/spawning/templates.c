/* Defining and linking templates. */
#include "spawning/templates.h"

#include "spawning/keys.h"

typedef struct life_name {
    char text[2 * GAS_MAX_NAME_BYTES];
} life_name;

static life_name name_of_life(const gasi_template_def *from) {
    life_name name;
    gasi_print(name.text, sizeof name.text, "%s (life)", from->def.name);
    return name;
}

static gasi_effect_def *find_life(const gas_defs *defs, const gasi_template_def *from) {
    const life_name name = name_of_life(from);
    return gasi_name_map_find(&defs->kinds[GAS_KIND_EFFECT].by_name, gasi_slice_of(name.text));
}

gas_status gas_define_template(gas_defs *defs, const gas_template_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gasi_template_def *from =
        gasi_define(defs, GAS_KIND_TEMPLATE, sizeof *from, &GASI_TEMPLATE_KEYS, desc);
    if (!from) return gasi_defs_status(defs);
    gasi_effect_def *life = gasi_define_generated_effect(defs, name_of_life(from).text);
    if (!life || !gasi_define_name(defs, GAS_KIND_LABEL, from->def.name))
        return gasi_defs_undo(defs, mark);
    life->def.part_of = &from->def;
    return GAS_OK;
}

/* The two share their lists, which are packed and never change. */
static void describe_life(gas_effect_desc *life, const gas_template_desc *from) {
    const bool has_end = from->duration.kind || from->duration.value != 0;
    *life = (gas_effect_desc){
        life->name,
        has_end ? from->duration : (gas_magnitude)GAS_INFINITE,
        from->period,
        from->skip_first_tick,
        .clock = from->clock,
        .tags = from->tags,
        .grants_tags = from->grants_tags,
        .cues = from->cues,
        .grants_abilities = {from->grants_abilities.items, from->grants_abilities.count,
                             from->grants_abilities.stride},
        .on_apply = from->on_apply,
        .named_numbers = {from->named_numbers.items, from->named_numbers.count,
                          from->named_numbers.stride},
        .script = from->script};
}

/* Only now is it known what each inherits. */
bool gasi_declare_lives(gas_defs *defs) {
    gasi_def **all = defs->all.items;
    for (size_t i = defs->built_in; i < defs->all.count; i++)
        if (all[i]->part_of && all[i]->part_of->kind == GAS_KIND_TEMPLATE)
            describe_life(&((gasi_effect_def *)all[i])->desc,
                          &((const gasi_template_def *)all[i]->part_of)->desc);
    return true;
}

/* ---- Linking ---- */

static const gasi_term *link_amount(gasi_linker *linker, const gasi_setting *setting,
                                    const gas_magnitude *magnitude, double least) {
    const gasi_term *term = gasi_link_term(linker, setting, magnitude);
    if (term && term->constant && term->value < least)
        gasi_link_error(linker, GASI_AT(*magnitude), GAS_ERROR_INVALID, "it is below %d",
                        (int)least);
    return term;
}

/* A size that its shape would ignore, or cannot do without, is a slip. */
static const gasi_term *link_size(gasi_linker *linker, const gasi_setting *setting,
                                  const gas_magnitude *size, bool is_used, bool is_needed) {
    const gasi_term *term = link_amount(linker, setting, size, 0);
    const bool is_given = size->kind || size->value != 0;
    gasi_link_require(linker, GASI_AT(*size), is_used || !is_given, "this shape has no such size");
    gasi_link_require(linker, GASI_AT(*size), is_given || !is_needed, "this shape needs it");
    return term;
}

static gasi_touch_terms link_touch(gasi_linker *linker, const gasi_setting *setting,
                                   const gas_touch_desc *desc) {
    const bool is_cone = desc->shape == GAS_SHAPE_CONE;
    const bool is_ring = desc->shape == GAS_SHAPE_RING;
    const bool is_box = desc->shape == GAS_SHAPE_BOX;
    const bool is_long = is_box || desc->shape == GAS_SHAPE_LINE;
    gasi_touch_terms terms;
    terms.radius = link_size(linker, setting, &desc->radius, !is_long, is_cone || is_ring);
    terms.inner_radius = link_size(linker, setting, &desc->inner_radius, is_ring, false);
    terms.angle = link_size(linker, setting, &desc->angle, is_cone, is_cone);
    terms.length = link_size(linker, setting, &desc->length, is_long, is_long);
    terms.width = link_size(linker, setting, &desc->width, is_long, is_box);
    terms.height = link_size(linker, setting, &desc->height, is_box, false);
    terms.max = link_amount(linker, setting, &desc->max, 1);
    terms.after = link_amount(linker, setting, &desc->after, 0);
    const gasi_setting of_other = {
        "`where`", GASI_NEEDS_OWNER | GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
        "it reads the owner as source, and the other actor as target", GASI_TARGET_SIDE,
        .needs = setting->needs};
    terms.where = gasi_link_condition(linker, &of_other, &desc->where);
    terms.applies = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->applies);
    return terms;
}

static const gasi_first_base *link_bases(gasi_linker *linker, const gasi_setting *setting,
                                         const gas_template_desc *desc) {
    gasi_first_base *bases = gasi_link_take(linker, desc->attributes.count, sizeof *bases);
    for (size_t i = 0; bases && i < desc->attributes.count; i++) {
        const gas_named_number *given = &desc->attributes.items[i];
        if (gasi_link_require(linker, GASI_AT(*given), given->name, "it names no attribute"))
            bases[i].attribute =
                gasi_link_def_at(linker, GASI_AT(*given), GAS_KIND_ATTRIBUTE, given->name);
        bases[i].value = gasi_link_term(linker, setting, &given->value);
    }
    return bases;
}

void gasi_link_template(gasi_linker *linker, void *def) {
    gasi_template_def *from = def;
    const gas_template_desc *desc = &from->desc;
    gasi_effect_def *life = find_life(linker->defs, from);
    life->ending = gasi_life_is_ending;
    from->life = life;
    from->label = gasi_link_def_at(linker, NULL, GAS_KIND_LABEL, from->def.name);
    from->sets = gasi_link_defs(linker, GAS_KIND_ATTRIBUTE_SET, &desc->sets);

    const gasi_setting at_birth = gasi_with_numbers(
        (gasi_setting){"a template", GASI_NEEDS_OWNER | GASI_NEEDS_TARGET,
                       "it is worked out before the actor is there, and its owner is source",
                       GASI_NO_SIDE, .needs = &(gasi_needs){0}},
        &life->named_numbers);
    from->bases = link_bases(linker, &at_birth, desc);
    from->limit = link_amount(linker, &at_birth, &desc->limit, 1);
    if (desc->touch) from->touch = link_touch(linker, &at_birth, desc->touch);
}
