/* Running a node that does an action. See of_actions.h. */
#include "sequence/nodes/of_actions.h"

#include "abilities/deeds.h"
#include "abilities/plain_steps.h"
#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"
#include "actions/link.h"
#include "actions/places.h"
#include "actions/sets.h"
#include "effects/free_frames.h"
#include "sequence/levels/levels.h"
#include "sequence/variables.h"
#include "world/station.h"

/* One signal's way through a node. */
typedef struct visit {
    gasi_run_frame room; /* First, so that the frame leads back here. */
    gasi_node_call *call;
    const gasi_node_step *linked;
    gasi_steps steps; /* A copy, if any of the arguments are replaced. */
    gasi_activation stand_in;
    gasi_node_outcome outcome;
    double total;
    double locals[GAS_MAX_LOCALS];
} visit;

static bool waits(const visit *at) {
    return at->call->node->kind->action->traits & GASI_WAITS_A_WHILE;
}

static void open_frame(visit *at) {
    const gas_node *node = &at->call->shown;
    const gasi_front *front = at->call->node->kind->built->front;
    gas_world *world = node->world;
    gasi_frame *frame = &at->room.frame;
    if (node->activation && !(front && front->is_apart)) {
        gasi_frame_of_run(&at->room, (gasi_activation *)node->activation, at->steps.reads_event);
        frame->scope.actors[GASI_OWNER_SIDE] = at->call->actor;
    } else {
        const gasi_graph *instance = at->call->instance;
        const gasi_free_parties parties = {
            instance ? &gasi_graph_def_of(world, &instance->record)->def : NULL,
            gasi_actor_of(world, node->owner), gasi_actor_of(world, node->signal.originator),
            gasi_actor_of(world, node->signal.instigator), 1};
        gasi_open_free_frame(frame, &at->room.app, world, &parties);
    }
    if (!frame->activation && waits(at)) {
        at->stand_in =
            (gasi_activation){{world, node->owner, .level = 1}, .actor = at->call->actor};
        frame->activation = &at->stand_in.shown;
    }
    memset(at->locals, 0, at->steps.local_bytes);
    frame->locals = (char *)at->locals;
    frame->steps = &at->steps;
}

const gasi_node_call *gasi_node_of_frame(const gasi_frame *frame) {
    const bool is_visit =
        !frame->record && frame->subject && frame->subject->kind == GAS_KIND_GRAPH;
    return is_visit ? ((const visit *)frame)->call : NULL;
}

/* ---- What goes in, and what comes out ---- */

static void fill_cell(const gasi_frame *frame, const gasi_cell *cell, const gas_variant *value) {
    void *kept = gasi_cell_in(frame, cell);
    if (cell->type == GASI_ACTOR_CELL)
        *(gas_actor *)kept = value->actor;
    else if (cell->type == GASI_PLACE_CELL)
        *(gas_placement *)kept = (gas_placement){value->vector, .radius = 1};
    else if (cell->type == GASI_SET_CELL)
        gasi_start_set(frame, cell, value->actors, value->count);
    else
        *(double *)kept = value->number;
}

/* False for a place that is nowhere, which no variable can hold. */
static bool read_cell(const gasi_frame *frame, const gasi_cell *cell, gas_variant *value) {
    const void *kept = gasi_cell_in(frame, cell);
    const gas_placement *place = cell->type == GASI_PLACE_CELL ? gasi_place_kept_in(kept) : NULL;
    if (place) value->vector = place->position;
    if (cell->type == GASI_ACTOR_CELL) value->actor = *(const gas_actor *)kept;
    if (cell->type <= GASI_CONDITION_CELL) value->number = *(const double *)kept;
    return place || cell->type <= GASI_ACTOR_CELL;
}

static bool copy_step(visit *at) {
    gas_world *world = at->call->shown.world;
    gasi_step *step = gasi_scratch_copy(world, at->steps.items, at->steps.count * sizeof *step);
    if (!step) return false;
    at->steps.items = step;
    const size_t count = step->action->desc.options.count;
    step->arguments = gasi_scratch_copy(
        world, step->arguments,
        (step->argument_count > count ? step->argument_count : count) * sizeof(gasi_argument));
    return step->arguments;
}

/* A variable that holds no tag leaves its option out. False, with the error set, if it cannot. */
static bool replace_argument(visit *at, size_t place, const gas_variant *value) {
    gasi_step *step = at->steps.items;
    gasi_argument *argument = (gasi_argument *)&step->arguments[place];
    argument->text = value->type == GAS_TYPE_STRING
                         ? value->text
                         : gas_tag_name(at->call->shown.world->defs->tags, value->tag);
    argument->tag = value->tag;
    if (value->type == GAS_TYPE_STRING || value->tag.id) return true;
    argument->given = false;
    if (place < step->action->desc.options.count)
        return step->action->desc.options.items[place].fallback ||
               gasi_use_tag(at->call->shown.world, value->tag);
    step->argument_count--;
    return true;
}

static bool feed_step(visit *at) {
    if (at->linked->replaces_arguments && !copy_step(at)) return false;
    for (const gasi_feed *feed = at->linked->feeds; feed; feed = feed->next) {
        const gas_variant value =
            gasi_read_operand(at->call, feed->option ? feed->option : &feed->operand);
        if (feed->cell)
            fill_cell(&at->room.frame, feed->cell, &value);
        else if (!replace_argument(at, feed->argument, &value))
            return false;
    }
    return true;
}

static void take_results(visit *at) {
    const gasi_frame *frame = &at->room.frame;
    const gasi_cell *total = at->steps.items->into;
    gas_node *node = &at->call->shown;
    if (total) node->signal.value = *(double *)gasi_cell_in(frame, total) = at->total;
    if (at->linked->made && at->outcome.done) {
        node->signal.instigator = *(const gas_actor *)gasi_cell_in(frame, at->linked->made);
        if (at->linked->spawns) gasi_claim_for_level(at->call, node->signal.instigator);
    }
    for (const gasi_feed *feed = at->linked->feeds; feed; feed = feed->next) {
        gas_variant value = {.count = 0};
        if (feed->cell && feed->cell->assigned && read_cell(frame, feed->cell, &value))
            gasi_write_variable(node->world, at->call->instance, feed->operand.variable, &value);
    }
}

gasi_result gasi_note_turn(const gasi_action_call *call) {
    visit *at = (visit *)call->frame;
    gasi_node_outcome *outcome = &at->outcome;
    if (outcome->turn_count == outcome->turn_room) {
        const size_t room = 2 * outcome->turn_room + 8;
        gas_actor *larger = gasi_scratch(call->world, room * sizeof *larger);
        if (!larger) return GASI_FAILED;
        if (outcome->turn_count)
            memcpy(larger, outcome->turns, outcome->turn_count * sizeof *larger);
        outcome->turns = larger;
        outcome->turn_room = room;
    }
    const gasi_actor *target = call->frame->scope.actors[GASI_TARGET_SIDE];
    gas_actor whose = target ? target->handle : (gas_actor){0};
    const gasi_cell *found = at->steps.items->found;
    if (found) whose = *(const gas_actor *)gasi_cell_in(call->frame, found);
    outcome->turns[outcome->turn_count++] = whose;
    return GASI_DONE;
}

/* ---- Taking the step ---- */

/* A server follows the secrets that it reads. A client takes it as it does any other node. */
static gasi_result perform(visit *at) {
    gasi_frame *frame = &at->room.frame;
    const gasi_station *station = frame->scope.world->station;
    if (station && !station->is_client)
        return station->steps->take_step(frame, at->steps.items, gasi_perform_step);
    return gasi_perform_step(frame, at->steps.items);
}

/* The wait is the graph's side of the task that the step starts. */
static gasi_result perform_and_wait(visit *at) {
    gas_world *world = at->call->shown.world;
    gasi_frame *frame = &at->room.frame;
    const gas_task ticket = gas_node_wait(&at->call->shown, GAS_FOREVER).task;
    gasi_wait *wait = gasi_record_of(world, GASI_WAITS, ticket.actor, ticket.serial);
    if (!wait) return GASI_FAILED;
    frame->awaited = 0;
    const gasi_result result = perform(at);
    gasi_task *task = gasi_find(world, at->call->actor, GASI_TASKS, frame->awaited);
    if (!task) {
        if (gasi_is_live(&wait->record)) gasi_end_wait(world, wait);
        return result == GASI_DONE ? GASI_DONE : GASI_FAILED;
    }
    gasi_hand_task_to(task, ticket.serial);
    if (!gasi_is_live(&wait->record)) gasi_cancel_task(world, at->call->actor, task);
    return GASI_WAITING;
}

static void take_step(visit *at) {
    gasi_frame *frame = &at->room.frame;
    const gasi_step *step = at->steps.items;
    double *total = step->into ? gasi_cell_in(frame, step->into) : NULL;
    const double before = total ? *total : 0;
    const gasi_result result = waits(at) ? perform_and_wait(at) : perform(at);
    const uint32_t next = result == GASI_DONE ? step->next : step->otherwise;
    if (result != GASI_WAITING && next < at->steps.count) gasi_run_list(frame, &at->steps, next);
    at->outcome.done += result == GASI_DONE;
    at->outcome.failed += result == GASI_FAILED;
    at->outcome.waiting += result == GASI_WAITING;
    if (!total) return;
    if (result == GASI_DONE) at->total += *total;
    *total = before; /* The options may read it again, for the next actor. */
}

static void take_step_on(visit *at, gasi_actor *actor) {
    gasi_frame *frame = &at->room.frame;
    const gas_context *usual = frame->context;
    const gas_target *hit = at->linked->tells_hit && frame->record
                                ? gasi_hit_on((gasi_activation *)frame->activation, actor->handle)
                                : NULL;
    gas_context with_hit;
    if (hit) {
        with_hit = usual ? *usual : (gas_context){.causer = 0};
        with_hit.hit = hit;
        frame->context = &with_hit;
    }
    *(gas_actor *)gasi_cell_in(frame, at->linked->recipient) = actor->handle;
    if (at->linked->recipient_is_target) frame->scope.actors[GASI_TARGET_SIDE] = actor;
    take_step(at);
    frame->context = usual;
}

GASI_NOINLINE static gasi_node_outcome take_in_frame(gas_node *node) {
    visit at;
    at.call = (gasi_node_call *)node;
    at.linked = at.call->node->step;
    at.outcome = (gasi_node_outcome){0};
    at.total = 0;
    if (!at.linked) return at.outcome;
    if (!gasi_may_act(node->world) || (at.linked->needs_run && !node->activation))
        return (gasi_node_outcome){.failed = 1};
    at.steps = at.linked->steps;
    open_frame(&at);
    if (!feed_step(&at)) return (gasi_node_outcome){.failed = 1};

    const gas_variant recipients = at.linked->recipients
                                       ? gasi_read_operand(at.call, at.linked->recipients)
                                       : (gas_variant){.count = 0};
    if (!at.linked->recipients) take_step(&at);
    for (size_t i = 0; i < recipients.count && !node->world->failed; i++) {
        gasi_actor *actor = gasi_actor_of(node->world, recipients.actors[i]);
        if (actor) take_step_on(&at, actor);
    }
    take_results(&at);
    return at.outcome;
}

static gas_actor only_recipient(const gas_node *node, const gasi_activation *act,
                                gasi_source source) {
    if (source == GASI_TARGETS) return act->run->target;
    if (source == GASI_OWNER) return node->owner;
    return source == GASI_INSTIGATOR ? node->signal.instigator : node->signal.originator;
}

static bool can_be_plain(const gasi_node_step *linked, const gasi_activation *act) {
    return linked && linked->is_plain && act && gasi_may_be_plain(act->shown.world) &&
           gasi_has_only_defaults(act) && gasi_is_going(act) && !linked->feeds &&
           !(linked->recipients->source == GASI_TARGETS && act->run->extras);
}

gasi_node_outcome gasi_take_node_step(gas_node *node) {
    const gasi_node_step *linked = ((gasi_node_call *)node)->node->step;
    const gasi_activation *act = (gasi_activation *)node->activation;
    if (!can_be_plain(linked, act)) return take_in_frame(node);
    const gas_actor whom = only_recipient(node, act, linked->recipients->source);
    gasi_actor *actor = gasi_actor_of(node->world, whom);
    if (!actor) return (gasi_node_outcome){0};
    const gas_target *hit = linked->tells_hit && act->run->extras ? gasi_hit_on(act, whom) : NULL;
    const gasi_effect_def *effect = (const gasi_effect_def *)linked->steps.items->arguments->def;
    const bool accepted = gasi_apply_plainly(act, actor, effect, hit);
    return (gasi_node_outcome){.done = accepted, .failed = !accepted};
}

/* ---- The kinds' functions ---- */

void gasi_run_action_node(gas_node *node) {
    const gasi_node_outcome outcome = gasi_take_node_step(node);
    const size_t failed = ((gasi_node_call *)node)->node->output_names.count - 1;
    const bool has_turns = ((gasi_node_call *)node)->node->kind->action->traits & GASI_HAS_BODY;
    /* A client has left it to the server. */
    if (outcome.waiting) return;
    if (!outcome.done)
        gas_node_fire(node, failed);
    else if (has_turns)
        gasi_fire_for_each(node, outcome.turns, outcome.turn_count);
    else
        gas_node_fire(node, 0);
}

enum { DONE, FAILED, EACH };

void gasi_start_waiting_node(gas_node *node) {
    if (node->input) {
        gas_node_stop(node);
        return;
    }
    const gasi_node_outcome outcome = gasi_take_node_step(node);
    if (!outcome.waiting) gas_node_fire(node, outcome.done ? DONE : FAILED);
}

void gasi_resume_waiting_node(gas_node *node, const gas_task_result *result) {
    if (result->status == GAS_TASK_CANCELLED) return;
    node->signal.value = gasi_value_of_wait(((gasi_node_call *)node)->node->kind->action, result);
    if (result->status != GAS_TASK_FIRED)
        gas_node_fire(node, result->status == GAS_TASK_COMPLETED ? DONE : FAILED);
    else if (((gasi_node_call *)node)->node->output_names.count > EACH)
        gas_node_fire(node, EACH);
}
