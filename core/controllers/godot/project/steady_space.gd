extends RefCounted
## A physics space in which a run repeats to the bit, for the replay and for Pushback's editor.
##
## Where a body touches two things, the result depends on the order in which the engine finds them, and each tick
## of an ordinary space shuffles that. This one never ticks, so it also has to show the engine each move at once.

var _is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
var _space := RID()
var _held: Array = []
var _lined_up: Array = []


func _init() -> void:
	PhysicsServer3D.set_active(false)


## Makes a physics frame last this long. Returns false until one does.
static func pace(seconds: float, delta: float) -> bool:
	if absf(delta / seconds - 1.0) < 1e-12:
		return true
	Engine.physics_ticks_per_second = maxi(roundi(1.0 / seconds), 1)
	Engine.time_scale = seconds * Engine.physics_ticks_per_second
	return false


## Begins again with these bodies, in this order.
func fill(still: Array, moving: Array) -> void:
	close()
	_space = PhysicsServer3D.space_create()
	_held = still + moving
	for body: PhysicsBody3D in _held:
		var rid := body.get_rid()
		PhysicsServer3D.body_set_space(rid, RID())
		# A kinematic body would not move until the next tick.
		PhysicsServer3D.body_set_mode(rid, PhysicsServer3D.BODY_MODE_STATIC)
		body.force_update_transform()
		if not _is_jolt:
			# A shape's bounds depend on those that it had before.
			var shape := PhysicsServer3D.body_get_shape(rid, 0)
			PhysicsServer3D.body_clear_shapes(rid)
			PhysicsServer3D.body_add_shape(rid, shape)
	if not _held.is_empty():
		_take_in_changes()
	for body: PhysicsBody3D in still:
		PhysicsServer3D.body_set_space(body.get_rid(), _space)
	if _is_jolt:
		# Jolt keeps the order of bodies that it is given one by one, wherever they go.
		for body: PhysicsBody3D in moving:
			_take_in_changes()
			PhysicsServer3D.body_set_space(body.get_rid(), _space)


## Call it before a character moves, with the moving bodies that it may meet, and then the character itself.
func line_up(bodies: Array) -> void:
	if bodies.size() == 1 and bodies == _lined_up:
		return
	if _is_jolt:
		for body: PhysicsBody3D in bodies:
			body.force_update_transform()
	else:
		_enter_again(bodies)
	_lined_up = bodies


func close() -> void:
	for body: PhysicsBody3D in _held.filter(is_instance_valid):
		PhysicsServer3D.body_set_space(body.get_rid(), RID())
	if _space.is_valid():
		PhysicsServer3D.free_rid(_space)
	_space = RID()
	_held = []
	_lined_up = []


## GodotPhysics3D lists kinematic bodies apart from the still ones, in the order that they came.
func _enter_again(bodies: Array) -> void:
	for body: PhysicsBody3D in _lined_up:
		PhysicsServer3D.body_set_space(body.get_rid(), RID())
	_take_in_changes()
	for body: PhysicsBody3D in bodies:
		var rid := body.get_rid()
		PhysicsServer3D.body_set_mode(rid, PhysicsServer3D.BODY_MODE_STATIC)
		PhysicsServer3D.body_set_state(rid, PhysicsServer3D.BODY_STATE_TRANSFORM, body.global_transform)
		PhysicsServer3D.body_set_mode(rid, PhysicsServer3D.BODY_MODE_KINEMATIC)
		if body is StaticBody3D:
			body.constant_linear_velocity = body.constant_linear_velocity
			body.constant_angular_velocity = body.constant_angular_velocity
		PhysicsServer3D.body_set_space(rid, _space)


## Both engines put off work on new shapes and bodies until something needs them.
func _take_in_changes() -> void:
	if _is_jolt:
		PhysicsServer3D.space_get_direct_state(_space).intersect_point(PhysicsPointQueryParameters3D.new())
	else:
		PhysicsServer3D.body_apply_central_impulse(_held[0].get_rid(), Vector3.ZERO)
