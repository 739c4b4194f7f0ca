/* Guards patrol a courtyard, and a camera keeps four fighters and a boss in view. The paths,
 * patrols, volume and camera are in courtyard.yaml.
 *
 * guards [FOLDER]    writes patrols.svg and camera.svg there
 */
#include "../example.h"
#include "picture.h"

#include <gaskit/content.h>

#include <string.h>

#define FRAME (GAS_SECOND / 60)
#define BLUE "#1f6fb2"
#define RED "#c8432b"
#define GREEN "#2e8b57"
#define SAND "#e6e2d6"

static gas_defs *defs;
static gas_world *world;

static void must(gas_status status) {
    if (status != GAS_OK) expect(false, gas_world_error(world)->message);
}

static gas_vec3 position_of(gas_actor actor) {
    return gas_placement_of(world, actor).position;
}

/* ---- Patrols ---- */

typedef struct guard {
    gas_actor actor;
    char visits[64]; /* A digit for each point reached. */
} guard;

static guard post_guard(gas_vec3 position) {
    const guard made = {.actor = gas_actor_create(world, 0)};
    must(gas_set_position(world, made.actor, position));
    return made;
}

/* Leaves a footprint four times a second. */
static void walk(guard *walker, int seconds, picture *drawing, const char *color) {
    for (int frame = 1; frame <= 60 * seconds; frame++) {
        must(gas_advance(world, FRAME));
        const gas_notices notices = gas_take_notices(world);
        for (size_t i = 0; i < notices.count; i++) {
            const gas_notice *notice = gas_notice_at(notices, i);
            const size_t count = strlen(walker->visits);
            if (notice->kind == GAS_NOTICE_PATROL && notice->reason == GAS_PATROL_ARRIVED &&
                notice->actor.id == walker->actor.id && count + 1 < sizeof walker->visits)
                walker->visits[count] = (char)('0' + (int)notice->value);
        }
        if (frame % 15 == 0) draw_disc(drawing, position_of(walker->actor), 0.28F, color);
    }
}

static void use(gas_actor actor, const char *name) {
    const gas_ability ability = ability_named(world, name);
    if (!gas_granted(world, actor, ability)) gas_grant(world, actor, ability, NULL);
    must(gas_activate(world, actor, ability, NULL, NULL));
}

static void patrol_the_wall(const gas_spline *wall, picture *drawing) {
    guard sentry = post_guard(gas_spline_position(wall, 0));
    next_panel(drawing, "Along the curve; a chase, then the way back");
    draw_spline(drawing, wall);
    use(sentry.actor, "Duty");
    walk(&sentry, 4, drawing, BLUE);

    const gas_vec3 chase[] = {position_of(sentry.actor), {3, 4, 0}};
    must(gas_apply(world, sentry.actor, effect_named(world, "Stun"), NULL, NULL));
    walk(&sentry, 1, drawing, BLUE);
    expect(gas_vec3_distance(position_of(sentry.actor), chase[0]) == 0, "a stun holds the sentry");

    /* The chase cancels his duty, and the game moves him until it ends. */
    use(sentry.actor, "Chase");
    must(gas_set_position(world, sentry.actor, chase[1]));
    draw_outline(drawing, chase, 2, RED);
    walk(&sentry, 1, drawing, RED);
    use(sentry.actor, "Duty");
    walk(&sentry, 6, drawing, GREEN);
    expect(strcmp(sentry.visits, "0145") == 0, "after a chase, he rejoins where he is");
}

static void pace_between_towers(const gas_spline *wall, picture *drawing) {
    guard captain = post_guard(gas_spline_position(wall, 0));
    must(gas_start_patrol(world, captain.actor, gas_find_patrol(defs, "Towers", NULL)));
    next_panel(drawing, "Point to point, there and back");
    draw_spline(drawing, wall);
    walk(&captain, 18, drawing, BLUE);
    walk(&captain, 17, &(picture){0}, BLUE);
    expect(strcmp(captain.visits, "01234543210") == 0, "the captain walks there and back");
}

static void wander(picture *drawing) {
    guard dog = post_guard((gas_vec3){0, 0, 0});
    must(gas_start_patrol(world, dog.actor, gas_find_patrol(defs, "Stroll", NULL)));
    next_panel(drawing, "No path: wandering near home");
    draw_disc(drawing, (gas_vec3){0, 0, 0}, 11, SAND);
    walk(&dog, 25, drawing, BLUE);
    expect(gas_vec3_length(position_of(dog.actor)) <= 11 && position_of(dog.actor).z == 0,
           "the dog stays on the ground near home");
}

/* ---- The camera ---- */

enum { FIGHTERS = 4, BOSS = FIGHTERS, CAST, RUNNER = FIGHTERS - 1 };
#define ASPECT (16.0F / 9)

typedef struct fight {
    gas_actor cast[CAST];
    gas_viewer viewer; /* The first fighter's. */
    const gas_volume_desc *gate;
    int frame;
    uint32_t left_out;
} fight;

/* The fighters circle the boss: close at 0 and 8 seconds, and furthest at 4. After that, one takes
 * two seconds to run to the gate. */
static gas_vec3 place_of(const fight *f, int who, float time) {
    if (who == RUNNER && time > 8)
        return gas_vec3_lerp(place_of(f, who, 8), f->gate->centre, time < 10 ? time / 2 - 4 : 1);
    if (who == BOSS) return (gas_vec3){4 * gas_sinf(time / 2), 0, 0};
    const float spread = 8.5F - 4.5F * gas_cosf(time * GAS_PIF / 4);
    const float angle = 0.3F * time + 1.7F * (float)who;
    const gas_vec3 offset = {1.3F * gas_cosf(angle), 0.7F * gas_sinf(angle), 0};
    return gas_vec3_add_scaled(place_of(f, BOSS, time), offset, spread);
}

/* What a camera that looks straight down sees of the ground. */
static void draw_frame(picture *drawing, const gas_view *view, const char *color) {
    const float high = view->position.z * gas_tanf(view->field_of_view / 2);
    gas_vec3 corners[5];
    for (int i = 0; i < 5; i++) {
        const gas_vec3 corner = {(i + 1) & 2 ? ASPECT * high : -ASPECT * high, i & 2 ? high : -high,
                                 0};
        corners[i] = gas_vec3_add(view->position, corner);
    }
    draw_outline(drawing, corners, 5, color);
}

static void play_frame(fight *f) {
    const float time = (float)++f->frame / 60;
    for (int who = 0; who < CAST; who++)
        must(gas_set_position(world, f->cast[who], place_of(f, who, time)));
    must(gas_advance(world, FRAME));
    const gas_viewer_step step = {
        .time = FRAME, .player = f->cast[0], .notices = gas_take_notices(world), .aspect = ASPECT};
    must(gas_viewer_advance(&f->viewer, world, &step));
    f->left_out += f->viewer.camera.left_out;
}

/* Draws the camera's frame each second, and the fight as it ends. Returns the camera's height. */
static float film(fight *f, int seconds, picture *drawing) {
    const gas_view *view = &f->viewer.camera.view;
    for (int i = 1; i <= 60 * seconds; i++) {
        play_frame(f);
        if (i % 60 == 0) draw_frame(drawing, view, i < 60 * seconds ? "#d3cec0" : GREEN);
    }
    for (int who = 0; who < CAST; who++) {
        const gas_placement body = gas_placement_of(world, f->cast[who]);
        if (!gas_has_tag(world, f->cast[who], gas_find_tag(defs, "Dead", NULL)))
            draw_disc(drawing, body.position, body.radius, who == BOSS ? RED : BLUE);
    }
    return view->position.z;
}

static void film_the_fight(picture *drawing) {
    fight f = {.gate = gas_volume_definition(defs, gas_find_volume(defs, "Gate", NULL))};
    for (int who = 0; who < CAST; who++) {
        const gas_actor actor = f.cast[who] = gas_actor_create(world, 0);
        const gas_placement body = {place_of(&f, who, 0), .radius = who == BOSS ? 2 : 0.8F};
        must(gas_set_placement(world, actor, body));
        must(who == BOSS ? gas_add_tag(world, actor, gas_find_tag(defs, "Boss", NULL))
                         : gas_register_player(world, actor, gas_find_camera(defs, "Arena", NULL)));
    }
    next_panel(drawing, "They spread out");
    const float spread = film(&f, 4, drawing);

    next_panel(drawing, "They bunch up");
    const gas_cue stomp = {.tag = gas_find_tag(defs, "Cue.Stomp", NULL)};
    must(gas_execute_cue(world, f.cast[BOSS], &stomp, NULL));
    expect(film(&f, 4, drawing) < spread / 2, "the camera closes in as they bunch up");
    expect(f.left_out == 0, "nobody has left the picture");

    next_panel(drawing, "Three fall, and the last runs into a volume");
    draw_disc(drawing, f.gate->centre, f.gate->radius, SAND);
    for (int who = 0; who < RUNNER; who++)
        must(gas_add_tag(world, f.cast[who], gas_find_tag(defs, "Dead", NULL)));
    const float height = film(&f, 4, drawing);
    expect(f.viewer.camera.main_target == f.cast[RUNNER].id, "the last becomes the main target");
    expect(height > 7.99F && height < 8.01F, "at the gate, the camera follows him alone");
}

int main(int count, char **words) {
    const char *folder = count > 1 ? words[1] : NULL;
    gas_error error;
    defs = gas_defs_create(NULL, &error);
    if (!defs ||
        gas_load_content(defs, EXAMPLES_FOLDER "/guards/courtyard.yaml", NULL, &error) != GAS_OK)
        expect(false, error.message);
    world = start_world(defs);

    const gas_spline *wall = gas_defs_spline(defs, gas_find_path(defs, "Wall", NULL), NULL);
    picture patrols = open_picture(folder, "patrols.svg", 19);
    patrol_the_wall(wall, &patrols);
    pace_between_towers(wall, &patrols);
    wander(&patrols);
    expect(close_picture(&patrols), "the patrols are drawn");

    picture camera = open_picture(folder, "camera.svg", 25);
    film_the_fight(&camera);
    expect(close_picture(&camera), "the fight is drawn");
    return finish(world, defs);
}
