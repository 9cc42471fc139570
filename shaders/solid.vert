// Places a solid's vertex, for both its faces and its edges. Positions come out relative to the camera's
// target, so that floats are enough anywhere in the world.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal; // zero on flat faces
layout(location = 2) in int code;    // twice the solid's number, plus 1 on the rim of a round shape

uniform samplerBuffer solids; // five texels each: see SolidRow
uniform float row_shift;      // from the solid that a shared mesh was stored for, to the first one drawn
uniform vec3 target_cell;
uniform vec3 target_rest;
uniform float cell_size;
uniform mat4 projection;
uniform vec4 eye; // w is 0 without perspective, and xyz then points at the viewer

out Vertex {
    vec3 place;
    vec3 normal;
    flat vec4 color;
    flat vec4 outline;
    flat vec2 style; // x: 0 mover, 1 scenery, 2 mesh; y: the outline's width
} vertex;

vec3 turned(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// A rim's vertex holds a radius and a height in `position`, and a cosine and a sine in `normal`.
vec3 on_rim(vec3 centre, vec3 axis) {
    centre += axis * position.y;
    vec3 to_eye = eye.xyz - centre * eye.w;
    float share = min(eye.w * position.x * position.x / dot(to_eye, to_eye), 1.0);
    vec3 across = normalize(cross(axis, normalize(to_eye)) + vec3(1e-6, 0.0, 0.0));
    vec3 along = cross(normalize(to_eye), across);
    vec3 rim = centre + to_eye * share + (across * normal.x + along * normal.y) * position.x * sqrt(1.0 - share);
    // Moved along the line of sight, so that the shape does not hide the inner half of its own outline.
    return rim + normalize(eye.xyz - rim * eye.w) * position.x * 0.35;
}

void main() {
    int row = ((code >> 1) + int(row_shift) + gl_InstanceID) * 5;
    vec4 cell = texelFetch(solids, row);
    vec4 rest = texelFetch(solids, row + 1);
    vec4 rotation = texelFetch(solids, row + 2);
    vec3 origin = (cell.xyz - target_cell) * cell_size + (rest.xyz - target_rest);
    vertex.place = origin + turned(rotation, position);
#ifdef EDGES
    if ((code & 1) == 1) vertex.place = on_rim(origin, turned(rotation, vec3(0.0, 1.0, 0.0)));
    vertex.outline = texelFetch(solids, row + 4);
#else
    vertex.normal = turned(rotation, normal);
    vertex.color = texelFetch(solids, row + 3);
#endif
    vertex.style = vec2(cell.w, rest.w);
    gl_Position = projection * vec4(vertex.place, 1.0);
}
