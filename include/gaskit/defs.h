/* Definitions: define everything in any order, freeze, then share among any number of worlds on any
 * threads.
 *
 * Definitions name one another by string, and the freeze checks every name. Names ignore ASCII
 * case. A field that holds several names separates them with commas: "State.Stunned, State.Dead".
 * A field called a condition holds a tag query or a formula as text; NULL is no condition.
 */
#ifndef GASKIT_DEFS_H
#define GASKIT_DEFS_H

#include "handles.h"
#include "query.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_DEFINITIONS 1000000 /* Of one kind. */
#define GAS_MAX_CLOCKS 1000         /* Of named clocks. */

/* All that a game has defined. */
typedef struct gas_defs gas_defs;

/* For gas_defs_create. */
typedef struct gas_defs_desc {
    gas_allocator allocator;
    gas_reporter reporter;
    gas_state_desc context; /* The game's struct that a gas_context can carry. */
    /* Makes an error of whatever can never work or is ignored, as `gaskit check` does. Otherwise
     * that is a warning. Set it in a game's own build and tests, and not for players' mods. */
    bool strict;
} gas_defs_desc;

/* `desc` may be NULL. Returns NULL on failure. */
GAS_API gas_defs *gas_defs_create(const gas_defs_desc *desc, gas_error *error);
/* Destroy its worlds and their snapshots first. */
GAS_API void gas_defs_destroy(gas_defs *defs);

/* The first error of the last call that failed. The reporter hears all of them, and warnings. */
GAS_API const gas_error *gas_defs_error(const gas_defs *defs);
/* Returns the reporter that it replaces. */
GAS_API gas_reporter gas_defs_set_reporter(gas_defs *defs, gas_reporter reporter);

/* Whether they were made `strict`. A loader treats its own futile problems accordingly. */
GAS_API bool gas_defs_is_strict(const gas_defs *defs);

/* For a tool that has none of the game's C: lets formulas call functions that are not defined,
 * which give 0 or true. Returns what was set before. A load with `allow_native` sets it. */
GAS_API bool gas_defs_allow_native(gas_defs *defs, bool allow);

/* Its tag table, which it owns and freezes. */
GAS_API gas_tag_table *gas_defs_tags(const gas_defs *defs);
/* Declares each tag of a list with commas, and its parents. Declaring one twice is fine. */
GAS_API gas_status gas_define_tags(gas_defs *defs, const char *names);
/* A clock that the game advances by hand, such as "Turn". */
GAS_API gas_status gas_define_clock(gas_defs *defs, const char *name);
/* A tag query or a formula with a name. Tasks and targeting use it through a handle, and other
 * formulas by that name. */
GAS_API gas_status gas_define_condition(gas_defs *defs, const char *name, const char *query);

/* Says that something has a new name. An old tag then stands for the new one everywhere. Any other
 * name is redirected only in saves: a definition, a field of a state, or a callback. */
GAS_API gas_status gas_define_redirect(gas_defs *defs, const char *old_name, const char *new_name);

/* Reports every problem that a freeze would. Until something is added, names can then be looked up,
 * for a loader to check its own. Such handles are good only if nothing more is defined. */
GAS_API gas_status gas_defs_check(gas_defs *defs);
/* If it fails, the definitions can still be added to. */
GAS_API gas_status gas_defs_freeze(gas_defs *defs);

/* For loaders: reverting to a mark forgets everything defined since, tags too. */
typedef struct gas_defs_mark {
    size_t private_counts[4];
} gas_defs_mark;
/* How far the definitions have come. */
GAS_API gas_defs_mark gas_defs_mark_now(const gas_defs *defs);
/* Forgets all that has been defined since the mark. It fails once they are frozen. */
GAS_API gas_status gas_defs_revert(gas_defs *defs, gas_defs_mark mark);
/* Works before the freeze too. */
GAS_API bool gas_defs_has(const gas_defs *defs, gas_kind kind, const char *name);
/* Lists the library's copies of the descriptors of one kind, in order of definition, for a tool.
 * Each starts with its name: for GAS_KIND_NODE it is a gas_node_kind_desc. Start with `*cursor` at
 * 0, and stop at NULL. They last as long as the definitions, and it works before the freeze too. */
GAS_API const void *gas_next_descriptor(const gas_defs *defs, gas_kind kind, size_t *cursor);

/* ---- Reading frozen definitions ---- */

/* A hash of everything that they say, C code aside. It is the same on every platform, in whatever
 * order they were defined. */
GAS_API uint64_t gas_defs_fingerprint(const gas_defs *defs);

/* As "effect" or "attribute set". The text is static. */
GAS_API const char *gas_kind_name(gas_kind kind);
/* How many definitions there are of a kind. */
GAS_API size_t gas_defs_count(const gas_defs *defs, gas_kind kind);
/* Lists a kind, sorted by name. Gives the `id` of a handle, or 0 past the end. */
GAS_API uint64_t gas_defs_at(const gas_defs *defs, gas_kind kind, size_t index);
/* An unknown name gives 0, and an error with the nearest name.
 *
 * With no `error` to hear of it, a misspelt effect, ability, attribute, input, clock, condition,
 * graph, camera, animator or clip set gives GAS_NOT_FOUND, which every call refuses by name. Zero
 * would not do, since a filter reads it as "all". To ask whether a name exists, use gas_defs_has.
 */
#define GAS_NOT_FOUND UINT64_MAX
/* The `id` of the handle of that name. It fails as GAS_NOT_FOUND describes. The typed gas_find_
 * calls below are this one, and fail in the same way. Look names up once, after the freeze. */
GAS_API uint64_t gas_defs_find(const gas_defs *defs, gas_kind kind, const char *name,
                               gas_error *error);
/* The name of any definition, by its handle's `id`; "" for a bad one. */
GAS_API const char *gas_name(const gas_defs *defs, uint64_t id);
/* Lasts as long as the definitions. NULL for a bad handle. If the condition reads more than
 * tags, the query is only for actors, as in gas_matches and gas_select, and matches no container.
 */
GAS_API const gas_query *gas_condition_query(const gas_defs *defs, gas_condition condition);

/* Follows redirects. An unknown name gives an error with the nearest name. */
GAS_API gas_tag gas_find_tag(const gas_defs *defs, const char *name, gas_error *error);

#define GAS_FINDER(function, type, kind)                                                           \
    GAS_INLINE type function(const gas_defs *defs, const char *name, gas_error *error) {           \
        const type found = {gas_defs_find(defs, kind, name, error)};                               \
        return found;                                                                              \
    }
/* The clock of that name; see gas_defs_find. */
GAS_FINDER(gas_find_clock, gas_clock, GAS_KIND_CLOCK)
/* The condition of that name; see gas_defs_find. */
GAS_FINDER(gas_find_condition, gas_condition, GAS_KIND_CONDITION)
/* The store of that name; see gas_defs_find. */
GAS_FINDER(gas_find_store, gas_store, GAS_KIND_STORE)
/* The listener of that name; see gas_defs_find. */
GAS_FINDER(gas_find_listener, gas_listener, GAS_KIND_LISTENER)
/* The curve of that name; see gas_defs_find. */
GAS_FINDER(gas_find_curve, gas_curve, GAS_KIND_CURVE)
/* The function of that name; see gas_defs_find. */
GAS_FINDER(gas_find_function, gas_function, GAS_KIND_FUNCTION)
/* The attribute set of that name; see gas_defs_find. */
GAS_FINDER(gas_find_attribute_set, gas_attribute_set, GAS_KIND_ATTRIBUTE_SET)
/* "Vitals.Health", or "Health" if only one set has it. */
GAS_FINDER(gas_find_attribute, gas_attribute, GAS_KIND_ATTRIBUTE)
/* The effect of that name; see gas_defs_find. */
GAS_FINDER(gas_find_effect, gas_effect, GAS_KIND_EFFECT)
/* The input of that name; see gas_defs_find. */
GAS_FINDER(gas_find_input, gas_input, GAS_KIND_INPUT)
/* The kind of task of that name; see gas_defs_find. */
GAS_FINDER(gas_find_task_kind, gas_task_kind, GAS_KIND_TASK)
/* The ability of that name; see gas_defs_find. */
GAS_FINDER(gas_find_ability, gas_ability, GAS_KIND_ABILITY)
/* The ability set of that name; see gas_defs_find. */
GAS_FINDER(gas_find_ability_set, gas_ability_set, GAS_KIND_ABILITY_SET)
/* The command of that name; see gas_defs_find. */
GAS_FINDER(gas_find_command, gas_command, GAS_KIND_COMMAND)
/* The label of that name; see gas_defs_find. */
GAS_FINDER(gas_find_label, gas_label, GAS_KIND_LABEL)
/* The volume of that name; see gas_defs_find. */
GAS_FINDER(gas_find_volume, gas_volume, GAS_KIND_VOLUME)
/* The timeline of that name; see gas_defs_find. */
GAS_FINDER(gas_find_timeline, gas_timeline, GAS_KIND_TIMELINE)
/* The graph of that name; see gas_defs_find. */
GAS_FINDER(gas_find_graph, gas_graph, GAS_KIND_GRAPH)
/* The path of that name; see gas_defs_find. */
GAS_FINDER(gas_find_path, gas_path, GAS_KIND_PATH)
/* The patrol of that name; see gas_defs_find. */
GAS_FINDER(gas_find_patrol, gas_patrol_kind, GAS_KIND_PATROL)
/* The camera of that name; see gas_defs_find. */
GAS_FINDER(gas_find_camera, gas_camera_kind, GAS_KIND_CAMERA)
/* The animator of that name; see gas_defs_find. */
GAS_FINDER(gas_find_animator, gas_animator_kind, GAS_KIND_ANIMATOR)
/* The clip set of that name; see gas_defs_find. */
GAS_FINDER(gas_find_clip_set, gas_clip_set, GAS_KIND_CLIP_SET)
/* The montage of that name; see gas_defs_find. */
GAS_FINDER(gas_find_montage, gas_montage, GAS_KIND_MONTAGE)
/* The hitbox set of that name; see gas_defs_find. */
GAS_FINDER(gas_find_hitbox_set, gas_hitbox_set, GAS_KIND_HITBOX_SET)
/* The template of that name; see gas_defs_find. */
GAS_FINDER(gas_find_template, gas_template, GAS_KIND_TEMPLATE)
#undef GAS_FINDER

/* One name of a definition's `uses`, as a handle of each kind that has the name. */
typedef struct gas_used {
    gas_tag tag;
    gas_clock clock;
    gas_condition condition;
    gas_store store;
    gas_listener listener;
    gas_curve curve;
    gas_attribute_set attribute_set;
    gas_attribute attribute;
    gas_effect effect;
    gas_input input;
    gas_task_kind task;
    gas_ability ability;
    gas_ability_set ability_set;
    gas_label label;
    gas_volume volume;
    gas_timeline timeline;
    gas_graph graph;
    gas_path path;
    gas_patrol_kind patrol;
    gas_camera_kind camera;
    gas_animator_kind animator;
    gas_clip_set clip_set;
    gas_montage montage;
    gas_hitbox_set hitbox_set;
    gas_template actor_template;
} gas_used;

#ifdef __cplusplus
}
#endif
#endif
