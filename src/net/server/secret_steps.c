/* How secret the answer of a step's formula is. See net/steps.h. */
#include "effects/inputs.h"
#include "effects/scripts.h"
#include "net/server/server.h"
#include "net/steps.h"

/* Of one formula, as it is now. */
typedef struct study {
    const gasi_scope *scope;
    const gasi_frame *frame; /* NULL for the first value of an effect's variable. */
    gas_actor keeper;        /* Whose effect or run has the formula. */
    gasi_secret secret;
    gas_audience of_actors; /* Who has, beside the keeper, every actor that it reads. */
} study;

static gas_actor handle_of(const gasi_actor *actor) {
    return actor ? actor->handle : (gas_actor){0};
}

static gas_audience narrower(gas_audience first, gas_audience second) {
    return first > second ? first : second;
}

static void add(study *of, gasi_secret secret) {
    of->secret = gasi_join_secrets(of->secret, secret);
}

static void add_actor(study *of, const gasi_actor *actor) {
    const gas_server *server = gasi_server_of(of->scope->world);
    const gasi_tracked *keeper = gasi_tracked_of(server, of->keeper);
    if (!keeper || !actor || actor->handle.id == of->keeper.id) return;
    const gasi_tracked *read = gasi_tracked_of(server, actor->handle);
    const gasi_watch *watches = keeper->watches.items;
    for (size_t i = 0; i < keeper->watches.count; i++) {
        const gas_peer peer = server->peers[watches[i].peer]->handle;
        const gas_standing standing = gasi_standing_for(keeper, peer);
        if (standing == GAS_ABSENT || gasi_standing_for(read, peer) != GAS_ABSENT) continue;
        of->of_actors =
            narrower(of->of_actors, standing == GAS_OWNED ? GAS_FOR_SERVER : GAS_FOR_OWNER);
    }
}

static void add_state(study *of, const gasi_term *input) {
    const gasi_scope *scope = of->scope;
    gasi_actor *sides[] = {scope->actors[GASI_SOURCE_SIDE], scope->actors[GASI_TARGET_SIDE]};
    const bool reads_one_actor = input->input->changes < GASI_CHANGES_WITH_PLACES;
    if (reads_one_actor && input->side <= GASI_OTHER_SIDE)
        sides[0] = sides[1] = gasi_actor_read_by(scope, input);
    add(of, gasi_secret_of_input(scope->world->defs, input,
                                 (gasi_parties){handle_of(sides[0]), handle_of(sides[1])}));
    add_actor(of, sides[0]);
    add_actor(of, sides[1]);
}

static void add_caller(study *of, gas_tag tag) {
    const gasi_spec *spec = &of->scope->application->spec;
    add(of, (gasi_secret){gasi_audience_of_caller(of->scope->world->defs, spec->def, tag.id),
                          of->keeper});
    for (size_t i = 0; i < spec->extra_count; i++)
        if (spec->extras[i].kind == GASI_EXTRA_CALLER && spec->extras[i].tag == tag.id)
            add(of, (gasi_secret){(gas_audience)spec->extras[i].audience, of->keeper});
}

/* What is passing, and a local of this pass, may hold anything that the chain has been given. */
static void add_passing(study *of) {
    const gas_world *world = of->scope->world;
    add(of, gasi_secret_of_chain(world));
    if (of->frame->list != GASI_EFFECTS) return;
    const gasi_spec *spec = &of->scope->application->spec;
    if (spec->def->modifier_count && gasi_has_trigger(&spec->def->script, GASI_BY_TICK))
        add(of, gasi_secret_of_amount(world, spec->def, spec->def->modifiers->attribute,
                                      (gasi_parties){spec->source, of->keeper}));
}

static bool is_open_to_all(const gasi_term *input) {
    return input->type == GASI_ACTOR_TERM || input->input == &GASI_LEVEL_INPUT ||
           input->input == &GASI_STACKS_INPUT || input->input == &GASI_CURVE_INPUT;
}

/* A place tells where the actors that it is made from are. */
static void add_placed_actors(study *of, const gasi_term *input) {
    GASI_EACH_OPERAND(operand, input)
    if (operand->type == GASI_ACTOR_TERM) add_actor(of, gasi_evaluate_actor(of->scope, operand));
}

static bool add_input(const gasi_term *term, void *user) {
    study *of = user;
    if (term->op != GASI_OP_INPUT) return false;
    if (term->type == GASI_PLACE_TERM || term->input->changes == GASI_CHANGES_WITH_PLACES)
        add_placed_actors(of, term);
    const gasi_cell *cell = term->input == &GASI_CELL_INPUT ? term->details : NULL;
    if (cell && cell->secrecy)
        add(of, (gasi_secret){gasi_secrecy_of(of->frame->record, cell), of->keeper});
    else if (term->input == &GASI_OWN_VARIABLE_INPUT)
        add(of, (gasi_secret){gasi_secrecy_of_variable(of->scope->captured, term), of->keeper});
    else if (term->input == &GASI_CALLER_INPUT)
        add_caller(of, term->tag);
    else if (term->input->changes && term->input->changes != GASI_CHANGES_WITH_SCOPE)
        add_state(of, term);
    else if (of->frame && !is_open_to_all(term))
        add_passing(of);
    return false;
}

static gas_audience secrecy_of(const study *of) {
    return narrower(gasi_audience_on(of->secret, of->keeper), of->of_actors);
}

gas_audience gasi_secrecy_on_server(const gasi_scope *scope, const gasi_term *term,
                                    gas_actor keeper) {
    study of = {scope, scope->host, .keeper = keeper};
    gasi_find_term(term, add_input, &of);
    return secrecy_of(&of);
}

bool gasi_serve_formula(gasi_frame *frame, const gasi_term *term) {
    if (!frame->record) return false;
    study of = {&frame->scope, frame, .keeper = frame->self->handle};
    gasi_find_term(term, add_input, &of);
    gasi_tell_learnt(frame->scope.world, of.secret.audience, of.secret.keeper);
    return false;
}

gasi_result gasi_serve_step(gasi_frame *frame, const gasi_step *step, gasi_step_taker *take) {
    gas_world *world = frame->scope.world;
    study of = {&frame->scope, frame, .keeper = frame->self->handle};
    bool gives_numbers = false;
    for (size_t i = 0; i < step->argument_count; i++) {
        const gasi_term *term = step->arguments[i].term;
        gasi_find_term(term, add_input, &of);
        gives_numbers = gives_numbers || (term && !term->constant && term->type != GASI_ACTOR_TERM);
    }
    gasi_tell_learnt(world, of.secret.audience, of.secret.keeper);

    /* Its effect's cues follow a variable at once, and a step that fails leaves the old value. */
    const gasi_cell *kept = step->sets && step->sets->secrecy ? step->sets : NULL;
    if (kept)
        gasi_set_secrecy(frame->record, kept,
                         narrower(secrecy_of(&of), gasi_secrecy_of(frame->record, kept)));
    const bool was_relaying = world->station->relaying;
    gasi_set_relaying(world, was_relaying || (gives_numbers && !step->sets));
    const gasi_result result = take(frame, step);
    gasi_set_relaying(world, was_relaying);
    if (kept && result == GASI_DONE) gasi_set_secrecy(frame->record, kept, secrecy_of(&of));
    if (step->into && step->into->secrecy)
        gasi_set_secrecy(frame->record, step->into, gasi_audience_of_chain(world, of.keeper));
    return result;
}
