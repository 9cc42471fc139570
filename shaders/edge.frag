// A smooth outline. Where its solid is cut away, a trace of it is left.
in vec3 place;
in vec2 across;
flat in vec4 color;
flat in vec2 style;

uniform float trace; // the opacity of what is cut away
uniform float bold;  // outlines that reach further than this are lit or selected

out vec4 pixel;

void main() {
    float alpha = color.a * clamp(style.y - abs(across.x / across.y), 0.0, 1.0);
    if (style.x > 0.5) {
        float depth = dot(place, forward);
        bool lit = style.y > bold;
        if (depth < cut) alpha *= lit ? 0.4 : trace;
        if (style.x > 1.5 && place.y > lid) alpha *= 0.1;
        if (!lit) alpha *= 1.0 - haziness(depth);
        if (style.x > 1.5 && focus.w > 0.0 && depth < dot(focus.xyz, forward) && place.y > focus.y)
            alpha *= 1.0 - 0.7 * in_window(place);
    }
    pixel = vec4(color.rgb, alpha);
}
