// Flat shapes and text, placed in pixels from the top left.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 coordinates;
layout(location = 2) in vec4 tint;

uniform vec2 half_size;

out vec2 uv;
flat out vec4 color;

void main() {
    uv = coordinates;
    color = tint;
    gl_Position = vec4(position / half_size - 1.0, 0.0, 1.0);
}
