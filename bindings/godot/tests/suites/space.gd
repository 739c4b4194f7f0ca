## Following and moving parents, Godot's physics, and the scenes of spawned actors.
extends "../suite.gd"

const MOVES := """
	templates:
	  Dart: {touch: {radius: 0.1, whom: enemies, max: 1, applies: Scorch}}
	abilities:
	  Dash: {steps: {propel: self, distance: 6, time: 0.5}}
	  Shoot: {steps: {spawn: Dart, toward: target, speed: 10, distance: 20}}
	"""


## A point along x and y, in either space, with 10 pixels to a unit in 2D.
func _at(is_2d: bool, x: float, y := 0.0) -> Variant:
	return Vector2(x, y) * 10 as Variant if is_2d else Vector3(x, 0, y)


func _make_level(is_2d: bool, settings := {}) -> Node:
	var level := body_at(_at(is_2d, 0))
	add_child(level)
	make_world(MOVES, [], settings.merged({unit_size = 10 if is_2d else 1}), level)
	return level


## A ball of that radius, as a class such as "StaticBody".
func _collider(kind: String, point: Variant, radius: float) -> Node:
	var suffix := "2D" if point is Vector2 else "3D"
	var body: Node = ClassDB.instantiate(kind + suffix)
	var holder: Node = ClassDB.instantiate("CollisionShape" + suffix)
	var shape: Resource = ClassDB.instantiate("CircleShape2D" if point is Vector2 else "SphereShape3D")
	shape.set("radius", radius * (10 if point is Vector2 else 1))
	holder.set("shape", shape)
	body.add_child(holder)
	body.set("position", point)
	return body


func _dart_scene(is_2d: bool) -> PackedScene:
	var root := body_at(_at(is_2d, 0))
	var actor := GasActor.new()
	root.add_child(actor)
	actor.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func test_it_follows_its_parent_and_moves_it() -> void:
	for is_2d: bool in [true, false]:
		var level := _make_level(is_2d)
		var body := body_at(_at(is_2d, 1))
		var hero := make_actor("Hero", {abilities = ["Dash"]}, body, level)
		body.set("position", _at(is_2d, 2, 3))
		if is_2d:
			body.set("rotation", PI / 2)
		else:
			body.call("look_at", Vector3(2, 0, 9))
		hero.activate("Dash")
		world.advance(0.25)
		check(hero.is_propelled())
		near(body.get("position"), _at(is_2d, 2, 6))
		world.advance(0.25)
		near(hero.position, _at(is_2d, 2, 9))
		hero.teleport(_at(is_2d, -4))
		near(body.get("position"), _at(is_2d, -4))
		hero.facing = _at(is_2d, -1).normalized()
		near(body.get("transform").x if is_2d else -body.get("basis").z, _at(is_2d, -1).normalized())
		level.free()


func test_a_body_of_the_wrong_space_is_named() -> void:
	make_world()
	make_actor("Flat", {}, Node2D.new())
	logged("'Flat' is a Node2D, so set the space of its GasWorld to 2D")


func test_searches_find_actors_by_their_spheres() -> void:
	var level := _make_level(true)
	var hero := make_actor("Hero", {team = "blue"}, body_at(Vector2.ZERO), level)
	var behind := make_actor("Behind", {team = "red"}, body_at(Vector2(-20, 0)), level)
	var ahead := make_actor("Ahead", {team = "red", radius = 2}, body_at(Vector2(60, 0)), level)
	equal(world.find_actors({at = hero, radius = 5, enemies_of = hero}), [behind, ahead])
	equal(world.find_actors({at = hero, radius = 5, angle = 90, facing = Vector2.RIGHT, enemies_of = hero}), [ahead])
	equal(world.find_actors({radious = 5}), [])
	logged("'radious' is no option here; they are radius, angle")


func test_godots_physics_answers_overlaps_rays_and_sweeps() -> void:
	for is_2d: bool in [true, false]:
		var level := _make_level(is_2d, {use_physics = true})
		var hero := make_actor("Hero", {team = "blue"}, _collider("CharacterBody", _at(is_2d, 0), 0.5), level)
		# Its collider is far larger than its sphere, so only Godot can find it.
		var ogre := make_actor("Ogre", {team = "red"}, _collider("CharacterBody", _at(is_2d, 6), 2), level)
		var ghost := make_actor("Ghost", {team = "red"}, body_at(_at(is_2d, 0, 5)), level)
		ghost.get_parent().add_child(_collider("Area", _at(is_2d, 0), 1))
		level.add_child(_collider("Area", _at(is_2d, 2), 0.5))
		level.add_child(_collider("StaticBody", _at(is_2d, 12), 1))
		await get_tree().physics_frame
		await get_tree().physics_frame
		equal(world.find_actors({at = hero, radius = 4.2, enemies_of = hero}), [ghost, ogre])
		check(world.can_see(hero, _at(is_2d, 10)) and not world.can_see(hero, _at(is_2d, 14)))
		for radius: float in [0.0, 0.25]:
			var contacts := world.sweep(_at(is_2d, 1), _at(is_2d, 20), radius)
			equal(contacts.map(func(contact: Dictionary) -> Variant: return contact.actor), [ogre, null])
			near(contacts[0].distance, 3 - radius, 0.1)
			near(contacts[1].distance, 10 - radius, 0.1)
			near(contacts[1].normal, _at(is_2d, -1).normalized(), 0.01)
		world.collision_mask = 2
		check(world.can_see(hero, _at(is_2d, 14)))
		level.free()


func test_scenery_stops_a_dash_and_lets_it_leave() -> void:
	for is_2d: bool in [true, false]:
		var level := _make_level(is_2d, {use_physics = true})
		var hero := make_actor("Hero", {}, _collider("CharacterBody", _at(is_2d, 0), 0.5), level)
		level.add_child(_collider("StaticBody", _at(is_2d, 4), 1))
		await get_tree().physics_frame
		await get_tree().physics_frame
		for way: float in [1, 1, -1]:
			hero.propel({direction = _at(is_2d, way), distance = 6, time = 0.5})
			world.advance(0.5)
			near(hero.position, _at(is_2d, 2.5 if way > 0 else -3.5), 0.05 * world.unit_size)
		level.free()


func test_a_projectile_has_a_scene_that_rolls_back() -> void:
	for is_2d: bool in [true, false]:
		var level := _make_level(is_2d, {spawn_scenes = {Dart = _dart_scene(is_2d)}})
		var hero := make_actor("Hero", {abilities = ["Shoot"], team = "blue"}, body_at(_at(is_2d, 1)), level)
		var orc := make_actor("Orc", {team = "red"}, body_at(_at(is_2d, 9)), level)
		hero.activate("Shoot", orc)
		near(world.get_child(0).get("position"), _at(is_2d, 1))
		world.advance(0.5)
		var dart := world.get_child(0)
		near(dart.get("position"), _at(is_2d, 6))
		equal([dart.get_child(0).template, dart.get_child(0).get_owning_actor()], [&"Dart", hero])
		var snapshot := world.take_snapshot()
		world.advance(0.5)
		check(dart.is_queued_for_deletion() and orc.get_value("Health") == 75)
		near(dart.get("position"), _at(is_2d, 8.4))
		await get_tree().process_frame
		await get_tree().process_frame
		world.restore(snapshot)
		equal(world.get_child_count(), 1)
		near(world.get_child(0).get("position"), _at(is_2d, 6))
		level.free()


## One body with a shape for each box, which is its centre and its size.
func _scenery(is_2d: bool, boxes: Array[Rect2]) -> Node:
	var body: Node = StaticBody2D.new() as Node if is_2d else StaticBody3D.new()
	for box: Rect2 in boxes:
		var holder: Node = CollisionShape2D.new() as Node if is_2d else CollisionShape3D.new()
		var shape: Resource = RectangleShape2D.new() as Resource if is_2d else BoxShape3D.new()
		shape.set("size", box.size * 10 as Variant if is_2d else Vector3(box.size.x, 9, box.size.y))
		holder.set("shape", shape)
		holder.set("position", _at(is_2d, box.position.x, box.position.y))
		body.add_child(holder)
	return body


func test_a_dash_along_one_wall_is_stopped_by_the_next_of_the_same_body() -> void:
	for is_2d: bool in [true, false]:
		var level := _make_level(is_2d, {use_physics = true})
		level.add_child(_scenery(is_2d, [Rect2(0, 1, 40, 1), Rect2(5, 0, 1, 40)]))
		var hero := make_actor("Hero", {}, body_at(_at(is_2d, 0)), level)
		await get_tree().physics_frame
		await get_tree().physics_frame
		for sunk: float in [0, 0.01, 0.3]:
			for seconds: float in [0.001, 0.37, 3]:
				hero.teleport(_at(is_2d, 0, sunk))
				hero.propel({direction = _at(is_2d, 1), distance = 9, time = seconds})
				world.advance(3)
				near(hero.position, _at(is_2d, 4, sunk), 0.06 * world.unit_size)
		level.free()


func test_a_character_on_a_level_mesh_dashes_and_sees_along_the_ground() -> void:
	var level := _make_level(false, {use_physics = true})
	var ground := StaticBody3D.new()
	var holder := CollisionShape3D.new()
	var mesh := ConcavePolygonShape3D.new()
	var floor_faces := [Vector3(-50, 0, -50), Vector3(50, 0, 0), Vector3(-50, 0, 50)]
	mesh.set_faces(floor_faces + [Vector3(5, -9, -50), Vector3(5, -9, 50), Vector3(5, 50, 0)])
	mesh.backface_collision = true
	holder.shape = mesh
	ground.add_child(holder)
	level.add_child(ground)
	var body := Node3D.new()
	var hero := make_actor("Hero", {center_height = 0.5}, body, level)
	await get_tree().physics_frame
	await get_tree().physics_frame
	check(world.can_see(hero, Vector3(4, 0.5, 0)))
	hero.propel({direction = Vector3.RIGHT, distance = 9, time = 0.5})
	world.advance(1)
	near(body.position, Vector3(4.5, 0, 0), 0.06)


func test_a_search_and_a_sweep_give_a_whole_crowd() -> void:
	make_world()
	for i in 300:
		make_actor("Orc", {}, body_at(Vector3(i, 0, 0)))
	equal(world.find_actors({radius = 1000}).size(), 300)
	equal(world.sweep(Vector3(-5, 0, 0), Vector3(500, 0, 0)).size(), 300)
