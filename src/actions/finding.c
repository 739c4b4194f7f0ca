/* The `find` action: the actors in a shape, narrowed, put in order, and then acted on. */
#include "actions/places.h"
#include "actions/rows.h"
#include "actions/sets.h"
#include "space/searches.h"
#include "world/random.h"
#include "world/station.h"

#include <gaskit/scalars.h>

#include <stdlib.h>

/* clang-format off */
enum {
    SHAPE, RADIUS, INNER_RADIUS, ANGLE, LENGTH, WIDTH, HEIGHT, AT, TOWARD,
    ENEMIES_OF, ALLIES_OF, WHERE, CONDITION, EXCEPT, IN_SIGHT, WITH_SELF, WITH_DEAD,
    ORDER, LOWEST, HIGHEST, LIMIT, INTO, COUNT, KEEP_APPLIED
};
/* clang-format on */
enum { NEAREST, FARTHEST, RANDOM };
enum { RAY = GAS_SHAPE_RING + 1 };

/* Each is a set, or else a formula of an actor. */
typedef struct exception {
    const gasi_cell *set;
    const gasi_term *actor;
} exception;

typedef struct finder {
    const gasi_cell *found;
    const gasi_term *where; /* These two read `found`, and may be NULL. */
    const gasi_term *rank;
    const exception *exceptions;
    size_t exception_count;
    const gasi_cell *into; /* May be NULL. */
} finder;

/* ---- Narrowing ---- */

typedef struct finding {
    const gasi_action_call *call;
    const finder *linked;
    gas_actor *found; /* In the frame. */
    gas_target wall;  /* What has stopped a ray, if its kind is GAS_TARGET_HIT. */
} finding;

/* A client may lack what a formula reads of one of the actors. */
static bool must_wait_for_server(gasi_frame *frame, const gasi_term *term) {
    const gasi_station *station = frame->scope.world->station;
    return frame->left_to_server || (station && station->steps->leaves_to_server(frame, term));
}

static bool accepts(gasi_actor *actor, void *user) {
    const finding *in = user;
    const finder *linked = in->linked;
    gasi_frame *frame = in->call->frame;
    if (actor == frame->self && in->call->values[WITH_SELF].number == 0) return false;
    for (size_t i = 0; i < linked->exception_count; i++)
        if (linked->exceptions[i].set && gasi_is_in_set(frame, linked->exceptions[i].set, actor))
            return false;
    const gasi_condition_def *named = (const void *)in->call->arguments[CONDITION].def;
    if (named && !gasi_passes_filter(in->call->world, frame->self, actor, named->query))
        return false;
    if (!linked->where) return true;
    *in->found = actor->handle;
    return !must_wait_for_server(frame, linked->where) &&
           gasi_evaluate_in(&frame->scope, linked->where) != 0;
}

static bool take_relation(const gasi_action_call *call, size_t option, gas_actor *of) {
    if (call->values[option].actor) *of = call->values[option].actor->handle;
    return of->id || !call->arguments[option].given;
}

static bool take_exceptions(const finding *in, gas_search *search) {
    const finder *linked = in->linked;
    if (!linked->exception_count) return true;
    gas_actor *actors = gasi_scratch(in->call->world, linked->exception_count * sizeof *actors);
    for (size_t i = 0; actors && i < linked->exception_count; i++) {
        const gasi_term *term = linked->exceptions[i].actor;
        const gasi_actor *actor = term ? gasi_evaluate_actor(&in->call->frame->scope, term) : NULL;
        if (actor) actors[search->except_count++] = actor->handle;
    }
    search->except = actors;
    return actors;
}

static uint32_t limit_of(const gasi_action_call *call) {
    if (!call->arguments[LIMIT].given) return UINT32_MAX;
    return (uint32_t)gasi_within(call->values[LIMIT].number, 0, UINT32_MAX);
}

/* False if it can find nobody. */
static bool describe_search(const finding *in, gas_search *search) {
    const gasi_action_call *call = in->call;
    const gasi_value *values = call->values;
    const bool keeps_order = !in->linked->rank && values[ORDER].number != RANDOM;
    *search = (gas_search){{(gas_shape_kind)values[SHAPE].number, gasi_size_of_option(call, RADIUS),
                            gasi_size_of_option(call, INNER_RADIUS),
                            GAS_DEGREES(gasi_within(values[ANGLE].number, 0, 360)),
                            gasi_size_of_option(call, LENGTH), gasi_size_of_option(call, WIDTH),
                            gasi_limit_of_option(call, HEIGHT)},
                           .limit = keeps_order ? limit_of(call) : 0,
                           .farthest_first = values[ORDER].number == FARTHEST,
                           .needs_sight = values[IN_SIGHT].number != 0,
                           .includes_dead = values[WITH_DEAD].number != 0};
    if (!limit_of(call) || !gasi_place_of_option(call, AT, &search->place)) return false;
    gas_placement toward;
    if (gasi_place_of_option(call, TOWARD, &toward))
        search->place = gasi_facing_toward(search->place, toward.position);
    return take_relation(call, ENEMIES_OF, &search->enemies_of) &&
           take_relation(call, ALLIES_OF, &search->allies_of) && take_exceptions(in, search);
}

static gas_hits cast_ray(finding *in, const gas_search *search) {
    gas_world *world = in->call->world;
    const gas_vec3 from = search->place.position;
    const gasi_wide ahead =
        gasi_axes_of(gasi_widen(search->place.facing), gasi_widen(gas_up(world->defs))).ahead;
    /* A sweep whose length is too much for a float would meet nothing. */
    const double length = fminf(search->shape.length, FLT_MAX / 2);
    const gas_vec3 to = gasi_narrow_to_finite(gasi_wide_step(gasi_widen(from), ahead, length));
    const gas_hits hits =
        gasi_sweep_sphere(world, from, to, search->shape.width / 2, GASI_MEETS_ALL);
    if (hits.count && !hits.items[hits.count - 1].target.actor.id) {
        in->wall = hits.items[hits.count - 1].target;
        in->wall.kind = GAS_TARGET_HIT;
    }
    return gasi_choose_actors(hits, search, accepts, in);
}

/* ---- Ordering ---- */

typedef struct ranked {
    double rank;
    size_t place; /* In the search's order, which settles ties. */
    gas_target target;
} ranked;

static int lowest_first(const void *a, const void *b) {
    const ranked *first = a;
    const ranked *second = b;
    if (first->rank != second->rank) return first->rank < second->rank ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

/* One for whom the formula has no answer comes last. */
static void order_by_rank(const finding *in, gas_target *targets, size_t count) {
    gasi_frame *frame = in->call->frame;
    const double sign = in->call->arguments[HIGHEST].given ? -1 : 1;
    ranked *all = gasi_scratch(in->call->world, count * sizeof *all);
    if (!all) return;
    for (size_t i = 0; i < count; i++) {
        *in->found = targets[i].actor;
        if (must_wait_for_server(frame, in->linked->rank)) return;
        const double rank = sign * gasi_evaluate_in(&frame->scope, in->linked->rank);
        all[i] = (ranked){isnan(rank) ? HUGE_VAL : rank, i, targets[i]};
    }
    qsort(all, count, sizeof *all, lowest_first);
    for (size_t i = 0; i < count; i++)
        targets[i] = all[i].target;
}

/* Only the first `wanted` are drawn. */
static void shuffle(const gasi_frame *frame, gas_target *targets, size_t count, size_t wanted) {
    const gasi_roll own = {frame->self, gasi_def_of_holder(frame), frame->self, false};
    for (size_t i = 0; i < wanted && i + 1 < count; i++) {
        const double roll = gasi_roll_unit(frame->scope.world, frame->dice ? frame->dice : &own);
        const size_t drawn = i + (size_t)fmin(roll * (double)(count - i), (double)(count - i - 1));
        const gas_target first = targets[i];
        targets[i] = targets[drawn];
        targets[drawn] = first;
    }
}

/* In scratch memory. */
static gas_targets gather(finding *in) {
    const gasi_action_call *call = in->call;
    gas_search search;
    if (!describe_search(in, &search)) return (gas_targets){0};
    const gas_hits hits = call->values[SHAPE].number == RAY
                              ? cast_ray(in, &search)
                              : gasi_search_actors(call->world, &search, accepts, in);
    gas_target *targets =
        hits.count ? gasi_scratch(call->world, hits.count * sizeof *targets) : NULL;
    if (!targets || call->frame->left_to_server) return (gas_targets){0};
    for (size_t i = 0; i < hits.count; i++)
        targets[i] = hits.items[i].target;
    const size_t wanted = hits.count < limit_of(call) ? hits.count : limit_of(call);
    if (call->values[ORDER].number == RANDOM)
        shuffle(call->frame, targets, hits.count, in->linked->rank ? hits.count : wanted);
    if (in->linked->rank) order_by_rank(in, targets, hits.count);
    return (gas_targets){targets, wanted};
}

/* ---- Acting ---- */

static void keep(const finding *in, gas_targets targets) {
    const gasi_action_call *call = in->call;
    gasi_frame *frame = call->frame;
    gasi_actor *first = targets.count ? gasi_actor_of(call->world, targets.items->actor) : NULL;
    *call->total = (double)targets.count;
    for (size_t i = 0; call->step->remembers && i < targets.count && !call->world->failed; i++)
        gasi_put_in_set(frame, call->step->remembers,
                        gasi_actor_of(call->world, targets.items[i].actor));
    if (in->linked->into) gasi_set_cell(frame, in->linked->into, (gasi_value){.actor = first});
    if (!call->step->retargets) return;
    if (!targets.count && in->wall.kind == GAS_TARGET_HIT) targets = (gas_targets){&in->wall, 1};
    gasi_holder_of(frame)->set_targets(frame, targets);
    frame->scope.actors[GASI_TARGET_SIDE] = first;
}

static void act_on_each(const finding *in, gas_targets targets) {
    gasi_action_call turn = *in->call;
    if (turn.step->body_end == (uint32_t)(turn.step - turn.frame->steps->items) + 1) return;
    for (size_t i = 0; i < targets.count && !turn.frame->over; i++) {
        turn.actor = gasi_actor_of(turn.world, targets.items[i].actor);
        *in->found = targets.items[i].actor;
        if (turn.actor) gasi_run_body(&turn);
    }
}

static gasi_result find(const gasi_action_call *call) {
    const finder *linked = call->step->linked;
    finding in = {call, linked, .found = gasi_cell_in(call->frame, linked->found)};
    const gas_targets targets = gather(&in);
    *in.found = (gas_actor){0};
    if (call->frame->left_to_server) return GASI_WAITING;
    keep(&in, targets);
    const gasi_def *kept = call->arguments[KEEP_APPLIED].def;
    if (kept)
        gasi_holder_of(call->frame)->keep_applied(call->frame, (gas_effect){kept->handle}, targets);
    act_on_each(&in, targets);
    *in.found = (gas_actor){0};
    return gasi_done_if(targets.count);
}

/* ---- Linking ---- */

static const char *name_of(const gasi_step *step, size_t option) {
    return step->action->desc.options.items[option].name;
}

static void check_sizes(gasi_step_linker *in, const gasi_site *site, const gasi_step *step) {
    static const struct {
        unsigned needs;
        unsigned may_have;
    } SIZES[] = {[GAS_SHAPE_SPHERE] = {1 << RADIUS, 0},
                 [GAS_SHAPE_CONE] = {1 << RADIUS | 1 << ANGLE, 0},
                 [GAS_SHAPE_BOX] = {1 << LENGTH | 1 << WIDTH, 1 << HEIGHT},
                 [GAS_SHAPE_LINE] = {1 << LENGTH, 1 << WIDTH},
                 [GAS_SHAPE_RING] = {1 << RADIUS | 1 << INNER_RADIUS, 0},
                 [RAY] = {1 << LENGTH, 1 << WIDTH}};
    const gasi_argument *shape = &step->arguments[SHAPE];
    if (!shape->term) return;
    const size_t kind = (size_t)shape->term->value;
    for (unsigned option = RADIUS; option <= HEIGHT; option++) {
        const bool is_needed = SIZES[kind].needs >> option & 1;
        const bool is_given = step->arguments[option].given;
        if (is_needed && !is_given)
            gasi_link_error(in->linker, site, GAS_ERROR_INVALID, "a %s needs `%s`", shape->text,
                            name_of(step, option));
        if (is_given && !is_needed && !(SIZES[kind].may_have >> option & 1))
            gasi_link_error(in->linker, GASI_BELOW(site, name_of(step, option)), GAS_ERROR_INVALID,
                            "a %s has no `%s`", shape->text, name_of(step, option));
    }
}

/* Commas inside brackets part nothing. */
static gasi_slice take_item(const char **list) {
    const char *start = *list + strspn(*list, " ");
    const char *end = start + gasi_length_to_comma(start);
    *list = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    return (gasi_slice){start, (size_t)(end - start)};
}

static void link_exceptions(gasi_step_linker *in, const gasi_site *site, const char *list,
                            finder *linked) {
    exception *all = gasi_link_take(in->linker, gasi_list_count(list) + 1, sizeof *all);
    linked->exceptions = all;
    while (all && list) {
        const gasi_slice item = take_item(&list);
        const gasi_cell *cell = gasi_find_cell(in->locals, item);
        if (!cell) cell = gasi_find_cell(in->variables, item);
        exception *next = &all[linked->exception_count++];
        if (cell && cell->type == GASI_SET_CELL)
            next->set = cell;
        else
            next->actor = gasi_link_step_formula(
                in, site, gasi_link_text(in->linker, "%.*s", (int)item.length, item.text),
                GASI_ACTOR_TERM);
    }
}

static const gasi_term *link_of_found(gasi_step_linker *in, const gasi_site *site,
                                      const gasi_step *step, size_t option, gasi_term_type type) {
    gasi_step_linker inner = *in;
    inner.found = step->found;
    gasi_setting setting = gasi_setting_of_steps(&inner);
    setting.bare_actor = "found";
    const gasi_term *term = gasi_link_formula(in->linker, GASI_BELOW(site, name_of(step, option)),
                                              &setting, step->arguments[option].text, type);
    in->steps.reads_event = inner.steps.reads_event;
    return term;
}

static void link_into(gasi_step_linker *in, const gasi_site *site, const char *name,
                      gasi_step *step, finder *linked) {
    if (!gasi_slice_is(gasi_slice_of(name), "target"))
        linked->into = gasi_declare_local(in, site, name, GASI_ACTOR_CELL);
    else
        step->retargets =
            gasi_link_require(in->linker, site, !(in->refuses & GASI_NEEDS_RUN),
                              "only an ability can change its target; name a local instead");
}

static void link_find(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_argument *arguments = step->arguments;
    finder *linked = gasi_link_take(in->linker, 1, sizeof *linked);
    gasi_cell *found = gasi_add_cell(
        in->linker, in->locals,
        gasi_link_text(in->linker, "found by find %u", (unsigned)++in->finds), GASI_ACTOR_CELL);
    if (!linked || !found) return;
    found->hidden = true;
    step->found = linked->found = found;
    step->linked = linked;
    check_sizes(in, site, step);
    gasi_link_require(in->linker, GASI_BELOW(site, "allies_of"),
                      !arguments[ENEMIES_OF].given || !arguments[ALLIES_OF].given ||
                          strcmp(arguments[ENEMIES_OF].text, arguments[ALLIES_OF].text) != 0 ||
                          !arguments[ALLIES_OF].term,
                      "nobody is both an enemy and an ally; to find either, leave both out");
    gasi_link_require(in->linker, GASI_BELOW(site, "highest"),
                      !arguments[LOWEST].given || !arguments[HIGHEST].given,
                      "give `lowest` or `highest`, and not both");
    gasi_link_require(in->linker, GASI_BELOW(site, "keep_applied"),
                      !arguments[KEEP_APPLIED].given || !(in->refuses & GASI_NEEDS_RUN),
                      "only an ability can keep an effect applied; apply one that is short");
    linked->where = link_of_found(in, site, step, WHERE, GASI_CONDITION_TERM);
    linked->rank =
        link_of_found(in, site, step, arguments[LOWEST].given ? LOWEST : HIGHEST, GASI_NUMBER_TERM);
    if (arguments[EXCEPT].given)
        link_exceptions(in, GASI_BELOW(site, "except"), arguments[EXCEPT].text, linked);
    if (arguments[INTO].given)
        link_into(in, GASI_BELOW(site, "into"), arguments[INTO].text, step, linked);
    if (arguments[COUNT].given)
        step->into = gasi_declare_local(in, GASI_BELOW(site, "count"), arguments[COUNT].text,
                                        GASI_NUMBER_CELL);
}

#define SIZE(name, about) OPTION(FLOAT, name, OPTIONAL, A_SIZE, ABOUT(about))
#define SWITCH(name, about) OPTION(BOOL, name, OPTIONAL, ABOUT(about))
#define TEXT(name, about) OPTION(STRING, name, OPTIONAL, ABOUT(about))

ACTION_TABLE(
    GASI_FINDING_ACTIONS,
    {{"find",
      OPTIONS(
          OPTION(CHOICE, "shape", OR("sphere"), .choices = "sphere, cone, box, line, ring, ray",
                 ABOUT("What it looks in.")),
          SIZE("radius", "Of a sphere, a cone or a ring."),
          SIZE("inner_radius", "Of a ring's hole."),
          OPTION(FLOAT, "angle", OPTIONAL, .most = 360, .unit = "degrees",
                 ABOUT("Of a cone, from side to side.")),
          SIZE("length", "Of a box, a line or a ray, along its facing."),
          SIZE("width", "Of a box, a line or a ray."),
          SIZE("height", "Of a box, if not the greater of its length and width."),
          OPTION(VECTOR, "at", OR("self"), ABOUT("Where the shape stands, and how it faces.")),
          OPTION(VECTOR, "toward", OPTIONAL,
                 ABOUT("It faces this instead, unless that is nowhere.")),
          OPTION(ACTOR, "enemies_of", OPTIONAL, ABOUT("Only the enemies of this actor.")),
          OPTION(ACTOR, "allies_of", OPTIONAL, ABOUT("Only its allies.")),
          TEXT("where", "A condition that each must meet. A bare name in it is of `found`."),
          DEFINITION(
              CONDITION, "condition", OPTIONAL,
              ABOUT(
                  "A named one that each must meet. In it `source` is the finder, and `target` the one found.")),
          OPTION(STRING, "except", OPTIONAL, .list = true,
                 ABOUT("Actors and sets of them, which are left out.")),
          SWITCH("in_sight", "Only those that can be seen from where it stands."),
          SWITCH("with_self", "It may find `self`."), SWITCH("with_dead", "It may find the dead."),
          OPTION(CHOICE, "order", OR("nearest"), .choices = "nearest, farthest, random",
                 ABOUT("Which come first.")),
          TEXT("lowest",
               "A formula, read as `where` is. The lowest come first, and `order` settles ties."),
          TEXT("highest", "The same, with the highest first."),
          OPTION(INT, "limit", OPTIONAL, ABOUT("How many to find, if not all.")),
          TEXT(
              "into",
              "A local that gets the first of them; or `target`, which makes them all the run's targets."),
          TEXT("count", "A local or variable that gets how many it found."),
          DEFINITION(
              EFFECT, "keep_applied", OPTIONAL,
              ABOUT(
                  "The run applies it to those who are new, and takes it back from those who have left, and from all when it ends."))),
      ABOUT(
          "Finds the actors in a shape, takes the steps of `each` for each of them, and fails if there is none.")},
     find,
     GASI_ONLY_STEERS | GASI_HAS_BODY | GASI_REMEMBERS,
     .link = link_find});
