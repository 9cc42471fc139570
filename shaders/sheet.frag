// With uv.y below zero this is a stroke: uv.x is the distance from its middle, and -uv.y how far it reaches.
// Otherwise uv is a texel of the glyphs, or of a bitmap.
in vec2 uv;
flat in vec4 color;

uniform sampler2D image;
uniform bool glyphs; // the image holds only coverage, as red

out vec4 pixel;

void main() {
    if (uv.y < 0.0) {
        pixel = vec4(color.rgb, color.a * clamp(-uv.y - abs(uv.x), 0.0, 1.0));
        return;
    }
    vec4 texel = texelFetch(image, ivec2(uv), 0);
    pixel = color * (glyphs ? vec4(1.0, 1.0, 1.0, texel.r) : texel);
}
