/* A step that the host compiles and takes for itself. No effect or run holds it. */
#include "effects/free_frames.h"
#include "effects/keys.h"

struct gas_step {
    /* The linker finds the path of a problem in the descriptor that follows a definition. */
    gasi_def def;
    gas_step_desc desc;
    gasi_steps steps;
    const gas_defs *defs;
    gasi_memory memory;
    gasi_arena arena;
};

_Static_assert(offsetof(gas_step, desc) == sizeof(gasi_def), "the descriptor follows its header");

/* ---- Compiling ---- */

/* The scope's `source` and `target` win over actors that have those names. */
static bool resolve_actor(gasi_binder *binder, gasi_term *term, gasi_term_type wanted) {
    if (gasi_slice_is(term->name, "source") || gasi_slice_is(term->name, "target")) return false;
    return gasi_bind_named_actor(binder, term, wanted, binder->setting->own);
}

static gas_status compile(gas_step *step, const gas_host_step_desc *desc, gas_error *error) {
    gas_status status =
        gasi_copy_keys(&step->arena, &GASI_STEP_KEYS, &step->desc, &desc->step, error);
    if (status == GAS_OK) status = gasi_check_keys(&GASI_STEP_KEYS, &step->desc, error);
    if (status != GAS_OK) return status;
    step->def = (gasi_def){"of the host", &GASI_STEP_KEYS, .kind = GAS_KIND_ACTION};

    gasi_problems problems = {.reporter = desc->reporter};
    /* Nothing is captured or followed here, so the definitions are only read. */
    gasi_linker linker = {(gas_defs *)step->defs, &step->def, .arena = &step->arena,
                          .problems = &problems};
    gasi_needs needs = {0};
    gasi_step_linker in = gasi_linker_of_free_steps(&linker, "a step of the host's", &needs);
    in.outer.resolve = resolve_actor;
    in.outer.own = desc->actors;
    in.may_be_futile = true;
    step->steps = gasi_link_pass(in, (gasi_step_descs){&step->desc, 1, 0});
    status = gasi_problems_end(&problems);
    if (status != GAS_OK && error) *error = problems.error;
    return status;
}

gas_step *gas_step_create(const gas_defs *defs, const gas_host_step_desc *desc, gas_error *error) {
    if (!gasi_defs_linked(defs, error)) return NULL;
    if (!desc) {
        gasi_set_error(error, GAS_ERROR_NULL, "the descriptor is null");
        return NULL;
    }
    gasi_memory memory;
    gas_step *step = gasi_allocate_beside(defs, desc->allocator, sizeof *step, &memory, error);
    if (!step) return NULL;
    *step = (gas_step){.defs = defs, .memory = memory, .arena.memory = &step->memory};
    if (compile(step, desc, error) == GAS_OK) return step;
    gas_step_destroy(step);
    return NULL;
}

void gas_step_destroy(gas_step *step) {
    if (!step) return;
    gasi_arena_free(&step->arena);
    gasi_memory memory = step->memory;
    gasi_release(&memory, step, sizeof *step);
}

/* ---- Taking one ---- */

static bool use_step(gas_world *world, const gas_step *step) {
    if (!gasi_use_world(world) || !gasi_use_pointer(world, step, "the step")) return false;
    if (step->defs == world->defs) return true;
    gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE,
              "the step is from other definitions; create it again from these");
    return false;
}

static bool use_scope(gas_world *world, const gas_step_scope *scope, gasi_free_parties *parties) {
    *parties = (gasi_free_parties){.level = 1};
    if (scope->self.id) parties->self = gasi_use_actor(world, scope->self);
    if (scope->self.id && !parties->self) return false;
    const bool is_own_source = !scope->source.id && !scope->from_nobody;
    parties->source = is_own_source ? parties->self : gasi_actor_of(world, scope->source);
    parties->target = scope->target.id ? gasi_use_actor(world, scope->target) : parties->self;
    return parties->target || !scope->target.id;
}

/* An action says only that it has failed. The world's error may say why. */
static gas_status run(gasi_frame *frame, const gas_step *step) {
    gas_world *world = frame->scope.world;
    const gas_status earlier = world->error.status;
    world->error.status = GAS_OK;
    const bool done = gasi_run_free_step(frame, &step->steps);
    const gas_status raised = world->error.status;
    if (raised == GAS_OK) world->error.status = earlier;
    if (raised != GAS_OK && raised != GAS_REFUSED) return raised;
    if (done) return GAS_OK;
    return raised ? raised : gasi_decline(world, "the action has found nothing to do");
}

gas_status gas_take_step(gas_world *world, const gas_step *step, const gas_step_scope *scope) {
    scope = GASI_OR_ZEROED(gas_step_scope, scope);
    gasi_free_parties parties;
    if (!use_step(world, step) || !use_scope(world, scope, &parties) ||
        !gasi_begin(world, parties.source ? parties.source : parties.self))
        return gasi_status(world);
    gasi_frame frame;
    gasi_application app;
    gasi_open_free_frame(&frame, &app, world, &parties);
    if (scope->source.id) app.spec.source = scope->source;
    const gas_status status = run(&frame, step);
    /* A step that fails may have changed something all the same, as its `otherwise` can. */
    if (status != GAS_OK && world->depth == 1) gasi_count_chain(world);
    return gasi_end(world, status);
}
