/* Linking the numbers that effects modify, and the modifiers that do so. */
#include "effects/numbers.h"
#include "effects/secrets.h"

/* ---- Their names ---- */

static gasi_modified_number *find_number(const gasi_linker *linker, const char *name) {
    gasi_modified_number *number = linker->modified_numbers;
    while (number && gasi_compare_names(number->attribute.def.name, name) != 0)
        number = number->next;
    return number;
}

static void add_number(gasi_linker *linker, const char *name) {
    gasi_modified_number *added =
        find_number(linker, name) ? NULL : gasi_link_take(linker, 1, sizeof *added);
    if (!added) return;
    gasi_modified_number *last = linker->modified_numbers;
    const uint32_t id =
        last ? last->attribute.def.id : linker->defs->kinds[GAS_KIND_ATTRIBUTE].count;
    added->attribute.def = (gasi_def){
        .name = name, .kind = GAS_KIND_ATTRIBUTE, .id = id + 1, .audience = GAS_FOR_OWNER};
    added->next = last;
    linker->modified_numbers = added;
}

static void gather_from(gasi_linker *linker, void *def) {
    const gas_effect_desc *desc = &((gasi_effect_def *)def)->desc;
    for (size_t i = 0; i < desc->modifiers.count; i++)
        if (desc->modifiers.items[i].number) add_number(linker, desc->modifiers.items[i].number);
}

void gasi_gather_modified_numbers(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_EFFECT, gather_from);
}

static bool is_for_server(const gasi_linker *linker, const gasi_term *term) {
    return gasi_secret_of_term(linker->defs, term, (gasi_parties){{0}, {0}}).audience ==
           GAS_FOR_SERVER;
}

/* Says whether it has made any number a secret. */
static bool spread_secrets_of(const gasi_linker *linker, const gasi_effect_def *effect) {
    bool spread = false;
    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gasi_modifier *modifier = &effect->modifiers[i];
        if (!modifier->number || modifier->attribute->def.audience == GAS_FOR_SERVER) continue;
        if (!is_for_server(linker, modifier->magnitude) &&
            !is_for_server(linker, modifier->if_source) &&
            !is_for_server(linker, modifier->verdict))
            continue;
        modifier->number->attribute.def.audience = GAS_FOR_SERVER;
        spread = true;
    }
    return spread;
}

/* An actor's effects are its owner's to know, unless one is made from what only a server knows. One
 * number may be made from another. */
void gasi_find_audiences_of_numbers(gasi_linker *linker) {
    const gas_defs *defs = linker->defs;
    for (bool again = linker->modified_numbers; again;) {
        again = false;
        for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_EFFECT].count; id++)
            again = spread_secrets_of(linker, gasi_def_at(defs, GAS_KIND_EFFECT, id)) || again;
    }
}

/* ---- Modifiers ---- */

static gasi_def_list link_holders(gasi_linker *linker, const char *const *names) {
    static const gas_kind KINDS[] = {GAS_KIND_ABILITY, GAS_KIND_EFFECT};
    const gasi_def **holders =
        gasi_link_take(linker, gasi_list_count(*names) * GASI_COUNT(KINDS), sizeof(void *));
    size_t count = 0;
    for (gasi_slice list = gasi_list_of(*names), name; holders && gasi_list_next(&list, &name);) {
        const size_t before = count;
        for (size_t i = 0; i < GASI_COUNT(KINDS); i++) {
            const gasi_def *def = gasi_defs_find(linker->defs, KINDS[i], name, false, NULL);
            if (def) holders[count++] = def;
        }
        if (count == before)
            gasi_link_error(linker, GASI_AT(*names), GAS_ERROR_UNKNOWN_NAME,
                            "no ability or effect is named '%.*s'", GASI_SHOW(name));
    }
    return (gasi_def_list){holders, count};
}

gasi_attribute_def *gasi_link_number_modifier(gasi_linker *linker, const gasi_effect_def *effect,
                                              const gas_modifier_desc *desc,
                                              gasi_modifier *modifier) {
    gasi_link_require(linker, GASI_AT(desc->number), effect->lasting_modifiers,
                      "a number has no base to change, so only an effect with a duration and no "
                      "period can modify one");
    gasi_link_require(linker, GASI_AT(desc->attribute),
                      !desc->attribute || gasi_compare_names(desc->number, "cost") == 0,
                      "beside a number it picks one part of a cost, so it needs `number: cost`");
    modifier->number = find_number(linker, desc->number);
    modifier->is_for_next_run = effect->desc.spends_stacks;
    modifier->paid_in = gasi_link_def(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    if (desc->of) modifier->of = link_holders(linker, &desc->of);
    return modifier->number ? &modifier->number->attribute : NULL;
}

/* ---- The terms that read them ---- */

/* NULL after a mistake. */
static gasi_term *bind_reader(gasi_binder *binder, const gasi_number_use *use,
                              const gasi_input *input, gasi_term *operands) {
    gasi_term *term = gasi_make_term(binder->linker, GASI_OP_NAME, NULL, NULL);
    if (!term) return NULL;
    term->text = gasi_slice_of(use->name);
    term->side = binder->setting->has_owner_apart ? GASI_OWNER_SIDE : GASI_SOURCE_SIDE;
    term->snapshot = use->snapshot;
    term->subject = use->number;
    term->details = use;
    term->operands = operands;
    gasi_bind_input(binder, term, input);
    return term->op == GASI_OP_INPUT ? term : NULL;
}

/* An effect captures its source before it has a target, and keeps that when the source has gone.
 * Play or a patch may still change its base, so what it captures is what the modifiers do to any
 * base. */
static gasi_term *bind_shaped(gasi_binder *binder, const gasi_number_use *use, gasi_term *base) {
    static const gasi_input *const PARTS[] = {&GASI_NUMBER_PRE_INPUT, &GASI_NUMBER_SCALE_INPUT,
                                              &GASI_NUMBER_POST_INPUT};
    gasi_term *last = base;
    for (size_t i = 0; i < GASI_COUNT(PARTS); i++) {
        last = last->next = bind_reader(binder, use, PARTS[i], NULL);
        if (!last || !gasi_finish_operand(binder, last)) return NULL;
    }
    return bind_reader(binder, use, &GASI_SHAPED_NUMBER_INPUT, base);
}

gasi_term *gasi_bind_modifiable(gasi_binder *binder, gasi_term *base, gasi_number_use use) {
    gasi_linker *linker = binder->linker;
    gasi_modified_number *number = find_number(linker, use.name);
    if (!number || !base) return base;
    number->is_found = true;
    gasi_number_use *kept = gasi_link_take(linker, 1, sizeof *kept);
    if (!kept || (!base->code && !gasi_finish_operand(binder, base))) return NULL;
    *kept = use;
    kept->number = &number->attribute;
    kept->holder = linker->def;
    kept->next = linker->number_uses;
    linker->number_uses = kept;
    if (binder->setting->capturing && !use.is_rate) return bind_shaped(binder, kept, base);
    return bind_reader(binder, kept, &GASI_NUMBER_INPUT, base);
}

const gasi_term *gasi_link_modifiable(gasi_linker *linker, const gasi_setting *setting,
                                      const gasi_term *base, gasi_number_use use) {
    gasi_binder binder = gasi_binder_for(linker, NULL, setting, NULL);
    gasi_term *term = gasi_bind_modifiable(&binder, (gasi_term *)base, use);
    return term != base && gasi_finish_operand(&binder, term) ? term : base;
}

const gasi_term *gasi_link_built_in_number(gasi_linker *linker, const gasi_setting *setting,
                                           const gasi_numbers *own, const gasi_term *base,
                                           gasi_number_use use) {
    for (size_t i = 0; i < own->count; i++)
        if (gasi_compare_names(own->items[i].name, use.name) == 0) return base;
    return gasi_link_modifiable(linker, setting, base, use);
}

/* ---- The pace of a timer ---- */

void gasi_link_pace(gasi_linker *linker, const gasi_setting *setting, gasi_effect_def *effect,
                    const gasi_term *length, const char *rate) {
    if (!length && !find_number(linker, rate)) return;
    const gasi_number_use use = {rate, .has_least = true, .least = GASI_SLOWEST_RATE,
                                 .is_live = true, .is_rate = true};
    gasi_term *dividend = length ? (gasi_term *)length : gasi_make_number(linker, 1);
    gasi_term *divisor =
        (gasi_term *)gasi_link_modifiable(linker, setting, gasi_make_number(linker, 1), use);
    if (!dividend || !divisor) return;

    gasi_binder binder = gasi_binder_for(linker, NULL, setting, NULL);
    gasi_term *quotient = gasi_make_term(linker, GASI_OP_DIVIDE, dividend, divisor);
    gasi_term *stretch = gasi_make_term(linker, GASI_OP_INPUT, quotient, NULL);
    if (!stretch || !gasi_finish_operand(&binder, quotient)) return;
    /* It is taken last, and only gasi_restretch takes it again. */
    stretch->input = &GASI_STRETCH_INPUT;
    stretch->side = GASI_TARGET_SIDE;
    stretch->snapshot = true;
    gasi_add_capture(linker, &effect->needs, stretch, "stretch");
    effect->stretch = stretch;
}
