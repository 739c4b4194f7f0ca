/* Effects that put their target on another team. One that takes its source's has that as a capture,
 * so it follows the source, and keeps the last team if the source is destroyed. */
#include "world/teams.h"
#include "effects/active.h"

const gasi_term *gasi_link_effects_team(gasi_linker *linker, const gasi_setting *setting,
                                        const char *const *name) {
    if (!*name) return NULL;
    const gasi_site *site = GASI_AT(*name);
    const gasi_named_team named = gasi_link_team(linker, site, *name);
    if (!named.is_sources) return gasi_make_number(linker, named.team.id);
    gasi_term *term = gasi_make_term(linker, GASI_OP_NAME, NULL, NULL);
    if (!term) return NULL;
    gasi_binder binder = gasi_binder_for(linker, site, setting, NULL);
    term->side = GASI_SOURCE_SIDE;
    gasi_bind_input(&binder, term, &GASI_TEAM_INPUT);
    return gasi_finish_operand(&binder, term) ? term : NULL;
}

void gasi_update_imposed_team(gas_world *world, gasi_actor *actor) {
    gasi_effect *newest = NULL;
    gasi_index_row row = gasi_first_role(GASI_ROLE_TEAM);
    for (gasi_effect *effect; (effect = gasi_next_role(world, actor, &row));)
        if (gasi_is_active(effect)) newest = effect;
    if (!newest) {
        gasi_impose_team(world, actor, NULL);
        return;
    }
    gasi_application app;
    gasi_view_effect(&app, world, actor, newest);
    if (gasi_is_unknown_to(&app, app.spec.def->team)) return;
    /* A save may hold any number. */
    const double id = gasi_evaluate(&app, app.spec.def->team);
    gasi_impose_team(world, actor, &(gas_team){id > 0 && id <= UINT32_MAX ? (uint32_t)id : 0});
}
