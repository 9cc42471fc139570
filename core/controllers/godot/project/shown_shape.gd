@tool
extends CollisionShape3D
## Draws its shape, with squares of 1 m. Take the script off when the body has a model of its own.

@export var color := Color(0.56, 0.58, 0.62)
@export var squares := true
## The triangles of a convex hull, which its shape does not give.
@export var hull_faces := PackedVector3Array()

var _view: MeshInstance3D


func _ready() -> void:
	if DisplayServer.get_name() == "headless":
		return
	_view = MeshInstance3D.new()
	_view.material_override = _material()
	add_child(_view)
	shape.changed.connect(_draw_shape)
	_draw_shape()


func _material() -> Material:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	if squares:
		# A tint of its own, so that it stands out from its neighbours.
		var hue := fmod(get_parent().get_index() * 0.618 + 0.6, 1.0)
		material.albedo_color = color.lerp(Color.from_hsv(hue, 0.6, 0.5), 0.25)
		var image := Image.create_from_data(2, 2, false, Image.FORMAT_L8, PackedByteArray([255, 225, 225, 255]))
		material.albedo_texture = ImageTexture.create_from_image(image)
		material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
		material.uv1_triplanar = true
		material.uv1_triplanar_sharpness = 8.0
		material.uv1_scale = Vector3.ONE / 2.0
	return material


func _draw_shape() -> void:
	var mesh: Mesh
	if shape is BoxShape3D:
		mesh = BoxMesh.new()
		mesh.size = shape.size
	elif shape is SphereShape3D or shape is CapsuleShape3D:
		mesh = CapsuleMesh.new()
		mesh.radius = shape.radius
		mesh.height = shape.height if shape is CapsuleShape3D else 2.0 * shape.radius
	else:
		var surface := SurfaceTool.new()
		surface.begin(Mesh.PRIMITIVE_TRIANGLES)
		surface.set_smooth_group(-1)
		var corners: PackedVector3Array = shape.get_faces() if shape is ConcavePolygonShape3D else hull_faces
		# Godot's triangles are clockwise from the front.
		for i in range(corners.size() - 1, -1, -1):
			surface.add_vertex(corners[i])
		surface.generate_normals()
		mesh = surface.commit()
	_view.mesh = mesh
