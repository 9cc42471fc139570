extends SceneTree
## Loads a scene, and prints its colliders and characters, one JSON object a line. Argument: the scene.

const POINTS_A_LINE := 30000

var level: Node
var shape_numbers := {}


func _initialize() -> void:
	ResourceLoader.set_abort_on_missing_resources(false)
	var packed := load(OS.get_cmdline_user_args()[0]) as PackedScene
	level = packed.instantiate() if packed else null
	if level == null:
		quit(1)
		return
	# Everything stays where the file has it.
	paused = true
	for node in all_nodes(level):
		node.process_mode = Node.PROCESS_MODE_INHERIT
		if node is AnimationMixer:
			node.active = false
	root.add_child(level)
	# CSG is built at the end of a frame.
	await process_frame
	await process_frame
	for node in all_nodes(level):
		report(node)
	report_unknown_types(packed, {})
	say({"type": "done"})
	quit()


func say(message: Dictionary) -> void:
	print(JSON.stringify(message, "", false, true))


func all_nodes(top: Node) -> Array[Node]:
	var nodes: Array[Node] = [top]
	nodes.append_array(top.find_children("*", "", true, false))
	return nodes


func path_of(node: Node) -> String:
	return String(node.name) if node == level else String(level.get_path_to(node))


func leave_out(name: String, reason: String) -> void:
	say({"type": "left_out", "name": name, "reason": reason})


func report(node: Node) -> void:
	if node is CharacterBody3D:
		say({
			"type": "character",
			"name": path_of(node),
			"mask": node.collision_mask,
			"has_camera": not node.find_children("*", "Camera3D", true, false).is_empty(),
			"safe_margin": node.safe_margin,
			"floor_max_angle": node.floor_max_angle,
			"floor_snap_length": node.floor_snap_length,
			"max_slides": node.max_slides,
			"wall_min_slide_angle": node.wall_min_slide_angle,
			"floor_constant_speed": node.floor_constant_speed,
			"floor_block_on_wall": node.floor_block_on_wall,
			"floor_stop_on_slope": node.floor_stop_on_slope,
			"slide_on_ceiling": node.slide_on_ceiling,
			"platform_on_leave": node.platform_on_leave,
		})
		report_body(node, "character")
	elif node is PhysicsBody3D:
		report_body(node, "still" if node is StaticBody3D and not node is AnimatableBody3D else "moving")
	elif node is Area3D:
		leave_out(path_of(node), "an Area3D")
	elif node is SoftBody3D:
		leave_out(path_of(node), "a SoftBody3D")
	elif node is InstancePlaceholder:
		leave_out(path_of(node), "a placeholder, which a script loads")
	elif node is GridMap and node.mesh_library:
		report_grid(node)
	elif node is CSGShape3D and node.is_root_shape():
		if node.use_collision:
			place(path_of(node), node.bake_collision_shape(), node.global_transform, node.collision_layer, "still")
		else:
			leave_out(path_of(node), "CSG without use_collision")


func report_body(body: PhysicsBody3D, role: String) -> void:
	for holder in body.get_shape_owners():
		var name := path_of(body.shape_owner_get_owner(holder))
		var count := body.shape_owner_get_shape_count(holder)
		if body.is_shape_owner_disabled(holder) or count == 0:
			leave_out(name, "disabled" if count > 0 else "without a shape")
			continue
		for i in count:
			place(name + (" %d" % (i + 1) if count > 1 else ""), body.shape_owner_get_shape(holder, i),
					body.global_transform * body.shape_owner_get_transform(holder), body.collision_layer, role)


func report_grid(grid: GridMap) -> void:
	var cells := grid.get_used_cells()
	cells.sort()
	for cell in cells:
		var item := grid.get_cell_item(cell)
		if not item in grid.mesh_library.get_item_list():
			continue
		var name := "%s/%s %d,%d,%d" % [path_of(grid), grid.mesh_library.get_item_name(item).validate_node_name(), cell.x, cell.y, cell.z]
		var in_grid := Transform3D(grid.get_cell_item_basis(cell) * grid.cell_scale, grid.map_to_local(cell))
		# Each shape is followed by its transform.
		var shapes := grid.mesh_library.get_item_shapes(item)
		for i in range(0, shapes.size(), 2):
			place(name + (" %d" % (i / 2 + 1) if shapes.size() > 2 else ""), shapes[i],
					grid.global_transform * in_grid * shapes[i + 1], grid.collision_layer, "still")


## Godot puts a plain node in the place of one whose extension it lacks.
func report_unknown_types(packed: PackedScene, seen: Dictionary) -> void:
	seen[packed] = true
	var state := packed.get_state()
	for i in state.get_node_count():
		var type := state.get_node_type(i)
		var instance := state.get_node_instance(i)
		if instance and not seen.has(instance):
			report_unknown_types(instance, seen)
		elif type and not ClassDB.class_exists(type):
			leave_out(state.get_node_name(i), "a %s, which needs an extension" % type)


func place(name: String, shape: Shape3D, transform: Transform3D, layer: int, role: String) -> void:
	if shape == null or shape is SeparationRayShape3D:
		leave_out(name, "a separation ray" if shape else "without a shape")
		return
	if not shape_numbers.has(shape):
		shape_numbers[shape] = shape_numbers.size()
		describe(shape)
	var columns := PackedVector3Array([transform.basis.x, transform.basis.y, transform.basis.z, transform.origin])
	say({"type": "collider", "name": name, "shape": shape_numbers[shape], "transform": numbers(columns), "layer": layer, "role": role})


## A shape's points follow it, in as many lines as they need.
func describe(shape: Shape3D) -> void:
	var message := {"type": "shape", "class": shape.get_class(), "radius": 0, "height": 0}
	var points := PackedVector3Array()
	if shape is SphereShape3D:
		message.radius = shape.radius
	elif shape is CapsuleShape3D or shape is CylinderShape3D:
		message.radius = shape.radius
		message.height = shape.height
	elif shape is BoxShape3D:
		points = [shape.size]
	elif shape is WorldBoundaryShape3D:
		points = [shape.plane.normalized().get_center(), shape.plane.normalized().normal]
	elif shape is ConvexPolygonShape3D:
		points = shape.points
	elif shape is ConcavePolygonShape3D:
		points = shape.get_faces()
	elif shape is HeightMapShape3D:
		points = faces_of_heights(shape)
	say(message)
	for first in range(0, points.size(), POINTS_A_LINE):
		say({"type": "points", "points": numbers(points.slice(first, first + POINTS_A_LINE))})


func faces_of_heights(map: HeightMapShape3D) -> PackedVector3Array:
	var heights := map.map_data
	var width := map.map_width
	var middle := Vector3(width - 1, 0, map.map_depth - 1) / 2
	var faces := PackedVector3Array()
	for z in map.map_depth - 1:
		for x in width - 1:
			for triangle: Array in [[Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1)], [Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)]]:
				var corners := triangle.map(func(by: Vector2i) -> Vector3:
					return Vector3(x + by.x, heights[(z + by.y) * width + x + by.x], z + by.y) - middle)
				# A height that is not a number makes a hole.
				if corners.all(func(corner: Vector3) -> bool: return corner.is_finite()):
					faces.append_array(corners)
	return faces


func numbers(points: PackedVector3Array) -> PackedFloat64Array:
	var flat := PackedFloat64Array()
	for point in points:
		flat.append_array([point.x, point.y, point.z])
	return flat
