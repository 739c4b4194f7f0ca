/* Abilities and commands that are written in GDScript.
 *
 * One object of each script serves every run. Before each call its members are loaded from the
 * world, and afterwards they are stored back, which is how they roll back and are saved. */
#ifndef GODOT_SCRIPTS_H
#define GODOT_SCRIPTS_H

#include "nodes.h"

typedef enum member_role {
    STATE_MEMBER,  /* It is kept in the world. */
    NEEDED_MEMBER, /* Content gives it. */
    UNKEPT_MEMBER, /* It is neither, so it must not change. */
    STATIC_MEMBER  /* Likewise. */
} member_role;

typedef struct member {
    variant name;
    member_role role;
    value_type type;
    gas_kind kind; /* Of a needed name, which may be TAGS_KIND. */
    size_t offset; /* In the state, or in the struct of needs. */
    size_t size;   /* In the state. */
    size_t count;  /* Of a packed array. */
    bool is_reported;
    /* A debug build checks a needed member after each call, and so knows when it still has the
     * number or the handle whose bits are `given`, and need not be set again. */
    bool is_as_given;
    uint64_t given;
    int64_t hash_of_given;
} member;

typedef struct members {
    member *items;
    size_t count;
    size_t state_size;
} members;

/* A method at which a wait may go on. */
typedef struct continuation {
    variant name;
    bool takes_result;
} continuation;

/* One call of a script that is under way. */
typedef struct script_call {
    gd_world *world;
    gas_activation *act; /* NULL for a command. */
    void *state;
    bool is_rule; /* It may only read. */
} script_call;

typedef struct script_code {
    variant title;
    variant script;
    variant self;
    object object;
    members members;
    continuation *continuations; /* By name. The library is given one more: see scripts.c. */
    size_t continuation_count;
    script_call *call; /* The innermost, or NULL. */
} script_code;

struct gd_ability {
    instance base;
    script_code *code; /* NULL for one that the game has made itself. */
};

struct gd_command {
    instance base;
};

/* ---- scripts.c ---- */

/* Defines it as a body or a command. Says whether it could, and reports why not. */
bool define_script(content *loaded, value script, gas_reporter reporter);
void free_script(script_code *code);
/* The call that is under way. NULL, with an error, outside one. */
script_call *use_call(gd_ability *ability);
/* The library's index for a Callable, or false, with an error. An empty one only ends the wait. */
bool find_continuation(const gd_ability *ability, value then, size_t *index);
/* A copy of a command's arguments, or NULL with an error. */
void *command_data(gd_world *world, gas_command command, value arguments);

/* ---- members.c ---- */

/* Sorts the members of a script's object. The descriptors last as long as the scope. `needs` is
 * NULL for a command, all of whose members are its arguments. Gives an error's text, or NULL. */
const char *read_members(script_code *code, gas_state_desc *state, gas_needs_desc *needs);
void free_members(members *all);
void load_members(const script_code *code, const script_call *call);
/* Says whether each could be stored. */
bool store_members(const script_code *code, const script_call *call);
bool store_member(gd_world *world, const script_code *code, const member *which, value given,
                  void *state);
/* For a debug build: a hash of each member that a call must not change, and the check of those. */
const int64_t *mark_members(const script_code *code, const script_call *call);
void check_members(script_code *code, const script_call *call, const int64_t *marks);

/* ---- script_errors.c ---- */

/* GDScript leaves a function at an error as if it had returned. This counts those of the thread. */
extern _Thread_local uint32_t script_errors;
void watch_script_errors(void);
void stop_watching_script_errors(void);

#endif
