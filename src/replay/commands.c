#include "replay/commands.h"

#include "world/events.h"

#include <gaskit/component.h>
#include <gaskit/graphs.h>
#include <gaskit/replays.h>
#include <gaskit/targeting.h>
#include <gaskit/world_cameras.h>

#define FIELD(member, type) GASI_PLAIN(gasi_command, member, type)
#define WHO FIELD(actor, ACTOR)
#define WHAT FIELD(what, DEFINITION)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `member` is part of a name. */
#define VECTOR(member) FIELD(member.x, FLOAT), FIELD(member.y, FLOAT), FIELD(member.z, FLOAT)

static GASI_LAYOUT(ADVANCE, gasi_command, WHO, WHAT, FIELD(time, TIME));
static GASI_LAYOUT(ATTEMPT, gasi_command, WHO, WHAT, FIELD(serial, UINT), FIELD(target, ACTOR),
                   FIELD(source, ACTOR));
static GASI_LAYOUT(PLAIN, gasi_command, WHO, WHAT);
static GASI_LAYOUT(CHOICE, gasi_command, WHO, FIELD(flag, BOOL));
static GASI_LAYOUT(PLACE, gasi_command, WHO, VECTOR(position), VECTOR(facing),
                   FIELD(radius, FLOAT));
static GASI_LAYOUT(SEND, gasi_command, WHO, FIELD(tag, TAG), FIELD(value, FLOAT),
                   FIELD(target, ACTOR), FIELD(source, ACTOR));
static GASI_LAYOUT(ANSWER, gasi_command, WHO, FIELD(serial, UINT), FIELD(check, UINT),
                   FIELD(flag, BOOL), FIELD(value, FLOAT));

static GASI_LAYOUT(MEETING, gasi_command, WHO, WHAT, FIELD(target, ACTOR), FIELD(flag, BOOL),
                   FIELD(value, FLOAT));

static GASI_LAYOUT(ONE_INPUT, gas_input, GASI_PLAIN(gas_input, id, DEFINITION));

static const gasi_layout *const LAYOUTS[GASI_COMMAND_KINDS] = {[GASI_DO_ADVANCE] = &ADVANCE,
                                                               [GASI_DO_PRESS] = &ATTEMPT,
                                                               [GASI_DO_RELEASE] = &PLAIN,
                                                               [GASI_DO_ACTIVATE] = &ATTEMPT,
                                                               [GASI_DO_CANCEL] = &ATTEMPT,
                                                               [GASI_DO_CONFIRM] = &CHOICE,
                                                               [GASI_DO_AIM] = &PLAIN,
                                                               [GASI_DO_PLACE] = &PLACE,
                                                               [GASI_DO_SEND] = &SEND,
                                                               [GASI_DO_ANSWER] = &ANSWER,
                                                               [GASI_DO_SUBMIT] = &PLAIN,
                                                               [GASI_DO_LEVEL_EVENT] = &ATTEMPT,
                                                               [GASI_DO_REMOTE_EVENT] = &MEETING,
                                                               [GASI_DO_SPAWN_PLAYER] = &MEETING,
                                                               [GASI_DO_USE] = &MEETING,
                                                               [GASI_DO_TOUCH] = &MEETING,
                                                               [GASI_DO_LAG] = &ADVANCE,
                                                               [GASI_DO_ASK_CAMERA] = &ADVANCE,
                                                               [GASI_DO_INPUTS_DOWN] = &PLAIN};

/* The parts that follow its fields, in this order. */
enum {
    HAS_TARGETS = 1,
    HAS_TAGS = 2,
    HAS_CONTEXT = 4,
    HAS_DATA = 8,
    WAS_ASKED = 16,
    HAS_INPUTS = 32
};

static void put_struct(gasi_encoder *encoder, const gasi_layout *layout, const void *data) {
    gasi_put_shape(encoder, layout);
    gasi_put_fields(encoder, layout, data);
}

static void put_context(gasi_encoder *encoder, const gas_context *context) {
    const gas_world *world = encoder->place.world;
    const gasi_layout *layout = &world->defs->context_layout.all;
    void *stored = gasi_allocate_zeroed(&encoder->memory, layout->size);
    if (stored) {
        gasi_pack_context(world, stored, context);
        put_struct(encoder, layout, stored);
    } else {
        encoder->status = GAS_ERROR_NO_MEMORY;
    }
    gasi_release(&encoder->memory, stored, layout->size);
}

void gasi_put_command(gasi_encoder *encoder, const gasi_command *command) {
    gasi_put_number(encoder, command->kind);
    put_struct(encoder, LAYOUTS[command->kind], command);
    gasi_put_number(encoder,
                    (command->targets.count ? HAS_TARGETS : 0U) | (command->tags ? HAS_TAGS : 0U) |
                        (command->context ? HAS_CONTEXT : 0U) | (command->data ? HAS_DATA : 0U) |
                        (command->asked_as ? WAS_ASKED : 0U) |
                        (command->input_count ? HAS_INPUTS : 0U));
    if (command->targets.count) {
        gasi_put_shape(encoder, &GASI_TARGET);
        gasi_put_rows(encoder, &GASI_TARGET, command->targets.items, command->targets.count);
    }
    if (command->tags) {
        gasi_put_shape(encoder, &GASI_ONE_TAG);
        gasi_put_number(encoder, command->tags->count);
    }
    for (size_t i = 0; command->tags && i < command->tags->count; i++)
        gasi_put_fields(encoder, &GASI_ONE_TAG, (const gas_tag[]){gas_tags_at(command->tags, i)});
    if (command->context) put_context(encoder, command->context);
    if (command->data)
        put_struct(encoder, &gasi_any_def(encoder->place.world->defs, command->what)->layouts->all,
                   command->data);
    if (command->asked_as) gasi_put_number(encoder, command->asked_as);
    if (command->input_count) {
        gasi_put_shape(encoder, &ONE_INPUT);
        gasi_put_rows(encoder, &ONE_INPUT, command->inputs, command->input_count);
    }
}

static void *take(gasi_decoder *decoder, gasi_arena *arena, size_t count, size_t size) {
    void *items = gasi_arena_zeroed(arena, count, size);
    if (!items) gasi_decoder_no_memory(decoder);
    return items;
}

static void *get_array(gasi_decoder *decoder, gasi_arena *arena, const gasi_layout *row,
                       size_t *count) {
    gasi_saved_shape *shape = gasi_get_shape(decoder);
    if (!shape->count) gasi_damaged(decoder, "a list's rows are empty");
    *count = gasi_get_count(decoder);
    char *items = take(decoder, arena, *count, row->size);
    for (size_t i = 0; i < *count && gasi_is_decoding(decoder); i++)
        gasi_get_fields(decoder, shape, row, items + i * row->size);
    if (!gasi_is_decoding(decoder)) *count = 0;
    return items;
}

gas_targets gasi_get_targets(gasi_decoder *decoder, gasi_arena *arena) {
    gas_targets targets;
    targets.items = get_array(decoder, arena, &GASI_TARGET, &targets.count);
    return targets;
}

static const gas_tag_container *get_tags(gasi_decoder *decoder, gasi_arena *arena) {
    size_t count;
    const gas_tag *tags = get_array(decoder, arena, &GASI_ONE_TAG, &count);
    if (count > GAS_MAX_TAGS) gasi_damaged(decoder, "a list is too long");
    void *memory =
        gasi_is_decoding(decoder) ? take(decoder, arena, 1, gasi_tag_view_bytes(count)) : NULL;
    return memory ? gasi_make_tag_view(decoder->place.world, memory, tags, count) : NULL;
}

static void *get_struct(gasi_decoder *decoder, gasi_arena *arena,
                        const gasi_record_layout *layout) {
    void *data = take(decoder, arena, 1, layout->all.size);
    if (!data) return NULL;
    gasi_start_record_state(layout, data);
    gasi_get_fields(decoder, gasi_get_shape(decoder), &layout->all, data);
    return data;
}

gasi_command gasi_get_command(gasi_decoder *decoder, gasi_arena *arena) {
    const gas_world *world = decoder->place.world;
    gasi_command command = {
        .kind = (gasi_command_kind)gasi_get_at_most(decoder, GASI_COMMAND_KINDS - 1)};
    gasi_get_fields(decoder, gasi_get_shape(decoder), LAYOUTS[command.kind], &command);
    const uint64_t parts = gasi_get_at_most(decoder, 2 * HAS_INPUTS - 1);
    if (parts & HAS_TARGETS) command.targets = gasi_get_targets(decoder, arena);
    if (parts & HAS_TAGS) command.tags = get_tags(decoder, arena);
    if (parts & HAS_CONTEXT) {
        const void *stored = get_struct(decoder, arena, &world->defs->context_layout);
        gas_context *view = take(decoder, arena, 1, sizeof *view);
        if (stored && view) command.context = gasi_unpack_context(world, stored, view);
    }
    const gasi_def *def = gasi_def_of(world->defs, GAS_KIND_COMMAND, command.what);
    if (parts & HAS_DATA && def)
        command.data = get_struct(decoder, arena, def->layouts);
    else if (parts & HAS_DATA)
        gasi_get_fields(decoder, gasi_get_shape(decoder), NULL, NULL);
    if (parts & WAS_ASKED) command.asked_as = gasi_get_number(decoder);
    if (parts & HAS_INPUTS)
        command.inputs = get_array(decoder, arena, &ONE_INPUT, &command.input_count);
    return command;
}

static gas_status advance(gas_world *world, const gasi_command *c) {
    const gas_clock clock = {c->what};
    if (c->actor.id) return gas_advance_actor_clock(world, c->actor, clock, c->time);
    return clock.id ? gas_advance_clock(world, clock, c->time) : gas_advance(world, c->time);
}

static gas_status call(gas_world *world, const gasi_command *c) {
    const gas_activate_desc attempt = {c->target, c->targets, c->source, c->context};
    switch (c->kind) {
    case GASI_DO_ADVANCE:
        return advance(world, c);
    case GASI_DO_PRESS:
        return gas_press(world, c->actor, (gas_input){c->what}, &attempt);
    case GASI_DO_RELEASE:
        return gas_release(world, c->actor, (gas_input){c->what});
    case GASI_DO_ACTIVATE:
        return c->serial ? gas_activate_spec(world, (gas_ability_spec){c->actor, c->serial},
                                             &attempt, NULL)
                         : gas_activate(world, c->actor, (gas_ability){c->what}, &attempt, NULL);
    case GASI_DO_CANCEL:
        if (c->serial) return gas_cancel_run(world, (gas_run){c->actor, c->serial});
        (void)(c->what ? gas_cancel(world, c->actor, (gas_ability){c->what})
                       : gas_cancel_all(world, c->actor));
        return gasi_world_status(world);
    case GASI_DO_CONFIRM:
        return gas_confirm_targets(world, c->actor, c->flag ? &c->targets : NULL);
    case GASI_DO_AIM:
        return gas_set_aim(world, c->actor, c->targets.count ? c->targets.items : NULL);
    case GASI_DO_PLACE:
        return gas_set_placement(world, c->actor,
                                 (gas_placement){c->position, c->facing, c->radius});
    case GASI_DO_SEND:
        return gas_send_event(
            world, c->actor,
            &(gas_event){c->tag, c->source, c->target, c->value, c->tags, c->targets, c->context});
    case GASI_DO_ANSWER:
        return gas_answer_request(world, (gas_ticket){{c->actor, c->serial}, c->check},
                                  &(gas_answer){c->flag, c->value, c->targets});
    case GASI_DO_LEVEL_EVENT:
        return gas_raise_level_event(world, (gas_level_event)(c->serial & 0xFF));
    case GASI_DO_REMOTE_EVENT:
        return gas_fire_remote_event(world, (gas_label){c->what}, c->actor, c->value);
    case GASI_DO_SPAWN_PLAYER:
        return gas_player_spawned(world, c->actor, c->target);
    case GASI_DO_USE:
        return gas_actor_used(world, c->target, c->actor);
    case GASI_DO_TOUCH:
        return gas_set_touching(world, c->actor, c->target, c->flag);
    case GASI_DO_LAG:
        return gas_set_lag(world, c->actor, c->time);
    case GASI_DO_ASK_CAMERA:
        return gas_ask_master_camera(world, c->actor, (gas_camera_kind){c->what}, c->time);
    case GASI_DO_INPUTS_DOWN:
        return gas_set_inputs_down(world, c->actor, c->inputs, c->input_count);
    default:
        return gas_submit(world, c->actor, (gas_command){c->what}, c->data);
    }
}

gas_status gasi_do_command(gas_world *world, const gasi_command *command) {
    world->asked_as = command->asked_as;
    const gas_status status = call(world, command);
    world->asked_as = 0;
    return status;
}
