// What is cut away or faded so that the mover can be seen. Shared by faces and edges.
uniform vec4 eye;
uniform vec3 forward;
uniform vec4 focus;     // the mover's centre; w is the radius of the window in a mesh, or 0 for none
uniform float cut;      // the depth before which scenery is cut away
uniform float lid;      // the height above which meshes are cut away
uniform vec2 haze;      // the depth at which scenery starts to fade, and 1 / the distance it takes
uniform vec3 background;

// 1 on the line from the eye to the mover, and 0 outside the window around that line.
float in_window(vec3 place) {
    vec3 sight = focus.xyz - eye.xyz;
    float along = dot(place - eye.xyz, sight) / dot(sight, sight);
    float aside = length(place - eye.xyz - sight * along) / max(along * focus.w, 1e-6);
    return 1.0 - smoothstep(0.8, 1.0, aside);
}

float haziness(float depth) {
    float far = max(depth - haze.x, 0.0) * haze.y;
    return 0.8 * far / (1.0 + far);
}
