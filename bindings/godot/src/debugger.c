/* Letting the page of `gaskit edit` attach to a world. */
#include "nodes.h"

#include <gaskit/debugger.h>
#include <stdio.h>

static gas_status on_reload(gas_world *state, gas_reporter reporter, gas_error *error, void *user) {
    (void)state;
    gd_world *world = user;
    const scope opened = open_scope();
    keep(&world->last_error, of_text(""));
    error->status = reload_content(world, reporter);
    const char *why = as_text(&world->last_error);
    (void)snprintf(error->message, sizeof error->message, "%s",
                   *why ? why : gas_world_error(world->state)->message);
    close_scope(opened);
    return error->status;
}

static void open_debugger(gd_world *world) {
    const value title = CALL(get_setting, SINGLETON(ProjectSettings),
                             of_text("application/config/name"), of_text("Godot"));
    const gas_inspector_desc desc = {
        .name = as_text(title), .allow_control = true, .reload = on_reload, .user = world};
    gas_error error;
    world->debugger = gas_debugger_open(world->state, &desc, &error);
    if (world->debugger) return;
    fail(world, format("inspect is turned off: %s", error.message));
    world->settings.inspect = false;
}

void close_debugger(gd_world *world) {
    gas_debugger_close(world->debugger);
    world->debugger = NULL;
    world->is_held = false;
}

bool attend_debugger(gd_world *world) {
    if (world->callbacks || !godot.is_debug) return true;
    if (!world->settings.inspect) close_debugger(world);
    if (world->settings.inspect && !world->debugger) open_debugger(world);
    const content *before = world->content;
    world->callbacks++;
    world->is_held = !gas_debugger_frame(world->debugger);
    world->callbacks--;
    /* A request may have applied an effect, moved an actor, or reloaded. */
    if (world->is_held) for_each_actor(world, lead_body);
    emit_notices(world);
    if (world->content != before) EMIT(reloaded, world->base.object, NULL);
    return !world->is_held;
}

/** func GasWorld.is_held() -> bool
 * Whether the page that [member inspect] lets in has paused it. It then does not advance, or emit
 * [signal ticked]. Hold any other movement of the game's own too. */
bool world_is_held(gd_world *self) {
    return self->is_held;
}
