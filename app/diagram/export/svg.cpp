#include "app/diagram/export/svg.hpp"

#include "app/diagram/layout/painted_solids.hpp"
#include "app/diagram/layout/typeface.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// `role` is "fill" or "stroke".
std::string svg_paint(const char* role, const Color& color) {
    const std::uint32_t bytes = packed(color);
    std::string text =
        fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", role, bytes & 255, bytes >> 8 & 255, bytes >> 16 & 255);
    if (color.a < 1) text += fmt::format(R"( {}-opacity="{:.3f}")", role, color.a);
    return text;
}

std::string svg_element(const SheetShape& shape) {
    std::string text = shape.closed ? "<polygon points=\"" : "<polyline points=\"";
    for (const Vec2& point : shape.points)
        text += fmt::format("{:.2f},{:.2f} ", point.x, point.y);
    text.back() = '"';
    if (shape.fill.a > 0) text += svg_paint("fill", shape.fill);
    const Stroke& stroke = shape.stroke;
    if (stroke.color.a > 0 && stroke.width > 0) {
        text += svg_paint("stroke", stroke.color) + fmt::format(R"( stroke-width="{:g}")", stroke.width);
        if (stroke.dash > 0)
            text += fmt::format(R"( stroke-dasharray="{:g} {:g}")", stroke.dash, dash_gap(stroke));
    }
    return text + "/>\n";
}

std::string svg_element(const SheetSegments& segments) {
    std::string text = "<path d=\"";
    for (std::size_t i = 0; i < segments.ends.size(); ++i)
        text +=
            fmt::format("{}{:.2f},{:.2f}", i % 2 == 0 ? 'M' : 'L', segments.ends[i].x, segments.ends[i].y);
    return text +
           fmt::format(R"(" stroke-width="{:g}" stroke-linecap="round"{}/>)", segments.stroke.width,
                       svg_paint("stroke", segments.stroke.color)) +
           '\n';
}

/// The length is given, so that text fits its plate in whatever font the viewer has.
std::string svg_element(const SheetText& text) {
    const char* face = text.fixed_width ? R"( font-family="DejaVu Sans Mono, monospace")"
                       : text.bold      ? R"( font-weight="600")"
                                        : "";
    return fmt::format(
        R"(<text x="{:.2f}" y="{:.2f}" font-size="{:g}"{} textLength="{:.2f}" lengthAdjust="spacingAndGlyphs" xml:space="preserve"{}>{}</text>)"
        "\n",
        text.pen.x, text.pen.y, text.size, face, text_width(text.text, text.size, text.face()),
        svg_paint("fill", text.color), xml_escaped(text.text));
}

void append_svg_sheet(std::string& svg, const Sheet& sheet) {
    for (const Bitmap& bitmap : sheet.bitmaps)
        svg += fmt::format(
            R"(<image x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" preserveAspectRatio="none" )"
            R"(style="image-rendering:pixelated" href="{}"/>)"
            "\n",
            bitmap.corner.x, bitmap.corner.y, bitmap.size.x, bitmap.size.y,
            png_data_url(encode_png(*bitmap.image)));
    for (const auto& item : sheet.items)
        svg += std::visit([](const auto& content) { return svg_element(content); }, item);
}

std::string svg_background(const Color& color) {
    return R"(<rect width="100%" height="100%")" + svg_paint("fill", color) + "/>\n";
}

} // namespace

std::string picture_svg(const Picture& picture, double scale) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:g}" height="{:g}" viewBox="0 0 {:g} {:g}" fill="none" )"
        R"(stroke-linejoin="round" font-family="Inter, IPAexGothic, Helvetica, Arial, sans-serif" role="img">)"
        "\n",
        picture.size.x * scale, picture.size.y * scale, picture.size.x, picture.size.y);
    const bool described = !picture.alt.empty() || picture.panes.empty();
    svg += "<title>" + xml_escaped(described ? picture.alt : diagram_words(picture.panes[0].diagram)) +
           "</title>\n";
    svg += svg_background(picture.backdrop);
    for (const Pane& pane : picture.panes) {
        if (!pane.camera.orthographic())
            throw InputError("SVG is for the top, side and 2d views; choose one of those, or write a PNG");
        svg += fmt::format(R"(<svg x="{:g}" y="{:g}" width="{:g}" height="{:g}">)"
                           "\n",
                           pane.corner.x, pane.corner.y, pane.camera.size.x, pane.camera.size.y);
        svg += svg_background(pane.diagram.palette.background);
        if (pane.camera.view != View::two_d) append_svg_sheet(svg, lay_out_solids(pane.diagram, pane.camera));
        append_svg_sheet(svg, lay_out(pane.diagram, pane.camera, pane.main));
        svg += "</svg>\n";
    }
    return svg + "</svg>\n";
}

} // namespace pushback
