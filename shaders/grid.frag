// Lines a pixel wide, which fade with distance and where they crowd together.
in vec2 place;

uniform vec2 extent;
uniform vec2 phase; // of the target, within a coarse cell
uniform float spacing;
uniform float fine; // how strongly the fine lines show
uniform float scale;
uniform vec3 color;

out vec4 pixel;

float lines(vec2 cells, vec2 per_pixel) {
    vec2 away = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    vec2 cover = clamp(0.5 + 0.5 * scale - away, 0.0, 1.0) * clamp(1.25 - 5.0 * scale * per_pixel, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main() {
    vec2 cells = (place + phase) / spacing;
    vec2 along_x = dFdx(cells);
    vec2 along_y = dFdy(cells);
    vec2 per_pixel = sqrt(along_x * along_x + along_y * along_y) + 1e-9;
    float strength = max(0.2 * fine * lines(cells, per_pixel), (0.2 + 0.08 * fine) * lines(cells * 0.1, per_pixel * 0.1));
    float fade = max(1.0 - length(place) / extent.x, 0.0);
    pixel = vec4(color, strength * fade * fade);
}
