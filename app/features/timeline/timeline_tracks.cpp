#include "app/editor/playback/shots.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/timeline/run_summary.hpp"
#include "app/features/timeline/timeline_axis.hpp"
#include "app/features/timeline/timeline_panel.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/play_widgets.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/analysis/words/step_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace pushback {
namespace {

struct PlotStyle {
    const char* name;
    const char* unit;
    int decimals;
    double least_span; ///< so that rounding noise is not blown up into a mountain
};
constexpr PlotStyle plot_styles[plot_count] = {
    {"Speed", " m/s", 2, 0.5}, {"Height", " m", 2, 0.1}, {"Depth", " m", 3, 0.01}, {"Iterations", "", 0, 4}};

/// One frame's drawing of the tracks, row by row from the top.
class TrackPainter {
public:
    TrackPainter(Editor& editor, TimelineView& view, const Comparison& comparison)
        : editor_(editor), comparison_(comparison), playback_(editor.playback),
          record_(editor.playback.record()), palette_(editor.palette()), view_(view), axis_(view.axis),
          draw_(*ImGui::GetWindowDrawList()), corner_(ImGui::GetCursorScreenPos()),
          room_(ImGui::GetContentRegionAvail()), bottom_(corner_.y) {}

    void paint() {
        const Scene& scene = playback_.scene();
        const std::vector<TrackInfo> tracks = space_of(scene).tracks(scene);
        float gutter = em(9.4F);
        for (const TrackInfo& track : tracks)
            gutter = std::max(gutter, ImGui::CalcTextSize(tr(track.name).c_str()).x + em(3));
        axis_.lay_out(corner_.x + std::min(gutter, room_.x / 2), corner_.x + room_.x, playback_);
        summarise();
        row(em(1.2F));
        axis_.draw_ruler(draw_, top_, bottom_, palette_);
        const float first_row = bottom_;
        for (std::size_t i = 0; i < tracks.size(); ++i)
            track_row(tracks[i], 1U << i);
        const bool mover = !scene.movers.empty();
        if (mover) mover_rows();
        if (mover) press_rows(scene.movers[playback_.actor()]);
        if (!record_.events.empty()) event_row();
        if (!scene.expect.empty()) expectation_row();
        if (mover) plot_rows();
        partings(first_row);
        axis_.draw_playhead(draw_, playback_, corner_.y, bottom_, palette_);
        ImGui::SetCursorScreenPos({axis_.left(), corner_.y});
        axis_.scrub(editor_, std::max(bottom_ - corner_.y, room_.y));
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive() && !hover_text_.empty())
            ImGui::SetTooltip("%s", hover_text_.c_str());
    }

private:
    void summarise() {
        const int width = static_cast<int>(axis_.right() - axis_.left());
        const auto key =
            std::tuple(playback_.record_revision(), playback_.actor(), axis_.first(), axis_.last(), width);
        if (std::exchange(view_.columns_key, key) == key) return;
        view_.columns = timeline_columns(record_, playback_.actor(), axis_.first(), axis_.last(), width);
    }

    void row(float height) {
        top_ = bottom_;
        bottom_ = top_ + std::floor(height);
    }
    bool row_hovered() const {
        return ImGui::IsMouseHoveringRect({axis_.left(), top_}, {axis_.right(), bottom_});
    }
    float text_top() const { return std::floor((top_ + bottom_ - em()) / 2); }

    void lane(const std::string& name, float height) {
        row(height);
        draw_.AddRectFilled({axis_.left(), top_ + 1}, {axis_.right(), bottom_ - 1},
                            packed(palette_.grid.faded(0.07F)), em(0.12F));
        draw_.AddText({corner_.x, text_top()}, packed(palette_.muted), name.c_str());
    }

    /// A lane with buttons that jump to its previous and next mark.
    template <class Search>
    void track(const std::string& name, Search search) {
        lane(name, em(1.15F));
        ImGui::PushID(static_cast<int>(top_ - corner_.y));
        for (const int direction : {-1, 1}) {
            const ImVec2 at(axis_.left() - em(direction < 0 ? 2.5F : 1.4F), top_);
            ImGui::SetCursorScreenPos(at);
            if (ImGui::InvisibleButton(direction < 0 ? "previous" : "next", {em(1.1F), bottom_ - top_}))
                jump_to(editor_, search(direction));
            name_widget(name + (direction < 0 ? " previous" : " next"));
            const bool hovered = ImGui::IsItemHovered();
            tooltip(direction < 0 ? tr("Jump to the previous") : tr("Jump to the next"));
            const ImVec2 centre(at.x + em(0.55F), (top_ + bottom_) / 2);
            const float reach = em(0.18F) * static_cast<float>(direction);
            draw_.AddTriangleFilled({centre.x + reach, centre.y}, {centre.x - reach, centre.y + 1.4F * reach},
                                    {centre.x - reach, centre.y - 1.4F * reach},
                                    packed(hovered ? palette_.text : palette_.muted.faded(0.8F)));
        }
        ImGui::PopID();
    }

    /// Frames from `first` to `last`, never too thin to see. A name goes in if there is room.
    void bar(int first, int last, const Color& color, const std::string& name = {}) {
        if (last < axis_.first() || first > axis_.last()) return;
        const float from = std::max(axis_.x(first), axis_.left());
        const float to = std::min(std::max(axis_.x(last + 1), from + 2), axis_.right());
        draw_.AddRectFilled({from, top_ + 2}, {to, bottom_ - 2}, packed(color));
        if (name.empty()) return;
        const float size = em(0.8F);
        if (ImGui::CalcTextSize(name.c_str()).x * 0.8F + em(0.5F) < to - from)
            draw_.AddText(nullptr, size,
                          {std::floor(from + em(0.25F)), std::floor((top_ + bottom_ - size) / 2)},
                          packed(rgb(0x14161B)), name.c_str());
        if (ImGui::IsMouseHoveringRect({from - 2, top_}, {to + 2, bottom_}))
            hover_text_ =
                tr(Phrase{"{0}, frames {1} to {2}", {name, std::to_string(first), std::to_string(last)}});
    }

    /// Calls `paint` for each run of columns that have the same non-zero key.
    template <class Key, class Paint>
    void runs(Key key, Paint paint) {
        const std::vector<TimelineColumn>& columns = view_.columns;
        for (std::size_t begin = 0, end = 0; begin < columns.size(); begin = end) {
            while (end < columns.size() && key(columns[end]) == key(columns[begin]))
                ++end;
            if (key(columns[begin])) paint(columns[begin], columns[end - 1].last);
        }
    }

    void marked(std::uint8_t bit, const Color& color, const std::string& name) {
        runs([&](const TimelineColumn& c) { return (c.marks & bit) != 0; },
             [&](const TimelineColumn& c, int last) { bar(c.first, last, color, name); });
    }

    void diamond(int frame, const Color& color) {
        if (!axis_.shows(frame)) return;
        const ImVec2 at(axis_.x(frame + 0.5), (top_ + bottom_) / 2);
        const float r = em(0.38F);
        draw_.AddQuadFilled({at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r}, {at.x - r, at.y},
                            packed(color));
    }
    bool near_pointer(int frame) const {
        return row_hovered() && std::abs(ImGui::GetMousePos().x - axis_.x(frame + 0.5)) < em(0.5F);
    }
    void add_hover_line(const std::string& line) {
        if (std::ranges::count(hover_text_, '\n') < 8)
            hover_text_ += (hover_text_.empty() ? "" : "\n") + line;
    }

    void track_row(const TrackInfo& info, std::uint32_t bit) {
        track(tr(info.name), [&](int way) { return next_track_mark(record_, bit, playback_.frame(), way); });
        runs([&](const TimelineColumn& c) { return (c.track_marks & bit) != 0; },
             [&](const TimelineColumn& c, int last) { bar(c.first, last, tone_color(palette_, info.tone)); });
    }

    void mover_rows() {
        const std::size_t mover = playback_.actor();
        track(tr("Contacts"), [&](int way) { return next_contact(record_, mover, playback_.frame(), way); });
        bool other = false;
        runs([](const TimelineColumn& c) { return c.blocker + 1; },
             [&](const TimelineColumn& c, int last) {
                 other = !other;
                 bar(c.first, last, mix(palette_.xz, rgb(0xFFFFFF), other ? 0 : 0.3F),
                     collider_name(playback_.scene(), c.blocker));
             });
        marked(mark::fault, palette_.fault, tr("crushed, wedged or out of iterations"));
        track(tr("Ground"),
              [&](int way) { return next_ground_change(record_, mover, playback_.frame(), way); });
        marked(mark::steep, palette_.purple, tr("too steep"));
        marked(mark::grounded, palette_.y, tr("on the ground"));
    }

    void press_rows(const Mover& mover) {
        Buttons used = 0;
        for (const InputKey& key : mover.input)
            used |= key.buttons.value_or(0);
        if (mover.character.coyote_time > 0 || mover.character.jump_buffer > 0) window_row(mover.character);
        if ((used & jump_button) != 0) {
            button_track(tr("Jump"), jump_button);
            held(jump_button, palette_.result, tr("jump"));
            lost_presses();
        }
        if ((used & ~jump_button) != 0) {
            button_track(tr("Run, crouch"), run_button | crouch_button);
            held(run_button, palette_.wanted, tr("run"));
            held(crouch_button, palette_.prepare, tr("crouch"));
        }
    }

    void button_track(const std::string& name, Buttons buttons) {
        track(name, [&](int way) {
            return next_press(record_, playback_.actor(), buttons, playback_.frame(), way);
        });
    }

    /// A frame early, where the keys are: a sample has the buttons of the step that led to it.
    void held(Buttons button, const Color& color, const std::string& name) {
        runs([&](const TimelineColumn& c) { return (c.buttons & button) != 0; },
             [&](const TimelineColumn& c, int last) { bar(c.first - 1, last - 1, color, name); });
    }

    void lost_presses() {
        for (const TimelineColumn& column : view_.columns) {
            if ((column.marks & mark::lost) == 0) continue;
            cross(column.first);
            if (near_pointer(column.first))
                hover_text_ = tr("This press did not jump: there was no ground in time");
        }
    }

    void window_row(const Character& character) {
        lane(tr("Coyote, buffer"), em(1.15F));
        const auto steps = [&](double seconds) {
            const Settings& settings = playback_.scene().settings;
            return static_cast<int>(std::min<double>(seconds * settings.rate + 1e-6, settings.frames));
        };
        // A jump or a landing closes a window early. The rest is drawn faintly, to show the time to spare.
        const auto windows = [&](std::uint8_t bit, int early, int length, const Color& color,
                                 const std::string& name) {
            runs([&](const TimelineColumn& c) { return (c.marks & bit) != 0; },
                 [&](const TimelineColumn& c, int last) {
                     if (c.first > axis_.first())
                         bar(c.first - early, c.first - early + length - 1, color.faded(0.35F));
                     bar(c.first - early, last - early, color, name);
                 });
        };
        windows(mark::coyote, 0, steps(character.coyote_time), palette_.yellow, tr("coyote time"));
        windows(mark::buffered, 1, steps(character.jump_buffer) + 1, palette_.purple, tr("jump buffer"));
    }

    void event_row() {
        track(tr("Events"), [&](int way) { return next_event(record_, playback_.frame(), way); });
        float drawn = -1;
        for (auto event = std::ranges::lower_bound(record_.events, axis_.first(), {}, &TimedEvent::frame);
             event != record_.events.end() && event->frame <= axis_.last(); ++event) {
            if (near_pointer(event->frame))
                add_hover_line(fmt::format("{}: {}", event->frame, tr(event_sentence(event->event))));
            const float x = std::floor(axis_.x(event->frame));
            if (std::exchange(drawn, x) != x)
                diamond(event->frame, event->event.kind == EventKind::crush ? palette_.fault
                                                                            : palette_.ink(palette_.yellow));
        }
        if (record_.events_dropped > 0 && row_hovered())
            add_hover_line(
                tr(Phrase{"{0} later events are not shown", {std::to_string(record_.events_dropped)}}));
    }

    void expectation_row() {
        const std::vector<Expectation>& expect = playback_.scene().expect;
        const std::size_t count = std::min(expect.size(), record_.expectations.size());
        track(tr("Expected"), [&](int way) { return next_failure(record_, playback_.frame(), way); });
        for (const Outcome outcome : {Outcome::pending, Outcome::passed, Outcome::failed}) {
            const Color color = outcome == Outcome::failed   ? palette_.fault
                                : outcome == Outcome::passed ? palette_.result
                                                             : palette_.wanted;
            for (std::size_t i = 0; i < count; ++i) {
                const Verdict& verdict = record_.expectations[i];
                if (verdict.outcome != outcome) continue;
                if (expect[i].first != expect[i].last)
                    bar(expect[i].first, expect[i].last, color.faded(0.6F));
                else
                    diamond(expect[i].first, palette_.ink(color));
                const int frame = axis_.frame_at(ImGui::GetMousePos().x);
                if ((row_hovered() && frame >= expect[i].first && frame <= expect[i].last) ||
                    near_pointer(expect[i].first))
                    add_hover_line(outcome == Outcome::failed ? tr(verdict.failure)
                                                              : expectation_summary(expect[i], tr));
                if (outcome == Outcome::failed) cross(verdict.frame);
            }
        }
    }

    void cross(int frame) {
        if (!axis_.shows(frame)) return;
        const ImVec2 at(axis_.x(frame + 0.5), (top_ + bottom_) / 2);
        const float r = em(0.2F);
        draw_.AddCircleFilled(at, em(0.48F), packed(palette_.fault));
        draw_.AddLine({at.x - r - 0.5F, at.y - r - 0.5F}, {at.x + r - 0.5F, at.y + r - 0.5F}, IM_COL32_WHITE,
                      em(0.11F));
        draw_.AddLine({at.x - r - 0.5F, at.y + r - 0.5F}, {at.x + r - 0.5F, at.y - r - 0.5F}, IM_COL32_WHITE,
                      em(0.11F));
    }

    void plot_rows() {
        const float left = corner_.y + room_.y - bottom_;
        if (view_.enlarged) return plot_row(*view_.enlarged, std::max(left, em(1.1F)));
        for (std::size_t i = 0; i < plot_count; ++i)
            plot_row(static_cast<Plot>(i), std::max(left / plot_count, em(1)));
    }

    void plot_row(Plot plot, float height) {
        const auto index = static_cast<std::size_t>(plot);
        const PlotStyle& style = plot_styles[index];
        lane(tr(style.name), height);
        const auto value_text = [&](int frame) {
            return fmt::format("{:.{}f}{}",
                               plot_value(record_, playback_.actor(), plot, record_.sample_at(frame)),
                               style.decimals, style.unit);
        };
        const std::string now = value_text(playback_.frame());
        draw_.AddText({axis_.left() - em(0.5F) - ImGui::CalcTextSize(now.c_str()).x, text_top()},
                      packed(palette_.text), now.c_str());
        ImGui::SetCursorScreenPos({corner_.x, top_});
        if (ImGui::InvisibleButton(style.name, {axis_.left() - corner_.x, bottom_ - top_}))
            view_.enlarged = view_.enlarged ? std::nullopt : std::optional(plot);
        name_widget(std::string(style.name) + " plot", now);
        tooltip(view_.enlarged ? tr("Click to show all the plots") : tr("Click to show this plot alone"));
        const int frame = axis_.frame_at(ImGui::GetMousePos().x);
        if (row_hovered() && frame <= record_.last_frame)
            hover_text_ = tr(Phrase{"{0} at frame {1}", {value_text(frame), std::to_string(frame)}});
        curve(index);
    }

    void curve(std::size_t index) {
        if (view_.columns.empty()) return;
        const bool from_zero = static_cast<Plot>(index) != Plot::height;
        Range all = from_zero ? Range{} : view_.columns.front().plots[index];
        for (const TimelineColumn& column : view_.columns)
            all = {std::min(all.low, column.plots[index].low), std::max(all.high, column.plots[index].high)};
        const double span = std::max(all.high - all.low, plot_styles[index].least_span);
        const float base = bottom_ - 3;
        const auto y = [&](double value) {
            return std::floor(base - static_cast<float>((value - all.low) / span) * (base - top_ - 3));
        };
        const Color colors[plot_count] = {palette_.result, palette_.y, palette_.fault, palette_.wanted};
        const float pen = std::max(1.0F, std::floor(em(0.1F)));
        Range last = view_.columns.front().plots[index];
        for (const TimelineColumn& column : view_.columns) {
            const Range& range = column.plots[index];
            const float from = std::floor(std::max(axis_.x(column.first), axis_.left()));
            const float to = std::floor(std::min(axis_.x(column.last + 1), axis_.right()));
            const ImU32 ink = packed(palette_.ink(colors[index]));
            draw_.AddRectFilled({from, y(range.high)}, {to, base + pen}, packed(colors[index].faded(0.18F)));
            draw_.AddRectFilled({from, y(range.high)}, {std::max(to, from + pen), y(range.low) + pen}, ink);
            draw_.AddRectFilled({from, y(std::max(range.high, last.low))},
                                {from + pen, y(std::min(range.low, last.high)) + pen}, ink);
            last = range;
        }
    }

    void partings(float top) {
        for (const GhostRun* ghost : {&comparison_.pinned(), &comparison_.logged()}) {
            if (!ghost->parting || !axis_.shows(ghost->parting->frame)) continue;
            const float x = std::floor(axis_.x(ghost->parting->frame + 0.5));
            const ImU32 color = packed(ghost->scene ? palette_.purple : palette_.blue);
            const float dash = em(0.3F);
            for (int i = 0; top + 2 * dash * static_cast<float>(i) < bottom_ - dash; ++i) {
                const float y = top + 2 * dash * static_cast<float>(i);
                draw_.AddRectFilled({x - 1, y}, {x + 1, y + dash}, color);
            }
        }
    }

    Editor& editor_;
    const Comparison& comparison_;
    const Playback& playback_;
    const RunRecord& record_;
    const Palette& palette_;
    TimelineView& view_;
    TimelineAxis& axis_;
    ImDrawList& draw_;
    ImVec2 corner_;
    ImVec2 room_;
    float top_ = 0; ///< of the row being drawn
    float bottom_;
    std::string hover_text_;
};

} // namespace

void draw_tracks(Editor& editor, TimelineView& view, const Comparison& comparison) {
    // The wheel zooms here, so only the scroll bar scrolls.
    if (ImGui::BeginChild("tracks", {0, 0}, false, ImGuiWindowFlags_NoScrollWithMouse))
        TrackPainter(editor, view, comparison).paint();
    ImGui::EndChild();
}

} // namespace pushback
