#include "spawning.h"

#include "scripts.h"

#include <math.h>

enum { MOST_ACTORS = 3 * KEYS };

/* What is spawned or moved may set off more of that each millisecond, so steps ask this first. */
static bool has_room(gas_action *action) {
    const referee *judge = gas_world_user(action->world);
    return !judge->emptying && gas_actor_count(action->world) < MOST_ACTORS &&
           gas_now(action->world) / GAS_MILLISECOND % 4 != 3;
}

/* ---- Content ---- */

static const gas_named_number EDGE = {"edge", GAS_FORMULA("level + 1")};

static const gas_step_desc SPAWNS[] = {
    GAS_DO("spawn", "Shot", {"speed", "12"}, {"distance", "9"}, {"toward", "target"}),
    GAS_DO("spawn", "Shot", {"speed", "5"}, {"path", "homing"}, {"to", "event.source"},
           {"turn_rate", "200"}, {"time", "2"}),
    GAS_DO("spawn", "Shot", {"time", "0.4"}, {"path", "arc"}, {"to", "aim"}),
    GAS_DO("spawn", "Shot", {"speed", "Speed * 3"}, {"path", "out_and_back"}, {"distance", "4"}),
    GAS_DO("spawn", "Thing", {"at", "target"}, {"duration", "Power / 10"}),
    GAS_DO("spawn", "Thing", {"owner", "event.target"}, {"caller.C", "2"})};

static const gas_step_desc LENT = GAS_DO("spawn", "Thing", {"for_run", "true"});

static const gas_step_desc MOVES[] = {
    GAS_DO("propel", "self", {"distance", "3"}, {"time", "0.3"}, {"touches", "anyone"}),
    GAS_DO("propel", "target", {"away_from", "source"}, {"speed", "6"}, {"time", "0.5"},
           {"with", "Moving"}),
    GAS_DO("propel", "event.target", {"to", "self"}, {"speed", "Mana / 4"}),
    GAS_DO("halt", "self")};

gas_step_desc spawning_step(uint64_t roll, bool of_run) {
    const gas_step_desc *step = ONE_IN(3) ? &ONE_OF(MOVES) : &ONE_OF(SPAWNS);
    if (of_run && ONE_IN(4)) step = &LENT;
    return (gas_step_desc){GAS_STEP_ACTION, .name = "has_room", .then = {step, 1, 0}};
}

/* The steps and triggers of some effect, which has no `finally` that is tallied. */
static gas_script_desc any_script(playbook *book, unsigned patch, uint64_t roll) {
    gas_effect_desc effect = {.duration = GAS_INFINITE};
    for (; !effect.script.triggers.count; roll = mix(roll)) {
        *book = (playbook){book->page};
        put_script_in_effect(book, &effect, 0, roll, patch);
    }
    return effect.script;
}

static gas_touch_desc any_touch(uint64_t roll) {
    static const gas_magnitude RADII[] = {GAS_VALUE(0), GAS_VALUE(0.5), GAS_VALUE(2),
                                          GAS_FORMULA("source.Power / 10")};
    gas_touch_desc touch = {.radius = ONE_OF(RADII),
                            .whom = ONE_IN(2) ? GAS_TOUCH_ANYONE : DIE(GAS_TOUCH_ANYONE),
                            .where = ONE_IN(4) ? "!A.x & Health > 10" : NULL,
                            .once = DIE(GAS_ONCE_A_VOLLEY + 1),
                            .applies = ONE_IN(2) ? "E2, E3" : NULL};
    if (ONE_IN(2)) touch.max = (gas_magnitude)GAS_VALUE(1 + DIE(2));
    if (ONE_IN(4)) touch.after = (gas_magnitude)GAS_VALUE(0.11);
    return touch;
}

/* A patch changes all but its steps, which it only edits. */
static void define_template(gas_defs *defs, const char *name, uint64_t seed, unsigned patch,
                            uint64_t place) {
    const uint64_t roll = mix(mix(seed) + place) + patch;
    script page = blank_script(seed);
    playbook book = {&page};
    const gas_touch_desc touch = any_touch(FRESH);
    const gas_named_number power = {"Power", GAS_FORMULA("source.Power / 2")};
    gas_template_desc desc = {name,
                              .period = GAS_VALUE(0.3),
                              .grants_tags = ONE_IN(2) ? "B.x" : NULL,
                              .on_apply = ONE_IN(4) ? "E1" : NULL,
                              .named_numbers = {&EDGE, 1, 0},
                              .script = any_script(&book, patch, mix(~seed + place)),
                              .sets = ONE_IN(2) ? "Vitals" : NULL,
                              .attributes = {&power, ONE_IN(2), 0},
                              .body = ONE_IN(3) ? 0.5F : 0,
                              .touch = ONE_IN(5) ? NULL : &touch};
    desc.stays = desc.body == 0 && ONE_IN(3);
    if (!ONE_IN(6)) desc.duration = (gas_magnitude)GAS_VALUE(0.2 + 0.4 * DIE(5));
    if (ONE_IN(2)) desc.limit = (gas_magnitude)GAS_VALUE(1 + DIE(3));
    gas_define_template(defs, &desc);
}

void define_templates(gas_defs *defs, uint64_t seed, unsigned patch) {
    gas_define_action(defs, &(gas_action_desc){"has_room", .run = has_room});
    script page = blank_script(seed);
    playbook book = {&page};
    gas_define_effect(defs, &(gas_effect_desc){"Moving", GAS_INFINITE, .tags = "A.y",
                                               .named_numbers = {&EDGE, 1, 0},
                                               .script = any_script(&book, patch, mix(seed))});
    define_template(defs, "Shot", seed, patch, 1);
    define_template(defs, "Thing", seed, patch, 2);
    if (patch % 3 != 1) define_template(defs, "Spare", seed, patch, 3);
}

/* ---- Calls ---- */

static float any_length(uint64_t roll) {
    static const float ODD[] = {-1, 1e-30F, 1e12F, 1e30F, NAN};
    return ONE_IN(40) ? ONE_OF(ODD) : (float)DIE(12);
}

static gas_vec3 any_point(uint64_t roll) {
    return (gas_vec3){any_length(FRESH), (float)DIE(4) / 3, 0};
}

static gas_move_desc any_move(gas_world *world, uint64_t roll) {
    return (gas_move_desc){DIE(GAS_MOVE_OUT_AND_BACK + 1),
                           {(float)DIE(3) - 1, 0, 0},
                           3 * any_length(FRESH),
                           any_length(FRESH),
                           DIE(4) * GAS_SECOND / 3,
                           ONE_IN(2) ? ANY_ACTOR : (gas_actor){0},
                           any_point(FRESH),
                           ONE_IN(2),
                           .gap = (float)DIE(2),
                           .turn = ONE_IN(6) ? any_length(FRESH) : 0,
                           .turn_rate = any_length(FRESH),
                           .through_walls = ONE_IN(4),
                           .touches = DIE(GAS_TOUCH_ANYONE + 1)};
}

static void spawn(gas_world *world, gas_actor owner, uint64_t roll) {
    const gas_move_desc flight = any_move(world, FRESH);
    if (gas_actor_count(world) >= MOST_ACTORS) return;
    gas_spawn(world, ANY(gas_template, TEMPLATE),
              &(gas_spawn_desc){{owner},
                                any_point(FRESH),
                                .move = ONE_IN(3) ? NULL : &flight,
                                .key = ONE_IN(4) ? 1 + DIE(KEYS) : 0,
                                .volley = DIE(3)});
}

static void build_wall(gas_world *world, gas_actor holder, uint64_t roll) {
    const float x = (float)DIE(20) / 2;
    gas_remove_walls(world, holder);
    if (ONE_IN(2)) gas_add_wall(world, holder, &(gas_wall){{x, 0, -2}, {x, 0, 2}});
}

bool change_spawning(gas_world *world, uint64_t roll) {
    if (!ONE_IN(6) || !gas_defs_count(gas_world_defs(world), GAS_KIND_TEMPLATE)) return false;
    const gas_actor actor = ONE_IN(4) ? gas_actor_at(world, DIE(MOST_ACTORS)) : ANY_ACTOR;
    gas_move_desc move = any_move(world, FRESH);
    if (ONE_IN(2))
        move.effect = gas_find_effect(gas_world_defs(world), ONE_IN(4) ? "E1" : "Moving", NULL);
    const uint32_t call = DIE(13);
    if (call <= 2) spawn(world, actor, FRESH);
    if (call >= 3 && call <= 5) gas_propel(world, actor, &move);
    if (call == 6) gas_halt(world, actor);
    if (call == 7) gas_set_team(world, actor, (gas_team){DIE(3)});
    if (call == 8) build_wall(world, ONE_IN(2) ? actor : (gas_actor){0}, FRESH);
    if (call == 9) gas_motion_of(world, actor, &(gas_motion){0});
    if (call >= 10) follow_root_motion(world, actor, move, FRESH);
    return true;
}
