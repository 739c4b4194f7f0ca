/* Where Godot starts and stops the extension, and the class of its constants. */
#include "structs.h"

/** class Gas extends Object [abstract]
 * The constants of gaskit, the gameplay ability system.
 *
 * Start with [GasWorld] and [GasActor]. [GasAbility] is for abilities that content's steps cannot
 * say. */

/** enum Gas.EndReason = gas_end_reason [ for GAS_] */
/** enum Gas.Refusal = gas_refusal [ for GAS_ bits] */
/** enum Gas.TaskStatus = gas_task_status [ for GAS_] */
/** enum Gas.HitRole = gas_hit_role [HIT_ for GAS_] */
/** enum Gas.Relation = gas_relation [RELATION_ for GAS_] */
/** enum Gas.MovePath = gas_move_path [ for GAS_] */
/** enum Gas.Kind = gas_kind [ for GAS_] */
/** enum Gas.NoticeKind = gas_notice_kind [ for GAS_] */

/** func Gas.get_version() -> String [static]
 * That of the library, as [code]2.0.0[/code]. */
value library_get_version(void) {
    return of_text(gas_version());
}

static bool has_started;

/* Structs change between releases, so a library of another would be misread. */
static bool is_own_version(void) {
    if (strcmp(gas_version(), GENERATED_FOR_VERSION) == 0) return true;
    log_problem(format("this extension was made for gaskit %s, and has been linked with %s",
                       GENERATED_FOR_VERSION, gas_version()),
                NULL, 0, false);
    return false;
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    const scope opened = open_scope();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        has_started = is_own_version() && start_engine();
        if (has_started) register_classes(false);
        if (has_started) watch_script_errors();
    }
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && has_started) start_editor();
    close_scope(opened);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (!has_started) return;
    scope opened = open_scope();
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) stop_editor();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) stop_watching_script_errors();
    close_scope(opened);
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    opened = open_scope();
    unregister_classes(false);
    close_scope(opened);
    stop_engine();
    has_started = false;
}

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED GDExtensionBool gaskit_godot_init(GDExtensionInterfaceGetProcAddress find,
                                           GDExtensionClassLibraryPtr library,
                                           GDExtensionInitialization *out) {
    *out = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize,
                                       deinitialize};
    return load_interface(find, library);
}
