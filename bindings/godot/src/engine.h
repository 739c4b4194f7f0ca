/* Talking to Godot: its values, its objects' methods, and its log.
 *
 * Godot enters the extension only through classes.c, which opens a *scope* each time. Every `value`
 * and every piece of text that is made here lasts until the innermost scope closes, so the rest of
 * the extension frees none of them. What must last longer is kept in a `variant`. */
#ifndef GODOT_ENGINE_H
#define GODOT_ENGINE_H

#include <gaskit/gaskit.h>
#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TYPE(type) GDEXTENSION_VARIANT_TYPE_##type

/* A Variant of a single-precision Godot. Zeroed, it is null. */
typedef struct variant {
    uint64_t words[3];
} variant;
typedef const variant *value;
typedef GDExtensionVariantType value_type;

/* A StringName that something else keeps alive. Equal names have the same pointer, and the empty
 * one has NULL. */
typedef struct string_name {
    void *interned;
} string_name;

typedef GDExtensionObjectPtr object;

#include "classes.h"

#include "generated.h"

/* clang-format off */
#define ENGINE_FUNCTIONS(X)                                                                        \
    X(print_error, PrintError) X(print_warning, PrintWarning)                                      \
    X(variant_new_copy, VariantNewCopy) X(variant_destroy, VariantDestroy)                         \
    X(variant_call, VariantCall) X(variant_construct, VariantConstruct)                            \
    X(variant_get_type, VariantGetType) X(variant_get_type_name, VariantGetTypeName)               \
    X(variant_get_named, VariantGetNamed) X(variant_set_named, VariantSetNamed)                    \
    X(variant_get, VariantGet) X(variant_set, VariantSet)                                          \
    X(variant_get_indexed, VariantGetIndexed) X(variant_stringify, VariantStringify)               \
    X(variant_hash, VariantHash) X(variant_booleanize, VariantBooleanize)                          \
    X(variant_can_convert_strict, VariantCanConvertStrict)                                         \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                  \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                               \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                          \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                              \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                   \
    X(global_get_singleton, GlobalGetSingleton) X(ref_set_object, RefSetObject)                    \
    X(object_destroy, ObjectDestroy) X(object_set_instance, ObjectSetInstance)                     \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                        \
    X(object_get_instance_id, ObjectGetInstanceId)                                                 \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                       \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                       \
    X(object_method_bind_call, ObjectMethodBindCall)                                               \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                         \
    X(object_has_script_method, ObjectHasScriptMethod)                                             \
    X(object_call_script_method, ObjectCallScriptMethod)                                           \
    X(classdb_construct_object2, ClassdbConstructObject2)                                          \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                               \
    X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                           \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    X(classdb_register_extension_class_virtual_method, ClassdbRegisterExtensionClassVirtualMethod) \
    X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)                \
    X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)            \
    X(classdb_register_extension_class_property_group, ClassdbRegisterExtensionClassPropertyGroup) \
    X(classdb_register_extension_class_integer_constant,                                           \
      ClassdbRegisterExtensionClassIntegerConstant)                                                \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    X(editor_add_plugin, EditorAddPlugin) X(editor_remove_plugin, EditorRemovePlugin)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define ENGINE_MEMBER(function, type) GDExtensionInterface##type function;

/* It is written as the extension starts, and only read from then on. */
extern struct engine {
    ENGINE_FUNCTIONS(ENGINE_MEMBER)
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
    GDExtensionVariantFromTypeConstructorFunc box[TYPE(VARIANT_MAX)];
    GDExtensionTypeFromVariantConstructorFunc unbox[TYPE(VARIANT_MAX)];
    GDExtensionVariantGetInternalPtrFunc inside[TYPE(VARIANT_MAX)];
    GDExtensionPtrDestructor destroy[TYPE(VARIANT_MAX)]; /* NULL for plain data. */
    string_name names[NAME_COUNT];
    variant boxed_names[NAME_COUNT];
    GDExtensionMethodBindPtr binds[BIND_COUNT];
    bool is_editor; /* Nodes are being edited, and not played. */
    bool is_debug;
} godot;

/* Each says whether this Godot has all that the extension needs, and reports what it lacks. */
bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
bool start_engine(void);
void stop_engine(void);

/* generate/ finds each use of these two, and of the macros below that take a bare name. */
#define NAME(text) (godot.names[NAMED_##text])
#define BIND(class, method) (godot.binds[BOUND_##class##_##method])

/* ---- Scopes and memory. Running out of memory stops the program, as it does in Godot. ---- */

typedef struct scope {
    size_t values;
    struct scratch_block *blocks;
} scope;

scope open_scope(void);
void close_scope(scope opened);
/* Calls `destroy` once this thread has left the extension altogether. A script may free anything
 * at any time, and this keeps its memory good for the calls that are under way. */
void destroy_later(void (*destroy)(void *), void *subject);

/* Both are zeroed. The second lasts as long as the scope. */
void *allocate(size_t count, size_t size);
void *scratch(size_t count, size_t size);
/* Makes room for one more at the end of an array that grows. */
void *grow(void *items, size_t count, size_t size);
#ifdef __MINGW32__
#define PRINTS(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTS(text, first) __attribute__((format(printf, text, first)))
#endif
const char *format(const char *text, ...) PRINTS(1, 2);

/* ---- Values ---- */

extern const variant NULL_VARIANT;
#define NIL (&NULL_VARIANT)

/* Room for a value that the engine is about to construct. */
variant *new_value(void);
/* `raw` is laid out as the engine's own type. */
value of_raw(value_type type, const void *raw);
value of_bool(bool flag);
value of_int(int64_t whole);
value of_real(double real);
value of_text(const char *text);
value of_name(string_name interned);
value of_object(object any); /* NULL gives null. */
value of_bytes(const void *bytes, size_t size);
value copy_of(value any);
/* As Array(), or Vector2(x, y). `arguments` ends with NULL. Null if there is no such constructor. */
value construct(value_type type, const value *arguments);
value empty(value_type type);
string_name name_of(const char *text);

value_type type_of(value any);
/* "int", or for an object its class. */
const char *type_name_of(value any);
/* The engine's own type inside it, which must not be null. */
void *raw_of(value any);
/* These give zero for a value that is no number. */
bool as_bool(value any);
int64_t as_int(value any);
double as_real(value any);
const char *as_text(value any);
string_name as_name(value any);
/* NULL unless it is an object that has not been freed. */
object as_object(value any);
/* Of a PackedByteArray. Never NULL. */
const void *as_bytes(value bytes, size_t *size);
const char *text_of(string_name interned);

static inline bool same(string_name a, string_name b) {
    return a.interned == b.interned;
}

/* Stores a copy, in place of what `slot` held. Keep NIL to let go. */
void keep(variant *slot, value any);

/* ---- Containers, and members of objects. What is missing reads as null. ---- */

size_t count_of(value container);
value item_of(value array, size_t index);
void append(value array, value item);
value at(value dictionary, value key);
void put(value dictionary, value key, value item);
#define AT(key, dictionary) at(dictionary, &godot.boxed_names[NAMED_##key])
#define PUT(key, dictionary, item) put(dictionary, &godot.boxed_names[NAMED_##key], item)

value get_member(value owner, string_name member);
void set_member(value owner, string_name member, value any);
#define GET(member, owner) get_member(owner, godot.names[NAMED_##member])
#define SET(member, owner, any) set_member(owner, godot.names[NAMED_##member], any)

/* ---- Calls. A list of arguments ends with NULL. ---- */

/* The first argument is what it is called on. A call on null, or on a freed object, gives null. */
value call_method(string_name method, const value *arguments);
#define CALL(method, ...)                                                                          \
    call_method(godot.names[NAMED_##method], (const value[]){__VA_ARGS__, NULL})

value singleton(string_name class_name);
#define SINGLETON(class) singleton(godot.names[NAMED_##class])
value new_object(string_name class_name);
#define NEW(class) new_object(godot.names[NAMED_##class])
bool is_a(value any, string_name class_name);
#define IS_A(class, any) is_a(any, godot.names[NAMED_##class])

/* The first argument is the class's name, as text. */
value call_static(string_name method, const value *arguments);
#define CALL_STATIC(method, class, ...)                                                            \
    call_static(godot.names[NAMED_##method], (const value[]){of_text(class), __VA_ARGS__, NULL})

/* Both take an object that is NULL, since a handler may have freed it. The first argument of an
 * emission is the signal's name. */
static inline bool is_heard(object emitter, const string_name *signal) {
    GDExtensionBool heard = false;
    if (emitter)
        godot.object_method_bind_ptrcall(BIND(Object, has_connections), emitter,
                                         (const void *[]){signal}, &heard);
    return heard;
}
void emit(object emitter, const value *arguments);
#define IS_HEARD(signal, emitter) is_heard(emitter, &godot.names[NAMED_##signal])
/* The arguments are worked out only if something is connected. Give NULL for none. */
#define EMIT(signal, emitter, ...)                                                                 \
    do {                                                                                           \
        if (is_heard(emitter, &godot.names[NAMED_##signal])) {                                     \
            const scope emitting = open_scope();                                                   \
            const value emitted[] = {&godot.boxed_names[NAMED_##signal], __VA_ARGS__, NULL};       \
            emit(emitter, emitted);                                                                \
            close_scope(emitting);                                                                 \
        }                                                                                          \
    } while (0)

/* ---- The log ---- */

/* Shows it in Godot's output and debugger. `file` may be NULL. */
void log_problem(const char *message, const char *file, uint32_t line, bool is_warning);

#endif
