/* Learning that a script has stopped at an error, which only Godot's log is told. */
#include "structs.h"

/** class GasErrorWatcher extends Logger [internal]
 * Counts the errors of scripts. */

_Thread_local uint32_t script_errors;

static variant watcher;

/** override GasErrorWatcher._log_error(function: String, file: String, line: int, code: String,
 * rationale: String, editor_notify: bool, error_type: int) */
void error_watcher_log_error(gd_error_watcher *self, value function, value file, int64_t line,
                             value code, value rationale, bool editor_notify, int64_t error_type) {
    (void)self, (void)function, (void)file, (void)line, (void)code, (void)rationale,
        (void)editor_notify;
    script_errors += error_type == GODOT_ERROR_TYPE_SCRIPT;
}

void watch_script_errors(void) {
    if (!godot.is_debug || godot.is_editor) return;
    keep(&watcher, of_instance(new_instance(&ERROR_WATCHER_CLASS)));
    CALL(add_logger, SINGLETON(OS), &watcher);
}

void stop_watching_script_errors(void) {
    if (as_object(&watcher)) CALL(remove_logger, SINGLETON(OS), &watcher);
    keep(&watcher, NIL);
}
