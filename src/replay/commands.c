/* Commands as bytes. Every kind is written alike: its actor, its definition, and whichever of its
 * other members are not zero. */
#include "replay/commands.h"

#include "sequence/state.h"
#include "tags/query.h"
#include "world/contexts.h"

#include <gaskit/attributes.h>
#include <gaskit/effects.h>
#include <gaskit/moves.h>
#include <gaskit/transforms.h>

/* The call checks its own arguments, so any value will do here. */
#define FIELD(member, type) GASI_PLAIN(gasi_command, member, type, .flags = GASI_GAMES)

/* clang-format off */
#define EACH_FURTHER_MEMBER(ROW)                                                                   \
    ROW(other, DEFINITION) ROW(serial, UINT) ROW(check, UINT) ROW(key, UINT) ROW(count, UINT)      \
    ROW(time, TIME) ROW(value, FLOAT) ROW(level, FLOAT)                                            \
    ROW(target, ACTOR) ROW(source, ACTOR) ROW(tag, TAG)                                            \
    ROW(position.x, FLOAT) ROW(position.y, FLOAT) ROW(position.z, FLOAT)                           \
    ROW(facing.x, FLOAT) ROW(facing.y, FLOAT) ROW(facing.z, FLOAT) ROW(radius, FLOAT)              \
    ROW(flag, BOOL) ROW(loop, BOOL) ROW(skippable, BOOL)
/* clang-format on */
#define AS_FIELD(member, type) FIELD(member, type),
#define AS_LAYOUT(member, type) {sizeof(gasi_command), 1, &(const gasi_field)FIELD(member, type)},

static GASI_LAYOUT(HEAD, gasi_command, FIELD(actor, ACTOR), FIELD(what, DEFINITION));
static const gasi_layout FURTHER_MEMBERS[] = {EACH_FURTHER_MEMBER(AS_LAYOUT)};
/* Any struct of a command is read into this. */
static GASI_LAYOUT(ALL_MEMBERS, gasi_command, EACH_FURTHER_MEMBER(AS_FIELD) FIELD(actor, ACTOR),
                   FIELD(what, DEFINITION));

/* The parts that follow its first struct, in this order. */
enum {
    HAS_TARGETS = 1 << 0,
    HAS_TAGS = 1 << 1,
    HAS_CONTEXT = 1 << 2,
    HAS_DATA = 1 << 3,
    WAS_ASKED = 1 << 4,
    HAS_MEMBERS = 1 << 5,
    HAS_NAME = 1 << 6,
    HAS_OTHER_NAME = 1 << 7,
    HAS_QUERY = 1 << 8,
    HAS_VARIABLES = 1 << 9,
    HAS_SAVE = 1 << 10,
    HAS_FIRST_LIST = 1 << 11 /* Each of LISTS has the next bit. */
};

static GASI_LAYOUT(INPUT, gas_input, GASI_PLAIN(gas_input, id, DEFINITION));
static GASI_LAYOUT(CALLER, gas_caller_value, GASI_PLAIN(gas_caller_value, tag, TAG),
                   GASI_PLAIN(gas_caller_value, value, FLOAT));
static GASI_LAYOUT(BASE, gas_attribute_value,
                   GASI_PLAIN(gas_attribute_value, attribute, DEFINITION),
                   GASI_PLAIN(gas_attribute_value, base, FLOAT));
static GASI_LAYOUT(JOINT, gas_matrix,
                   {.name = "m",
                    .size = sizeof(float),
                    .count = 16,
                    .type = GAS_FIELD_FLOAT,
                    .flags = GASI_GAMES});
#define OF_MOVE(member, type) GASI_PLAIN(gas_move_desc, member, type, .flags = GASI_GAMES)
static GASI_LAYOUT(MOVE, gas_move_desc, OF_MOVE(path, UINT), OF_MOVE(direction.x, FLOAT),
                   OF_MOVE(direction.y, FLOAT), OF_MOVE(direction.z, FLOAT), OF_MOVE(speed, FLOAT),
                   OF_MOVE(distance, FLOAT), OF_MOVE(time, TIME), OF_MOVE(target, ACTOR),
                   OF_MOVE(goal.x, FLOAT), OF_MOVE(goal.y, FLOAT), OF_MOVE(goal.z, FLOAT),
                   OF_MOVE(has_goal, BOOL), OF_MOVE(gap, FLOAT), OF_MOVE(turn, FLOAT),
                   OF_MOVE(height, FLOAT), OF_MOVE(turn_rate, FLOAT), OF_MOVE(through_walls, BOOL),
                   OF_MOVE(touches, UINT), OF_MOVE(effect, DEFINITION), OF_MOVE(source, ACTOR));

static const struct {
    size_t offset;
    const gasi_layout *row;
} LISTS[] = {
    {offsetof(gasi_command, inputs), &INPUT}, {offsetof(gasi_command, callers), &CALLER},
    {offsetof(gasi_command, bases), &BASE},   {offsetof(gasi_command, actors), &GASI_ONE_ACTOR},
    {offsetof(gasi_command, joints), &JOINT}, {offsetof(gasi_command, moves), &MOVE}};

static gasi_items *list_at(const gasi_command *command, size_t index) {
    return (gasi_items *)(void *)((char *)command + LISTS[index].offset);
}

/* ---- Writing ---- */

/* A bit for each of FURTHER_MEMBERS that is not zero. */
static uint64_t further_members_of(const gasi_command *command) {
    uint64_t members = 0;
    uint64_t bit = 1;
#define ADD_IF_SET(member, type)                                                                   \
    members |= gasi_read_bits(&command->member, sizeof command->member) ? bit : 0;                 \
    bit <<= 1;
    EACH_FURTHER_MEMBER(ADD_IF_SET)
    return members & (bit - 1);
}

static uint64_t parts_of(const gasi_command *command, uint64_t members) {
    uint64_t parts = 0;
    if (command->targets.count) parts |= HAS_TARGETS;
    if (command->tags) parts |= HAS_TAGS;
    if (command->context) parts |= HAS_CONTEXT;
    if (command->data) parts |= HAS_DATA;
    if (command->asked_as) parts |= WAS_ASKED;
    if (members) parts |= HAS_MEMBERS;
    if (command->name) parts |= HAS_NAME;
    if (command->other_name) parts |= HAS_OTHER_NAME;
    if (command->query) parts |= HAS_QUERY;
    if (command->variables.count) parts |= HAS_VARIABLES;
    if (command->save.length) parts |= HAS_SAVE;
    for (size_t i = 0; i < GASI_COUNT(LISTS); i++)
        if (list_at(command, i)->count) parts |= (uint64_t)HAS_FIRST_LIST << i;
    return parts;
}

static void put_further_members(gasi_encoder *encoder, const gasi_command *command,
                                uint64_t members) {
    size_t count = 0;
    for (uint64_t left = members; left; left &= left - 1)
        count++;
    gasi_put_number(encoder, count);
    for (uint64_t left = members; left; left &= left - 1)
        gasi_put_struct(encoder, &FURTHER_MEMBERS[gasi_lowest_bit(left)], command);
}

static void put_tags(gasi_encoder *encoder, const gas_tag_container *tags) {
    const gasi_shape *shape = gasi_put_shape(encoder, &GASI_ONE_TAG);
    gasi_put_number(encoder, tags->count);
    for (size_t i = 0; i < tags->count; i++)
        gasi_put_structs(encoder, shape, (const gas_tag[]){gas_tags_at(tags, i)}, 1);
}

static void *take_to_encode(gasi_encoder *encoder, size_t size) {
    void *memory = gasi_allocate_zeroed(&encoder->memory, size);
    if (!memory && !encoder->status) encoder->status = GAS_ERROR_NO_MEMORY;
    return memory;
}

static void put_context(gasi_encoder *encoder, const gas_context *context) {
    const gas_world *world = encoder->place.world;
    const gasi_layout *layout = &world->defs->context_layout.all;
    void *stored = take_to_encode(encoder, layout->size);
    if (!stored) return;
    gasi_pack_context(world, stored, context);
    gasi_put_struct(encoder, layout, stored);
    gasi_release(&encoder->memory, stored, layout->size);
}

static void put_query(gasi_encoder *encoder, const gas_query *query) {
    const gas_tag_table *tags = encoder->place.world->defs->tags;
    const size_t length = gas_query_text(tags, query, NULL, 0);
    char *text = take_to_encode(encoder, length + 1);
    if (!text) return;
    gasi_put_text(encoder, (gasi_slice){text, gas_query_text(tags, query, text, length + 1)});
    gasi_release(&encoder->memory, text, length + 1);
}

void gasi_put_command(gasi_encoder *encoder, const gasi_command *command) {
    const uint64_t members = further_members_of(command);
    const uint64_t parts = parts_of(command, members);
    encoder->subject = gasi_any_def(encoder->place.world->defs, command->what);
    gasi_put_number(encoder, command->kind);
    gasi_put_struct(encoder, &HEAD, command);
    gasi_put_number(encoder, parts);
    if (parts & HAS_TARGETS)
        gasi_put_items(encoder, &GASI_TARGET,
                       (gasi_items){command->targets.items, command->targets.count, 0});
    if (parts & HAS_TAGS) put_tags(encoder, command->tags);
    if (parts & HAS_CONTEXT) put_context(encoder, command->context);
    if (parts & HAS_DATA) gasi_put_struct(encoder, &encoder->subject->layouts->all, command->data);
    if (parts & WAS_ASKED) gasi_put_number(encoder, command->asked_as);
    if (parts & HAS_MEMBERS) put_further_members(encoder, command, members);
    if (parts & HAS_NAME) gasi_put_text(encoder, gasi_slice_of(command->name));
    if (parts & HAS_OTHER_NAME) gasi_put_text(encoder, gasi_slice_of(command->other_name));
    if (parts & HAS_QUERY) put_query(encoder, command->query);
    if (parts & HAS_VARIABLES) gasi_put_variables(encoder, command);
    if (parts & HAS_SAVE) gasi_put_text(encoder, command->save);
    for (size_t i = 0; i < GASI_COUNT(LISTS); i++)
        if (list_at(command, i)->count) gasi_put_items(encoder, LISTS[i].row, *list_at(command, i));
    encoder->subject = NULL;
}

/* ---- Reading ---- */

static void get_members(gasi_decoder *decoder, size_t structs, gasi_command *command) {
    for (; structs && gasi_is_decoding(decoder); structs--)
        gasi_get_fields(decoder, gasi_get_shape(decoder), &ALL_MEMBERS, command);
}

static const gas_tag_container *get_tags(gasi_decoder *decoder, gasi_arena *arena) {
    const gasi_items tags = gasi_get_items(decoder, arena, &GASI_ONE_TAG);
    if (tags.count > GAS_MAX_TAGS) gasi_damaged(decoder, "a list is too long");
    if (!gasi_is_decoding(decoder)) return NULL;
    void *memory = gasi_take_to_decode(decoder, arena, 1, gasi_tag_view_bytes(tags.count));
    return memory ? gasi_make_tag_view(decoder->place.world, memory, tags.items, tags.count) : NULL;
}

static void *get_state(gasi_decoder *decoder, gasi_arena *arena, const gasi_record_layout *layout) {
    void *data = gasi_take_to_decode(decoder, arena, 1, layout->all.size);
    if (!data) return NULL;
    gasi_start_record_state(layout, data);
    gasi_get_fields(decoder, gasi_get_shape(decoder), &layout->all, data);
    return data;
}

static const gas_context *get_context(gasi_decoder *decoder, gasi_arena *arena) {
    const gas_world *world = decoder->place.world;
    const void *stored = get_state(decoder, arena, &world->defs->context_layout);
    gas_context *view = gasi_take_to_decode(decoder, arena, 1, sizeof *view);
    return stored && view ? gasi_unpack_context(world, stored, view) : NULL;
}

static const void *get_data(gasi_decoder *decoder, gasi_arena *arena, uint64_t what) {
    const gasi_def *def = gasi_def_of(decoder->place.world->defs, GAS_KIND_COMMAND, what);
    if (def) return get_state(decoder, arena, def->layouts);
    gasi_get_fields(decoder, gasi_get_shape(decoder), NULL, NULL);
    return NULL;
}

static const gas_query *get_query(gasi_decoder *decoder, gasi_arena *arena) {
    const char *text = gasi_get_text(decoder, arena);
    if (!gasi_is_decoding(decoder)) return NULL;
    return gasi_query_parse(decoder->place.world->defs->tags, arena, text, NULL, &decoder->error);
}

gasi_command gasi_get_command(gasi_decoder *decoder, gasi_arena *arena) {
    gasi_command command = {
        .kind = (gasi_command_kind)gasi_get_at_most(decoder, GASI_COMMAND_KINDS - 1)};
    get_members(decoder, 1, &command);
    const uint64_t parts =
        gasi_get_at_most(decoder, ((uint64_t)HAS_FIRST_LIST << GASI_COUNT(LISTS)) - 1);
    if (parts & HAS_TARGETS) command.targets = gasi_get_targets(decoder, arena);
    if (parts & HAS_TAGS) command.tags = get_tags(decoder, arena);
    if (parts & HAS_CONTEXT) command.context = get_context(decoder, arena);
    const uint64_t what = command.what;
    if (parts & HAS_DATA) command.data = get_data(decoder, arena, what);
    if (parts & WAS_ASKED) command.asked_as = gasi_get_number(decoder);
    if (parts & HAS_MEMBERS) get_members(decoder, gasi_get_count(decoder), &command);
    if (command.what != what) gasi_damaged(decoder, "a command names two definitions");
    if (parts & HAS_NAME) command.name = gasi_get_text(decoder, arena);
    if (parts & HAS_OTHER_NAME) command.other_name = gasi_get_text(decoder, arena);
    if (parts & HAS_QUERY) command.query = get_query(decoder, arena);
    if (parts & HAS_VARIABLES) command.variables = gasi_get_variables(decoder, arena);
    if (parts & HAS_SAVE) command.save = gasi_get_slice(decoder);
    for (size_t i = 0; i < GASI_COUNT(LISTS); i++)
        if (parts & (uint64_t)HAS_FIRST_LIST << i)
            *list_at(&command, i) = gasi_get_items(decoder, arena, LISTS[i].row);
    return command;
}
