/* The extension's classes, as tables that generate/ writes from the comments in the sources, and
 * their instances. engine.h includes this. */
#ifndef GODOT_CLASSES_H
#define GODOT_CLASSES_H

/* One argument or result, on its way between Godot and a C function. */
typedef union argument {
    bool flag;
    int64_t whole;
    double real;
    string_name name;
    value boxed;
} argument;

/* A parameter, a result or a property. */
typedef struct slot_info {
    const char *name;
    value_type type;      /* NIL is any. */
    value_type item_type; /* Of a typed array. */
    const char *detail;   /* Its class, its enum, or the type of its items. May be NULL. */
    bool counted;         /* It is a RefCounted. */
    bool has_default;
    double number; /* The default of a bool or a number. That of anything else is empty. */
} slot_info;

typedef enum method_kind {
    FUNC_METHOD,
    OVERRIDE_METHOD,
    VIRTUAL_METHOD,
    SIGNAL_METHOD
} method_kind;

typedef struct method_info {
    method_kind kind;
    void (*adapter)(void *self, const argument *in, argument *out);
    bool is_static;
    bool returns;
    slot_info result; /* It has the method's name. */
    const slot_info *parameters;
    uint32_t count;
} method_info;

typedef enum property_kind {
    SETTING_PROPERTY,
    PROPERTY_PROPERTY,
    FIELD_PROPERTY,
    GROUP_PROPERTY
} property_kind;

typedef struct property_info {
    property_kind kind;
    slot_info slot;
    bool settable;
    uint32_t hint;
    const char *hint_text;
    size_t offset; /* Of a setting, in its instance. */
} property_info;

typedef struct constant_info {
    const char *enum_name;
    const char *name;
    int64_t number;
    bool is_bit;
} constant_info;

typedef struct class_info {
    const char *name;
    const char *parent;
    size_t size;
    const method_info *methods;
    size_t method_count;
    const property_info *properties;
    size_t property_count;
    const constant_info *constants;
    size_t constant_count;
    /* Hooks, each optional. One more, `setting_changed`, is called by the setters themselves. */
    void (*init)(void *self);
    void (*notify)(void *self, int32_t what);
    void (*adjust_property)(void *self, GDExtensionPropertyInfo *property);
    void (*dispose)(void *self); /* Its object has gone, and no call is under way. */
    bool is_abstract;
    bool is_internal;
    bool is_editors;
    const char *help;
} class_info;

typedef struct bind_info {
    const char *owner;
    const char *method;
    int64_t hash;
} bind_info;

extern const class_info *const CLASSES[]; /* It ends with NULL. */
extern const char *const NAME_TEXTS[];
extern const bind_info BIND_INFOS[];

/* The struct of every class starts with this. */
typedef struct instance {
    const class_info *of;
    object object; /* NULL once it has been freed; see destroy_later. */
} instance;

/* Those that need the editor, or the rest. */
void register_classes(bool editors);
void unregister_classes(bool editors);

/* A RefCounted lasts at least as long as the scope. A node is the caller's to free. */
void *new_instance(const class_info *of);
/* NULL unless it is a living object of that class. */
void *instance_in(value any, const class_info *of);
/* Null for NULL, and for one that has been freed. */
value of_instance(const void *self);

#endif
