/* Matching an ability's `uses` and `numbers` to what its C code needs.
 *
 * Each need takes the entry that has its name, or else the one in its place in a list, or else its
 * fallback. A number called `range` may also be the ability's own key of that name. Needs come
 * first in what gas_uses and gas_number count, and anything more follows. */
#include "abilities/link_needs.h"

#include "effects/numbers.h"

gasi_code_needs gasi_needs_of(gasi_linker *linker, const gas_ability_desc *desc) {
    const gasi_body_def *body = gasi_body_named_by(linker->defs, desc);
    if (!body) return gasi_list_needs(linker, &desc->needs, NULL, NULL);
    return gasi_list_needs(linker, &body->desc.needs, body->desc.needs_uses,
                           body->desc.needs_numbers);
}

typedef struct text {
    char text[600];
} text;

/* As "body 'Chain'". */
static text name_code(const gas_ability_desc *desc) {
    text name = {"its C code"};
    if (desc->native) gasi_print(name.text, sizeof name.text, "body '%s'", desc->native);
    return name;
}

static text list_needs(gasi_need_list needs) {
    text list;
    gasi_writer writer = gasi_writer_on(list.text, sizeof list.text);
    gasi_write_needs(&writer, needs);
    return list;
}

static gasi_hint nearest_need(gasi_need_list needs, const char *name) {
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (size_t i = 0; i < needs.count; i++)
        if (needs.items[i].name) gasi_nearest_offer(&nearest, needs.items[i].name);
    return gasi_nearest_hint(&nearest);
}

/* Where a fault in a fallback is reported. */
#define AT_CODE(desc) ((desc)->native ? GASI_AT((desc)->native) : GASI_AT((desc)->needs))

/* ---- Uses ---- */

const gas_named_use *gasi_named_use(const gas_ability_desc *desc, const gasi_need *need) {
    for (size_t i = 0; need->name && i < desc->named_uses.count; i++)
        if (gasi_compare_names(desc->named_uses.items[i].name, need->name) == 0)
            return &desc->named_uses.items[i];
    return NULL;
}

/* `listed` is the name in the need's place in the list, and may be empty. False if it is missing.
 */
static bool link_use(gasi_linker *linker, const gas_ability_desc *desc, gasi_need *need,
                     gasi_slice listed, gas_used *used) {
    const gas_named_use *named = gasi_named_use(desc, need);
    if (named)
        *used = gasi_link_needed(linker, GASI_AT(*named), need, gasi_slice_of(named->value));
    else if (listed.length)
        *used = gasi_link_needed(linker, GASI_AT(desc->uses), need, listed);
    else if (need->fallback)
        *used = gasi_link_needed(linker, AT_CODE(desc), need, gasi_slice_of(need->fallback));
    return named || listed.length || need->fallback;
}

static void report_missing_use(gasi_linker *linker, const gas_ability_desc *desc,
                               gasi_need_list needs, const gasi_need *need) {
    const gasi_site *site =
        desc->named_uses.count ? GASI_AT(desc->named_uses) : GASI_AT(desc->uses);
    if (need->name)
        gasi_link_error(linker, site, GAS_ERROR_INVALID,
                        "%s needs `%s`; it uses, by name or in order: %s", name_code(desc).text,
                        need->name, list_needs(needs).text);
    else
        gasi_link_error(linker, site, GAS_ERROR_INVALID, "%s needs it to name, in order: %s",
                        name_code(desc).text, list_needs(needs).text);
}

/* Code that says nothing of its needs, as a tool's stand-in, is given every entry in order. Says
 * whether they all have a place. */
static bool link_other_named_uses(gasi_linker *linker, const gas_ability_desc *desc,
                                  gasi_need_list needs, gas_used *items, size_t *count) {
    bool all_known = true;
    for (size_t i = 0; i < desc->named_uses.count; i++) {
        const gas_named_use *named = &desc->named_uses.items[i];
        if (!needs.count) {
            items[(*count)++] =
                gasi_link_used(linker, GASI_AT(*named), gasi_slice_of(named->value));
        } else if (gasi_find_need(needs, named->name) == needs.count) {
            const gasi_hint hint = nearest_need(needs, named->name);
            gasi_link_error(linker, GASI_AT(*named), GAS_ERROR_UNKNOWN_NAME,
                            "%s uses nothing called '%s'%s%s", name_code(desc).text, named->name,
                            *hint.text            ? hint.text
                            : needs.items[0].name ? "; it uses: "
                                                  : "; give a list, in this order: ",
                            *hint.text ? "" : list_needs(needs).text);
            all_known = false;
        }
    }
    return all_known;
}

void gasi_link_uses_of(gasi_linker *linker, gasi_ability_def *ability) {
    const gasi_code_needs *needs = &ability->code_needs;
    const gas_ability_desc *desc = &ability->desc;
    const gasi_body_def *body = gasi_body_named_by(linker->defs, desc);
    const gasi_uses own = body ? body->uses : (gasi_uses){0};
    const size_t listed = gasi_list_count(desc->uses);
    const size_t placed = listed > needs->uses.count ? listed : needs->uses.count;
    gas_used *items =
        gasi_link_take(linker, own.count + placed + desc->named_uses.count, sizeof *items);
    if (!items) return;
    for (size_t i = 0; i < own.count; i++)
        items[i] = own.items[i];

    size_t count = own.count + placed;
    /* What is missing beside an unknown name is most likely that one. */
    bool may_report = link_other_named_uses(linker, desc, needs->uses, items, &count);
    gasi_slice list = gasi_list_of(desc->uses);
    for (size_t i = 0; i < placed; i++) {
        gasi_slice name;
        if (!gasi_list_next(&list, &name)) name = gasi_slice_of(NULL);
        gas_used *used = &items[own.count + i];
        if (i >= needs->uses.count) {
            *used = gasi_link_used(linker, GASI_AT(desc->uses), name);
        } else if (!link_use(linker, desc, &needs->uses.items[i], name, used) && may_report) {
            report_missing_use(linker, desc, needs->uses, &needs->uses.items[i]);
            may_report = false;
        }
    }
    ability->uses = (gasi_uses){items, count};
    ability->needs = gasi_fill_needs(linker, needs, items + own.count, 0);
}

/* ---- Numbers ---- */

gasi_given_number gasi_number_at(const gas_ability_desc *desc, gasi_need_list needs, size_t place) {
    const gasi_need *need = place < needs.count ? &needs.items[place] : NULL;
    const char *name = need ? need->name : NULL;
    for (size_t i = 0; name && i < desc->named_numbers.count; i++) {
        const gas_named_number *named = &desc->named_numbers.items[i];
        if (gasi_slice_is(gasi_slice_of(named->name), name))
            return (gasi_given_number){&named->value, name, .named = named};
    }
    if (place < desc->numbers.count)
        return (gasi_given_number){&desc->numbers.items[place], .name = name};
    if (name && desc->range.kind && gasi_compare_names(name, "range") == 0)
        return (gasi_given_number){&desc->range, .name = name};
    if (need && need->fallback)
        return (gasi_given_number){&need->formula, name, .is_fallback = true};
    return (gasi_given_number){.name = name};
}

const gasi_term *gasi_link_given_number(gasi_linker *linker, const gas_ability_desc *desc,
                                        const gasi_setting *setting, gasi_given_number given) {
    if (!given.value) return NULL;
    const gasi_site *outer = linker->within;
    const gasi_site *code = AT_CODE(desc);
    if (given.is_fallback) linker->within = code;
    const gasi_term *term = gasi_link_term(linker, setting, given.value);
    linker->within = outer;
    return term;
}

/* Any name will do for a number that only formulas read, so a slip of the pen is no unknown name.
 */
static const gas_named_number *misspelt_as(const gas_ability_desc *desc, gasi_need_list needs,
                                           const char *name) {
    for (size_t i = 0; i < desc->named_numbers.count; i++) {
        const gas_named_number *named = &desc->named_numbers.items[i];
        if (!named->name || gasi_find_need(needs, named->name) < needs.count) continue;
        gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(named->name));
        gasi_nearest_offer(&nearest, name);
        if (*gasi_nearest_hint(&nearest).text) return named;
    }
    return NULL;
}

/* Says whether the number is there. */
static bool check_given(gasi_linker *linker, const gas_ability_desc *desc, gasi_need_list needs,
                        gasi_given_number given) {
    if (given.value && !given.is_fallback) return true;
    const gas_named_number *slip = misspelt_as(desc, needs, given.name);
    if (given.is_fallback) {
        if (slip)
            gasi_link_advise(linker, GASI_AT(*slip), false,
                             gasi_link_text(linker, "%s does not read it; did you mean '%s'?",
                                            name_code(desc).text, given.name));
    } else if (slip) {
        gasi_link_error(linker, GASI_AT(*slip), GAS_ERROR_UNKNOWN_NAME,
                        "%s has no number '%s'; did you mean '%s'?", name_code(desc).text,
                        slip->name, given.name);
    } else {
        gasi_link_error(
            linker,
            desc->named_numbers.count ? GASI_AT(desc->named_numbers) : GASI_AT(desc->numbers),
            GAS_ERROR_INVALID, "%s needs `%s`; its numbers are, by name or in order: %s",
            name_code(desc).text, given.name, list_needs(needs).text);
    }
    return given.is_fallback;
}

static const gasi_term *link_number(gasi_linker *linker, const gasi_ability_def *ability,
                                    const gasi_setting *setting, gasi_given_number given) {
    const gasi_numbers *named = &ability->named_numbers;
    if (given.named) return named->count ? named->terms[given.named - named->items] : NULL;
    if (!given.value) return NULL;
    gasi_link_require(linker, GASI_AT(*given.value), given.value->kind, "the number has no kind");
    const gasi_term *term = gasi_link_given_number(linker, &ability->desc, setting, given);
    if (!given.name) return term;
    return gasi_link_modifiable(linker, setting, term, (gasi_number_use){.name = given.name});
}

void gasi_link_numbers_of(gasi_linker *linker, gasi_ability_def *ability,
                          const gasi_setting *setting) {
    const gasi_need_list needs = ability->code_needs.numbers;
    const gas_ability_desc *desc = &ability->desc;
    const gasi_numbers *named = &ability->named_numbers;
    const size_t placed = desc->numbers.count > needs.count ? desc->numbers.count : needs.count;
    const gasi_term **terms = gasi_link_take(linker, placed + named->count, sizeof(void *));
    const char **names = gasi_link_take(linker, placed + named->count, sizeof(void *));
    if (!terms || !names) return;

    size_t count = 0;
    for (bool none_missing = true; count < placed; count++) {
        const gasi_given_number given = gasi_number_at(desc, needs, count);
        none_missing = none_missing && check_given(linker, desc, needs, given);
        names[count] = given.name;
        terms[count] = link_number(linker, ability, setting, given);
    }
    for (size_t i = 0; i < named->count; i++) {
        if (gasi_find_need(needs, named->items[i].name) < needs.count) continue;
        names[count] = named->items[i].name;
        terms[count++] = named->terms[i];
    }
    ability->numbers = terms;
    ability->number_names = names;
    ability->number_count = count;
}
