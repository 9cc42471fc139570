extends SceneTree
## Method `godot`: serves Pushback's link protocol with the script that an exported project has.

const Character := preload("character.gd")
const Recording := preload("recording.gd")
const SteadySpace := preload("steady_space.gd")

const LEVEL_LAYER := 1
const ONE_WAY_LAYER := 2
const MOVER_LAYER := 4
const LINE_CHUNK := 4096
const FIRST_STEP_ID := 0x40000000
const MOST_STEPS := 256
const STEPS_BETWEEN_MEMORIES := 20
const REMEMBERED: Array[StringName] = [
	&"crouched", &"_heading", &"_walk", &"_flight", &"_lift", &"_off_ground", &"_waiting", &"_waiting_jump",
	&"_may_cut", &"_leg"]


class Mover:
	var body: Character
	var dt := 0.0
	var told_height := 0.0 # Pushback crouches its own copy, and moves the centre to match.
	var expected := Vector3.ZERO # The position that the next step gives, unless something has moved it.
	var steps := 0


var _space := SteadySpace.new()
var _stale := true # The space must be filled again.
var _bodies := {} # By id. They are used again, because a character holds on to the one that it stands on.
var _present := {} # For each id in the level, whether it may move.
var _platforms: Array = []
var _moved: Array = [] # The platforms that have a velocity.
var _has_one_ways := false
var _movers := {}
var _stand_ins: Array = [] # For the other movers near the one that moves.
var _stand_ins_used := 0
var _flat := SteadySpace.new()
var _flat_floor: StaticBody3D
var _message := {}


func _physics_process(_delta: float) -> bool:
	var delta := root.get_physics_process_delta_time() # What move_and_slide will use. It is a frame behind here.
	while true:
		if _message.is_empty():
			var line := _read_line()
			if line.is_empty():
				break
			_message = JSON.parse_string(line)
		match _message.type:
			"step":
				var mover: Mover = _movers[_message.mover]
				if not SteadySpace.pace(mover.dt, delta):
					return false
				print(_step(mover, _message, delta))
			"level":
				_change_level(_message)
			"start":
				_start(_message)
			"set":
				_configure(_movers[_message.mover], _message)
			"hello":
				var godot := "Godot %d.%d" % [Engine.get_version_info().major, Engine.get_version_info().minor]
				var settings := ["skin", "max_slope", "step_height", "snap", "max_iterations"]
				print(JSON.stringify({"type": "hello", "version": 1, "name": godot, "settings": settings, "carries": true}))
		_message = {}
	_space.close()
	_flat.close()
	return true


func _read_line() -> String:
	var part := OS.read_string_from_stdin(LINE_CHUNK)
	var parts := PackedStringArray([part])
	while part.length() == LINE_CHUNK - 1:
		part = OS.read_string_from_stdin(LINE_CHUNK)
		parts.append(part)
	return part if parts.size() == 1 else "".join(parts)


# The level


func _change_level(message: Dictionary) -> void:
	for id: float in message.get("remove", []):
		_present.erase(id)
		_stale = true
	for collider: Dictionary in message.get("add", []):
		if not _bodies.has(collider.id):
			_bodies[collider.id] = _add_body(StaticBody3D.new(), _shape_of(collider))
			_bodies[collider.id].set_meta(&"id", int(collider.id))
		else:
			_bodies[collider.id].get_child(0).shape = _shape_of(collider)
		_bodies[collider.id].collision_layer = ONE_WAY_LAYER if collider.get("one_way") else LEVEL_LAYER
		_bodies[collider.id].transform = _pose_of(collider)
		_present[collider.id] = collider.get("dynamic", false)
		_stale = true
	for collider: Dictionary in message.get("place", []):
		_bodies[collider.id].transform = _pose_of(collider)
		_stale = _stale or not _present[collider.id]


func _add_body(body: PhysicsBody3D, shape: Shape3D) -> PhysicsBody3D:
	var holder := CollisionShape3D.new()
	holder.name = "Shape"
	holder.shape = shape
	body.add_child(holder)
	root.add_child(body)
	body.set_physics_process(false)
	PhysicsServer3D.body_set_space(body.get_rid(), RID())
	return body


## The steps of stairs take the place of their object, as in an exported level.
func _scene_order(id: float) -> float:
	return id if id < FIRST_STEP_ID else (id - FIRST_STEP_ID) / MOST_STEPS


func _fill_space() -> void:
	var ids := _present.keys()
	ids.sort_custom(func(a: float, b: float) -> bool: return _scene_order(a) < _scene_order(b))
	var still := []
	_platforms = []
	_has_one_ways = false
	for id: float in ids:
		(_platforms if _present[id] else still).append(_bodies[id])
		_has_one_ways = _has_one_ways or _bodies[id].collision_layer == ONE_WAY_LAYER
	var characters := _movers.values().map(func(mover: Mover) -> Character: return mover.body)
	for character: Character in characters:
		character.one_way_layers = ONE_WAY_LAYER if _has_one_ways else 0
	_space.fill(still, _platforms + _stand_ins + characters)
	_stale = false


## Makes the space as this message has it, for this character.
func _set_stage(character: Character, message: Dictionary) -> void:
	for platform: StaticBody3D in _moved:
		platform.constant_linear_velocity = Vector3.ZERO
		platform.constant_angular_velocity = Vector3.ZERO
	_moved.clear()
	var others: Array = message.get("bodies", [])
	for i in range(others.size(), _stand_ins_used):
		_stand_ins[i].collision_layer = 0
	_stand_ins_used = others.size()
	for i in others.size():
		_stand_in(i, others[i])
	if _stale:
		_fill_space()
	for motion: Dictionary in message.get("moving", []):
		var platform: StaticBody3D = _bodies[motion.id]
		platform.constant_linear_velocity = _vector(motion.velocity)
		platform.constant_angular_velocity = _vector(motion.get("spin", [0, 0, 0]))
		_moved.append(platform)
	_space.line_up(_platforms + _stand_ins.slice(0, others.size()) + [character])


func _stand_in(index: int, other: Dictionary) -> void:
	if index == _stand_ins.size():
		_stand_ins.append(_add_body(CharacterBody3D.new(), _shape_of(other)))
		_stale = true
	var body: CharacterBody3D = _stand_ins[index]
	var sizes := [other.shape, other.get("radius"), other.get("height"), other.get("size")]
	if body.get_meta(&"sizes", []) != sizes:
		body.get_child(0).shape = _shape_of(other)
		body.set_meta(&"sizes", sizes)
	body.set_meta(&"id", int(other.id))
	body.collision_layer = MOVER_LAYER
	body.transform = _pose_of(other)


# Movers


func _start(message: Dictionary) -> void:
	if not _movers.has(message.mover):
		_movers[message.mover] = Mover.new()
		_movers[message.mover].body = _add_body(Character.new(), _shape_of(message))
		_stale = true
	var mover: Mover = _movers[message.mover]
	var body := mover.body
	body.collision_layer = 0 # Movers meet only stand-ins.
	body.collision_mask = LEVEL_LAYER | ONE_WAY_LAYER | MOVER_LAYER
	body.crouched = false
	body.standing_height = 0.0
	_configure(mover, message)
	mover.expected = _vector(message.position)
	mover.steps = 0
	if message.has("memory"):
		_recall(body, Marshalls.base64_to_variant(message.memory))
	else:
		_set_stage(body, {})
		body.put_down(mover.expected)


func _configure(mover: Mover, message: Dictionary) -> void:
	var body := mover.body
	for settings: Dictionary in [message.character, message.engine]:
		for key: String in settings:
			body.set(key, settings[key])
	body.gravity = message.gravity
	body.basis = _pose_of(message).basis
	mover.dt = message.dt
	# The script decides when to crouch, so Pushback's crouched shape is not a new standing one.
	var was_crouched_to := body.crouched_height() if body.standing_height > 0.0 else 0.0
	body._shape = _shape_of(message)
	body.get_child(0).shape = body._shape
	var height := body.height()
	if not is_equal_approx(height, was_crouched_to):
		body.standing_height = height
	body.set_height(body.crouched_height() if body.crouched else body.standing_height)
	mover.expected.y += (height - mover.told_height) / 2.0
	mover.told_height = height


func _step(mover: Mover, message: Dictionary, delta: float) -> String:
	var body := mover.body
	var given := _vector(message.position)
	if not given.is_equal_approx(mover.expected):
		body.global_position = given
	_set_stage(body, message)
	Recording.give(body, message)
	if body.holds_crouch != body.crouched:
		body.collision_mask &= ~MOVER_LAYER # The script would leave out its own layer.
		body.change_posture()
		body.collision_mask |= MOVER_LAYER
	var at := body.global_position
	# Godot does not say how far a platform takes it first, or how much of a move into a wall it takes back.
	var knows_where := body.get_platform_velocity() == Vector3.ZERO
	body.move(delta)
	mover.expected = body.global_position

	var contacts := []
	for i in body.get_slide_collision_count():
		var hit := body.get_slide_collision(i)
		var contact := _contact(hit)
		at += hit.get_travel()
		if knows_where:
			contact["position"] = _list(at)
		if hit.get_remainder() != Vector3.ZERO:
			contact["remaining"] = _list(hit.get_remainder())
		contacts.append(contact)
		knows_where = knows_where and not (body.floor_block_on_wall and body.is_on_wall())
	if body.stepped_on:
		contacts.append(_contact(body.stepped_on).merged({"kind": "step_up", "position": _list(mover.expected)}))
	var answer := {"type": "moved", "position": _list(mover.expected), "grounded": body.is_on_floor(), "contacts": contacts}
	if not body.is_on_floor():
		answer["velocity"] = [0, body._flight.y, 0]
	# Pushback finds any other ground itself. A stand-in may be another mover by now.
	if body.ground is StaticBody3D and _present.has(float(body.ground.get_meta(&"id"))):
		answer["support"] = body.ground.get_meta(&"id")
	if body.get_floor_normal() != Vector3.ZERO:
		answer["normal"] = _list(body.get_floor_normal())
	mover.steps += 1
	if mover.steps >= STEPS_BETWEEN_MEMORIES and _can_recall(body):
		mover.steps = 0
		answer["memory"] = Marshalls.variant_to_base64(_memory_of(body))
	return JSON.stringify(answer, "", false, true)


func _contact(hit: KinematicCollision3D) -> Dictionary:
	return {
		"id": hit.get_collider().get_meta(&"id"), "point": _list(hit.get_position()), "normal": _list(hit.get_normal()),
		"depth": hit.get_depth()}


# Going back. A CharacterBody3D's floor cannot be set, but no floor and a still, level one can be found again.


func _can_recall(body: Character) -> bool:
	# Godot may take a wall for its platform.
	if body.get_platform_velocity() != Vector3.ZERO or (body.is_on_wall() and not _platforms.is_empty()):
		return false
	if not body.is_on_floor():
		return true
	return body.get_floor_normal() == Vector3.UP and body.ground is StaticBody3D and body.ground not in _platforms


func _memory_of(body: Character) -> Array:
	var ground: float = body.ground.get_meta(&"id") if body.ground else -1.0
	return [body.global_position, body.standing_height, ground] + REMEMBERED.map(body.get)


func _recall(body: Character, memory: Array) -> void:
	if _flat_floor == null:
		_flat_floor = _add_body(StaticBody3D.new(), WorldBoundaryShape3D.new())
	var basis := body.basis
	body.basis = Basis.IDENTITY
	body.standing_height = memory[1]
	_flat.fill([_flat_floor], [body])
	_flat.line_up([body])
	var gap := body.safe_margin / 2.0 if memory[2] >= 0.0 else 1.0 + 3.0 * body.safe_margin
	body.put_down(Vector3.UP * (memory[1] / 2.0 + gap))
	body.ground = _bodies.get(memory[2])
	_flat.close()
	_stale = true
	body.transform = Transform3D(basis, memory[0])
	for i in REMEMBERED.size():
		body.set(REMEMBERED[i], memory[3 + i])
	body.set_height(body.crouched_height() if body.crouched else body.standing_height)


# Values


func _shape_of(message: Dictionary) -> Shape3D:
	var shape: Shape3D
	match message.shape:
		"sphere":
			shape = SphereShape3D.new()
			shape.radius = message.radius
		"capsule":
			shape = CapsuleShape3D.new()
			shape.radius = message.radius
			shape.height = message.height
		"box":
			shape = BoxShape3D.new()
			shape.size = _vector(message.size)
		"hull":
			shape = ConvexPolygonShape3D.new()
			shape.points = PackedVector3Array(message.points.map(_vector))
		_:
			var vertices := PackedVector3Array(message.vertices.map(_vector))
			var faces := PackedVector3Array()
			for triangle: Array in message.triangles:
				if triangle[0] != triangle[1]:
					for corner: int in triangle:
						faces.append(vertices[corner])
			shape = ConcavePolygonShape3D.new()
			shape.backface_collision = true
			shape.set_faces(faces)
	return shape


func _pose_of(message: Dictionary) -> Transform3D:
	var q: Array = message.rotation
	return Transform3D(Basis(Quaternion(q[0], q[1], q[2], q[3])), _vector(message.get("position", [0, 0, 0])))


func _vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func _list(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]
