/* Registers the generated tables with Godot, and carries each of its calls to a C function. */
#include "engine.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 8 };

/* ---- Instances ---- */

static value default_of(const slot_info *slot) {
    if (slot->type == TYPE(BOOL)) return of_bool(slot->number != 0);
    if (slot->type == TYPE(INT)) return of_int((int64_t)slot->number);
    if (slot->type == TYPE(FLOAT)) return of_real(slot->number);
    return slot->type == TYPE(OBJECT) ? NIL : empty(slot->type);
}

static bool is_plain(const slot_info *slot) {
    return slot->type == TYPE(BOOL) || slot->type == TYPE(INT) || slot->type == TYPE(FLOAT);
}

static void set_default(instance *self, const property_info *setting) {
    void *place = (char *)self + setting->offset;
    const slot_info *slot = &setting->slot;
    if (slot->type == TYPE(BOOL))
        *(bool *)place = slot->number != 0;
    else if (slot->type == TYPE(INT))
        *(int64_t *)place = (int64_t)slot->number;
    else if (slot->type == TYPE(FLOAT))
        *(double *)place = slot->number;
    else
        keep(place, default_of(slot));
}

static instance *create(const class_info *of, bool announce) {
    static const GDExtensionInstanceBindingCallbacks NO_CALLBACKS;
    const string_name parent = name_of(of->parent);
    const string_name class_name = name_of(of->name);
    instance *self = allocate(1, of->size);
    *self = (instance){of, godot.classdb_construct_object2(&parent)};
    godot.object_set_instance(self->object, &class_name, self);
    godot.object_set_instance_binding(self->object, godot.library, self, &NO_CALLBACKS);
    for (size_t i = 0; i < of->property_count; i++)
        if (of->properties[i].kind == SETTING_PROPERTY) set_default(self, &of->properties[i]);
    if (of->init) of->init(self);
    if (announce)
        godot.object_method_bind_ptrcall(
            BIND(Object, notification), self->object,
            (const void *[]){&(int64_t){GODOT_NOTIFICATION_POSTINITIALIZE}, &(GDExtensionBool){0}},
            NULL);
    return self;
}

void *new_instance(const class_info *of) {
    instance *self = create(of, true);
    of_object(self->object);
    return self;
}

void *instance_in(value any, const class_info *of) {
    object found = as_object(any);
    instance *self = found ? godot.object_get_instance_binding(found, godot.library, NULL) : NULL;
    return self && self->of == of ? self : NULL;
}

value of_instance(const void *self) {
    return self ? of_object(((const instance *)self)->object) : NIL;
}

static object on_create(void *of, GDExtensionBool announce) {
    const scope opened = open_scope();
    object made = create(of, announce)->object;
    close_scope(opened);
    return made;
}

static void dispose(void *subject) {
    instance *self = subject;
    if (self->of->dispose) self->of->dispose(self);
    for (size_t i = 0; i < self->of->property_count; i++) {
        const property_info *property = &self->of->properties[i];
        if (property->kind == SETTING_PROPERTY && !is_plain(&property->slot))
            keep((void *)((char *)self + property->offset), NIL);
    }
    free(self);
}

static void on_free(void *of, void *self) {
    (void)of;
    const scope opened = open_scope();
    ((instance *)self)->object = NULL;
    destroy_later(dispose, self);
    close_scope(opened);
}

static void on_notification(void *self, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    const scope opened = open_scope();
    ((instance *)self)->of->notify(self, what);
    close_scope(opened);
}

static GDExtensionBool on_validate_property(void *self, GDExtensionPropertyInfo *property) {
    const scope opened = open_scope();
    ((instance *)self)->of->adjust_property(self, property);
    close_scope(opened);
    return true;
}

/* ---- Calls ---- */

/* `raw` is laid out as the engine's own type, or is a Variant for a slot that takes any. */
static argument argument_at(const slot_info *slot, const void *raw) {
    switch (slot->type) {
    case TYPE(NIL):
        return (argument){.boxed = raw};
    case TYPE(BOOL):
        return (argument){.flag = *(const GDExtensionBool *)raw};
    case TYPE(INT):
        return (argument){.whole = *(const int64_t *)raw};
    case TYPE(FLOAT):
        return (argument){.real = *(const double *)raw};
    case TYPE(STRING_NAME):
        return (argument){.name = *(const string_name *)raw};
    default:
        return (argument){.boxed = of_raw(slot->type, raw)};
    }
}

/* A function that fails gives NULL or null, which stands for an empty value of its type. */
static value boxed_result(const slot_info *slot, argument result) {
    if (slot->type == TYPE(BOOL)) return of_bool(result.flag);
    if (slot->type == TYPE(INT)) return of_int(result.whole);
    if (slot->type == TYPE(FLOAT)) return of_real(result.real);
    value given = result.boxed ? result.boxed : NIL;
    if (slot->type == TYPE(NIL)) return given;
    if (slot->type == TYPE(OBJECT)) return as_object(given) ? given : NIL;
    if (type_of(given) == TYPE(NIL)) given = empty(slot->type);
    if (type_of(given) != slot->type) given = construct(slot->type, (const value[]){given, NULL});
    if (!slot->item_type) return given;
    const char *class_name = slot->item_type == TYPE(OBJECT) ? slot->detail : "";
    return construct(TYPE(ARRAY), (const value[]){given, of_int(slot->item_type),
                                                  of_name(name_of(class_name)), NIL, NULL});
}

/* `raw` already holds a value of the slot's type. */
static void give_raw_result(const slot_info *slot, argument result, void *raw) {
    if (slot->type == TYPE(BOOL)) {
        *(GDExtensionBool *)raw = result.flag;
    } else if (is_plain(slot)) {
        memcpy(raw, &result, sizeof(int64_t));
    } else if (slot->type == TYPE(NIL)) {
        keep(raw, boxed_result(slot, result));
    } else if (slot->counted) {
        godot.ref_set_object(raw, as_object(boxed_result(slot, result)));
    } else if (slot->type == TYPE(OBJECT)) {
        *(object *)raw = as_object(boxed_result(slot, result));
    } else {
        const value boxed = boxed_result(slot, result);
        if (godot.destroy[slot->type]) godot.destroy[slot->type](raw);
        godot.unbox[slot->type](raw, (void *)boxed);
    }
}

/* For a caller that has checked the types already, as typed GDScript has. */
static void on_typed_call(void *data, void *self, const void *const *given, void *result) {
    const method_info *method = data;
    const scope opened = open_scope();
    argument in[MOST_PARAMETERS];
    argument out = {.whole = 0};
    for (uint32_t i = 0; i < method->count; i++)
        in[i] = argument_at(&method->parameters[i], given[i]);
    method->adapter(self, in, &out);
    if (method->returns && result) give_raw_result(&method->result, out, result);
    close_scope(opened);
}

static bool read_arguments(const method_info *method, const void *const *given, size_t count,
                           argument *in, GDExtensionCallError *error) {
    const int32_t expected = (int32_t)method->count;
    if (count > method->count) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, expected};
        return false;
    }
    for (size_t i = 0; i < method->count; i++) {
        const slot_info *slot = &method->parameters[i];
        if (i >= count && !slot->has_default) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, expected};
            return false;
        }
        value one = i < count ? given[i] : default_of(slot);
        if (slot->type == TYPE(NIL)) {
            in[i].boxed = one;
            continue;
        }
        if (type_of(one) != slot->type &&
            godot.variant_can_convert_strict(type_of(one), slot->type))
            one = construct(slot->type, (const value[]){one, NULL});
        if (type_of(one) != slot->type) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                            (int32_t)slot->type};
            return false;
        }
        in[i] = argument_at(slot, raw_of(one));
    }
    return true;
}

static void on_call(void *data, void *self, const void *const *given, GDExtensionInt count,
                    void *result, GDExtensionCallError *error) {
    const method_info *method = data;
    const scope opened = open_scope();
    argument in[MOST_PARAMETERS];
    argument out = {.whole = 0};
    error->error = GDEXTENSION_CALL_OK;
    if (read_arguments(method, given, (size_t)count, in, error)) {
        method->adapter(self, in, &out);
        if (method->returns) keep(result, boxed_result(&method->result, out));
    }
    close_scope(opened);
}

static void *on_find_override(void *data, const void *wanted, uint32_t hash) {
    (void)hash;
    const class_info *of = data;
    const method_info *found = NULL;
    const scope opened = open_scope();
    for (const method_info *method = of->methods; method != of->methods + of->method_count;
         method++)
        if (method->kind == OVERRIDE_METHOD &&
            same(name_of(method->result.name), *(const string_name *)wanted))
            found = method;
    close_scope(opened);
    return (void *)found;
}

static void on_override(void *self, const void *called, void *data, const void *const *given,
                        void *result) {
    (void)called;
    on_typed_call(data, self, given, result);
}

/* ---- Registering. Godot copies what it is given. ---- */

static void *raw_name(const char *text) {
    return raw_of(of_name(name_of(text)));
}

static GDExtensionPropertyInfo describe(const slot_info *slot) {
    const bool is_enum = slot->type == TYPE(INT) && slot->detail;
    const bool has_class = is_enum || slot->type == TYPE(OBJECT);
    uint32_t usage = GODOT_PROPERTY_USAGE_DEFAULT;
    if (is_enum) usage |= GODOT_PROPERTY_USAGE_CLASS_IS_ENUM;
    if (slot->type == TYPE(NIL)) usage |= GODOT_PROPERTY_USAGE_NIL_IS_VARIANT;
    return (GDExtensionPropertyInfo){slot->type,
                                     raw_name(slot->name),
                                     raw_name(has_class ? slot->detail : ""),
                                     slot->item_type ? GODOT_PROPERTY_HINT_ARRAY_TYPE : 0,
                                     raw_of(of_text(slot->item_type ? slot->detail : "")),
                                     usage};
}

static void register_method(const void *owner, const method_info *method) {
    GDExtensionPropertyInfo result = describe(&method->result);
    GDExtensionPropertyInfo parameters[MOST_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
    void *defaults[MOST_PARAMETERS];
    uint32_t default_count = 0;
    void *called = result.name;
    result.name = raw_name("");
    if (!method->returns) result.usage = GODOT_PROPERTY_USAGE_DEFAULT;
    for (uint32_t i = 0; i < method->count; i++) {
        const slot_info *slot = &method->parameters[i];
        parameters[i] = describe(slot);
        if (slot->has_default) defaults[default_count++] = (void *)default_of(slot);
    }
    const uint32_t flags =
        GDEXTENSION_METHOD_FLAG_NORMAL | (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0);
    if (method->kind == SIGNAL_METHOD)
        godot.classdb_register_extension_class_signal(godot.library, owner, called, parameters,
                                                      method->count);
    if (method->kind == VIRTUAL_METHOD)
        godot.classdb_register_extension_class_virtual_method(
            godot.library, owner,
            &(GDExtensionClassVirtualMethodInfo){called, flags | GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                                 result, 0, method->count, parameters, metadata});
    if (method->kind == FUNC_METHOD)
        godot.classdb_register_extension_class_method(
            godot.library, owner,
            &(GDExtensionClassMethodInfo){called, (void *)method, on_call, on_typed_call, flags,
                                          method->returns, &result, 0, method->count, parameters,
                                          metadata, default_count, defaults});
}

static void register_property(const void *owner, const property_info *property) {
    const char *called = property->slot.name;
    if (property->kind == GROUP_PROPERTY) {
        godot.classdb_register_extension_class_property_group(
            godot.library, owner, raw_of(of_text(called)), raw_of(of_text("")));
        return;
    }
    GDExtensionPropertyInfo info = describe(&property->slot);
    if (property->kind != SETTING_PROPERTY) info.usage &= ~(uint32_t)GODOT_PROPERTY_USAGE_DEFAULT;
    if (property->hint) {
        info.hint = property->hint;
        info.hint_string = raw_of(of_text(property->hint_text));
    }
    godot.classdb_register_extension_class_property(
        godot.library, owner, &info, raw_name(property->settable ? format("set_%s", called) : ""),
        raw_name(format("get_%s", called)));
}

static void register_class(const class_info *of) {
    const void *owner = raw_name(of->name);
    const GDExtensionClassCreationInfo5 info = {
        .is_virtual = of->is_abstract,
        .is_exposed = !of->is_internal,
        .validate_property_func = of->adjust_property ? on_validate_property : NULL,
        .notification_func = of->notify ? on_notification : NULL,
        .create_instance_func = on_create,
        .free_instance_func = on_free,
        .get_virtual_call_data_func = of->methods ? on_find_override : NULL,
        .call_virtual_with_data_func = of->methods ? on_override : NULL,
        .class_userdata = (void *)of};
    godot.classdb_register_extension_class5(godot.library, owner, raw_name(of->parent), &info);
    for (size_t i = 0; i < of->constant_count; i++) {
        const constant_info *constant = &of->constants[i];
        godot.classdb_register_extension_class_integer_constant(
            godot.library, owner, raw_name(constant->enum_name), raw_name(constant->name),
            constant->number, constant->is_bit);
    }
    for (size_t i = 0; i < of->method_count; i++)
        register_method(owner, &of->methods[i]);
    for (size_t i = 0; i < of->property_count; i++)
        register_property(owner, &of->properties[i]);
}

void register_classes(bool editors) {
    for (const class_info *const *of = CLASSES; *of; of++)
        if ((*of)->is_editors == editors) register_class(*of);
}

void unregister_classes(bool editors) {
    for (const class_info *const *of = CLASSES; *of; of++)
        if ((*of)->is_editors == editors)
            godot.classdb_unregister_extension_class(godot.library, raw_name((*of)->name));
}
