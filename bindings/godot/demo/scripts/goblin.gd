## Walks at the nearest hero, and bites when the rules let it.
extends Fighter


func _choose_way() -> Vector2:
	var prey := actor.world.find_actors({at = actor, radius = 60, enemies_of = actor, limit = 1})
	if prey.is_empty() or actor.is_running():
		return Vector2.ZERO
	if actor.can_activate("Bite", prey[0]):
		actor.activate("Bite", prey[0])
	var gap: Vector2 = prey[0].position - actor.position
	return gap.normalized() if gap.length() > 1.2 * actor.world.unit_size else Vector2.ZERO
