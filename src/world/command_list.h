/* Every call of the host's that changes a world, as GASI_COMMAND(kind, how to make it again). The
 * call itself hands its arguments to GASI_RECORD, as members of the gasi_command that is `c` here.
 * src/replay/calls.c has the helpers that the rows use.
 *
 * A client may send a GASI_CLIENT_COMMAND, and no other. The rest of such a row is a
 * gasi_client_command (src/net/messages.h), which says what its packet holds and how a server
 * judges it.
 *
 * Define both macros, and then include this file, which undefines them.
 *
 * A row's place is its number in replays and in packets, so add at the end. */

/* NOLINTBEGIN(bugprone-branch-clone): the rows of one optional module make the same call. */
GASI_COMMAND(ADVANCE, advance(world, c))
GASI_CLIENT_COMMAND(PRESS, gas_press(world, c->actor, WHAT(gas_input), ATTEMPT),
                    .asked = GAS_ASKED_PRESS, .parts = WHAT | ATTEMPT | TARGETS,
                    .what = GAS_KIND_INPUT)
GASI_CLIENT_COMMAND(RELEASE, gas_release(world, c->actor, WHAT(gas_input)),
                    .asked = GAS_ASKED_RELEASE, .parts = WHAT, .what = GAS_KIND_INPUT,
                    .lets_go = true)
GASI_CLIENT_COMMAND(ACTIVATE, activate(world, c), .asked = GAS_ASKED_ACTIVATE,
                    .parts = WHAT | SPEC | ATTEMPT | TARGETS, .what = GAS_KIND_ABILITY,
                    .policy = GAS_CLIENT_MAY_START)
GASI_CLIENT_COMMAND(CANCEL, cancel(world, c), .asked = GAS_ASKED_CANCEL,
                    .parts = WHAT | OR_ALL | RUN, .what = GAS_KIND_ABILITY,
                    .policy = GAS_CLIENT_MAY_END)
GASI_CLIENT_COMMAND(CONFIRM, gas_confirm_targets(world, c->actor, c->flag ? &c->targets : NULL),
                    .asked = GAS_ASKED_CONFIRM, .parts = FLAG | TARGETS)
GASI_CLIENT_COMMAND(AIM, gas_set_aim(world, c->actor, only_target(c)), .asked = GAS_ASKED_AIM,
                    .parts = ONE_TARGET)
GASI_COMMAND(PLACE,
             gas_set_placement(world, c->actor, (gas_placement){c->position, c->facing, c->radius}))
GASI_COMMAND(SEND, gas_send_event(world, c->actor,
                                  &(gas_event){c->tag, c->source, c->target, c->value, c->tags,
                                               c->targets, c->context}))
GASI_COMMAND(ANSWER, gas_answer_request(world, (gas_ticket){OWN(gas_task), c->check},
                                        &(gas_answer){c->flag, c->value, c->targets}))
GASI_CLIENT_COMMAND(SUBMIT, gas_submit(world, c->actor, WHAT(gas_command), c->data),
                    .asked = GAS_ASKED_COMMAND, .parts = WHAT | DATA, .what = GAS_KIND_COMMAND)
GASI_COMMAND(LEVEL_EVENT, gas_raise_level_event(world, (gas_level_event)(c->serial & 0xFF)))
GASI_COMMAND(REMOTE_EVENT, gas_fire_remote_event(world, WHAT(gas_label), c->actor, c->value))
GASI_COMMAND(SPAWN_PLAYER, gas_player_spawned(world, c->actor, c->target))
GASI_COMMAND(USE, gas_actor_used(world, c->target, c->actor))
GASI_COMMAND(TOUCH, gas_set_touching(world, c->actor, c->target, c->flag))
GASI_COMMAND(LAG, gas_set_lag(world, c->actor, c->time))
GASI_CLIENT_COMMAND(ASK_CAMERA, BY_MODULE(CAMERAS), .asked = GAS_ASKED_CAMERA, .parts = WHAT | TIME,
                    .what = GAS_KIND_CAMERA)
GASI_CLIENT_COMMAND(INPUTS_DOWN,
                    gas_set_inputs_down(world, c->actor, c->inputs.items, c->inputs.count),
                    .asked = GAS_ASKED_INPUTS_DOWN, .parts = INPUTS, .lets_go = true)

GASI_COMMAND(CREATE, gas_actor_create(world, c->key))
GASI_COMMAND(DESTROY, gas_actor_destroy(world, c->actor))
GASI_COMMAND(LOAD_ACTOR, load_actor(world, c))
GASI_COMMAND(ADD_TAG, gas_add_tag(world, c->actor, c->tag))
GASI_COMMAND(REMOVE_TAG, gas_remove_tag(world, c->actor, c->tag))
GASI_COMMAND(LISTEN, (c->flag ? gas_listen : gas_unlisten)(world, c->actor, WHAT(gas_listener)))
GASI_COMMAND(ADVANCE_TIMERS, gas_advance_timers(world, c->time))
GASI_COMMAND(HOLD, gas_hold(world, c->actor, c->time))
GASI_COMMAND(SET_RATE, gas_set_rate(world, c->actor, c->value))
GASI_COMMAND(ROLL, gas_random(world, c->actor))
GASI_COMMAND(MAKE_STORE, gas_store_edit(world, c->actor, WHAT(gas_store)))

GASI_COMMAND(ADD_ATTRIBUTES, gas_add_attributes_with(world, c->actor, WHAT(gas_attribute_set),
                                                     c->bases.items, c->bases.count))
GASI_COMMAND(REMOVE_ATTRIBUTES, gas_remove_attributes(world, c->actor, WHAT(gas_attribute_set)))
GASI_COMMAND(SET_BASE, gas_set_base(world, c->actor, WHAT(gas_attribute), c->value))
GASI_COMMAND(APPLY, gas_apply(world, c->actor, WHAT(gas_effect), APPLICATION, NULL))
GASI_COMMAND(MAKE_SPEC, gas_make_effect_spec(world, c->actor, WHAT(gas_effect), APPLICATION))
GASI_COMMAND(CLONE_SPEC, gas_clone_effect_spec(world, c->target, OWN(gas_effect_spec), c->source))
GASI_COMMAND(APPLY_SPEC,
             gas_apply_effect_spec(world, c->target, OWN(gas_effect_spec), only_target(c), NULL))
GASI_COMMAND(RELEASE_SPEC, gas_release_effect_spec(world, OWN(gas_effect_spec)))
GASI_COMMAND(REMOVE_STACKS, gas_remove_stacks(world, OWN(gas_active_effect), c->count))
GASI_COMMAND(REMOVE_EFFECTS, gas_remove_effects(world, c->actor, c->flag ? FILTER : NULL))
GASI_COMMAND(SET_TIME_LEFT, gas_set_time_left(world, OWN(gas_active_effect), c->time))
GASI_COMMAND(SET_EFFECT_LEVEL, gas_set_effect_level(world, OWN(gas_active_effect), c->level))
GASI_COMMAND(CUE, gas_execute_cue(world, c->actor,
                                  &(gas_cue){c->tag, c->source, c->level, .magnitude = c->value},
                                  c->context))

GASI_COMMAND(GRANT, gas_grant(world, c->actor, WHAT(gas_ability), GRANTING))
GASI_COMMAND(REVOKE, gas_revoke(world, OWN(gas_ability_spec)))
GASI_COMMAND(GRANT_SET, gas_grant_set(world, c->actor, WHAT(gas_ability_set), GRANTING))
GASI_COMMAND(REVOKE_SET, gas_revoke_set(world, OWN(gas_granted_set)))
GASI_COMMAND(SET_SPEC_LEVEL, gas_set_spec_level(world, OWN(gas_ability_spec), c->level))
GASI_COMMAND(SET_SPEC_INPUT, gas_set_spec_input(world, OWN(gas_ability_spec), WHAT(gas_input)))
GASI_COMMAND(ACTIVATE_ONCE,
             gas_activate_once(world, c->actor, WHAT(gas_ability), c->level, ATTEMPT, NULL))
GASI_COMMAND(ACTIVATE_TAGGED, gas_activate_tagged(world, c->actor, c->query, ATTEMPT))
GASI_COMMAND(CANCEL_TAGGED, gas_cancel_tagged(world, c->actor, c->query))
GASI_COMMAND(SET_COOLDOWN, gas_set_cooldown(world, c->actor, WHAT(gas_ability), c->time))
GASI_COMMAND(SHIFT_COOLDOWN, gas_shift_cooldown(world, c->actor, WHAT(gas_ability), c->time))
GASI_COMMAND(SET_CONFIRM_INPUTS,
             gas_set_confirm_inputs(world, c->actor, WHAT(gas_input), (gas_input){c->other}))
GASI_COMMAND(SET_AVATAR, gas_set_avatar(world, c->actor, c->key))

GASI_COMMAND(START_GRAPH, gas_start_graph(world, c->actor, WHAT(gas_graph),
                                          &(gas_start_graph_desc){c->source, c->value,
                                                                  GASI_ITEMS_OF(c->variables)}))
GASI_COMMAND(STOP_GRAPH, gas_stop_graph(world, OWN(gas_graph_instance)))
GASI_COMMAND(ENTER_GRAPH, gas_enter_graph(world, OWN(gas_graph_instance), c->name,
                                          (gas_signal){c->target, c->source, c->value}))
GASI_COMMAND(SET_VARIABLE, set_variable(world, c))
GASI_COMMAND(SET_VOLUME,
             (c->flag ? gas_add_volume : gas_remove_volume)(world, c->actor, WHAT(gas_volume)))
GASI_COMMAND(PLAY_TIMELINE,
             gas_play_timeline(world, c->actor, WHAT(gas_timeline),
                               &(gas_playback_desc){c->value, c->time, c->flag, c->loop,
                                                    c->skippable, GASI_ITEMS_OF(c->actors)}))
GASI_COMMAND(CONTROL_TIMELINE,
             gas_control_timeline(world, OWN(gas_playback), (gas_timeline_change)c->count, c->time))

GASI_COMMAND(SET_ANIMATOR, BY_MODULE(ANIMATION))
GASI_COMMAND(SET_PARAMETER, BY_MODULE(ANIMATION))
GASI_COMMAND(ENTER_STATE, BY_MODULE(ANIMATION))
GASI_COMMAND(LINK_CLIP_SET, BY_MODULE(ANIMATION))
GASI_COMMAND(TAKE_ROOT_MOTION, BY_MODULE(ANIMATION))
GASI_COMMAND(START_MONTAGE, BY_MODULE(ANIMATION))
GASI_COMMAND(CANCEL_MONTAGE, BY_MODULE(ANIMATION))
GASI_COMMAND(SET_MONTAGE_RATE, BY_MODULE(ANIMATION))
GASI_COMMAND(JUMP_TO_SECTION, BY_MODULE(ANIMATION))
GASI_COMMAND(SET_NEXT_SECTION, BY_MODULE(ANIMATION))
GASI_COMMAND(RECORD_HITBOXES, BY_MODULE(ANIMATION))
GASI_COMMAND(FORGET_HITBOXES, BY_MODULE(ANIMATION))

GASI_COMMAND(START_PATROL, BY_MODULE(PATROLS))
GASI_COMMAND(STOP_PATROL, BY_MODULE(PATROLS))
GASI_COMMAND(PAUSE_PATROL, BY_MODULE(PATROLS))
GASI_COMMAND(SET_PATROL_RATE, BY_MODULE(PATROLS))

GASI_COMMAND(REGISTER_PLAYER, BY_MODULE(CAMERAS))
GASI_COMMAND(SET_MASTER_CAMERA, BY_MODULE(CAMERAS))
GASI_COMMAND(SET_AUTOMATIC_CAMERA, gas_set_automatic_camera(world, c->flag))
GASI_COMMAND(SUGGEST_CAMERA_MODE,
             gas_suggest_camera_mode(world, c->actor, (gas_camera_mode)c->count, c->time))

GASI_COMMAND(FUNCTION_CHANGED, gas_function_changed(world, WHAT(gas_function), c->actor))
GASI_COMMAND(SET_STACKS, gas_set_stacks(world, OWN(gas_active_effect), c->count))
GASI_COMMAND(COPY_EFFECT,
             (c->flag ? gas_move_effect : gas_copy_effect)(
                 world, OWN(gas_active_effect), c->target,
                 &(gas_copy_desc){c->count, c->source, GASI_ITEMS_OF(c->callers)}, NULL))
GASI_COMMAND(RETIME_COOLDOWNS,
             gas_retime_cooldowns(world, c->actor, c->query, (gas_retiming)c->count, c->time))
GASI_COMMAND(RETIME_WAIT, gas_retime_wait(world, OWN(gas_run), (gas_retiming)c->count, c->time))
GASI_COMMAND(ADD_CHARGES, gas_add_charges(world, c->actor, WHAT(gas_ability), (int32_t)c->count))
GASI_COMMAND(WAIVE_COST, gas_waive_cost(world, OWN(gas_run)))
GASI_COMMAND(ECHO, gas_echo(world, OWN(gas_run), c->count))
GASI_COMMAND(FIX_ROLL, gas_fix_roll(world, c->actor,
                                    &(gas_fixed_roll){c->value, c->count, {c->what}, {c->other}}))
GASI_COMMAND(FREE_ROLLS, gas_free_rolls(world, c->actor))
GASI_COMMAND(SET_OWN_VARIABLE,
             c->flag ? gas_set_run_variable(world, OWN(gas_run), c->name, c->value)
                     : gas_set_effect_variable(world, OWN(gas_active_effect), c->name, c->value))
GASI_COMMAND(DEAL_HIT, gas_deal_hit(world, c->actor, HIT, NULL))
GASI_COMMAND(REVIVE, gas_revive(world, c->actor, WHAT(gas_attribute), c->value))
GASI_COMMAND(SET_TEAM, gas_set_team(world, c->actor, (gas_team){c->count}))
GASI_COMMAND(SET_OWNER, gas_set_owner(world, c->actor, c->target))
GASI_COMMAND(SET_RELATION, gas_set_relation(world, (gas_team){(uint32_t)(c->key >> 32)},
                                            (gas_team){(uint32_t)c->key}, (gas_relation)c->count))
GASI_COMMAND(ADD_WALL,
             gas_add_wall(world, c->actor,
                          &(gas_wall){c->position, c->facing, c->radius, (float)c->value}))
GASI_COMMAND(REMOVE_WALLS, gas_remove_walls(world, c->actor))
GASI_COMMAND(SPAWN, gas_spawn(world, WHAT(gas_template),
                              &(gas_spawn_desc){*APPLICATION, c->position, c->facing, only_move(c),
                                                c->key, c->check}))
GASI_COMMAND(PROPEL, gas_propel(world, c->actor, only_move(c)))
GASI_COMMAND(HALT, gas_halt(world, c->actor))
GASI_COMMAND(OPEN_LEVEL, gasi_open_level(world, WHAT(gas_graph), c->flag))
GASI_COMMAND(TELL_LEVEL, gasi_tell_level(world, WHAT(gas_graph), (gas_level_event)c->count))
GASI_COMMAND(UNLOAD_LEVEL, gas_unload_level(world, WHAT(gas_graph)))
GASI_COMMAND(OUTLAST_LEVEL, gas_outlast_level(world, c->actor))
GASI_COMMAND(ATTACH, gas_attach(world, c->actor, c->target,
                                &(gas_attach_desc){c->position, c->flag, c->loop}))
GASI_COMMAND(DETACH, gas_detach(world, c->actor))
GASI_COMMAND(LOOK_AT, BY_MODULE(ANIMATION))
GASI_COMMAND(LOOK_AWAY, BY_MODULE(ANIMATION))
GASI_COMMAND(TELEPORT,
             gas_teleport(world, c->actor, (gas_placement){c->position, c->facing, c->radius}))
/* NOLINTEND(bugprone-branch-clone) */

#undef GASI_COMMAND
#undef GASI_CLIENT_COMMAND
