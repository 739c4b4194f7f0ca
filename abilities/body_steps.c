/* Linking the steps of a body into an ability that names it, with that one's uses and numbers. */
#include "abilities/scripts.h"
#include "actions/link.h"

/* ---- "$hit" is the ability's use of that name ---- */

static const char *fill_in_text(const gasi_ability_def *ability, const char *text) {
    if (!text || text[0] != '$') return text;
    const gasi_need_list uses = ability->code_needs.uses;
    const size_t place = gasi_find_need(uses, text + 1);
    return place < uses.count ? uses.items[place].given : text;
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
                                      fill_in_text(ability, step->options.items[k].value)};
        step->options.items = options;
        step->name = fill_in_text(ability, step->name);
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

/* ---- The body's numbers go by its names for them, even where the ability gives a list ---- */

static bool resolve_word(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    const gasi_ability_def *ability = binder->setting->own;
    const gasi_need_list numbers = ability->code_needs.numbers;
    for (size_t i = 0; wanted != GASI_ACTOR_TERM && i < numbers.count; i++) {
        if (!gasi_slices_equal(gasi_slice_of(numbers.items[i].name), term->name)) continue;
        gasi_stand_for(binder, term, (gasi_term *)ability->numbers[i]);
        return true;
    }
    return false;
}

/* What is missing has been reported. */
static bool gives_what_is_needed(const gasi_ability_def *ability) {
    const gasi_code_needs *needs = &ability->code_needs;
    for (size_t i = 0; i < needs->uses.count; i++)
        if (!needs->uses.items[i].given) return false;
    for (size_t i = 0; i < needs->numbers.count; i++)
        if (i >= ability->number_count || !ability->numbers[i]) return false;
    return true;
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
