extends SceneTree
## Prints where 3,000 rays end in the level, and saves it as level.scn.


func _initialize() -> void:
	var packed: PackedScene = load("res://level.tscn")
	ResourceSaver.save(packed, "res://level.scn", ResourceSaver.FLAG_COMPRESS)
	root.add_child(packed.instantiate())
	for i in 3:
		await physics_frame
	seed(1)
	var printed := 0
	while printed < 3000:
		var from := Vector3(randf_range(-10, 10), 8, randf_range(-10, 10))
		var to := from + Vector3(randf_range(-6, 6), -12, randf_range(-6, 6))
		var hit := root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, 1))
		if hit:
			printed += 1
			print(JSON.stringify({"from": [from.x, from.y, from.z], "end": [hit.position.x, hit.position.y, hit.position.z]}))
	quit()
