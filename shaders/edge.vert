// Places one corner of the strip that an edge is widened into, which has a constant width on the screen.
layout(location = 0) in vec3 first_end;
layout(location = 1) in vec3 second_end;

uniform vec4 eye;       // w is 0 without perspective, and xyz then points at the viewer
uniform vec2 half_size; // of the picture, in pixels
uniform float scale;

out vec3 place;
out vec2 across; // pixels from the middle of the line, times w; and w
flat out vec4 color;
flat out vec2 style; // x: 0 mover, 1 scenery, 2 mesh; y: how far the line reaches from its middle

// An end on a rim holds a point of a circle in xy, and that circle's place along the axis in z.
vec3 on_rim(vec3 end, vec3 centre, vec3 axis) {
    float radius = length(end.xy);
    centre += axis * end.z;
    vec3 to_eye = eye.xyz - centre * eye.w;
    float share = min(eye.w * radius * radius / dot(to_eye, to_eye), 1.0);
    vec3 sight = normalize(to_eye);
    vec3 aside = normalize(cross(axis, sight) + vec3(1e-6, 0.0, 0.0));
    vec3 rim = centre + to_eye * share + (aside * end.x + cross(sight, aside) * end.y) * sqrt(1.0 - share);
    // Moved along the line of sight, so that the shape does not hide the inner half of its own outline.
    return rim + normalize(eye.xyz - rim * eye.w) * radius * 0.35;
}

void main() {
    vec4 cell = row_texel(0);
    vec4 rest = row_texel(1);
    vec4 rotation = row_texel(2);
    vec3 origin = origin_of(cell, rest);
    vec3 from = origin + turned(rotation, first_end);
    vec3 to = origin + turned(rotation, second_end);
    if ((code & 4) != 0) {
        vec3 axis = turned(rotation, vec3(0.0, 1.0, 0.0));
        from = on_rim(first_end, origin, axis);
        to = on_rim(second_end, origin, axis);
    }

    // An end before the near plane has no place on the screen, so the edge is cut there.
    vec4 from_clip = projection * vec4(from, 1.0);
    vec4 to_clip = projection * vec4(to, 1.0);
    vec2 ahead = vec2(from_clip.z + from_clip.w, to_clip.z + to_clip.w);
    if (ahead.x < 0.0 != ahead.y < 0.0) {
        float share = ahead.x / (ahead.x - ahead.y);
        vec4 cut_clip = mix(from_clip, to_clip, share);
        vec3 cut = mix(from, to, share);
        if (ahead.x < 0.0) {
            from_clip = cut_clip;
            from = cut;
        } else {
            to_clip = cut_clip;
            to = cut;
        }
    }

    vec2 way = (to_clip.xy / to_clip.w - from_clip.xy / from_clip.w) * half_size;
    float reach = rest.w * scale * 0.5 + 0.5;
    float hand = float(code & 1) * 2.0 - 1.0;
    bool second = (code & 2) != 0;
    vec4 end = second ? to_clip : from_clip;
    vec2 side = normalize(vec2(-way.y, way.x)) * reach / half_size;
    // All four corners of an edge that does not show go to one point outside the picture.
    bool shows = max(ahead.x, ahead.y) >= 0.0 && dot(way, way) >= 0.01;
    gl_Position = shows ? end + vec4(side * hand * end.w, 0.0, 0.0) : vec4(2.0, 2.0, 2.0, 1.0);
    place = second ? to : from;
    across = vec2(hand * reach, 1.0) * end.w;
    color = row_texel(4);
    style = vec2(cell.w, reach);
}
