#include "rig.h"

static const char RIG[] =
    "skeletons:\n"
    "  Rig: {joints: [Root, {name: Head, parent: Root}]}\n"
    "clips:\n"
    "  Idle: {duration: 1}\n"
    "  Walk: {duration: 1, tracks: {joint: Root, translation: {0: [1, 0, 0]}},\n"
    "         notifies: [{name: Step, time: 0.25}, {name: Air, time: 0.5, duration: 0.25}]}\n"
    "  Limp: {duration: 1, tracks: {joint: Root, translation: {0: [3, 0, 0]}}}\n"
    "  Long: {duration: 2, tracks: {joint: Root, translation: {0: [8, 0, 0]}}}\n"
    "  Dash: {root_joint: Root, tracks: {joint: Root, translation: {0: [0, 0, 0], 1: [0, 0, 4]}}}\n"
    "animators:\n"
    "  Biped:\n"
    "    parameters: [Speed, {name: Mood, initial: 2}]\n"
    "    states: [Idle, {name: Move, layer: Walk}]\n"
    "    transitions: [{to: Move, when: Speed}, {to: Idle, when: {parameter: Speed, at_most: 0}}]\n"
    "    layers: [Idle, Walk]\n"
    "    overlays: [{slot: Body}, {slot: Face, mask: {Head: 1}}]\n"
    "  Statue: {overlays: {slot: Body}}\n"
    "clip_sets:\n"
    "  Hurt: {animators: Biped, bindings: {Walk: Limp}}\n"
    "montages:\n"
    "  Plain: {animators: [Biped, Statue], clip: Long, blend_in: 0.25, blend_out: 0.25}\n"
    "  Quick: {animators: Biped, clip: Limp, blend_in: 0.1}\n"
    "  Wink: {animators: Biped, clip: Idle, slot: Face}\n"
    "  Dash: {animators: Biped}\n"
    "  Swing: {animators: Biped, clip: Long, blend_out: 0.25,\n"
    "          notifies: [{name: Trail, time: 0.25, duration: 1}, {name: Hit, time: 0.5}]}\n"
    "  Reload: {animators: Biped, clip: Long, notifies: {name: Last, time: 2},\n"
    "           sections: [{name: Open, next: Shell}, {name: Shell, start: 0.5, next: Shell},\n"
    "                      {name: Close, start: 1}]}\n"
    "hitbox_sets:\n"
    "  Tall: {steps: 4, hitboxes: {joint: Head, name: Skull, radius: 0.1}}\n"
    "  Low: {hitboxes: {joint: Root, shape: box, half_size: [0.1, 0.1, 0.1]}}\n"
    "tags: [Dead]\n"
    "conditions: {Alive: '!Dead'}\n"
    "attribute_sets: {Stats: {Health: 100, Mana: 10}}\n"
    "effects: {Cut: {modifiers: {attribute: Health, add: -30}}}\n"
    "abilities:\n"
    "  Slash: {native: stock.Montage, uses: [Swing, Hit, Cut], cost: {Mana: 1}}\n"
    "  Whirl: {native: stock.Montage, uses: [Swing, Trail.End, Cut], numbers: [2, 3]}\n"
    "  Stumble: {native: stock.Equip, uses: Hurt, numbers: 0.5}\n";

const char *rig_with(const char *const *changes) {
    static char text[2 * sizeof RIG];
    memcpy(text, RIG, sizeof RIG);
    for (; *changes; changes += 2) {
        assert_contains(text, changes[0]);
        char *at = strstr(text, changes[0]);
        if (!at) abort();
        const char *rest = at + strlen(changes[0]);
        memmove(at + strlen(changes[1]), rest, strlen(rest) + 1);
        for (const char *letter = changes[1]; *letter; letter++)
            *at++ = *letter;
    }
    return text;
}

void start_rig(void) {
    start(RIG);
    assert_ok(gas_set_animator(world, hero, ANIMATOR("Biped")));
    gas_take_notices(world);
}

gas_active_montage play(const char *montage) {
    const gas_active_montage played = gas_start_montage(world, hero, MONTAGE(montage), NULL);
    if (!played.serial) fail_msg("%s", gas_world_error(world)->message);
    return played;
}

gas_montage_info info_of(gas_active_montage montage) {
    gas_montage_info info;
    assert_ok(gas_read_montage(world, montage, &info));
    return info;
}

gas_animation_info animation_of(gas_actor actor) {
    gas_animation_info info;
    assert_ok(gas_read_animation(world, actor, &info));
    return info;
}

float root_x(gas_world *in, gas_actor actor) {
    gas_pose *pose = gas_pose_create(gas_defs_skeleton(gas_world_defs(in), "Rig", NULL), NULL);
    assert_ok(gas_pose_actor(in, actor, pose));
    const float x = gas_pose_get(pose, 0).translation.x;
    gas_pose_destroy(pose);
    return x;
}

void record_at(gas_actor actor, const char *set, gas_vec3 point, bool teleported) {
    const gas_matrix joint =
        gas_matrix_from_transform((gas_transform){point, {0, 0, 0, 1}, {1, 1, 1}});
    assert_ok(gas_record_hitboxes(world, actor, HITBOXES(set), (gas_matrix[]){joint, joint}, 2,
                                  teleported));
}

gas_cast_hit shoot_through(gas_world *in, float x, double ago) {
    gas_cast_hit hit;
    assert_ok(gas_cast_shot(in, &(gas_cast_desc){gas_seconds(ago), {x, 0, -10}, {x, 0, 10}}, &hit));
    return hit;
}

const char *timed_log(uint64_t kinds) {
    static char log[4096];
    const gas_notices notices = gas_take_notices(world);
    size_t length = 0;
    *log = '\0';
    for (size_t i = 0; i < notices.count && length < sizeof log - 256; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        char line[200];
        if (!(kinds >> notice->kind & 1)) continue;
        gas_notice_text(world, notice, line, sizeof line);
        const char *words = notice->kind == GAS_NOTICE_EVENT
                                ? gas_tag_name(gas_defs_tags(gas_world_defs(world)), notice->tag)
                                : line + strcspn(line, " ") + 1;
        length += (size_t)snprintf(log + length, sizeof log - length, "%s%g %s", length ? ", " : "",
                                   gas_to_seconds(notice->time), words);
    }
    return log;
}
