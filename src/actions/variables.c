/* The variables of an active effect or a run, as the game and explanations see them. */
#include "actions/places.h"
#include "actions/traces.h"
#include "world/journal.h"

typedef struct variable {
    gasi_record *record;
    const gasi_cell *cell; /* NULL if it was not found, which has been reported. */
    double value;          /* To give it. */
} variable;

static variable find_variable(gas_world *world, unsigned list, gas_actor actor, uint64_t serial,
                              const char *name) {
    gasi_record *record =
        gasi_use_record(world, list, actor, serial, list == GASI_RUNS ? "run" : "active effect");
    if (!record) return (variable){0};
    const gasi_list_kind *kind = world->defs->lists[list];
    const gasi_cells *cells = kind->holder->script_of(world, record)->variables;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    const gasi_cell *found = gasi_find_cell(cells, nearest.wanted);
    if (found && found->variable) return (variable){record, .cell = found};

    for (const gasi_cell *cell = cells ? cells->newest : NULL; cell; cell = cell->next)
        if (cell->variable) gasi_nearest_offer(&nearest, cell->name);
    const gasi_def *def = gasi_def_at(world->defs, kind->kind, record->def);
    gasi_fail(world, GAS_ERROR_UNKNOWN_NAME, "%s '%s' has no variable '%.*s'%s",
              gas_kind_name(def->kind), def->name, GASI_SHOW(nearest.wanted),
              gasi_nearest_hint(&nearest).text);
    return (variable){0};
}

static double value_of(variable found) {
    if (!found.cell) return 0;
    const double value = *(const double *)(const void *)((char *)found.record + found.cell->offset);
    return isfinite(value) ? value : 0;
}

double gas_effect_variable(gas_world *world, gas_active_effect effect, const char *name) {
    return value_of(find_variable(world, GASI_EFFECTS, effect.actor, effect.serial, name));
}

double gas_run_variable(gas_world *world, gas_run run, const char *name) {
    return value_of(find_variable(world, GASI_RUNS, run.actor, run.serial, name));
}

static void store(gasi_frame *frame, void *user) {
    const variable *found = user;
    gasi_set_cell(frame, found->cell, (gasi_value){found->value});
}

static gas_status set_variable(gas_world *world, unsigned list, gas_actor actor, uint64_t serial,
                               const char *name, double value) {
    variable found = find_variable(world, list, actor, serial, name);
    if (!found.cell) return gasi_status(world);
    if (!isfinite(value))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "a variable takes only a finite number");
    if (!gasi_begin_on(world, found.record)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_OWN_VARIABLE, .actor = actor, .serial = serial, .name = name,
                .value = value, .flag = list == GASI_RUNS);
    found.value = value;
    world->defs->lists[list]->holder->open_frame(world, found.record, store, &found);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_effect_variable(gas_world *world, gas_active_effect effect, const char *name,
                                   double value) {
    return set_variable(world, GASI_EFFECTS, effect.actor, effect.serial, name, value);
}

gas_status gas_set_run_variable(gas_world *world, gas_run run, const char *name, double value) {
    return set_variable(world, GASI_RUNS, run.actor, run.serial, name, value);
}

/* ---- Explaining ---- */

static void write_cell(gasi_writer *writer, gas_world *world, const gasi_cell *cell,
                       const void *kept) {
    gasi_write(writer, ", %s = ", cell->name);
    if (cell->type == GASI_ACTOR_CELL) {
        gasi_write_actor(writer, world, *(const gas_actor *)kept);
    } else if (cell->type == GASI_SET_CELL) {
        const gas_actor *actors = gasi_vec_items(&world->heap, kept);
        gasi_write(writer, "{");
        for (uint32_t i = 0; i < ((const gasi_vec *)kept)->count; i++) {
            gasi_write(writer, "%s", i ? ", " : "");
            gasi_write_actor(writer, world, actors[i]);
        }
        gasi_write(writer, "}");
    } else if (cell->type == GASI_PLACE_CELL) {
        gasi_write_place(writer, gasi_place_kept_in(kept));
    } else if (cell->type == GASI_CONDITION_CELL) {
        gasi_write(writer, "%s", *(const double *)kept != 0 ? "true" : "false");
    } else {
        gasi_write(writer, "%s",
                   isnan(*(const double *)kept) ? "unknown" : GASI_NUMBER(*(const double *)kept));
    }
}

void gasi_write_variables(gasi_writer *writer, gas_world *world, unsigned list,
                          const gasi_record *record) {
    const gasi_cells *cells = world->defs->lists[list]->holder->script_of(world, record)->variables;
    /* They are linked from the newest, and are written from the oldest. */
    for (const gasi_cell *done = NULL; cells && done != cells->newest;) {
        const gasi_cell *cell = cells->newest;
        while (cell->next != done)
            cell = cell->next;
        if (!cell->hidden) write_cell(writer, world, cell, (const char *)record + cell->offset);
        done = cell;
    }
}
