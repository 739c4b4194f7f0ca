/* An ability as one function that waits in line, in loops and branches too.
 *
 *     static void volley(gas_activation *act) {
 *         const volley_needs *my = act->needs;
 *         volley_state *state = act->state;
 *         GAS_BEGIN(act);
 *         for (state->shots = 0; state->shots < 3; state->shots++) {
 *             GAS_AWAIT(drawn, gas_wait_delay(act, GAS_SECONDS(0.2), NULL));
 *             gas_apply_to_targets(act, my->arrow);
 *         }
 *         GAS_END_OF(volley, drawn);
 *     }
 *     ...
 *     .routine = GAS_ROUTINE(volley)
 *
 * No stack is kept. A wait returns from the function. When its task reports, the function is called
 * afresh: what stands before GAS_BEGIN runs again, and then it jumps to just after the wait.
 *
 * SO A LOCAL VARIABLE DOES NOT OUTLIVE A WAIT. What must, such as a loop's counter, belongs in the
 * ability's state. A local that is declared after GAS_BEGIN and kept across a wait does not
 * compile, in C++, with gcc, or with clang -Wall. One that is declared before GAS_BEGIN starts
 * again from its first value.
 */
#ifndef GASKIT_ROUTINES_H
#define GASKIT_ROUTINES_H

#include "private_macros.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An ability's body as one function that waits in line. GAS_ROUTINE fills it in. */
typedef struct gas_routine {
    /* It is called as the run starts, with no `act->result`, and again after each wait. When it
     * returns and is waiting for nothing, the run ends. */
    void (*function)(gas_activation *act);
    const char *waits; /* Their names, as "swing, window". A save holds these. NULL is none. */
} gas_routine;

/* For a function that ends with GAS_END_OF. One that never waits needs no macro: {function}. */
#define GAS_ROUTINE(function)                                                                      \
    { (function), gas_waits_of_##function }

/* clang-format off */

/* Comes before the function's first deed. */
#define GAS_BEGIN(act)                                                                             \
    GAS_PRIVATE_REFUSE_LOCALS                                                                      \
    gas_activation *const gas_routine_act = (act);                                                 \
    gas_task gas_routine_task = {{0}, 0};                                                          \
    if (gas_routine_act->result) goto gas_routine_resume;                                          \
    {                                                                                              \
        (void)0

/* Waits until the task fires or ends. `act->result` then says how. The name is the wait's own in
 * this function, and no two have the same. The task is any of the run's, and loses its callback.
 * One that only fires is cancelled, unless the next wait is for it too. */
#define GAS_AWAIT(name, ...)                                                                       \
    do {                                                                                           \
        gas_routine_task = (__VA_ARGS__);                                                          \
        goto gas_list_in_GAS_END_OF_the_wait_##name;                                               \
    gas_after_the_wait_##name:;                                                                    \
    } while (0)

/* The last statement. It takes the function's name, and the names of its waits, of which there are
 * from 1 to 32. A name that is missing or left over does not compile. */
#define GAS_END_OF(function, ...)                                                                  \
    }                                                                                              \
    return;                                                                                        \
    enum { GAS_PRIVATE_EACH(GAS_PRIVATE_NUMBER_WAIT, ~, __VA_ARGS__) };                            \
    GAS_PRIVATE_EACH(GAS_PRIVATE_SUSPEND, ~, __VA_ARGS__)                                          \
    gas_routine_resume:                                                                            \
    GAS_PRIVATE_EACH(GAS_PRIVATE_RESUME, ~, __VA_ARGS__)                                           \
    }                                                                                              \
    GAS_PRIVATE_ALLOW_LOCALS                                                                       \
    static const char gas_waits_of_##function[] = #__VA_ARGS__;                                    \
    GAS_PRIVATE_UNUSED static inline void gas_closing_brace_of_##function(void) {                  \
        (void)0

/* ---- Continuations, for a binding, whose one C function serves many of a script's ---- */

/* An ability's continuations are its routine's waits and then its `callbacks`, counted from 0.
 * These send a task of the run to one, in place of the callback that it has. Each result then has
 * that `continuation` and its name, so the same function may be listed under many names.
 *
 * They give back `task`. If there is no such continuation, or the task has ended, they end the run
 * and give zero. */
GAS_API gas_task gas_continue_at(gas_activation *act, gas_task task, size_t continuation);
/* As gas_continue_at, by the continuation's name. */
GAS_API gas_task gas_continue_named(gas_activation *act, gas_task task, const char *name);

/* ---- The rest is how the macros are made. GAS_END_OF closes the function, so that the names can
 * follow it, and opens an empty one for the closing brace that is left. ---- */

#define GAS_PRIVATE_NUMBER_WAIT(unused, name) gas_wait_named_##name,
#define GAS_PRIVATE_SUSPEND(unused, name)                                                          \
    gas_list_in_GAS_END_OF_the_wait_##name:                                                        \
    gas_continue_at(gas_routine_act, gas_routine_task, gas_wait_named_##name);                     \
    return;
#define GAS_PRIVATE_RESUME(unused, name)                                                           \
    if (gas_routine_act->result->continuation == gas_wait_named_##name)                            \
        goto gas_after_the_wait_##name;

/* C++ refuses a jump past an initialiser anyway. */
#if defined(__clang__)
#define GAS_PRIVATE_REFUSE_LOCALS                                                                  \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wuninitialized\"")             \
    _Pragma("GCC diagnostic error \"-Wconditional-uninitialized\"")
#define GAS_PRIVATE_ALLOW_LOCALS _Pragma("GCC diagnostic pop")
#elif defined(__GNUC__) && !defined(__cplusplus)
#define GAS_PRIVATE_REFUSE_LOCALS                                                                  \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wjump-misses-init\"")
#define GAS_PRIVATE_ALLOW_LOCALS _Pragma("GCC diagnostic pop")
#else
#define GAS_PRIVATE_REFUSE_LOCALS
#define GAS_PRIVATE_ALLOW_LOCALS
#endif
/* clang-format on */

#ifdef __cplusplus
}
#endif
#endif
