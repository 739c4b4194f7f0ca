/* An ability's C code: its own, or that of the body which it names. body_steps.c links the steps of
 * a body that has those instead. */
#include "abilities/runs.h"
#include "world/redirects.h"

gas_status gas_define_body(gas_defs *defs, const gas_body_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_BODY, sizeof(gasi_body_def), &GASI_BODY_KEYS, desc);
}

const gasi_body_def *gasi_body_named_by(const gas_defs *defs, const gas_ability_desc *desc) {
    gasi_name name;
    if (!desc->native || gasi_name_read(&name, gasi_slice_of(desc->native), "", NULL) != GAS_OK)
        return NULL;
    return gasi_name_map_find(&defs->kinds[GAS_KIND_BODY].by_name, gasi_name_slice(&name));
}

static void link_callbacks(gasi_linker *linker, const gas_callbacks *callbacks) {
    gasi_link_require(linker, GASI_AT(callbacks->names),
                      gasi_list_count(callbacks->names) == callbacks->functions.count,
                      "it needs one name for each function; use GAS_CALLBACKS");
    for (gasi_slice list = gasi_list_of(callbacks->names), name; gasi_list_next(&list, &name);)
        gasi_link_member(linker, name);
}

void gasi_link_body(gasi_linker *linker, void *def) {
    gasi_body_def *body = def;
    gasi_link_require(linker, GASI_AT(body->desc.activate),
                      !body->desc.activate != !body->desc.steps.count,
                      "a body has `activate` or `steps`, and not both");
    link_callbacks(linker, &body->desc.callbacks);
    body->uses = gasi_link_uses(linker, &body->desc.uses);
}

static void check_needs(gasi_linker *linker, const gasi_ability_def *ability,
                        const gas_body_desc *body) {
    size_t index = 0;
    for (gasi_slice list = gasi_list_of(body->needs_uses), kind; gasi_list_next(&list, &kind);
         index++) {
        if (index < ability->uses.count && gasi_used_is(&ability->uses.items[index], kind))
            continue;
        gasi_link_error(linker, GASI_AT(ability->desc.uses), GAS_ERROR_INVALID,
                        "body '%s' needs it to name, in order: %s", body->name, body->needs_uses);
        break;
    }
    if (ability->desc.numbers.count + ability->desc.named_numbers.count <
        gasi_list_count(body->needs_numbers))
        gasi_link_error(linker, GASI_AT(ability->desc.numbers), GAS_ERROR_INVALID,
                        "body '%s' needs it to give, in order: %s", body->name,
                        body->needs_numbers);
}

static void take_body(gasi_linker *linker, gasi_ability_def *ability, const gasi_body_def *body) {
    ability->code = body->desc;
    if (!body->desc.activate) ability->code.activate = gasi_run_steps;
    check_needs(linker, ability, &body->desc);
    const gasi_uses own = ability->uses;
    gas_used *items = gasi_link_take(linker, body->uses.count + own.count, sizeof *items);
    if (!items) return;
    for (size_t i = 0; i < body->uses.count + own.count; i++)
        items[i] = i < body->uses.count ? body->uses.items[i] : own.items[i - body->uses.count];
    ability->uses = (gasi_uses){items, body->uses.count + own.count};
}

void gasi_link_code(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    ability->uses = gasi_link_uses(linker, &desc->uses);
    ability->code = (gas_body_desc){.activate = desc->activate ? desc->activate : gasi_run_steps,
                                    .end = desc->end,
                                    .can_activate = desc->can_activate,
                                    .can_pay = desc->can_pay,
                                    .pay = desc->pay,
                                    .callbacks = desc->callbacks,
                                    .state = desc->state,
                                    .user = desc->user};
    link_callbacks(linker, &desc->callbacks);
    gasi_link_require(linker, GASI_AT(desc->steps),
                      !desc->steps.count || !(desc->native || desc->activate),
                      "an ability has steps or C code, not both");
    gasi_link_require(linker, GASI_AT(desc->graph),
                      !desc->graph || !(desc->steps.count || desc->native || desc->activate),
                      "an ability that has a graph has no steps and no C body");
    if (!desc->native) return;
    gasi_link_require(linker, GASI_AT(desc->native),
                      !desc->activate && !desc->end && !desc->can_activate && !desc->can_pay &&
                          !desc->pay && !desc->callbacks.names && !desc->state.size && !desc->user,
                      "the body gives all the C code and the state, so the ability can give none");
    const gasi_body_def *body = gasi_link_def(linker, GAS_KIND_BODY, &desc->native);
    if (body) take_body(linker, ability, body);
}
