#include "actions/traces.h"

#include "actions/places.h"
#include "world/timers.h"

enum { LONGEST_TRACE = 600 };

/* ---- Notices ---- */

/* A client that plays its commands again has told of them already. */
static bool is_repeating(const gas_world *world) {
    return world->role == GAS_REPLAYING;
}

static const char *keep_text(gas_world *world, gasi_writer *writer) {
    gasi_mark_if_cut(writer);
    return gasi_arena_text(&world->outbox.arena, writer->buffer, writer->length);
}

/* False if it has been left out. */
static bool add_notice(const gasi_frame *frame, gas_trace outcome, gasi_writer *writer) {
    gas_world *world = frame->scope.world;
    const char *text = is_repeating(world) ? NULL : keep_text(world, writer);
    if (!text || !gasi_reserve_notices(world, 1)) return false;
    const gasi_def *holder = gasi_def_of_holder(frame);
    gasi_array *notices = &world->outbox.notices;
    gas_notice notice = {GAS_NOTICE_STEP, outcome, .time = world->now, .level = frame->scope.level,
                         .text = text};
    notice.key = gasi_hash_add(gasi_hash_text(world->chain.key, text), notices->count);
    if (frame->self) notice.actor = frame->self->handle;
    if (holder && holder->kind == GAS_KIND_HIT_RULE) notice.label.id = holder->handle;
    if (holder && holder->kind == GAS_KIND_EFFECT) notice.effect.id = holder->handle;
    if (holder && holder->kind == GAS_KIND_ABILITY) notice.ability.id = holder->handle;
    ((gas_notice *)notices->items)[notices->count++] = notice;
    return true;
}

static gas_notice *notice_at(const gas_world *world, size_t place) {
    return (gas_notice *)world->outbox.notices.items + place;
}

/* ---- Steps ---- */

static void write_actor(gasi_writer *writer, gas_world *world, const gasi_actor *actor) {
    if (actor)
        gasi_write_actor(writer, world, actor->handle);
    else
        gasi_write(writer, "nobody");
}

static void write_value(gasi_writer *writer, const gasi_action_call *call, size_t place) {
    const gasi_argument *argument = &call->arguments[place];
    const gasi_term *term = argument->term;
    gas_placement where;
    if (place == call->step->recipients)
        write_actor(writer, call->world, call->actor);
    else if (argument->type == GAS_TYPE_ACTOR)
        write_actor(writer, call->world, call->values[place].actor);
    else if (argument->type == GAS_TYPE_VECTOR)
        gasi_write_place(writer, gasi_place_of_option(call, place, &where) ? &where : NULL);
    else if (term && !term->constant)
        gasi_explain_term(writer, &call->frame->scope, term);
    else if (term && argument->type <= GAS_TYPE_INT)
        gasi_write_answer(writer, term, term->value);
    else
        gasi_write(writer, "%s", argument->text ? argument->text : "");
}

static void write_argument(gasi_writer *writer, const gasi_step *step, const gasi_action_call *call,
                           size_t place) {
    if (call)
        write_value(writer, call, place);
    else
        gasi_write(writer, "%s", step->arguments[place].text ? step->arguments[place].text : "");
}

/* An option that only has its default is left out, unless it says whom the step acts on. */
static bool is_shown(const gasi_step *step, size_t place) {
    const gasi_argument *argument = &step->arguments[place];
    return argument->given && (place == step->recipients ||
                               argument->text != step->action->desc.options.items[place].fallback);
}

static void write_action(gasi_writer *writer, const gasi_step *step, const gasi_action_call *call) {
    const gas_action_desc *action = &step->action->desc;
    gasi_write(writer, "%s", action->name);
    for (size_t i = 0; i < step->argument_count; i++) {
        if (i >= action->options.count)
            gasi_write(writer, ", ");
        else if (!is_shown(step, i))
            continue;
        if (i >= action->options.count && call)
            gasi_write(writer,
                       "%s: ", gas_tag_name(call->world->defs->tags, step->arguments[i].tag));
        else if (i && i < action->options.count)
            gasi_write(writer, ", %s: ", action->options.items[i].name);
        else if (!i)
            gasi_write(writer, ": ");
        write_argument(writer, step, call, i);
    }
    if (!step->seconds || step->argument_count) return;
    gasi_write(writer, ": ");
    if (call && !step->seconds->constant)
        gasi_explain_term(writer, &call->frame->scope, step->seconds);
    else
        gasi_write_term(writer, step->seconds, NULL, NULL);
}

static const char *name_that_is_set(const gas_step_desc *desc) {
    for (size_t i = 0; i < desc->options.count; i++) {
        const gasi_slice name = gasi_slice_of(desc->options.items[i].name);
        if (gasi_slice_is(name, "set") || gasi_slice_is(name, "name"))
            return desc->options.items[i].value;
    }
    return "";
}

/* Flow makes a step of each formula that it works out, which goes by the option that it is from. */
static void write_flow(gasi_writer *writer, const gasi_step *step, const gasi_action_call *call) {
    const gas_step_desc *desc = step->desc;
    for (size_t i = 0; i < desc->options.count; i++) {
        const gas_option *option = &desc->options.items[i];
        if (option->value != step->arguments->text) continue;
        const char *local = gasi_entry_of_option(option, "let");
        const bool is_set = gasi_slice_is(gasi_slice_of(option->name), "to");
        if (local || is_set)
            gasi_write(writer, "%s %s: ", desc->name, local ? local : name_that_is_set(desc));
        else
            gasi_write(writer, "%s: ", option->name);
        break;
    }
    write_argument(writer, step, call, 0);
}

/* Jumps and counters are the library's own business. */
static bool is_worth_showing(const gasi_step *step) {
    return step->action ||
           (step->desc && (step->argument_count || step->desc->kind == GAS_STEP_DO));
}

void gasi_write_step(gasi_writer *writer, const gasi_step *step, const gasi_action_call *call) {
    if (step->action)
        write_action(writer, step, call);
    else if (step->desc && step->desc->kind == GAS_STEP_DO)
        gasi_write(writer, "do: %s", step->desc->name);
    else if (is_worth_showing(step))
        write_flow(writer, step, call);
}

gasi_result gasi_run_traced(const gasi_action_call *call) {
    static const gas_trace OUTCOMES[] = {[GASI_FAILED] = GAS_TRACE_FAILED,
                                         [GASI_DONE] = GAS_TRACE_DONE,
                                         [GASI_WAITING] = GAS_TRACE_WAITING};
    if (!is_worth_showing(call->step)) return call->step->run(call);
    char text[LONGEST_TRACE];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_step(&writer, call->step, call);
    const size_t place = call->world->outbox.notices.count;
    const bool is_added = add_notice(call->frame, GAS_TRACE_DONE, &writer);
    const gasi_result result = call->step->run(call);
    if (is_added && place < call->world->outbox.notices.count)
        notice_at(call->world, place)->reason = OUTCOMES[result];
    return result;
}

void gasi_trace_failure(const gasi_frame *frame, const gasi_step *step, const char *why) {
    char text[LONGEST_TRACE];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_step(&writer, step, NULL);
    gasi_write(&writer, "; %s", why);
    add_notice(frame, GAS_TRACE_FAILED, &writer);
}

void gasi_trace_roll(gas_world *world, double roll) {
    const size_t count = world->outbox.notices.count;
    if (is_repeating(world) || !count || notice_at(world, count - 1)->kind != GAS_NOTICE_STEP)
        return;
    gas_notice *notice = notice_at(world, count - 1);
    char text[LONGEST_TRACE];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "%s; it rolls %s", notice->text, GASI_NUMBER(roll));
    const char *kept = keep_text(world, &writer);
    if (kept) notice->text = kept;
}

/* ---- Triggers ---- */

static void write_trigger(gasi_writer *writer, const gasi_frame *frame,
                          const gasi_trigger *trigger) {
    if (!trigger->desc) {
        gasi_write(writer, "finally");
        return;
    }
    const gasi_script *script = gasi_holder_of(frame)->script_of(frame->scope.world, frame->record);
    size_t number = 1;
    for (const gasi_trigger *each = script->triggers; each < trigger; each++)
        number += each->ends_holder == trigger->ends_holder;
    gasi_write(writer, "%s %zu (%s)", trigger->ends_holder ? "until" : "trigger", number,
               trigger->kind->name);
}

static void write_event(gasi_writer *writer, const gasi_frame *frame) {
    gas_world *world = frame->scope.world;
    const gasi_passing *event = frame->event;
    for (size_t i = 0; i < event->tags.count; i++)
        if (!gasi_tags_has((gasi_tags){event->tags.items, i}, event->tags.items[i]))
            gasi_write(writer, ", %s", gas_tag_name(world->defs->tags, event->tags.items[i]));
    if (event->amount != 0) gasi_write(writer, ", amount: %s", GASI_NUMBER(event->amount));
    if (!event->source.id) return;
    gasi_write(writer, ", source: ");
    gasi_write_actor(writer, world, event->source);
}

static void write_reason(gasi_writer *writer, const gasi_frame *frame, const gasi_trigger *trigger,
                         gas_trace outcome) {
    if (outcome == GAS_TRACE_IF_FAILS) {
        gasi_write(writer, "; if: ");
        gasi_explain_term(writer, &frame->scope, trigger->condition);
    } else if (outcome == GAS_TRACE_AT_MAX) {
        gasi_write(writer, "; it has reached its max of %u", (unsigned)trigger->desc->max);
    } else if (outcome == GAS_TRACE_IN_GAP) {
        const gas_time ready_at = *(const gas_time *)gasi_cell_in(frame, trigger->ready_at);
        const gas_time left =
            ready_at - gasi_clock_now(frame->scope.world, frame->self, trigger->clock);
        gasi_write(writer, "; its gap has %s s to go", GASI_NUMBER(gas_to_seconds(left)));
    }
}

void gasi_trace_trigger(const gasi_frame *frame, const gasi_trigger *trigger, gas_trace outcome,
                        double roll) {
    char text[LONGEST_TRACE];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    write_trigger(&writer, frame, trigger);
    write_event(&writer, frame);
    write_reason(&writer, frame, trigger, outcome);
    if (!isnan(roll)) {
        gasi_write(&writer, "; chance: ");
        if (trigger->chance->constant)
            gasi_write_answer(&writer, trigger->chance, trigger->chance->value);
        else
            gasi_explain_term(&writer, &frame->scope, trigger->chance);
        gasi_write(&writer, "; it rolls %s", GASI_NUMBER(roll));
    }
    add_notice(frame, outcome, &writer);
}

void gasi_trace_guard(const gasi_frame *frame, const gasi_term *guard) {
    char text[LONGEST_TRACE];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "it; if: ");
    gasi_explain_term(&writer, &frame->scope, guard);
    add_notice(frame, GAS_TRACE_IF_FAILS, &writer);
}
