/* The actions that spawn and move actors. */
#include "spawning/movers.h"

#include "abilities/waiting.h"
#include "actions/places.h"
#include "actions/rows.h"
#include "effects/hits.h"
#include "effects/scripts.h"
#include "math/limits.h"
#include "space/placements.h"
#include "world/loops.h"
#include "world/teams.h"

/* ---- The options of a move, which come straight after an action's first ---- */

enum {
    TO = 1,
    TOWARD,
    AWAY_FROM,
    TURN,
    SPEED,
    DISTANCE,
    TIME,
    GAP,
    PATH,
    HEIGHT,
    TURN_RATE,
    THROUGH_WALLS,
    AFTER_MOVE
};

#define AMOUNT(name, ...) OPTION(FLOAT, name, OPTIONAL, .most = 1e12, __VA_ARGS__)
#define FLIGHT_PATHS "straight, arc, homing, out_and_back"
#define MOVE_OPTIONS(paths)                                                                        \
    OPTION(VECTOR, "to", OPTIONAL, ABOUT("Its goal, where it stops.")),                            \
        OPTION(VECTOR, "toward", OPTIONAL, ABOUT("It heads for this, and goes on past it.")),      \
        OPTION(VECTOR, "away_from", OPTIONAL, ABOUT("It heads away from this, on the level.")),    \
        OPTION(FLOAT, "turn", OPTIONAL, .unit = "degrees",                                         \
               ABOUT("How far to the right of that, or of its facing, it sets out.")),             \
        AMOUNT("speed", ABOUT("Per second. A move needs this or `time`.")),                        \
        AMOUNT("distance", ABOUT("How far it goes at most.")),                                     \
        AMOUNT("time", IN_SECONDS, ABOUT("How long it takes or, with a speed, may take.")),        \
        AMOUNT("gap", ABOUT("How far short of its goal it stops.")),                               \
        OPTION(CHOICE, "path", OR("straight"), .choices = (paths),                                 \
               ABOUT("A homing move follows the actor that it goes `to`.")),                       \
        AMOUNT("height", ABOUT("Of an arc, if not a quarter of its length.")),                     \
        AMOUNT("turn_rate", .unit = "degrees a second",                                            \
               ABOUT("How fast it can turn while it follows an actor, if not at once.")),          \
        OPTION(BOOL, "through_walls", OPTIONAL, ABOUT("No wall stops it."))

static bool is_given(const gasi_step *step, size_t option) {
    return step->arguments[option].given;
}

static bool has_pace(const gasi_step *step) {
    return is_given(step, SPEED) || is_given(step, TIME);
}

static bool names_actor(const gasi_argument *argument) {
    return argument->term && argument->term->type == GASI_ACTOR_TERM;
}

float gasi_amount_of_option(const gasi_action_call *call, size_t option) {
    return (float)fmin(fmax(call->values[option].number, 0), GAS_MAX_COORDINATE);
}

static float radians_of(double degrees) {
    return GAS_DEGREES(fmin(fmax(degrees, -GAS_MAX_COORDINATE), GAS_MAX_COORDINATE));
}

/* The way that `toward` or `away_from` gives, which may be zero. False if that is nowhere. */
static bool read_direction(const gasi_action_call *call, gas_vec3 from, gas_vec3 *direction) {
    const bool is_away = is_given(call->step, AWAY_FROM);
    gas_placement place;
    *direction = (gas_vec3){0, 0, 0};
    if (!is_away && !is_given(call->step, TOWARD)) return true;
    if (!gasi_place_of_option(call, is_away ? AWAY_FROM : TOWARD, &place)) return false;
    *direction = gas_vec3_direction(from, place.position);
    if (!is_away) return true;
    *direction = gas_vec3_reject(gas_vec3_negate(*direction), gas_up(call->world->defs));
    if (gas_vec3_length(*direction) == 0) *direction = gas_vec3_normalize(place.facing);
    return true;
}

bool gasi_read_goal(const gasi_action_call *call, size_t option, gas_move_desc *move) {
    gas_placement goal;
    if (!gasi_place_of_option(call, option, &goal)) return false;
    move->goal = goal.position;
    move->has_goal = true;
    if (!names_actor(&call->arguments[option])) return true;
    const gasi_actor *target =
        gasi_evaluate_actor(&call->frame->scope, call->arguments[option].term);
    if (target) move->target = target->handle;
    return target;
}

/* False if a place is nowhere, or if a formula leaves it no speed or no way to go. */
static bool read_move(const gasi_action_call *call, gas_vec3 from, gas_move_desc *move) {
    const gasi_step *step = call->step;
    *move = (gas_move_desc){(gas_move_path)call->values[PATH].number,
                            .speed = gasi_amount_of_option(call, SPEED),
                            .distance = gasi_amount_of_option(call, DISTANCE),
                            .time = gasi_nearest_time(call->values[TIME].number),
                            .gap = gasi_amount_of_option(call, GAP),
                            .turn = radians_of(fmod(call->values[TURN].number, 360)),
                            .height = gasi_amount_of_option(call, HEIGHT),
                            .turn_rate = radians_of(gasi_amount_of_option(call, TURN_RATE)),
                            .through_walls = call->values[THROUGH_WALLS].number != 0};
    if ((is_given(step, SPEED) && move->speed == 0) ||
        (is_given(step, DISTANCE) && move->distance == 0))
        return false;
    if (is_given(step, TIME) && !move->time) move->time = 1;
    if (is_given(step, TURN_RATE) && move->turn_rate == 0) move->turn_rate = FLT_MIN;
    if (is_given(step, HEIGHT) && move->height == 0 && move->path == GAS_MOVE_ARC)
        move->path = GAS_MOVE_STRAIGHT;
    if (is_given(step, TO) && !gasi_read_goal(call, TO, move)) return false;
    return read_direction(call, from, &move->direction);
}

static void refuse_if(gasi_step_linker *in, const gasi_site *site, const gasi_step *step,
                      size_t option, bool is_wrong, const char *complaint) {
    const char *name = step->action->desc.options.items[option].name;
    gasi_link_require(in->linker, GASI_BELOW(site, name), !is_given(step, option) || !is_wrong,
                      complaint);
}

static bool is_zero(const gasi_argument *argument) {
    return argument->term && argument->term->constant && argument->term->value == 0;
}

/* False if it has none. */
static bool link_pace(gasi_step_linker *in, const gasi_site *site, const gasi_step *step,
                      gas_move_path path) {
    const bool has_goal = is_given(step, TO);
    const bool has_speed = is_given(step, SPEED);
    if (path == GAS_MOVE_ROOT_MOTION) {
        refuse_if(in, site, step, SPEED, true, "the montage's rate sets the pace");
        refuse_if(in, site, step, TIME, true, "the montage's rate sets the pace");
        refuse_if(in, site, step, PATH, !in->linker->defs->kinds[GAS_KIND_MONTAGE].count,
                  "there is no montage to follow; define one");
        return true;
    }
    if (!gasi_link_require(in->linker, site, has_pace(step), "a move needs `speed` or `time`"))
        return false;
    gasi_link_require(in->linker, site, has_goal || has_speed || is_given(step, DISTANCE),
                      "with only a `time`, it goes nowhere; give `to`, `distance` or `speed`");
    gasi_link_require(in->linker, site,
                      path != GAS_MOVE_HOMING || (has_speed && names_actor(&step->arguments[TO])),
                      "a homing move needs a `speed`, and an actor to go `to`");
    gasi_link_require(in->linker, site,
                      path == GAS_MOVE_STRAIGHT || has_goal || is_given(step, DISTANCE) ||
                          is_given(step, TIME),
                      "this path needs an end; give `to`, `distance` or `time`");
    refuse_if(in, site, step, SPEED, is_zero(&step->arguments[SPEED]), "it is not above 0");
    return true;
}

static void link_move(gasi_step_linker *in, const gasi_site *site, const gasi_step *step) {
    const gasi_term *choice = step->arguments[PATH].term;
    const gas_move_path path = choice ? (gas_move_path)choice->value : GAS_MOVE_STRAIGHT;
    const bool is_homing = path == GAS_MOVE_HOMING;
    const bool has_goal = is_given(step, TO);
    if (!link_pace(in, site, step, path)) return;
    refuse_if(in, site, step, DISTANCE, is_zero(&step->arguments[DISTANCE]), "it is not above 0");
    refuse_if(in, site, step, TOWARD, has_goal && !is_homing, "`to` has said where it goes");
    refuse_if(in, site, step, AWAY_FROM, is_given(step, TOWARD) || (has_goal && !is_homing),
              "`to` or `toward` has said where it goes");
    refuse_if(in, site, step, GAP, !has_goal, "it needs a `to`");
    refuse_if(in, site, step, HEIGHT, path != GAS_MOVE_ARC, "it needs `path: arc`");
    refuse_if(in, site, step, TURN, has_goal && path == GAS_MOVE_ROOT_MOTION,
              "`to` has said where it goes");
    refuse_if(in, site, step, TURN_RATE, path == GAS_MOVE_STRAIGHT || path == GAS_MOVE_ARC,
              "only a homing move turns, one that goes out and back, or root motion");
}

/* An application with the level, the ability and the context of what holds the step. */
static bool start_application(gasi_application *app, const gasi_action_call *call,
                              const gasi_effect_def *def, gas_actor source) {
    const gasi_frame *frame = call->frame;
    const gasi_spec *holder = &frame->scope.application->spec;
    if (!gasi_start(app, call->world, def, gasi_actor_of(call->world, source), call->actor))
        return false;
    app->spec =
        (gasi_spec){def, source, frame->scope.level, holder->ability, 1, .context = frame->context};
    if (!gasi_add_extras_of_step(&app->spec, call, (gasi_tags){0})) return false;
    gasi_pass_on_occasion(call->world, holder, &app->spec);
    return true;
}

/* ---- propel and halt ---- */

enum { TOUCHES = AFTER_MOVE, WITH, SOURCE };

static gasi_result propel(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_component *component = gasi_component_of(world, call->actor);
    gas_move_desc move;
    if (!component || !component->placed || !read_move(call, component->placement.position, &move))
        return GASI_FAILED;
    if (call->actor->proxy) return GASI_DONE;
    move.touches = (gas_touchable)call->values[TOUCHES].number;
    if (!gasi_use_move(world, &move) || !gasi_begin(world, NULL)) return GASI_FAILED;
    const gasi_effect_def *def = (const gasi_effect_def *)call->arguments[WITH].def;
    gasi_application effect;
    const bool has_begun =
        (!def || start_application(&effect, call, def, gasi_source_in(call, SOURCE))) &&
        gasi_propel(world, call->actor, &move, def ? &effect : NULL) == GAS_OK;
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && has_begun);
}

static void link_propel(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_effect_def *effect = (const gasi_effect_def *)step->arguments[WITH].def;
    link_move(in, site, step);
    refuse_if(in, site, step, WITH, effect && !effect->desc.duration.kind,
              "the effect is instant; give it `duration: infinite`, and the move will end it");
}

static gasi_result halt(const gasi_action_call *call) {
    if (call->actor->proxy || !gasi_begin(call->world, NULL)) return GASI_FAILED;
    const bool was_moving = gasi_halt(call->world, call->actor);
    return gasi_done_if(gasi_end(call->world, GAS_OK) == GAS_OK && was_moving);
}

/* ---- move_to ---- */

enum { MOVER, FACES = AFTER_MOVE };

typedef struct move_wait {
    gas_actor actor;
    uint64_t move; /* Its `newest`, which tells it from the actor's other moves. */
} move_wait;

static gas_status watch_move(gas_task_call *task, const void *given) {
    if (!gasi_use_pointer(task->world, given, "the task's arguments"))
        return gasi_status(task->world);
    const move_wait *wait = memcpy(task->state, given, sizeof *wait);
    return gas_task_watch(task, &(gas_watch){GAS_ON(MOTION), .actor = wait->actor});
}

static void hear_move(gas_task_call *task, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_MOTION || notice->reason < GAS_MOTION_ARRIVED) return;
    const bool has_arrived = notice->reason == GAS_MOTION_ARRIVED;
    gas_task_report(task, &(gas_task_result){has_arrived ? GAS_TASK_COMPLETED : GAS_TASK_FAILED,
                                             .notice = notice});
}

static void stop_move(gas_task_call *task, gas_task_status status) {
    (void)status;
    const move_wait *wait = task->state;
    gasi_actor *actor = gasi_actor_of(task->world, wait->actor);
    const gasi_mover *mover = gasi_mover_of(task->world, actor);
    if (mover && mover->move.newest == wait->move && !actor->proxy) gasi_halt(task->world, actor);
}

const gas_task_kind_desc GASI_MOVE_TASK = {
    .name = "gas.move",
    .start = watch_move,
    .hear = hear_move,
    .clean_up = stop_move,
    .state = GAS_STATE_WITH(move_wait, GAS_FIELD(move_wait, actor, ACTOR),
                            GAS_FIELD(move_wait, move, UINT))};

/* It stays level, and keeps its facing if it goes straight up or down. */
static void face_way(gas_world *world, gasi_actor *actor, gas_vec3 goal) {
    gas_placement place = gasi_component_of(world, actor)->placement;
    const gasi_wide way =
        gasi_wide_unit(gasi_wide_sub(gasi_widen(goal), gasi_widen(place.position)));
    const gasi_wide level = gasi_wide_square_to(gasi_widen(gas_up(world->defs)), way);
    if (gasi_wide_is_zero(level)) return;
    place.facing = gasi_narrow(level);
    gasi_place_actor(world, actor, place);
}

static gasi_result move_to(const gasi_action_call *call) {
    gas_world *world = call->world;
    gasi_actor *actor = call->values[MOVER].actor;
    const gasi_component *component =
        actor && !actor->dying ? gasi_component_of(world, actor) : NULL;
    gas_move_desc move;
    if (!component || !component->placed ||
        !read_move(call, component->placement.position, &move) || !gasi_use_move(world, &move) ||
        !gasi_may_start(world) || !gasi_begin(world, NULL))
        return GASI_FAILED;
    move_wait wait = {actor->handle, 0};
    if (!actor->proxy) {
        if (call->values[FACES].number != 0) face_way(world, actor, move.goal);
        actor->serial++;
        gasi_start_move(world, actor, &move, 0);
        const gasi_mover *mover = gasi_mover_of(world, actor);
        if (mover) wait.move = mover->move.newest;
    }
    if (gasi_end(world, GAS_OK) != GAS_OK) return GASI_FAILED;
    const gas_task_kind kind = gas_find_task_kind(world->defs, GASI_MOVE_TASK.name, NULL);
    return gasi_await(call,
                      gas_start_task(call->frame->activation, kind, &wait, gasi_resume_steps));
}

static void link_move_to(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    if (gasi_link_require(in->linker, site, is_given(step, TO), "move_to needs the option `to`"))
        link_move(in, site, step);
}

/* ---- spawn ---- */

enum { TEMPLATE, AT = AFTER_MOVE, OWNER, LEVEL, DURATION, NAME, INTO, FOR_RUN };

/* One that stays where it is faces as its flight would have set out. */
static bool read_birth(const gasi_action_call *call, gas_spawn_desc *desc, gas_move_desc *move) {
    gas_placement at;
    if (!gasi_place_of_option(call, AT, &at) || !read_move(call, at.position, move)) return false;
    *desc = (gas_spawn_desc){.position = at.position,
                             .facing =
                                 gas_vec3_length(move->direction) > 0 ? move->direction : at.facing,
                             .move = has_pace(call->step) ? move : NULL,
                             .key = gas_key_named(call->arguments[NAME].text)};
    if (!desc->move && move->turn != 0)
        desc->facing = gasi_turn(call->world->defs, desc->facing, call->values[TURN].number);
    return !gas_actor_find(call->world, desc->key).id;
}

static gasi_actor *spawn_with(const gasi_action_call *call, const gas_spawn_desc *desc) {
    const gasi_template_def *from = (const gasi_template_def *)call->arguments[TEMPLATE].def;
    const gas_actor owner = gasi_source_in(call, OWNER);
    gasi_application life;
    if (!start_application(&life, call, from->life, owner)) return NULL;
    if (is_given(call->step, LEVEL)) life.spec.level = call->values[LEVEL].number;
    life.spec.duration = gasi_nearest_time(call->values[DURATION].number);
    if (is_given(call->step, DURATION) && !life.spec.duration) return NULL;
    const gasi_actor *maker = call->frame->self;
    if (gasi_origin_of(call->world, maker) && gasi_is_overrun_by(call->world, &from->def))
        return NULL;
    const bool is_heir = owner.id && gasi_origin_of(call->world, maker);
    return gasi_spawn(&life, from, desc,
                      is_heir ? gasi_team_of(call->world, maker) : (gas_team){0});
}

static void lend_life(const gasi_action_call *call, const gasi_actor *actor) {
    const gasi_template_def *from = (const gasi_template_def *)call->arguments[TEMPLATE].def;
    const gasi_effect *life = gasi_life_of(call->world, actor);
    if (life)
        gasi_holder_of(call->frame)
            ->lend(call->frame, gasi_handle_of_effect(actor, life),
                   (gas_effect){from->life->def.handle});
}

static gasi_result spawn(const gasi_action_call *call) {
    gas_world *world = call->world;
    gas_spawn_desc desc;
    gas_move_desc move;
    gasi_actor *actor = NULL;
    if (read_birth(call, &desc, &move) && (!desc.move || gasi_use_move(world, &move)) &&
        gasi_begin(world, NULL)) {
        actor = spawn_with(call, &desc);
        gasi_end(world, GAS_OK);
    }
    if (actor && call->values[FOR_RUN].number != 0) lend_life(call, actor);
    if (call->step->linked)
        gasi_set_cell(call->frame, call->step->linked, (gasi_value){.actor = actor});
    return gasi_done_if(actor);
}

static bool says_how_to_move(const gasi_step *step) {
    static const size_t OF_MOVES[] = {TO, DISTANCE, GAP, HEIGHT, TURN_RATE, THROUGH_WALLS};
    for (size_t i = 0; i < GASI_COUNT(OF_MOVES); i++)
        if (is_given(step, OF_MOVES[i])) return true;
    return has_pace(step) || (step->arguments[PATH].term && !is_zero(&step->arguments[PATH]));
}

static void link_spawn(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_template_def *from = (const gasi_template_def *)step->arguments[TEMPLATE].def;
    if (is_given(step, INTO))
        step->linked = gasi_declare_local(in, GASI_BELOW(site, "into"), step->arguments[INTO].text,
                                          GASI_ACTOR_CELL);
    gasi_link_require(in->linker, GASI_BELOW(site, "for_run"),
                      !is_given(step, FOR_RUN) || !(in->refuses & GASI_NEEDS_RUN),
                      "only an ability has a run; destroy the actor in `finally`");
    if (!says_how_to_move(step)) return;
    link_move(in, site, step);
    gasi_link_require(in->linker, site,
                      !from || !from->desc.touch || from->desc.touch->shape == GAS_SHAPE_SPHERE,
                      "only a sphere can be swept, so a template that flies touches with one");
}

ACTION_TABLE(
    GASI_SPAWNING_ACTIONS,
    {{"spawn",
      OPTIONS(DEFINITION(TEMPLATE, "template", ABOUT("What to make.")), MOVE_OPTIONS(FLIGHT_PATHS),
              OPTION(VECTOR, "at", OR("self"), ABOUT("Where it starts, and which way it faces.")),
              OPTION(ACTOR, "owner", OR("source"), ABOUT("Whose it is.")),
              OPTION(FLOAT, "level", OPTIONAL,
                     ABOUT("Its level, if not that of what holds the step.")),
              OPTION(FLOAT, "duration", OPTIONAL, IN_SECONDS, ABOUT("Replaces the template's.")),
              OPTION(STRING, "name", OPTIONAL,
                     ABOUT("Gives it the key of this name. The step fails if another has that.")),
              OPTION(STRING, "into", OPTIONAL, ABOUT("A local that gets the actor.")),
              OPTION(BOOL, "for_run", OPTIONAL, ABOUT("Its life ends when the run does.")),
              OPTION(FLOAT, "caller", OPTIONAL, .list = true, ABOUT("Its caller values, by tag."))),
      ABOUT("Makes an actor. With a `speed` or a `time`, that is in flight.")},
     spawn,
     .link = link_spawn},
    {{"propel",
      OPTIONS(
          WHOM("actors", "self"), MOVE_OPTIONS(FLIGHT_PATHS ", root_motion"),
          OPTION(CHOICE, "touches", OR("nobody"),
                 .choices = "nobody, non_allies, enemies, allies, anyone",
                 ABOUT("Whom its body touches on the way, each once.")),
          DEFINITION(EFFECT, "with", OPTIONAL,
                     ABOUT("It has this for as long as it moves. If that is refused, it fails.")),
          OPTION(ACTOR, "source", OR("source"), ABOUT("Whom that effect is from."))),
      ABOUT("Moves actors over time, in place of any move that they are making.")},
     propel,
     .link = link_propel},
    {{"move_to",
      OPTIONS(OPTION(ACTOR, "actor", OR("self"), ABOUT("Who moves.")), MOVE_OPTIONS(FLIGHT_PATHS),
              OPTION(BOOL, "faces", OR("true"), ABOUT("It turns toward its goal as it sets out.")),
              TIMEOUT),
      ABOUT(
          "Moves an actor `to` a place as `propel` does, and waits until it arrives. It fails at a wall, or if the move is cut short. Ending it early halts the actor.")},
     move_to,
     WAITS,
     .link = link_move_to},
    {{"halt", OPTIONS(WHOM("actors", "self")),
      ABOUT("Cuts a move short, and fails if there is none.")},
     .run = halt});
