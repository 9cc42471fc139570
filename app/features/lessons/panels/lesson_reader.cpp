// A lesson over the whole window: pictures, arithmetic, the caption and the controls to try.
#include "app/editor/commands/icons.hpp"
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_names.hpp"
#include "app/features/lessons/panels/excerpt_box.hpp"
#include "app/features/lessons/panels/figure_handles.hpp"
#include "app/features/lessons/panels/lessons_panels.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/paragraph.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/text/strings.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

struct ReaderPane {
    Picture picture;
    Excerpt code;
    Excerpt sums;
    ExcerptBox code_box;
    ExcerptBox sums_box;
};

/// What the panes show, kept until something changes.
struct ReaderPanes {
    std::array<ReaderPane, 4> panes;
    std::tuple<std::uint64_t, Language, bool> made_for; ///< the player's revision, and whether it has sums
    std::uint64_t version = 0;                          ///< of the pictures
};

struct ReaderSizes {
    float caption = 0; ///< pixels
    float sums = 0;
    float code = 0;
    double zoom = 1; ///< of the pictures' lines and labels
};

/// Type follows the screen's height, so that the back of a room sees the same on any projector.
ReaderSizes reader_sizes(const LessonPlayer& player) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float unit = std::min(screen.y / 768, screen.x / 1024);
    const float grown = std::pow(1.15F, static_cast<float>(player.text_steps));
    const float type = player.presenting ? unit : (narrow_screen() ? 0.68F : 0.78F) * ui_scale();
    return {30 * type, std::round(32 * type * grown), std::round(23.5F * type * grown),
            player.presenting ? 1.5 * unit / ui_scale() : std::clamp(1.25 * unit / ui_scale(), 1.0, 1.4)};
}

/// On the last page, a button to what comes next. It ends at `right`, and returns where it begins.
float reader_way_on(Editor& editor, ImVec2 at, float right) {
    const LibraryEntry* next = next_lesson(editor.scene());
    const std::string label =
        next != nullptr ? tr(Phrase{"Next: {0}", {lesson_title(next->scene)}}) : tr("Gallery");
    const float left =
        right - ImGui::CalcTextSize(label.c_str()).x - 2 * ImGui::GetStyle().FramePadding.x - em();
    ImGui::SetCursorScreenPos({std::max(left, at.x), at.y});
    if (primary_button(label.c_str())) editor.run(next != nullptr ? "lessons.next" : "lessons.gallery");
    return left;
}

void reader_header(Editor& editor, const LessonPlayer& player) {
    const std::size_t count = editor.scene().presentation.lesson.pages.size();
    const std::string place = std::to_string(player.page() + 1) + " / " + std::to_string(count);
    const float button = ImGui::GetFrameHeight();
    std::vector<const char*> commands{"lessons.gallery", "lessons.language", "lessons.export_page",
                                      "lessons.explore", "lessons.present"};
    if (narrow_screen()) commands.resize(2); // to leave room for the title
    const float buttons =
        static_cast<float>(commands.size() + 3) * button + ImGui::CalcTextSize(place.c_str()).x + em(1.6F);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float start = at.x + ImGui::GetContentRegionAvail().x - buttons;
    const float title_end = player.page() + 1 == count ? reader_way_on(editor, at, start) : start;
    draw_clipped_text({at.x + em(0.2F), at.y + ImGui::GetStyle().FramePadding.y}, title_end, theme().text,
                      lesson_title(editor.scene()));
    ImGui::SetCursorScreenPos({start, at.y});
    command_button(editor, "lessons.previous");
    ImGui::SameLine(0, em(0.3F));
    ImGui::TextUnformatted(place.c_str());
    name_widget("Page", place);
    ImGui::SameLine(0, em(0.3F));
    command_button(editor, "lessons.next");
    ImGui::SameLine(0, em());
    for (const char* id : commands) {
        command_button(editor, id);
        ImGui::SameLine(0, 0);
    }
    command_button(editor, "lessons.leave");
}

/// "ship insets: Right". Keys that every reader can take for granted are left out.
std::string control_label(const std::string& path, const Field& field) {
    const std::vector<std::string_view> parts = split_text(path, '.');
    const std::size_t own_parts = field.components > 1 ? 2 : 1;
    std::string owner;
    for (std::size_t i = 0; i + own_parts < parts.size(); ++i) {
        const std::string_view key = parts[i].substr(0, parts[i].find('['));
        const std::string name = language() == Language::japanese ? japanese_name(key) : "";
        if (key != "settings" && key != "solver" && key != "input")
            owner.append(owner.empty() ? "" : " ").append(name.empty() ? key : name);
    }
    std::string label = (owner.empty() ? "" : owner + ": ") + tr(field.label);
    if (field.components > 1) label.append(" ").append(parts.back());
    return label;
}

/// The new value, if the reader changed it.
std::optional<std::string> control_input(const std::string& path, const NumberRef& target) {
    const Field& field = *target.field;
    double number = target.get();
    if (field.kind == FieldKind::flag) {
        bool on = number != 0;
        const bool changed = ImGui::Checkbox(("##" + path).c_str(), &on);
        name_widget(path, on ? "on" : "off");
        if (changed) return on ? "true" : "false";
        return {};
    }
    if (field.kind == FieldKind::choice) {
        auto index = static_cast<int>(number);
        ImGui::SetNextItemWidth(em(6.6F));
        if (choice_input(path.c_str(), index, field.choices))
            return field.choices[static_cast<std::size_t>(index)];
        return {};
    }
    const bool whole = field.whole || field.kind == FieldKind::integer;
    const std::string_view unit = field.units;
    const NumberStyle style{field.units, field.clamp(field.low), field.high, whole,
                            whole || unit.starts_with("px") || unit.starts_with("deg") ? 0.2 : 0.01};
    ImGui::SetNextItemWidth(em(4.8F));
    if (number_input(path.c_str(), number, style)) return number_text(number);
    return {};
}

void reader_controls(Editor& editor, LessonPlayer& player) {
    const std::vector<std::string> paths = player.stage()->page().controls;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(im_color(editor.palette().ink(editor.palette().yellow)), " %s", tr("Try:"));
    for (const std::string& path : paths) {
        // Only read: a change goes through the player, which stages the page again.
        const NumberRef target = value_at(const_cast<Scene&>(player.stage()->scene(0)), path);
        const std::string label = control_label(path, *target.field);
        const float width = ImGui::CalcTextSize(label.c_str()).x + em(8);
        if (ImGui::GetItemRectMax().x + width < right) ImGui::SameLine(0, em(0.8F));
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(label.c_str());
        tooltip(tr(target.field->help));
        ImGui::SameLine();
        if (const auto value = control_input(path, target))
            editor.attempt([&] { player.try_value(editor, {path, *value}); });
    }
}

void reader_transport(Editor& editor, LessonPlayer& player) {
    if (icon_button(player.moment().playing ? icon::pause : icon::play, "Play or pause the page"))
        player.toggle_play();
    for (const char* id : {"lessons.previous_step", "lessons.next_step"}) {
        ImGui::SameLine(0, 0);
        command_button(editor, id);
    }
    ImGui::SameLine();
    const int last = player.stage()->last_frame();
    const int frame = std::min(player.moment().frame.value_or(last), last);
    // A slider of whole numbers would have a knob half its length, in a run of one frame.
    auto place = static_cast<float>(frame);
    ImGui::SetNextItemWidth(-2 * ImGui::GetFrameHeight() - em(0.4F));
    if (ImGui::SliderFloat("##frame", &place, 0, static_cast<float>(last), "%.0f", ImGuiSliderFlags_NoInput))
        player.seek(static_cast<int>(std::lround(place)));
    name_widget("Lesson frame", std::to_string(frame) + ":" + std::to_string(player.moment().step));
    ImGui::SameLine(0, em(0.4F));
    if (icon_button(icon::calculator, "Show the arithmetic", player.arithmetic))
        editor.run("lessons.arithmetic");
    ImGui::SameLine(0, 0);
    command_button(editor, "lessons.reset");
}

void reader_picture(LessonPlayer& player, ReaderPanes& kept, std::size_t index, ImVec2 at, double zoom) {
    const ReaderPane& pane = kept.panes.at(index);
    const double scale = ui_scale() * zoom;
    for (std::size_t i = 0; i < pane.picture.panes.size(); ++i) {
        const Pane& view = pane.picture.panes[i];
        Camera camera = view.camera;
        if (i == 0) figure_handles(player, index, view, Vec2(at.x, at.y), scale);
        ImGui::SetCursorScreenPos(im_point(glm::round(Vec2(at.x, at.y) + view.corner * scale)));
        const std::string name =
            "lesson view " + std::to_string(index + 1) + (i > 0 ? "." + std::to_string(i) : "");
        if (diagram_view(name, view.diagram, camera, im_point(glm::round(camera.size * scale)), kept.version,
                         view.main, zoom) &&
            i == 0)
            player.look(camera);
    }
}

/// False if they were up to date.
bool read_excerpts(LessonPlayer& player, ReaderPanes& kept) {
    const std::tuple now(player.revision(), language(), player.arithmetic);
    if (std::exchange(kept.made_for, now) == now) return false;
    LessonStage& stage = *player.stage();
    for (std::size_t i = 0; i < stage.panes(); ++i) {
        kept.panes.at(i).code = page_code(stage, i, player.moment());
        kept.panes.at(i).sums = player.arithmetic ? page_sums(stage, i, player.moment()) : Excerpt();
    }
    return true;
}

void reader_panes(LessonPlayer& player, ReaderPanes& kept, ImVec2 at, ImVec2 room, const ReaderSizes& sizes) {
    const std::size_t count = player.stage()->panes();
    const bool changed = read_excerpts(player, kept);
    const auto any = [&](Excerpt ReaderPane::* excerpt) {
        return std::ranges::any_of(std::span(kept.panes).first(count),
                                   [&](const ReaderPane& pane) { return !(pane.*excerpt).lines.empty(); });
    };
    const float label_height = player.stage()->page().compare.empty() ? 0 : std::round(sizes.caption * 1.3F);
    const PageLayout layout =
        page_layout({room.x, room.y - label_height}, count, any(&ReaderPane::code), any(&ReaderPane::sums),
                    std::round(4 * ui_scale()), std::max(player.text_steps, 0) * 0.04);
    const double zoom = count > 1 ? std::max(sizes.zoom * 0.9, 1.0) : sizes.zoom;
    const Vec2 wanted = layout.picture / (ui_scale() * zoom);
    if (changed || kept.panes[0].picture.size != wanted) {
        std::vector<Picture> pictures = page_pictures(*player.stage(), player.moment(), wanted);
        for (std::size_t i = 0; i < count; ++i)
            kept.panes.at(i).picture = std::move(pictures[i]);
        ++kept.version;
    }
    const int scroll = std::exchange(player.scroll, 0);
    const float smaller = count > 1 ? 0.88F : 1;
    for (std::size_t i = 0; i < count; ++i) {
        ReaderPane& pane = kept.panes.at(i);
        const Vec2 corner(at.x + layout.pitch * static_cast<double>(i), at.y + label_height);
        const auto width = static_cast<float>(layout.picture.x);
        fitted_paragraph(player.stage()->label(i), sizes.caption * 0.9F, {width, label_height})
            .draw({im_point(corner).x, at.y}, theme().text, width);
        // A 2D scene's field is as dark as the window, and would run into its neighbour.
        if (i > 0)
            ImGui::GetWindowDrawList()->AddRectFilled(
                im_point(corner - Vec2(layout.pitch - layout.picture.x, 0)),
                im_point(corner + Vec2(0, layout.picture.y)), packed(theme().raised));
        const std::string number = i > 0 ? " " + std::to_string(i + 1) : "";
        if (!pane.code.lines.empty())
            pane.code_box.draw("Listing" + number, pane.code, im_point(corner + layout.code.corner),
                               im_point(layout.code.size), std::round(sizes.code * smaller), scroll);
        if (!pane.sums.lines.empty())
            pane.sums_box.draw("Arithmetic" + number, pane.sums, im_point(corner + layout.sums.corner),
                               im_point(layout.sums.size),
                               std::round(sizes.sums * (pane.code.lines.empty() ? smaller : 0.88F)), scroll);
        reader_picture(player, kept, i, im_point(corner), zoom);
    }
}

void reader_page(Editor& editor, LessonPlayer& player, ReaderPanes& kept) {
    const ReaderSizes sizes = reader_sizes(player);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Page page = player.stage()->page();
    const float pad = std::round(sizes.caption * 0.35F);
    const Paragraph caption =
        fitted_paragraph(spoken(page.caption), sizes.caption, {room.x - 2 * pad, room.y * 0.27F});
    const float caption_height = std::max(caption.height(), 2 * caption.line_height()) + 2 * pad;
    const std::size_t rows = 1 + (page.controls.size() + 1) / 2;
    const float foot =
        static_cast<float>(rows) * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y;
    const float pictures = std::floor(std::max(room.y - foot - caption_height, em(3)));

    reader_panes(player, kept, at, {room.x, pictures}, sizes);
    caption.draw({at.x + pad, at.y + pictures + pad}, theme().text);
    name_area("Caption", {at.x, at.y + pictures}, {at.x + room.x, at.y + pictures + caption_height},
              spoken(page.caption));
    ImGui::SetCursorScreenPos({at.x, at.y + pictures + caption_height});
    if (!page.controls.empty()) reader_controls(editor, player);
    reader_transport(editor, player);
}

void draw_lesson_reader(Editor& editor, LessonPlayer& player, ReaderPanes& kept) {
    if (player.blank) {
        ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, packed(rgb(0)));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) player.blank = false;
        return;
    }
    if (player.stage() != nullptr && (player.moment().playing || player.moment().progress < 1))
        ui_context().animating = true;
    const bool roomy = ImGui::GetIO().DisplaySize.y >= 1000 * ui_scale();
    push_text_style(player.presenting && roomy ? TextStyle::huge : TextStyle::large);
    reader_header(editor, player);
    if (player.stage() != nullptr)
        reader_page(editor, player, kept);
    else
        colored_text(theme().error, player.fault());
    ImGui::PopFont();
}

} // namespace

PanelDraw lesson_reader_panel(LessonPlayer& player) {
    return
        [&player, kept = ReaderPanes()](Editor& editor) mutable { draw_lesson_reader(editor, player, kept); };
}

} // namespace pushback
