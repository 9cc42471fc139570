#include "app/features/timeline/timeline_axis.hpp"

#include "app/editor/playback/shots.hpp"
#include "app/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pushback {
namespace {

constexpr double fewest_frames_in_view = 10;

/// The least of 1, 2, 5, 10, 20... that is at least this.
int round_frame_step(double least) {
    int decade = 1;
    while (5.0 * decade < least)
        decade *= 10;
    return decade * (least <= decade ? 1 : least <= 2.0 * decade ? 2 : 5);
}

} // namespace

void TimelineAxis::lay_out(float left, float right, const Playback& playback) {
    left_ = std::floor(left);
    right_ = std::max(std::floor(right), left_ + 1);
    const bool whole = span_ >= total_;
    total_ = playback.scene().settings.frames + 1.0;
    span_ = whole ? total_ : std::min(span_, total_);
    const int frame = playback.frame();
    if (std::exchange(seen_frame_, frame) != frame && !shows(frame)) start_ = frame - span_ / 4;
    start_ = std::clamp(start_, 0.0, total_ - span_);
}

int TimelineAxis::last() const {
    return static_cast<int>(std::ceil(start_ + span_)) - 1;
}

float TimelineAxis::x(double frame) const {
    return left_ + static_cast<float>((frame - start_) / span_) * (right_ - left_);
}

int TimelineAxis::frame_at(float x) const {
    return static_cast<int>(std::clamp<double>(place_at(x), first(), last()));
}

void TimelineAxis::draw_ruler(ImDrawList& draw, float top, float bottom, const Palette& palette) const {
    const float label_room = ImGui::CalcTextSize(std::to_string(last()).c_str()).x + em(1.6F);
    const int step = round_frame_step(span_ * label_room / (right_ - left_));
    for (int frame = (first() + step - 1) / step * step; frame <= last(); frame += step) {
        const float at = std::floor(x(frame + 0.5));
        if (at < left_) continue;
        const std::string label = std::to_string(frame);
        draw.AddRectFilled({at, bottom - em(0.45F)}, {at + 1, bottom}, packed(palette.muted.faded(0.7F)));
        const float end = at + ImGui::CalcTextSize(label.c_str()).x;
        const float head = x(seen_frame_ + 0.5);
        const bool covered =
            end > std::min(head, right_ - label_room / 3) - label_room / 2 && at < head + label_room / 3;
        if (end < right_ && !covered)
            draw.AddText(nullptr, em(0.85F), {at + std::floor(em(0.25F)), top + 1}, packed(palette.muted),
                         label.c_str());
    }
}

void TimelineAxis::draw_playhead(ImDrawList& draw, const Playback& playback, float top, float bottom,
                                 const Palette& palette) const {
    if (!shows(playback.frame())) return;
    const float at = std::floor(x(playback.frame() + 0.5));
    const ImU32 color = packed(playback.live() ? palette.fault : palette.text);
    const std::string label = std::to_string(playback.frame());
    const float half = std::ceil(ImGui::CalcTextSize(label.c_str()).x * 0.85F / 2 + em(0.3F));
    const float centre = std::min(at, right_ - half);
    draw.AddRectFilled({at, top}, {at + std::ceil(em(0.08F)), bottom}, color);
    draw.AddRectFilled({centre - half, top}, {centre + half, top + em(1.05F)}, color, em(0.2F));
    draw.AddText(nullptr, em(0.85F), {std::floor(centre - half + em(0.35F)), top + 1},
                 packed(palette.background), label.c_str());
}

void TimelineAxis::scrub(Editor& editor, float height) {
    ImGui::InvisibleButton("scrub", {right_ - left_, std::max(height, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    name_widget("Tracks", std::to_string(editor.playback.frame()));
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const int frame = frame_at(io.MousePos.x);
        if (frame != editor.playback.frame() || ImGui::IsItemActivated()) jump_to(editor, frame);
    } else if (ImGui::IsItemActive()) {
        start_ -= io.MouseDelta.x / (right_ - left_) * span_;
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double under = place_at(io.MousePos.x);
        span_ = std::clamp(span_ * std::pow(0.75, io.MouseWheel), std::min(fewest_frames_in_view, total_),
                           total_);
        start_ += under - place_at(io.MousePos.x);
    }
}

} // namespace pushback
