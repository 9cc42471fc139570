// A level square around the camera's target.
uniform mat4 projection;
uniform vec2 extent; // its half width, and its height above the target

out vec2 place;

void main() {
    place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * extent.x;
    gl_Position = projection * vec4(place.x, extent.y, place.y, 1.0);
}
