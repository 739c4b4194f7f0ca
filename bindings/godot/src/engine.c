/* Godot's interface, the scopes that own temporary values, and calls into the engine. */
#include "engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct engine godot;
const variant NULL_VARIANT;

enum { MOST_ARGUMENTS = 8 };

/* ---- Scopes ---- */

/* Values are kept in pages that never move, since they are handed out by address. */
enum { PAGE_VALUES = 128 };

typedef struct value_page {
    struct value_page *before;
    variant values[PAGE_VALUES];
} value_page;

typedef struct scratch_block {
    struct scratch_block *before;
    max_align_t bytes[];
} scratch_block;

typedef struct doomed {
    struct doomed *next;
    void (*destroy)(void *);
    void *subject;
} doomed;

/* A scene may be loaded on any thread, and its nodes' settings with it. This is kept small, so that
 * the loader can give it the quick kind of thread-local storage. */
static _Thread_local struct thread_state {
    size_t depth;
    size_t count;
    value_page *page;  /* That of the newest value. */
    value_page *spare; /* Only the main thread keeps one, as nothing would free another's. */
    bool is_main;
    scratch_block *blocks;
    doomed *doomed;
} own;

static void *or_stop(void *memory) {
    if (memory) return memory;
    godot.print_error("gaskit has run out of memory", "gaskit", "gaskit", 0, true);
    abort();
}

void *allocate(size_t count, size_t size) {
    return or_stop(calloc(count ? count : 1, size ? size : 1));
}

void *grow(void *items, size_t count, size_t size) {
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? or_stop(realloc(items, (count ? 2 * count : 1) * size)) : items;
}

void *scratch(size_t count, size_t size) {
    scratch_block *block = allocate(1, sizeof *block + count * size);
    block->before = own.blocks;
    own.blocks = block;
    return block->bytes;
}

const char *format(const char *text, ...) {
    va_list arguments;
    va_start(arguments, text);
    const int length = vsnprintf(NULL, 0, text, arguments);
    va_end(arguments);
    if (length < 0) return text;
    char *whole = scratch((size_t)length + 1, 1);
    va_start(arguments, text);
    (void)vsnprintf(whole, (size_t)length + 1, text, arguments);
    va_end(arguments);
    return whole;
}

variant *new_value(void) {
    const size_t place = own.count++ % PAGE_VALUES;
    if (place == 0) {
        value_page *page = own.spare ? own.spare : allocate(1, sizeof *page);
        own.spare = NULL;
        page->before = own.page;
        own.page = page;
    }
    variant *room = &own.page->values[place];
    *room = NULL_VARIANT;
    return room;
}

/* Letting go of an object can run a script, which opens scopes of its own. */
static void drop_newest_value(void) {
    value_page *page = own.page;
    const size_t place = --own.count % PAGE_VALUES;
    variant dropped = page->values[place];
    if (place == 0) {
        own.page = page->before;
        if (own.is_main && !own.spare)
            own.spare = page;
        else
            free(page);
    }
    godot.variant_destroy(&dropped);
}

scope open_scope(void) {
    own.depth++;
    return (scope){own.count, own.blocks};
}

void close_scope(scope opened) {
    for (;;) {
        while (own.count > opened.values)
            drop_newest_value();
        doomed *next = own.depth == 1 ? own.doomed : NULL;
        if (!next) break;
        own.doomed = next->next;
        next->destroy(next->subject);
        free(next);
    }
    while (own.blocks != opened.blocks) {
        scratch_block *block = own.blocks;
        own.blocks = block->before;
        free(block);
    }
    own.depth--;
}

void destroy_later(void (*destroy)(void *), void *subject) {
    doomed *entry = allocate(1, sizeof *entry);
    *entry = (doomed){own.doomed, destroy, subject};
    own.doomed = entry;
}

/* ---- Making values ---- */

value of_raw(value_type type, const void *raw) {
    variant *made = new_value();
    godot.box[type](made, (void *)raw);
    return made;
}

/* Boxes a value of the engine's that has just been constructed, and destroys that. */
static value taking_raw(value_type type, void *raw) {
    const value made = of_raw(type, raw);
    godot.destroy[type](raw);
    return made;
}

value of_bool(bool flag) {
    return of_raw(TYPE(BOOL), &(GDExtensionBool){flag});
}

value of_int(int64_t whole) {
    return of_raw(TYPE(INT), &whole);
}

value of_real(double real) {
    return of_raw(TYPE(FLOAT), &real);
}

value of_text(const char *text) {
    void *string;
    godot.string_new_with_utf8_chars(&string, text ? text : "");
    return taking_raw(TYPE(STRING), &string);
}

value of_name(string_name interned) {
    return of_raw(TYPE(STRING_NAME), &interned);
}

value of_object(object any) {
    return any ? of_raw(TYPE(OBJECT), &any) : NIL;
}

value of_bytes(const void *bytes, size_t size) {
    const value array = empty(TYPE(PACKED_BYTE_ARRAY));
    CALL(resize, array, of_int((int64_t)size));
    if (size && count_of(array) == size)
        memcpy(godot.packed_byte_array_operator_index(raw_of(array), 0), bytes, size);
    return array;
}

value copy_of(value any) {
    variant *made = new_value();
    godot.variant_new_copy(made, any);
    return made;
}

static int32_t length_of(const value *arguments) {
    int32_t count = 0;
    while (arguments[count])
        count++;
    return count;
}

value construct(value_type type, const value *arguments) {
    variant *made = new_value();
    GDExtensionCallError error;
    godot.variant_construct(type, made, (const void *const *)arguments, length_of(arguments),
                            &error);
    return made;
}

value empty(value_type type) {
    return construct(type, (const value[]){NULL});
}

string_name name_of(const char *text) {
    string_name made;
    godot.string_name_new_with_utf8_chars(&made, text);
    return *(string_name *)raw_of(taking_raw(TYPE(STRING_NAME), &made));
}

void keep(variant *slot, value any) {
    variant old = *slot;
    if (slot == any) return;
    godot.variant_new_copy(slot, any);
    godot.variant_destroy(&old);
}

/* ---- Reading values ---- */

value_type type_of(value any) {
    return godot.variant_get_type(any);
}

const char *type_name_of(value any) {
    if (type_of(any) == TYPE(OBJECT))
        return as_object(any) ? as_text(CALL(get_class, any)) : "a freed object";
    void *string;
    godot.variant_get_type_name(type_of(any), &string);
    return as_text(taking_raw(TYPE(STRING), &string));
}

void *raw_of(value any) {
    return godot.inside[type_of(any)]((void *)any);
}

bool as_bool(value any) {
    return godot.variant_booleanize(any);
}

int64_t as_int(value any) {
    if (type_of(any) == TYPE(FLOAT)) any = construct(TYPE(INT), (const value[]){any, NULL});
    return type_of(any) == TYPE(INT) ? *(int64_t *)raw_of(any) : 0;
}

double as_real(value any) {
    return type_of(any) == TYPE(FLOAT) ? *(double *)raw_of(any) : (double)as_int(any);
}

const char *as_text(value any) {
    void *string = NULL;
    godot.variant_stringify(any, &string);
    const GDExtensionInt length = godot.string_to_utf8_chars(&string, NULL, 0);
    char *text = scratch((size_t)length + 1, 1);
    godot.string_to_utf8_chars(&string, text, length);
    godot.destroy[TYPE(STRING)](&string);
    return text;
}

string_name as_name(value any) {
    if (type_of(any) == TYPE(STRING_NAME)) return *(string_name *)raw_of(any);
    return type_of(any) == TYPE(NIL) ? (string_name){NULL} : name_of(as_text(any));
}

object as_object(value any) {
    if (type_of(any) != TYPE(OBJECT)) return NULL;
    return godot.object_get_instance_from_id(godot.variant_get_object_instance_id(any));
}

const void *as_bytes(value bytes, size_t *size) {
    *size = type_of(bytes) == TYPE(PACKED_BYTE_ARRAY) ? count_of(bytes) : 0;
    if (!*size) return "";
    return godot.packed_byte_array_operator_index_const(raw_of(bytes), 0);
}

const char *text_of(string_name interned) {
    return as_text(of_name(interned));
}

/* ---- Containers and members ---- */

size_t count_of(value container) {
    return (size_t)as_int(CALL(size, container));
}

value item_of(value array, size_t index) {
    variant *item = new_value();
    GDExtensionBool valid;
    GDExtensionBool outside;
    godot.variant_get_indexed(array, (GDExtensionInt)index, item, &valid, &outside);
    return item;
}

void append(value array, value item) {
    CALL(append, array, item);
}

value at(value dictionary, value key) {
    variant *item = new_value();
    GDExtensionBool valid;
    godot.variant_get(dictionary, key, item, &valid);
    return item;
}

void put(value dictionary, value key, value item) {
    GDExtensionBool valid;
    godot.variant_set((void *)dictionary, key, item, &valid);
}

value get_member(value owner, string_name member) {
    variant *got = new_value();
    GDExtensionBool valid;
    godot.variant_get_named(owner, &member, got, &valid);
    return valid ? got : NIL;
}

void set_member(value owner, string_name member, value any) {
    GDExtensionBool valid;
    godot.variant_set_named((void *)owner, &member, any, &valid);
}

/* ---- Calls ---- */

value call_method(string_name method, const value *arguments) {
    const value self = arguments[0];
    const value_type type = type_of(self);
    if (type == TYPE(NIL) || (type == TYPE(OBJECT) && !as_object(self))) return NIL;
    variant *result = new_value();
    GDExtensionCallError error = {0};
    godot.variant_call((void *)self, &method, (const void *const *)arguments + 1,
                       length_of(arguments) - 1, result, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        log_problem(format("%s.%s cannot be called with those arguments", type_name_of(self),
                           text_of(method)),
                    NULL, 0, false);
    return result;
}

value singleton(string_name class_name) {
    return of_object(godot.global_get_singleton(&class_name));
}

value new_object(string_name class_name) {
    return CALL(instantiate, SINGLETON(ClassDB), of_name(class_name));
}

bool is_a(value any, string_name class_name) {
    return as_object(any) && as_bool(CALL(is_class, any, of_name(class_name)));
}

value call_static(string_name method, const value *arguments) {
    value all[MOST_ARGUMENTS + 3] = {SINGLETON(ClassDB), arguments[0], of_name(method)};
    for (size_t i = 1; i < MOST_ARGUMENTS && arguments[i]; i++)
        all[i + 2] = arguments[i];
    return call_method(NAME(class_call_static), all);
}

void emit(object emitter, const value *arguments) {
    if (!emitter) return;
    variant status; /* An int, which needs no destroying. */
    GDExtensionCallError error;
    godot.object_method_bind_call(BIND(Object, emit_signal), emitter,
                                  (const void *const *)arguments, length_of(arguments), &status,
                                  &error);
}

void log_problem(const char *message, const char *file, uint32_t line, bool is_warning) {
    const GDExtensionInterfacePrintError print =
        is_warning ? godot.print_warning : godot.print_error;
    print(message, "gaskit", file ? file : "addons/gaskit", (int32_t)line, godot.is_editor);
}

/* ---- Starting ---- */

bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    const char *missing = NULL;
#define LOAD(function, type)                                                                       \
    godot.function = (GDExtensionInterface##type)(void (*)(void))find(#function);                  \
    if (!godot.function) missing = #function;
    ENGINE_FUNCTIONS(LOAD)
#undef LOAD
    if (missing) {
        if (godot.print_error)
            godot.print_error("gaskit needs a newer Godot than this", missing, "gaskit", 0, true);
        return false;
    }
    godot.library = library;
    godot.find = find;
    for (value_type type = TYPE(BOOL); type < TYPE(VARIANT_MAX); type++) {
        godot.box[type] = godot.get_variant_from_type_constructor(type);
        godot.unbox[type] = godot.get_variant_to_type_constructor(type);
        godot.inside[type] = godot.variant_get_ptr_internal_getter(type);
        godot.destroy[type] = godot.variant_get_ptr_destructor(type);
    }
    return true;
}

bool start_engine(void) {
    own.is_main = true;
    for (size_t i = 0; i < NAME_COUNT; i++) {
        godot.names[i] = name_of(NAME_TEXTS[i]);
        keep(&godot.boxed_names[i], of_name(godot.names[i]));
    }
    for (size_t i = 0; i < BIND_COUNT; i++) {
        const bind_info *bind = &BIND_INFOS[i];
        const string_name owner = name_of(bind->owner);
        const string_name method = name_of(bind->method);
        godot.binds[i] = godot.classdb_get_method_bind(&owner, &method, bind->hash);
        if (godot.binds[i]) continue;
        log_problem(format("gaskit was built for a Godot whose %s.%s differs from this one's",
                           bind->owner, bind->method),
                    NULL, 0, false);
        return false;
    }
    godot.is_editor = as_bool(CALL(is_editor_hint, SINGLETON(Engine)));
    godot.is_debug = as_bool(CALL(is_debug_build, SINGLETON(OS)));
    return true;
}

void stop_engine(void) {
    own.is_main = false;
    free(own.spare);
    own.spare = NULL;
    for (size_t i = 0; i < NAME_COUNT; i++)
        keep(&godot.boxed_names[i], NIL);
}
