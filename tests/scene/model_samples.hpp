// One small level in each format that can be imported.
#pragma once

#include <string>

namespace pushback::test {

/// A closed room, 10 m square and 3 m tall, facing inwards, with a 2 m block in its middle.
std::string room_obj();
/// A 2 m square that two nodes scale by 5 and raise by 2. Its buffer is in the file named.
std::string square_gltf(const std::string& buffer_file);
std::string square_buffer();
std::string square_glb();
/// A quad from (0, 0) to (400, 600) at a height of 100, in centimetres with Z up.
std::string quad_fbx();
/// The same quad in centimetres with Y up.
std::string quad_binary_fbx();
/// room_obj, through Assimp's exporter.
std::string room_fbx();
/// The same in version 1 of GLB.
std::string room_old_glb();
/// From (-3, 1, -1) to (3, 1, 1), through Draco's encoder.
std::string draco_rectangle();

} // namespace pushback::test
