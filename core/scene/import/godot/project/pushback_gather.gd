extends SceneTree
## Copies a scene and the resources that it uses into this project, and leaves every script behind. Even loading a
## script runs some of it, so the game's own project is never opened.
## Arguments: the game's folder, and the scene as res://...

const MODELS := ["glb", "gltf", "obj", "fbx", "dae", "blend", "escn"]
const RESOURCES := ["tscn", "scn", "tres", "res", "meshlib", "mesh", "shape", "curve"]

var game: String
var taken := {}
var paths_by_uid := {}
var needs_import := false


func _init() -> void:
	game = OS.get_cmdline_user_args()[0]
	var settings := read_settings("res://project.godot")
	say({
		"type": "project",
		"gravity": settings.get_value("physics", "3d/default_gravity", 9.8),
		"rate": settings.get_value("physics", "common/physics_ticks_per_second", 60),
		"physics_engine": settings.get_value("physics", "3d/physics_engine", ""),
	})
	take(OS.get_cmdline_user_args()[1], "")
	say({"type": "done", "needs_import": needs_import, "config_version": settings.get_value("", "config_version", 5)})
	quit()


func say(message: Dictionary) -> void:
	print(JSON.stringify(message))


func in_game(path: String) -> String:
	return game.path_join(path.trim_prefix("res://"))


func read_settings(path: String) -> ConfigFile:
	var settings := ConfigFile.new()
	if FileAccess.file_exists(in_game(path)):
		settings.parse(without_scripts(FileAccess.get_file_as_bytes(in_game(path))).get_string_from_utf8())
	return settings


## Puts the game's file at `path`. One that has moved since the scene was saved is found by its uid.
func take(path: String, uid: String) -> void:
	path = path.simplify_path()
	var extension := path.get_extension().to_lower()
	if taken.has(path) or not (extension in MODELS or extension in RESOURCES):
		return
	taken[path] = true
	var source := path if FileAccess.file_exists(in_game(path)) else path_of_uid(uid)
	if source.is_empty() or not is_inside(path):
		say({"type": "left_out", "name": path, "reason": "missing from the project"})
	elif extension in MODELS:
		take_model(source, path)
	else:
		take_resource(source, path)


func is_inside(path: String) -> bool:
	return path.begins_with("res://") and not ".." in path.split("/")


func take_resource(source: String, path: String) -> void:
	var bytes := FileAccess.get_file_as_bytes(in_game(source))
	if bytes.slice(0, 4).get_string_from_ascii() == "RSCC":
		store_compressed(path, bytes)
	else:
		store(path, without_scripts(bytes))
	for dependency in ResourceLoader.get_dependencies(path):
		# Either a path, or uid::type::path.
		var parts := dependency.split("::")
		take(parts[2] if parts.size() > 2 else parts[0], parts[0])


## What Godot's editor last made of a model is used if it is up to date: the game's import scripts have shaped it.
func take_model(source: String, path: String) -> void:
	var options := read_settings(source + ".import")
	var made: String = options.get_value("remap", "path", "")
	var sum: String = read_settings(made.get_basename() + ".md5").get_value("", "source_md5", "")
	if is_inside(made) and FileAccess.file_exists(in_game(made)) and sum == FileAccess.get_md5(in_game(source)):
		take_resource(made, made)
		store(path + ".remap", ('[remap]\npath="%s"\n' % made.c_escape()).to_utf8_buffer())
		return
	if path.get_extension() == "blend":
		say({"type": "left_out", "name": source, "reason": "not imported yet. Open the project in Godot once"})
		return
	needs_import = true
	var bytes := FileAccess.get_file_as_bytes(in_game(source))
	store(path, without_scripts(bytes) if path.get_extension() == "escn" else bytes)
	if path.get_extension() == "gltf":
		take_buffers(source, path, JSON.parse_string(bytes.get_string_from_utf8()))
	if not options.has_section("params"):
		return
	if options.get_value("params", "import_script/path", ""):
		say({"type": "warning", "text": "%s has an import script, which was not run. Open the project in Godot once, and import again" % source})
	for key in ["import_script/path", "nodes/root_script"]:
		options.set_value("params", key, null)
	# Pictures are slow to import, and nothing collides with them.
	options.set_value("params", "gltf/embedded_image_handling", 0)
	options.set_value("params", "meshes/generate_lods", false)
	options.set_value("params", "meshes/light_baking", 0)
	# These name files for the import to write.
	var subresources: Dictionary = options.get_value("params", "_subresources", {})
	options.set_value("params", "_subresources", {"nodes": subresources.get("nodes", {})})
	store(path + ".import", options.encode_to_text().to_utf8_buffer())


func take_buffers(source: String, path: String, gltf: Variant) -> void:
	for buffer: Dictionary in gltf.get("buffers", []) if gltf is Dictionary else []:
		var name: String = buffer.get("uri", "data:").uri_decode()
		var copy := path.get_base_dir().path_join(name).simplify_path()
		if not name.begins_with("data:") and is_inside(copy):
			store(copy, FileAccess.get_file_as_bytes(in_game(source.get_base_dir().path_join(name))))


func path_of_uid(uid: String) -> String:
	if paths_by_uid.is_empty():
		find_uids("res://", RegEx.create_from_string('uid="(uid://\\w+)"'))
	return paths_by_uid.get(uid, "")


func find_uids(folder: String, pattern: RegEx) -> void:
	var entries := DirAccess.open(in_game(folder))
	if entries == null:
		return
	for name in entries.get_files():
		if name.get_extension() in ["tscn", "tres", "import"]:
			var file := FileAccess.open(in_game(folder.path_join(name)), FileAccess.READ)
			var found := pattern.search(file.get_buffer(300).get_string_from_ascii()) if file else null
			if found:
				paths_by_uid[found.get_string(1)] = folder.path_join(name).trim_suffix(".import")
	for name in entries.get_directories():
		if not entries.is_link(name):
			find_uids(folder.path_join(name), pattern)


## Turns built-in scripts into plain resources. The two names are of one length, so a binary file's offsets hold.
func without_scripts(bytes: PackedByteArray) -> PackedByteArray:
	var script := "GDScript".to_ascii_buffer()
	var plain := "Resource".to_ascii_buffer()
	var at := bytes.find(script[0])
	while at >= 0:
		if bytes.slice(at, at + script.size()) == script:
			for i in plain.size():
				bytes[at + i] = plain[i]
		at = bytes.find(script[0], at + 1)
	return bytes


func store(path: String, bytes: PackedByteArray) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


## A compressed resource differs from what open_compressed reads and writes only in its first four bytes.
func store_compressed(path: String, bytes: PackedByteArray) -> void:
	store(path, "GCPF".to_ascii_buffer() + bytes.slice(4))
	var file := FileAccess.open_compressed(path, FileAccess.READ)
	var content := file.get_buffer(file.get_length()) if file else PackedByteArray()
	file = FileAccess.open_compressed(path, FileAccess.WRITE)
	file.store_buffer(without_scripts(content))
	file.close()
	store(path, "RSCC".to_ascii_buffer() + FileAccess.get_file_as_bytes(path).slice(4))
