/* A script's member variables: which are state, which come from content, and moving their values
 * between the script's object and the world. */
#include "scripts.h"

#include <stdlib.h>

/* Each field and each need starts at a multiple of this. */
enum { WORD = 8, LONGEST_ARRAY = 1024 };

/* How a type is kept: as `count` items of `size` bytes, which is also how the engine holds it. */
static const struct state_type {
    value_type type;
    gas_field_type field;
    size_t size;
    size_t count;
    value_type item; /* Of a packed array, whose count is that of its first value. */
} STATE_TYPES[] = {
    {TYPE(BOOL), GAS_FIELD_BOOL, 1, 1, TYPE(NIL)},
    {TYPE(INT), GAS_FIELD_INT, 8, 1, TYPE(NIL)},
    {TYPE(FLOAT), GAS_FIELD_FLOAT, 8, 1, TYPE(NIL)},
    {TYPE(VECTOR2), GAS_FIELD_FLOAT, 4, 2, TYPE(NIL)},
    {TYPE(VECTOR3), GAS_FIELD_FLOAT, 4, 3, TYPE(NIL)},
    {TYPE(VECTOR2I), GAS_FIELD_INT, 4, 2, TYPE(NIL)},
    {TYPE(VECTOR3I), GAS_FIELD_INT, 4, 3, TYPE(NIL)},
    {TYPE(QUATERNION), GAS_FIELD_FLOAT, 4, 4, TYPE(NIL)},
    {TYPE(OBJECT), GAS_FIELD_ACTOR, 8, 1, TYPE(NIL)},
    {TYPE(PACKED_INT64_ARRAY), GAS_FIELD_INT, 8, 0, TYPE(INT)},
    {TYPE(PACKED_FLOAT64_ARRAY), GAS_FIELD_FLOAT, 8, 0, TYPE(FLOAT)},
};

/* What an exported name may be the name of. */
static const struct needed_kind {
    const char *word;
    const char *type;
    gas_kind kind;
} NEEDED_KINDS[] = {{"", "gas_effect", GAS_KIND_EFFECT},
                    {"effect", "gas_effect", GAS_KIND_EFFECT},
                    {"tag", "gas_tag", TAGS_KIND},
                    {"attribute", "gas_attribute", GAS_KIND_ATTRIBUTE},
                    {"ability", "gas_ability", GAS_KIND_ABILITY},
                    {"template", "gas_template", GAS_KIND_TEMPLATE},
                    {"condition", "gas_condition", GAS_KIND_CONDITION},
                    {"input", "gas_input", GAS_KIND_INPUT}};

static const struct state_type *state_type_of(value_type type) {
    for (size_t i = 0; i < COUNT(STATE_TYPES); i++)
        if (STATE_TYPES[i].type == type) return &STATE_TYPES[i];
    return NULL;
}

static string_name name_of_member(const member *which) {
    return as_name(&which->name);
}

static value value_of(const script_code *code, const member *which) {
    return get_member(which->role == STATIC_MEMBER ? &code->script : &code->self,
                      name_of_member(which));
}

/* ---- Loading and storing ---- */

static value read_state(gd_world *world, const member *which, const char *state) {
    const char *place = state + which->offset;
    if (which->type == TYPE(OBJECT))
        return of_actor(world, *(const gas_actor *)(const void *)place);
    if (!which->count) return of_raw(which->type, place);
    const value array = empty(which->type);
    for (size_t i = 0; i < which->count; i++)
        append(array, of_raw(state_type_of(which->type)->item, place + i * WORD));
    return array;
}

/* The bits of a number, or of a handle. */
static uint64_t read_need(const script_call *call, const member *which) {
    uint64_t bits;
    memcpy(&bits, (const char *)call->act->needs + which->offset, sizeof bits);
    if (which->type != TYPE(FLOAT) && which->type != TYPE(INT)) return bits;
    const double number = gas_number(call->act, (gas_number_id)bits);
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static value value_of_need(content *loaded, const member *which) {
    gas_tag tag;
    memcpy(&tag, &which->given, sizeof tag);
    if (which->type == TYPE(FLOAT)) return of_raw(TYPE(FLOAT), &which->given);
    if (which->type == TYPE(INT)) return of_int(as_int(of_raw(TYPE(FLOAT), &which->given)));
    if (which->kind == TAGS_KIND) return name_of_tag(loaded, tag);
    if (which->kind == GAS_KIND_ATTRIBUTE)
        return name_of_attribute(loaded, (gas_attribute){which->given});
    return name_of_id(loaded, which->given);
}

static void load_need(const script_code *code, const script_call *call, member *which) {
    const uint64_t bits = read_need(call, which);
    if (which->is_as_given && which->given == bits) return;
    which->given = bits;
    const value given = value_of_need(call->world->content, which);
    set_member(&code->self, name_of_member(which), given);
    if (godot.is_debug) which->hash_of_given = godot.variant_hash(given);
}

void load_members(const script_code *code, const script_call *call) {
    for (size_t i = 0; i < code->members.count; i++) {
        member *which = &code->members.items[i];
        if (which->role == NEEDED_MEMBER) load_need(code, call, which);
        if (which->role == STATE_MEMBER && call->state)
            set_member(&code->self, name_of_member(which),
                       read_state(call->world, which, call->state));
        which->is_as_given = false;
    }
}

/* An actor that has gone, or that a client is not sent, reads as null. The handle is kept all the
 * same, so that the state is what it would be in C and on the server. */
static bool store_actor(gd_world *world, value given, gas_actor *place) {
    const gd_actor *node = instance_in(given, &ACTOR_CLASS);
    if (node && node->world == world && node->handle.id) {
        *place = node->handle;
        return true;
    }
    if (node && node->world && node->world != world) return false;
    if (!node && as_object(given)) return false;
    if (world && gas_actor_exists(world->state, *place)) *place = (gas_actor){0};
    return true;
}

bool store_member(gd_world *world, const script_code *code, const member *which, value given,
                  void *state) {
    char *place = (char *)state + which->offset;
    const char *fault = NULL;
    if (which->type == TYPE(FLOAT) && type_of(given) == TYPE(INT)) given = of_real(as_real(given));
    if (which->type == TYPE(OBJECT) && type_of(given) == TYPE(NIL)) {
        store_actor(world, given, (gas_actor *)(void *)place);
    } else if (type_of(given) != which->type) {
        fault =
            format("must be of the type that it is declared with, and is %s", type_name_of(given));
    } else if (which->type == TYPE(OBJECT)) {
        if (!store_actor(world, given, (gas_actor *)(void *)place))
            fault = "must be a GasActor of the same world";
    } else if (!which->count) {
        memcpy(place, raw_of(given), which->size);
    } else if (count_of(given) != which->count) {
        fault = format("must keep the size that it starts with, which is %zu", which->count);
    } else {
        for (size_t i = 0; i < which->count; i++)
            memcpy(place + i * WORD, raw_of(item_of(given, i)), WORD);
    }
    return !fault ||
           fail(world, format("%s.%s %s", as_text(&code->title), as_text(&which->name), fault));
}

bool store_members(const script_code *code, const script_call *call) {
    bool all = true;
    for (size_t i = 0; call->state && !call->is_rule && i < code->members.count; i++) {
        const member *which = &code->members.items[i];
        if (which->role == STATE_MEMBER)
            all &= store_member(call->world, code, which, value_of(code, which), call->state);
    }
    return all;
}

/* ---- Catching what would not roll back ---- */

/* Godot hashes an object by its address. One that only this script may hold, such as a
 * RandomNumberGenerator, is hashed by its properties. */
static int64_t hash_of(value any) {
    uint64_t hash = (uint64_t)godot.variant_hash(any);
    if (!IS_A(RefCounted, any) || IS_A(Resource, any)) return (int64_t)hash;
    const value properties = CALL(get_property_list, any);
    for (size_t i = 0, count = count_of(properties); i < count; i++) {
        const value property = item_of(properties, i);
        const int64_t kept = GODOT_PROPERTY_USAGE_STORAGE | GODOT_PROPERTY_USAGE_SCRIPT_VARIABLE;
        if (as_int(AT(usage, property)) & kept)
            hash = 31 * hash +
                   (uint64_t)godot.variant_hash(get_member(any, as_name(AT(name, property))));
    }
    return (int64_t)hash;
}

static bool is_marked(const member *which, const script_call *call) {
    if (which->role == NEEDED_MEMBER || which->is_reported) return false;
    return which->role != STATE_MEMBER || call->is_rule || !call->state;
}

const int64_t *mark_members(const script_code *code, const script_call *call) {
    int64_t *marks = NULL;
    for (size_t i = 0; godot.is_debug && i < code->members.count; i++) {
        if (!is_marked(&code->members.items[i], call)) continue;
        if (!marks) marks = scratch(code->members.count, sizeof *marks);
        marks[i] = hash_of(value_of(code, &code->members.items[i]));
    }
    return marks;
}

static const char *cure_for(const member *which, const script_call *call) {
    if (which->role == NEEDED_MEMBER)
        return "Content sets an exported member before each call, so keep the new value in another";
    if (which->role == STATIC_MEMBER) return "Make it a typed member that is not static";
    if (which->role == UNKEPT_MEMBER)
        return "Declare it as a bool, an int, a float, a vector, a GasActor, or a PackedInt64Array "
               "or PackedFloat64Array that has its size";
    return call->is_rule ? "_can_activate may only read the members"
                         : "An ability whose instancing is none has no state";
}

void check_members(script_code *code, const script_call *call, const int64_t *marks) {
    for (size_t i = 0; godot.is_debug && i < code->members.count; i++) {
        member *which = &code->members.items[i];
        if (which->role == NEEDED_MEMBER) {
            which->is_as_given = godot.variant_hash(value_of(code, which)) == which->hash_of_given;
            if (which->is_as_given || which->is_reported) continue;
        } else if (!marks || !is_marked(which, call) ||
                   hash_of(value_of(code, which)) == marks[i]) {
            continue;
        }
        which->is_reported = true;
        fail(call->world,
             format("%s has changed '%s', which would not roll back or be saved. %s.",
                    as_text(&code->title), as_text(&which->name), cure_for(which, call)));
    }
}

/* ---- Reading the declarations ---- */

typedef struct reading {
    script_code *code;
    gas_field *fields;
    size_t field_count;
    gas_need *needs; /* NULL for a command. */
    size_t need_count;
} reading;

static member *add_member(members *all, value property, member_role role) {
    all->items = grow(all->items, all->count, sizeof *all->items);
    member *added = &all->items[all->count++];
    *added = (member){.role = role, .type = (value_type)as_int(AT(type, property))};
    keep(&added->name, of_name(as_name(AT(name, property))));
    return added;
}

static const char *add_need(reading *all, value property, value first) {
    member *added = add_member(&all->code->members, property, NEEDED_MEMBER);
    added->offset = all->need_count * WORD;
    gas_need *need = &all->needs[all->need_count++];
    *need = (gas_need){as_text(&added->name), "gas_number_id", added->offset, as_text(first)};
    if (added->type == TYPE(INT) || added->type == TYPE(FLOAT)) {
        /* JSON can keep every digit, where as_text keeps 14. */
        need->fallback = type_of(first) == TYPE(FLOAT)
                             ? as_text(CALL_STATIC(stringify, "JSON", first, of_text(""),
                                                   of_bool(true), of_bool(true)))
                             : as_text(of_int(as_int(first)));
        return NULL;
    }

    if (!as_bool(first)) need->fallback = NULL;
    const char *word = as_int(AT(hint, property)) ? "" : as_text(AT(hint_string, property));
    if (strcmp(word, "String") == 0 || strcmp(word, "StringName") == 0) word = "";
    for (size_t i = 0; i < COUNT(NEEDED_KINDS); i++) {
        if (strcmp(word, NEEDED_KINDS[i].word) != 0) continue;
        need->type = NEEDED_KINDS[i].type;
        added->kind = NEEDED_KINDS[i].kind;
        return NULL;
    }
    return format("'%s' is exported as a '%s', which is not an effect, a tag, an attribute, an "
                  "ability, a template, a condition or an input",
                  need->name, word);
}

static void add_state(reading *all, value property, const struct state_type *type, size_t count) {
    members *list = &all->code->members;
    member *added = add_member(list, property, STATE_MEMBER);
    added->offset = list->state_size;
    added->size = type->size * count;
    added->count = type->item ? count : 0;
    list->state_size += (added->size + WORD - 1) / WORD * WORD;
    gas_field *field = &all->fields[all->field_count++];
    *field = (gas_field){as_text(&added->name),
                         type->field,
                         GAS_FOR_EVERYONE,
                         added->offset,
                         type->size,
                         count > 1 ? count : 0,
                         0,
                         0};
    if (as_int(AT(hint, property)) != GODOT_PROPERTY_HINT_RANGE) return;
    const value range = AT(hint_string, property);
    if (strstr(as_text(range), "or_")) return; /* or_greater and or_less leave it open. */
    const value ends = CALL(split_floats, range, of_text(","));
    field->least = as_real(item_of(ends, 0));
    field->most = as_real(item_of(ends, 1));
}

static const char *read_member(reading *all, value property) {
    const value_type declared = (value_type)as_int(AT(type, property));
    const value called = AT(name, property);
    const value first = godot.is_editor
                            ? CALL(get_property_default_value, &all->code->script, called)
                            : get_member(&all->code->self, as_name(called));
    const bool is_exported = as_int(AT(usage, property)) & GODOT_PROPERTY_USAGE_STORAGE;
    const bool is_given = declared == TYPE(INT) || declared == TYPE(FLOAT) ||
                          declared == TYPE(STRING) || declared == TYPE(STRING_NAME);
    if (all->needs && is_exported && is_given) return add_need(all, property, first);
    if (godot.is_editor) return NULL;

    const struct state_type *type = state_type_of(declared);
    if (declared == TYPE(OBJECT) && strcmp(as_text(AT(class_name, property)), "GasActor") != 0)
        type = NULL;
    const size_t count = type && type->item ? count_of(first) : type ? type->count : 0;
    if (count > LONGEST_ARRAY)
        return format("'%s' has %zu items, and an array that is state can have %d",
                      as_text(AT(name, property)), count, LONGEST_ARRAY);
    if (count)
        add_state(all, property, type, count);
    else
        add_member(&all->code->members, property, UNKEPT_MEMBER);
    return NULL;
}

static bool is_variable(value property) {
    return as_int(AT(usage, property)) & GODOT_PROPERTY_USAGE_SCRIPT_VARIABLE;
}

const char *read_members(script_code *code, gas_state_desc *state, gas_needs_desc *needs) {
    const value properties = CALL(get_script_property_list, &code->script);
    const size_t count = count_of(properties);
    reading all = {code, scratch(count, sizeof(gas_field)), 0,
                   needs ? scratch(count, sizeof(gas_need)) : NULL, 0};
    for (size_t i = 0; i < count; i++) {
        const value property = item_of(properties, i);
        const char *fault = is_variable(property) ? read_member(&all, property) : NULL;
        if (fault) return fault;
    }
    const value statics = CALL(get_property_list, &code->script);
    for (size_t i = 0, static_count = count_of(statics); i < static_count; i++)
        if (is_variable(item_of(statics, i)))
            add_member(&code->members, item_of(statics, i), STATIC_MEMBER);

    const size_t size = code->members.state_size;
    void *initial = scratch(size, 1);
    store_members(code, &(script_call){.state = initial});
    if (size) *state = (gas_state_desc){size, {all.fields, all.field_count, 0}, initial, WORD};
    if (all.need_count)
        *needs = (gas_needs_desc){all.need_count * WORD, {all.needs, all.need_count, 0}};
    return NULL;
}

void free_members(members *all) {
    for (size_t i = 0; i < all->count; i++)
        keep(&all->items[i].name, NIL);
    free(all->items);
}
