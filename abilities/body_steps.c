/* Linking the steps of a body into an ability that names it, with that one's uses and numbers. */
#include "abilities/scripts.h"
#include "actions/link.h"

#include <stdlib.h>

/* ---- "$1" is the first of the ability's uses ---- */

/* Empty if there is none. */
static gasi_slice use_at(const gasi_ability_def *ability, unsigned long place) {
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(ability->desc.uses); gasi_list_next(&list, &name);)
        if (--place == 0) return name;
    return gasi_slice_of("");
}

static const char *fill_in_text(gasi_linker *linker, const gasi_ability_def *ability,
                                const char *text) {
    if (!text || text[0] != '$' || text[1] < '1' || text[1] > '9') return text;
    char *end;
    const gasi_slice name = use_at(ability, strtoul(text + 1, &end, 10));
    if (*end || !name.length) return text;
    return gasi_link_text(linker, "%.*s", (int)name.length, name.text);
}

/* Gives a copy of the steps, or NULL when out of memory. */
static const gas_step_desc *fill_in(gasi_linker *linker, const gasi_ability_def *ability,
                                    gasi_step_descs steps) {
    if (!steps.count) return NULL;
    gas_step_desc *copies = gasi_link_take(linker, steps.count, sizeof *copies);
    for (size_t i = 0; copies && i < steps.count; i++) {
        gas_step_desc *step = &copies[i];
        *step = steps.items[i];
        gas_option *options = gasi_link_take(linker, step->options.count + 1, sizeof *options);
        if (!options) return NULL;
        for (size_t k = 0; k < step->options.count; k++)
            options[k] = (gas_option){step->options.items[k].name,
                                      fill_in_text(linker, ability, step->options.items[k].value)};
        step->options.items = options;
        step->name = fill_in_text(linker, ability, step->name);
        step->then.items = fill_in(linker, ability, GASI_STEP_DESCS(step->then));
        step->otherwise.items = fill_in(linker, ability, GASI_STEP_DESCS(step->otherwise));
        step->steps.items = fill_in(linker, ability, GASI_STEP_DESCS(step->steps));
        if ((step->then.count && !step->then.items) ||
            (step->otherwise.count && !step->otherwise.items) ||
            (step->steps.count && !step->steps.items))
            return NULL;
    }
    return copies;
}

/* ---- The words of `needs_numbers` go by their places, whatever the ability calls those ---- */

static bool resolve_word(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_ability_def *ability = binder->setting->own;
    size_t place = 0;
    for (gasi_slice list = gasi_list_of(ability->code.needs_numbers), word;
         wanted != GASI_ACTOR_TERM && gasi_list_next(&list, &word); place++) {
        if (!gasi_slices_equal(word, term->name)) continue;
        gasi_stand_for(binder, term,
                       place < ability->number_count ? (gasi_term *)ability->numbers[place] : NULL);
        return true;
    }
    return false;
}

/* What is missing has been reported. */
static bool gives_what_is_needed(const gasi_ability_def *ability) {
    const size_t own = gasi_list_count(ability->code.uses);
    size_t place = own;
    for (gasi_slice list = gasi_list_of(ability->code.needs_uses), kind;
         gasi_list_next(&list, &kind); place++)
        if (place >= ability->uses.count || !gasi_used_is(&ability->uses.items[place], kind))
            return false;
    return ability->number_count >= gasi_list_count(ability->code.needs_numbers);
}

void gasi_link_steps_of_body(gasi_step_linker *in, const gasi_ability_def *ability) {
    if (!gives_what_is_needed(ability)) return;
    const gasi_step_descs steps = GASI_STEP_DESCS(ability->code.steps);
    const gas_step_desc *filled = fill_in(in->linker, ability, steps);
    if (!filled) return;
    const gasi_setting own = in->outer;
    in->outer.resolve = resolve_word;
    in->outer.offer = NULL;
    in->outer.has_name = NULL;
    in->outer.own = ability;
    gasi_link_steps(in, (gasi_step_descs){filled, steps.count, 0});
    in->outer = own;
    /* The ability's author wrote none of them. */
    for (uint32_t i = 0; i < in->steps.count; i++)
        in->steps.items[i].desc = NULL;
}
