#include "space.h"

#include <math.h>

/* ---- Content ---- */

void define_space(gas_defs *defs, uint64_t seed) {
    static const char *const HOSTS[] = {"NoPhysics", "Overlaps", "NoPhysics", "AllPhysics"};
    gas_define_constant(defs, HOSTS[seed / 2 % COUNT(HOSTS)], 1);
    gas_define_condition(defs, "Other", "target != source & !A.x");
    gas_define_stock_abilities(defs);
}

#define EACH(...) .steps = GAS_STEPS(__VA_ARGS__)
#define FIND(shape, ...)                                                                           \
    GAS_STEP_ACTION, .name = "find", .options = GAS_OPTIONS({"find", shape}, __VA_ARGS__)

static const gas_step_desc ANYWHERE[] = {
    {FIND("sphere", {"radius", "Power / 2"}, {"limit", "2"}, {"enemies_of", "source"}),
     EACH(GAS_DO("apply", "E1"))},
    {FIND("cone", {"radius", "6"}, {"angle", "Mana * 3"}, {"toward", "aim"}, {"in_sight", "true"},
          {"limit", "2"}),
     EACH(GAS_DO("change", "Mana", {"by", "-distance(self, found)"}))},
    {FIND("box", {"length", "8"}, {"width", "Speed"}, {"at", "target"}, {"lowest", "Health"},
          {"into", "nearest"}),
     .then = GAS_STEPS(GAS_DO("add_tag", "B.x", {"to", "nearest"}))},
    {FIND("line", {"length", "9"}, {"width", "2"}, {"at", "turned(self, 30)"}, {"order", "random"},
          {"limit", "1"}),
     EACH(GAS_DO("send", "E"))},
    {FIND("ring", {"inner_radius", "1"}, {"radius", "5"}, {"at", "offset(event.source, 1)"},
          {"where", "Power > 9 | A"}, {"count", "crowd"}),
     .then = GAS_STEPS(GAS_DO("cue", "C", {"amount", "crowd"}))},
    {FIND("ray", {"length", "9"}, {"width", "Speed / 9"}, {"toward", "target"},
          {"except", "struck"}, {"remember", "struck"}, {"limit", "1"}),
     EACH(GAS_DO("apply", "E2")), .otherwise = GAS_STEPS(GAS_DO("forget", "struck"))},
    {GAS_STEP_ACTION, .name = "note_place",
     .options = GAS_OPTIONS({"note_place", "spot"}, {"of", "toward(self, aim, 2)"}),
     .then = GAS_STEPS(GAS_DO("turn_to", "spot"),
                       GAS_DO("teleport", "spot", {"if", "sees(self, spot)"}))},
    {GAS_STEP_ACTION, .name = "remove_walls",
     .otherwise = GAS_STEPS(GAS_DO("wall", "offset(self, 1, -2)", {"to", "offset(self, 1, 2)"}))}};

static const gas_step_desc IN_RUNS[] = {
    {FIND("sphere", {"radius", "4"}, {"condition", "Other"}, {"keep_applied", "E4"})},
    {FIND("ray", {"length", "7"}, {"toward", "aim(self)"}, {"into", "target"})},
    {FIND("sphere", {"radius", "5"}, {"at", "aim"}, {"with_self", "true"}, {"limit", "2"},
          {"into", "target"})}};

static const gas_step_desc WAITS[] = {GAS_DO("wait_targets", "sphere_at_aim", {"range", "5"},
                                             {"radius", "Speed"}, {"timeout", "0.7"}),
                                      GAS_DO("wait_targets", "aim", {"condition", "Other"})};

gas_step_desc finding_step(bool of_run, bool may_wait, uint64_t roll) {
    if (may_wait && ONE_IN(6)) return ONE_OF(WAITS);
    return of_run && ONE_IN(3) ? ONE_OF(IN_RUNS) : ONE_OF(ANYWHERE);
}

void put_space_in_ability(gas_ability_desc *desc, uint64_t roll) {
    static const char *const USES[] = {"E1, Other", "E4, Ready", "E5, Poised"};
    static const struct {
        const char *name;
        gas_magnitude numbers[2];
    } BODIES[] = {{"stock.Aura", {GAS_FORMULA("Power / 2"), GAS_VALUE(0.25)}},
                  {"stock.Beam", {GAS_FORMULA("0.1 + abs(Speed) / 50"), GAS_VALUE(9)}},
                  {"stock.Blast", {GAS_VALUE(6), GAS_FORMULA("level + 2")}}};
    if (!ONE_IN(3)) return;
    const size_t body = DIE(COUNT(BODIES));
    desc->native = BODIES[body].name;
    desc->graph = NULL;
    desc->steps.count = 0;
    desc->uses = ONE_OF(USES);
    desc->numbers.items = BODIES[body].numbers;
    desc->numbers.count = COUNT(BODIES[body].numbers);
}

/* ---- The host ---- */

static bool says(const gas_defs *defs, const char *constant) {
    return gas_defs_has(defs, GAS_KIND_FORMULA, constant);
}

/* Its answers have nothing to do with where anyone is, and may be destroyed or repeated. */
static void sweep_for_host(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                           gas_hits *hits, void *user) {
    (void)radius, (void)user;
    for (uint64_t roll = (uint64_t)gas_now(world), left = DIE(4); left; left--, roll = mix(roll)) {
        const gas_vec3 point = gas_vec3_lerp(from, to, (float)DIE(5) / 4);
        if (gas_vec3_is_finite(point))
            gas_add_hit(hits, &(gas_target){gas_actor_find(world, 1 + DIE(KEYS + 1)),
                                            GAS_TARGET_HIT,
                                            DIE(3),
                                            point,
                                            {0, 1, 0}});
    }
}

void choose_physics(const gas_defs *defs, gas_physics *physics) {
    if (says(defs, "NoPhysics")) physics->overlap = NULL;
    if (says(defs, "AllPhysics")) physics->sweep = sweep_for_host;
}

static float any_size(uint64_t roll) {
    static const float ODD[] = {-1, 1e-30F, 3e38F, NAN, INFINITY};
    return ONE_IN(40) ? ONE_OF(ODD) : (float)DIE(9);
}

bool search_space(gas_world *world, uint64_t roll) {
    if (!ONE_IN(10) || !gas_defs_has(gas_world_defs(world), GAS_KIND_CONDITION, "Other"))
        return false;
    const gas_search search = {{DIE(GAS_SHAPE_RING + 1), any_size(FRESH), any_size(FRESH) / 4,
                                any_size(FRESH), any_size(FRESH), any_size(FRESH)},
                               {{any_size(FRESH), 1, 0}, {(float)DIE(3) - 1, (float)DIE(2), 0}},
                               ONE_IN(3) ? ANY_ACTOR : (gas_actor){0},
                               .farthest_first = ONE_IN(2),
                               .needs_sight = ONE_IN(2)};
    gas_contact first = {.distance = 0};
    if (ONE_IN(2))
        gas_find_actors(world, &search, &first.hit, 1);
    else
        gas_sweep(world, search.place.position, (gas_vec3){any_size(FRESH), 0, 0},
                  search.shape.inner_radius, &first, 1);
    if (first.hit.actor.id) gas_set_aim(world, ANY_ACTOR, &first.hit);
    return true;
}
