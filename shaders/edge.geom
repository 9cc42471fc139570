// Widens an edge into a strip of constant width on the screen.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in Vertex {
    vec3 place;
    vec3 normal;
    flat vec4 color;
    flat vec4 outline;
    flat vec2 style;
} ends[];

uniform vec2 half_size; // of the picture, in pixels
uniform float scale;

out vec3 place;
out vec2 across; // pixels from the middle of the line, times w; and w
flat out vec4 color;
flat out vec2 style;

void main() {
    vec4 clip[2] = vec4[](gl_in[0].gl_Position, gl_in[1].gl_Position);
    vec3 world[2] = vec3[](ends[0].place, ends[1].place);
    float ahead_0 = clip[0].z + clip[0].w;
    float ahead_1 = clip[1].z + clip[1].w;
    if (ahead_0 < 0.0 && ahead_1 < 0.0) return;
    if (ahead_0 < 0.0 || ahead_1 < 0.0) {
        float share = ahead_0 / (ahead_0 - ahead_1);
        vec4 cut_clip = mix(clip[0], clip[1], share);
        vec3 cut_world = mix(world[0], world[1], share);
        if (ahead_0 < 0.0) {
            clip[0] = cut_clip;
            world[0] = cut_world;
        } else {
            clip[1] = cut_clip;
            world[1] = cut_world;
        }
    }
    vec2 way = (clip[1].xy / clip[1].w - clip[0].xy / clip[0].w) * half_size;
    if (dot(way, way) < 0.01) return;
    float reach = ends[0].style.y * scale * 0.5 + 0.5;
    vec2 side = normalize(vec2(-way.y, way.x)) * reach / half_size;
    for (int i = 0; i < 4; ++i) {
        float hand = float(i & 1) * 2.0 - 1.0;
        vec4 end = clip[i >> 1];
        gl_Position = end + vec4(side * hand * end.w, 0.0, 0.0);
        place = world[i >> 1];
        across = vec2(hand * reach, 1.0) * end.w;
        color = ends[0].outline;
        style = vec2(ends[0].style.x, reach);
        EmitVertex();
    }
}
