#include "app/features/lessons/page_content.hpp"

#include "app/diagram/layout/typeface.hpp"
#include "app/features/lessons/lesson_names.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"
#include "core/analysis/words/probe_reports.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

std::vector<ExcerptLine> state_of_frame(const DiagramInput& input) {
    const Scene& scene = input.scene();
    std::vector<ExcerptLine> lines;
    for (std::size_t i = 0; i < input.frame().hazard.probes.size(); ++i) {
        lines.push_back({scene.hazard.probes[i].id, Emphasis::faint});
        for (const Phrase& phrase :
             probe_words(scene, scene.hazard.probes[i], input.frame().hazard.probes[i]))
            lines.push_back({tr(phrase)});
    }
    const std::vector<std::string_view> actors = space_of(scene).actors(scene);
    for (std::size_t i = 0; i < actors.size(); ++i)
        lines.push_back({tr(
            Phrase{"{0} is at {1}",
                   {std::string(actors[i]), space_of(scene).whereabouts(scene, input.frame(), i).place}})});
    return lines;
}

/// The frame's steps in words, with `sums` under the one that is shown.
Excerpt among_steps(const DiagramInput& input, const std::vector<ExcerptLine>& sums) {
    Excerpt excerpt;
    int number = 0;
    for (const StepRow& row : space_of(input.scene()).step_rows(input.scene(), *input.trace, input.mover)) {
        const bool shown = ++number == input.step;
        if (shown) excerpt.focus = excerpt.lines.size();
        excerpt.lines.push_back(
            {tr(row.title) + ": " + tr(row.sentence), shown ? Emphasis::lit : Emphasis::faint});
        for (std::size_t i = 0; shown && i < sums.size(); ++i)
            if (sums[i].text != tr(row.sentence)) excerpt.lines.push_back(sums[i]);
    }
    return excerpt;
}

std::string stacked_formula(std::string line) {
    const std::size_t first = line.find(" = ");
    for (std::size_t at = first; at != std::string::npos; at = line.find(" = ", at + 6))
        if (at != first && line.substr(first, at - first).find("), ") == std::string::npos)
            line.insert(at, "\n   ");
    return line;
}

} // namespace

std::string Excerpt::text() const {
    std::string all;
    for (const ExcerptLine& line : lines)
        all.append(all.empty() ? "" : "\n").append(line.text);
    return all;
}

PageLayout page_layout(const Vec2& room, std::size_t panes, bool code, bool sums, double gap, double more) {
    PageLayout layout{.pitch = std::floor((room.x + gap) / static_cast<double>(panes))};
    const Vec2 whole = glm::max(Vec2(layout.pitch - gap, room.y), 8.0);
    layout.picture = whole;
    if (!code && !sums) return layout;
    const bool beside = panes == 1 && room.y < 1.25 * room.x; // not on an upright phone
    const int axis = beside ? 0 : 1;
    const double share = (code ? 0.57 : beside ? 0.48 : 0.38) + more;
    layout.picture[axis] = std::round(whole[axis] * (1 - std::min(share, 0.75)));
    PageArea text;
    text.corner[axis] = layout.picture[axis] + gap;
    text.size = glm::max(whole - text.corner, 8.0);
    layout.code = layout.sums = text;
    if (code && sums) {
        layout.code.size.y = std::round(text.size.y * 0.6);
        layout.sums.corner.y += layout.code.size.y + gap;
        layout.sums.size.y = std::max(text.size.y - layout.code.size.y - gap, 8.0);
    }
    return layout;
}

std::vector<Picture> page_pictures(LessonStage& stage, const LessonMoment& moment, const Vec2& size) {
    std::vector<Picture> pictures;
    std::vector<double> widest; // of each view
    for (std::size_t pane = 0; pane < stage.panes(); ++pane) {
        std::vector<Pane>& views = pictures.emplace_back(stage.picture(pane, moment, size)).panes;
        widest.resize(std::max(widest.size(), views.size()));
        const LessonNames names(stage.scene(pane));
        for (std::size_t i = 0; i < views.size(); ++i) {
            widest[i] = std::max(widest[i], views[i].camera.span);
            names.rename(views[i].diagram);
        }
    }
    for (Picture& picture : pictures)
        for (std::size_t i = 0; i < picture.panes.size(); ++i)
            picture.panes[i].camera.span = widest[i];
    return pictures;
}

Excerpt page_sums(LessonStage& stage, std::size_t pane, const LessonMoment& moment) {
    Excerpt excerpt;
    // A list of steps that changed at every frame could not be read.
    if (!moment.playing || stage.page().figure != FigureKind::none)
        for (std::string& line : stage.sums(pane, moment))
            excerpt.lines.push_back({std::move(line)});
    const DiagramInput input = stage.input(pane, moment);
    if (input.step > 0 && input.trace != nullptr) excerpt = among_steps(input, excerpt.lines);
    if (excerpt.lines.empty()) excerpt.lines = state_of_frame(input);
    const LessonNames names(stage.scene(pane));
    for (ExcerptLine& line : excerpt.lines)
        line.text = names(line.text);
    return excerpt;
}

Excerpt page_code(LessonStage& stage, std::size_t pane, const LessonMoment& moment) {
    Excerpt excerpt{.code = true};
    if (stage.page().listing == Listing::none) return excerpt;
    const DiagramInput input = stage.input(pane, moment);
    const auto& script = input.scene().movers.at(input.mover).solver.script.text;
    if (!script) return excerpt;
    const int lit =
        input.step > 0 && input.trace != nullptr
            ? input.trace->movers[input.mover].steps[static_cast<std::size_t>(input.step) - 1].line
            : 0;
    std::vector<std::string_view> lines = split_text(script->str(), '\n');
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    for (const std::string_view line : lines) {
        const int number = static_cast<int>(excerpt.lines.size()) + 1;
        if (number == lit || (lit == 0 && line.starts_with("function step")))
            excerpt.focus = excerpt.lines.size();
        const Emphasis unlit = trimmed(line).starts_with("--") ? Emphasis::faint : Emphasis::plain;
        excerpt.lines.push_back({fmt::format("{:>{}} {}", number, std::to_string(lines.size()).size(), line),
                                 number == lit ? Emphasis::lit : unlit});
        std::ranges::replace_if(
            excerpt.lines.back().text, [](char c) { return c == '\t' || c == '\r'; }, ' ');
    }
    return excerpt;
}

std::string page_alt(const LessonStage& stage, std::size_t pane, const Picture& picture) {
    std::string words = spoken(stage.page().alt);
    if (words.empty()) {
        constexpr std::size_t most_named = 8;
        const Scene& scene = stage.scene(pane);
        std::vector<ItemRef> items = all_items(scene);
        std::erase_if(items, [&](const ItemRef& item) { return item_id(scene, item).empty(); });
        std::string ids;
        for (std::size_t i = 0; i < std::min(items.size(), most_named + 1); ++i)
            ids.append(i > 0 ? ", " : "").append(i < most_named ? item_id(scene, items[i]) : "…");
        words = tr(Phrase{"A diagram of {0}. {1}",
                          {LessonNames(scene)(ids), diagram_words(picture.panes.front().diagram)}});
    }
    return stage.label(pane).empty() ? words : stage.label(pane) + ". " + words;
}

Excerpt set_out(const Excerpt& excerpt, double em, double width) {
    const Font face = excerpt.code ? Font::code : Font::regular;
    const auto measure = [&](std::string_view text) { return text_width(text, em, face); };
    Excerpt rows{.code = excerpt.code};
    for (std::size_t i = 0; i < excerpt.lines.size(); ++i) {
        const ExcerptLine& line = excerpt.lines[i];
        if (i == excerpt.focus) rows.focus = rows.lines.size();
        const bool stack = !excerpt.code && measure(line.text) > width;
        const std::string text = stack ? stacked_formula(line.text) : line.text;
        for (const std::string_view part : split_text(text, '\n')) {
            if (measure(part) <= width) {
                rows.lines.push_back({std::string(part), line.emphasis});
                continue;
            }
            const std::string hanging(part.starts_with("    =") ? 8 : 4, ' ');
            std::string indent;
            for (const std::string& row : wrap_text(part, width - measure(hanging), measure))
                rows.lines.push_back({std::exchange(indent, hanging) + row, line.emphasis});
        }
    }
    return rows;
}

} // namespace pushback
