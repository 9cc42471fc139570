// Finds a vertex's solid, for both faces and edges. Places are relative to the camera's target, so that floats
// are enough anywhere in the world.
layout(location = 2) in int code; // 8 times the solid's number, 4 on a round shape's rim, and an edge's corner

uniform sampler2D solids; // five texels each, and 256 to a line: see SolidRow
uniform float row_shift;  // from the solid that a shared mesh was stored for, to the first one drawn
uniform vec3 target_cell;
uniform vec3 target_rest;
uniform float cell_size;
uniform mat4 projection;

vec4 row_texel(int which) {
    int row = (code >> 3) + int(row_shift) + gl_InstanceID;
    return texelFetch(solids, ivec2((row & 255) * 5 + which, row >> 8), 0);
}

vec3 origin_of(vec4 cell, vec4 rest) {
    return (cell.xyz - target_cell) * cell_size + (rest.xyz - target_rest);
}

vec3 turned(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}
