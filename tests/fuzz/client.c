/* What a server can send to a client. The host then reads all that it can, and plays on. */
#include "packets.h"

static table_for_two t;

static void receive(const gas_packet *packet) {
    gas_client_receive(t.client, packet->bytes, packet->size);
}

static void ignore(const char *path, const char *value, void *user) {
    (void)path, (void)value, (void)user;
}

static void read_actor(gas_world *world, gas_actor actor) {
    gas_cue cues[4];
    gas_animation_info animation;
    gas_playback_info played;
    gas_montage_info montage;
    gas_active_cues(world, actor, cues, COUNT(cues));
    gas_explain_text(world, actor, gas_attribute_at(world, actor, 0), NULL, (char[200]){0}, 200);
    for (gas_playback playback = {{0}, 0};
         (playback = gas_next_playback(world, actor, playback)).serial;)
        gas_read_playback(world, playback, &played);
    gas_read_montage(world, gas_next_montage(world, actor, (gas_active_montage){{0}, 0}), &montage);
    if (gas_read_animation(world, actor, &animation) != GAS_OK) return;
    gas_pose *pose = gas_pose_create(animation.skeleton, NULL);
    gas_pose_actor(world, actor, pose);
    gas_pose_destroy(pose);
}

static void advance(void) {
    gas_world *world = t.worlds[1];
    gas_packet packet;
    gas_cut cut;
    gas_client_advance(t.client, 2 * FRAME);
    const uint64_t roll = mix((uint64_t)gas_now(world));
    make_command(world, FRESH);
    make_move(world, FRESH);
    read_actor(world, ANY_ACTOR);
    gas_current_cut(world, &cut);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count && i < 100; i++)
        gas_notice_text(world, gas_notice_at(notices, i), (char[80]){0}, 80);
    while (gas_client_next_packet(t.client, &packet))
        require(packet.size <= GAS_MAX_PACKET_BYTES, "a packet fits");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    offer_seeds(true);
    lay_table(&t, 0);
    feed_input(&(feed){{t.session}, t.nonce, receive, advance}, bytes, size);
    gas_actor_walk(t.worlds[1], gas_actor_next(t.worlds[1], (gas_actor){0}), ignore, NULL);
    gas_client_destroy(t.client);
    require(gas_world_has_failed(t.worlds[1]) || gas_world_validate(t.worlds[1]) == GAS_OK,
            gas_world_error(t.worlds[1])->message);
    clear_table(&t);
    return 0;
}
