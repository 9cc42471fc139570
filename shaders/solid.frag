// Matt faces. The light is fixed in the world, so a face keeps its tone as the camera turns.
in vec3 place;
in vec3 smooth_normal;
flat in vec4 tint;
flat in float role;

uniform bool veil;   // draw only what the first pass left out, faintly
uniform bool dark;
uniform float opacity;
uniform float shadow; // the radius of the mover's shadow

out vec4 pixel;

void main() {
    vec3 normal = cross(dFdx(place), dFdy(place));
    if (dot(smooth_normal, smooth_normal) > 0.1) normal = smooth_normal;
    else if (dot(normal, eye.xyz - place * eye.w) < 0.0) normal = -normal;
    normal = normalize(normal);

    bool scenery = role > 0.5;
    float depth = dot(place, forward);
    vec3 to_focus = focus.xyz - place;
    float hidden = scenery && depth < cut ? 1.0 : 0.0;
    // A face can hide the mover only if the mover is behind its plane, and it is the nearer of the two.
    if (role > 1.5 && focus.w > 0.0)
        hidden = in_window(place) * smoothstep(0.0, 0.12, -dot(normal, normalize(to_focus))) *
                 smoothstep(-0.3, 0.0, dot(to_focus, forward) / focus.w);
    float below_lid = role > 1.5 ? lid - place.y : 1e30;
    float rim = clamp(2.0 - below_lid / (fwidth(place.y) + 1e-9), 0.0, 1.0);
    if (below_lid < 0.0) {
        hidden = 1.07;
        rim = 0.0;
    }
    if ((hidden > 0.0) != veil) discard;

    float light = 0.5 + 0.5 * dot(normal, vec3(-0.48, 0.6, 0.64));
    vec3 color = tint.rgb * (dark ? 0.5 + 0.55 * light : 0.76 + 0.28 * light);
    if (scenery) {
        // Level ground stays near the background, so that what is drawn on it stands out. Lower is darker.
        float level = normal.y * normal.y;
        float lower = -0.2 * eye.w * place.y / (1.5 + abs(place.y));
        color = mix(color, background, (dark ? 0.2 : 0.1) + (0.42 + (dark ? lower : -lower)) * level * level);
        if (normal.y > 0.3 && to_focus.y > 0.0)
            color *= 1.0 - (dark ? 0.35 : 0.14) * (1.0 - smoothstep(0.7 * shadow, 1.15 * shadow + 1e-6, length(to_focus.xz)));
        color = mix(mix(color, vec3(dark ? 0.75 : 0.3), rim), background, haziness(depth));
    }
    pixel = vec4(color, opacity * tint.a * (1.0 - 0.88 * hidden));
}
