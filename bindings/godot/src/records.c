/* Small objects that tell a script of one thing: a notice, the result of a wait, or a request. */
#include "structs.h"

#include <math.h>

value field_of(void *self, string_name field) {
    const value found = at(&((record *)self)->fields, of_name(field));
    return type_of(found) == TYPE(OBJECT) && !as_object(found) ? NIL : found;
}

static void *new_record(const class_info *of) {
    record *made = new_instance(of);
    keep(&made->fields, empty(TYPE(DICTIONARY)));
    return made;
}

double seconds_of(gas_time time) {
    return time == GAS_FOREVER ? INFINITY : gas_to_seconds(time);
}

/* ---- Notices ---- */

/** class GasNotice extends RefCounted [abstract]
 * One thing that has happened in a [GasWorld].
 *
 * [GasActor] has signals for the usual kinds. This is for the rest, and for a combat log. Each kind
 * sets only some members, which the library's [code]notice_kinds.h[/code] lists. */
/** field GasNotice.kind: Gas.NoticeKind
 * What has happened. */
/** field GasNotice.text: String
 * As a line of a combat log. */
/** field GasNotice.actor: GasActor
 * To whom. */
/** field GasNotice.source: GasActor
 * By whom. */
/** field GasNotice.tag: StringName
 * The tag, the event or the cue. */
/** field GasNotice.effect: StringName
 * The effect that it is about, or that has caused it. */
/** field GasNotice.ability: StringName
 * Likewise the ability. */
/** field GasNotice.subject: StringName
 * The attribute, input, label, volume, timeline, graph or other definition that it is about. */
/** field GasNotice.position: Variant
 * Where, for a spawn, a teleport, a move or a contact. Otherwise [code]null[/code]. */
/** field GasNotice.old_value: float
 * What has changed, as it was. */
/** field GasNotice.value: float
 * What has changed, as it is. */
/** field GasNotice.amount: float
 * Its size, or its magnitude. */
/** field GasNotice.level: float
 * That of the effect or the ability. */
/** field GasNotice.reason: int
 * Its meaning goes by the kind. */
/** field GasNotice.time: float
 * The world's, in seconds. */
/** field GasNotice.key: int
 * The same happening has the same key when it is played again. */
/** field GasNotice.predicted: bool
 * On a client, the server has yet to agree. A [constant Gas.NOTICE_CONFIRMED] or a
 * [constant Gas.NOTICE_CANCELLED] with the same [member key] follows. */

/* The members of each kind, as the library's own table spells them: "CAUSE | TAG | AMOUNT". */
#define MEMBERS_OF(unused, kind, text, members, ...) #members,
static const char *const NOTICE_MEMBERS[] = {GAS_NOTICE_TABLE(MEMBERS_OF, ~)};

static bool has_member(gas_notice_kind kind, const char *wanted) {
    return strstr(NOTICE_MEMBERS[kind], wanted);
}

static value subject_of(gd_world *world, const gas_notice *notice, gas_notice_kind kind) {
    if (has_member(kind, "TICKET")) return NIL;
    if (has_member(kind, "ATTRIBUTE")) return name_of_attribute(world->content, notice->attribute);
    return name_of_id(world->content, notice->label.id);
}

value of_notice(gd_world *world, const gas_notice *notice) {
    record *made = new_record(&NOTICE_CLASS);
    const value fields = &made->fields;
    const bool is_verdict =
        notice->kind == GAS_NOTICE_CONFIRMED || notice->kind == GAS_NOTICE_CANCELLED;
    const gas_notice_kind kind = is_verdict ? notice->about : notice->kind;
    value text;
    WRITTEN(text, gas_notice_text(world->state, notice, buffer, size));
    PUT(kind, fields, of_int(notice->kind));
    PUT(text, fields, text);
    PUT(actor, fields, of_instance(node_of(world, notice->actor)));
    PUT(source, fields, of_instance(node_of(world, notice->source)));
    PUT(tag, fields, name_of_tag(world->content, notice->tag));
    PUT(effect, fields, name_of_id(world->content, notice->effect.id));
    PUT(ability, fields, name_of_id(world->content, notice->ability.id));
    PUT(subject, fields, subject_of(world, notice, kind));
    if (has_member(kind, "POSITION")) PUT(position, fields, of_point(world, notice->position));
    PUT(old_value, fields, of_real(notice->old_value));
    PUT(value, fields, of_real(notice->value));
    PUT(amount, fields, of_real(notice->amount));
    PUT(level, fields, of_real(notice->level));
    PUT(reason, fields, of_int(notice->reason));
    PUT(time, fields, of_real(gas_to_seconds(notice->time)));
    PUT(key, fields, of_int((int64_t)notice->key));
    PUT(predicted, fields, of_bool(notice->predicted));
    return of_instance(made);
}

void notice_dispose(gd_notice *self) {
    keep(&self->record.fields, NIL);
}

/* ---- Results ---- */

/** class GasResult extends RefCounted [abstract]
 * How one of a [GasAbility]'s waits has gone.
 *
 * Each wait says which of [member value], [member time] and [member index] it sets. */
/** field GasResult.status: Gas.TaskStatus
 * Whether it has completed, has fired and goes on, has failed, or has timed out. */
/** field GasResult.succeeded: bool
 * Whether it has completed or fired. */
/** field GasResult.elapsed: float
 * The seconds since it started. */
/** field GasResult.time: float
 * In seconds. */
/** field GasResult.value: float
 * What it has heard, or the answer to its request. */
/** field GasResult.index: int
 * Which repeat it is, or which of a group, from 0. */
/** field GasResult.source: GasActor
 * Who has sent the event, or caused the hit or the change. */
/** field GasResult.targets: Array[GasActor]
 * The actors in the answer to its request. */
/** field GasResult.point: Variant
 * Where the first target of that answer is, or [code]null[/code]. */

value of_result(gd_world *world, const gas_task_result *result) {
    record *made = new_record(&RESULT_CLASS);
    const value fields = &made->fields;
    PUT(status, fields, of_int(result->status));
    PUT(succeeded, fields,
        of_bool(result->status == GAS_TASK_COMPLETED || result->status == GAS_TASK_FIRED));
    PUT(elapsed, fields, of_real(gas_to_seconds(result->elapsed)));
    PUT(time, fields, of_real(gas_to_seconds(result->time)));
    PUT(value, fields, of_real(result->value));
    PUT(index, fields, of_int((int64_t)result->index));
    if (result->notice) PUT(source, fields, of_actor(world, result->notice->source));
    PUT(targets, fields, of_targets(world, result->targets));
    PUT(point, fields, point_of_first(world, result->targets));
    return of_instance(made);
}

void result_dispose(gd_result *self) {
    keep(&self->record.fields, NIL);
}

/* ---- Requests ---- */

/** class GasRequest extends RefCounted [abstract]
 * Something that an ability has asked the game to do, and is waiting for.
 *
 * Keep it for as long as the work takes. An answer that is late, repeated, or to a request that a
 * rollback has undone changes nothing, and gives [code]false[/code]. */
/** field GasRequest.what: StringName
 * The tag that says what is wanted. */
/** field GasRequest.amount: float
 * As the ability has given it. */
/** field GasRequest.target: GasActor
 * The actor that the ability has given, or [code]null[/code]. */
/** field GasRequest.point: Variant
 * The point that it has given, or [code]null[/code]. */

value of_request(gd_world *world, gas_task task) {
    gas_task_info info;
    if (!gas_task_exists(world->state, task) ||
        gas_read_task(world->state, task, &info) != GAS_OK || !info.request.id)
        return NIL;
    gd_request *made = new_record(&REQUEST_CLASS);
    const value fields = &made->record.fields;
    keep(&made->world, of_instance(world));
    made->ticket = info.ticket;
    PUT(what, fields, name_of_tag(world->content, info.request));
    PUT(amount, fields, of_real(info.amount));
    PUT(target, fields, of_actor(world, info.target.actor));
    PUT(point, fields, point_of_first(world, (gas_targets){&info.target, 1}));
    return of_instance(made);
}

static bool send_answer(gd_request *self, gas_answer answer, value targets) {
    gd_world *world = instance_in(&self->world, &WORLD_CLASS);
    if (!world) return fail(NULL, "the GasWorld of this GasRequest has been freed");
    return use_world(world) && read_targets(world, targets, &answer.targets) &&
           settle(world, gas_answer_request(world->state, self->ticket, &answer));
}

/** func GasRequest.answer(value: float = 0, targets: Variant = null) -> bool
 * Says that it is done. The ability finds these in its [GasResult]. */
bool request_answer(gd_request *self, double given, value targets) {
    return send_answer(self, (gas_answer){.value = given}, targets);
}

/** func GasRequest.fail() -> bool
 * Says that it cannot be done. */
bool request_fail(gd_request *self) {
    return send_answer(self, (gas_answer){.failed = true}, NIL);
}

void request_dispose(gd_request *self) {
    keep(&self->record.fields, NIL);
    keep(&self->world, NIL);
}
