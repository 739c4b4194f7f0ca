#include "actions/places.h"

#include "actions/rows.h"
#include "space/placements.h"

bool gasi_place_of_option(const gasi_action_call *call, size_t option, gas_placement *place) {
    const gasi_argument *argument = &call->arguments[option];
    if (argument->term) return gasi_locate(&call->frame->scope, argument->term, place);
    *place = (gas_placement){.position = argument->vector};
    return argument->given;
}

/* ---- In cells. A place has no use for a radius, so that says whether there is one. ---- */

bool gasi_keep_place(const gasi_action_call *call, size_t option, const gasi_cell *cell) {
    gas_placement place;
    const bool is_somewhere = gasi_place_of_option(call, option, &place);
    *(gas_placement *)gasi_cell_in(call->frame, cell) =
        is_somewhere ? (gas_placement){place.position, place.facing, 1}
                     : (gas_placement){.radius = 0};
    gasi_tell_cell_changed(call->frame, cell);
    return is_somewhere;
}

const gas_placement *gasi_place_kept_in(const void *cell) {
    const gas_placement *place = cell;
    return place->radius != 0 ? place : NULL;
}

void gasi_write_place(gasi_writer *writer, const gas_placement *place) {
    if (!place) {
        gasi_write(writer, "nowhere");
        return;
    }
    const gas_vec3 at = place->position;
    gasi_write(writer, "[%s, %s, %s]", gasi_format_number(at.x, 7).text,
               gasi_format_number(at.y, 7).text, gasi_format_number(at.z, 7).text);
}

/* ---- aim ---- */

static double read_aim(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    const gasi_frame *frame = scope->host;
    const gasi_actor *source = scope->actors[GASI_SOURCE_SIDE];
    const gasi_actor *target = scope->actors[GASI_TARGET_SIDE];
    const gasi_holder *holder = gasi_holder_of(frame);
    if (!holder->targets_of) return gasi_give_aim(scope, source, gasi_aim_of(scope->world, source));
    const gas_targets targets = holder->targets_of(frame);
    if (targets.count) return gasi_give_aim(scope, source, targets.items);
    return gasi_give_aim(scope, source,
                         target ? &(gas_target){.actor = target->handle}
                                : gasi_aim_of(scope->world, source));
}

const gasi_input GASI_STEPS_AIM_INPUT = {"aim", .type = GASI_PLACE_TERM, .read = read_aim};

/* ---- The actions ---- */

static gasi_result note_place(const gasi_action_call *call) {
    return gasi_done_if(gasi_keep_place(call, 1, call->step->linked));
}

static void link_note_place(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked = step->sets =
        gasi_declare_local(in, site, step->arguments->text, GASI_PLACE_CELL);
}

static gasi_result teleport(const gasi_action_call *call) {
    gas_placement destination;
    if (!gasi_place_of_option(call, 0, &destination)) return GASI_FAILED;
    gas_placement placement = gas_placement_of(call->world, call->actor->handle);
    placement.position = destination.position;
    return gasi_done_if(gasi_teleport(call->world, call->actor, placement));
}

static gasi_result turn_to(const gasi_action_call *call) {
    gas_placement goal;
    gasi_ball body;
    if (call->actor->proxy || !gasi_place_of_option(call, 0, &goal) ||
        !gasi_ball_of_actor(call->world, call->actor, &body))
        return GASI_FAILED;
    gas_placement placement = gas_placement_of(call->world, call->actor->handle);
    const gasi_wide way = gasi_wide_sub(gasi_widen(goal.position), gasi_widen(placement.position));
    if (gasi_wide_is_zero(way)) return GASI_FAILED;
    placement.facing = gasi_narrow(gasi_wide_unit(way));
    gasi_place_actor(call->world, call->actor, placement);
    return GASI_DONE;
}

static gasi_result build_wall(const gasi_action_call *call) {
    enum { FROM, TO, THICKNESS, HEIGHT };
    gas_placement from;
    gas_placement to;
    const gasi_actor *holder = call->frame->self;
    if (holder->dying || !gasi_place_of_option(call, FROM, &from) ||
        !gasi_place_of_option(call, TO, &to))
        return GASI_FAILED;
    const gas_wall wall = {from.position, to.position, gasi_size_of_option(call, THICKNESS),
                           gasi_limit_of_option(call, HEIGHT)};
    return gasi_done_if(gas_add_wall(call->world, holder->handle, &wall) == GAS_OK);
}

static gasi_result remove_walls(const gasi_action_call *call) {
    const gasi_actor *holder = call->frame->self;
    return gasi_done_if(!holder->dying && gasi_count(call->world, holder, GASI_WALLS) &&
                        gas_remove_walls(call->world, holder->handle) == GAS_OK);
}

ACTION_TABLE(
    GASI_PLACE_ACTIONS,
    {{"note_place",
      OPTIONS(OPTION(STRING, "name", ABOUT("The local that keeps it.")),
              OPTION(VECTOR, "of", OR("self"), ABOUT("An actor, or any other place."))),
      ABOUT("Keeps a place as it is now, and fails if that is nowhere.")},
     note_place,
     GASI_ONLY_STEERS,
     .link = link_note_place},
    {{"teleport", OPTIONS(OPTION(VECTOR, "place", ABOUT("Where to.")), WHOM("actors", "self")),
      ABOUT("Moves actors at once, through anything, and fails if the place is nowhere.")},
     .run = teleport},
    {{"turn_to", OPTIONS(OPTION(VECTOR, "place", ABOUT("What to face.")), WHOM("actors", "self")),
      ABOUT("Turns actors at once. It fails if either is nowhere, or both are in one place.")},
     .run = turn_to},
    {{"wall",
      OPTIONS(OPTION(VECTOR, "from", ABOUT("One end.")), OPTION(VECTOR, "to", ABOUT("The other.")),
              OPTION(FLOAT, "thickness", OR("0"), A_SIZE,
                     ABOUT("It reaches half of this past each end too.")),
              OPTION(FLOAT, "height", OPTIONAL, A_SIZE, ABOUT("With none, it is endless."))),
      ABOUT("Builds a wall, which lasts as long as `self`. With no `self`, it is the world's.")},
     .run = build_wall},
    {{"remove_walls",
      ABOUT("Removes the walls that `self` has built, and fails if there is none.")},
     .run = remove_walls});
