## A player's fighter. Its abilities need no code here, as its GasActor takes the InputMap's actions.
extends Fighter


func _physics_process(_delta: float) -> void:
	if not actor.is_local():
		return
	var way := Input.get_vector("left", "right", "up", "down")
	if not way.is_equal_approx(_choose_way()):
		actor.submit("Steer", {x = way.x, y = way.y})
	var mouse := get_global_mouse_position()
	if actor.aim == null or not mouse.is_equal_approx(actor.aim):
		actor.aim = mouse


func _choose_way() -> Vector2:
	return Vector2(actor.get_value("SteerX"), actor.get_value("SteerY"))
