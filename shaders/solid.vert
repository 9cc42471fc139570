// Places a vertex of a solid's faces.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 stored_normal; // zero on flat faces

out vec3 place;
out vec3 smooth_normal;
flat out vec4 tint;
flat out float role; // 0 mover, 1 scenery, 2 mesh

void main() {
    vec4 cell = row_texel(0);
    vec4 rotation = row_texel(2);
    place = origin_of(cell, row_texel(1)) + turned(rotation, position);
    smooth_normal = turned(rotation, stored_normal);
    tint = row_texel(3);
    role = cell.w;
    gl_Position = projection * vec4(place, 1.0);
}
