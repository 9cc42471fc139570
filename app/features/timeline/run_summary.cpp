#include "app/features/timeline/run_summary.hpp"

#include <algorithm>
#include <cstdlib>

namespace pushback {
namespace {

/// `begins` is asked about a sample and the one before it.
template <class Test>
std::optional<int> next_beginning(const RunRecord& record, int frame, int direction, Test begins) {
    const auto count = static_cast<std::ptrdiff_t>(record.size());
    for (auto i = static_cast<std::ptrdiff_t>(record.sample_at(frame)); i >= 0 && i < count; i += direction) {
        const int start = static_cast<int>(i) * record.stride;
        if (i > 0 && (start - frame) * direction > 0 && begins(i, i - 1)) return start;
    }
    return {};
}

void keep_nearer(std::optional<int>& best, std::optional<int> other, int frame, int direction) {
    if (!other || (*other - frame) * direction <= 0) return;
    if (!best || std::abs(*other - frame) < std::abs(*best - frame)) best = other;
}

void add_to_column(TimelineColumn& column, const RunRecord& record, std::size_t mover, std::size_t sample,
                   bool fresh) {
    column.track_marks |= record.track_marks[sample];
    if (mover >= record.samples.size()) return;
    const MoverSample& summary = record.samples[mover][sample];
    column.marks |= summary.marks;
    column.buttons |= summary.buttons;
    if (column.blocker == no_collider) column.blocker = summary.blocker;
    for (std::size_t plot = 0; plot < plot_count; ++plot) {
        const double value = plot_value(record, mover, static_cast<Plot>(plot), sample);
        Range& range = column.plots[plot];
        range = fresh ? Range{value, value} : Range{std::min(range.low, value), std::max(range.high, value)};
    }
}

} // namespace

double plot_value(const RunRecord& record, std::size_t mover, Plot plot, std::size_t sample) {
    const MoverSample& summary = record.samples[mover][sample];
    switch (plot) {
    case Plot::speed:
        return summary.speed;
    case Plot::height:
        return record.paths[mover][sample].y;
    case Plot::depth:
        return summary.depth;
    case Plot::iterations:
        return summary.iterations;
    }
    return 0;
}

std::vector<TimelineColumn> timeline_columns(const RunRecord& record, std::size_t mover, int first, int last,
                                             int most) {
    std::vector<TimelineColumn> columns;
    if (first > record.last_frame) return columns;
    const auto per_column =
        static_cast<std::size_t>((last - first) / record.stride / std::max(most - 1, 1)) + 1;
    const std::size_t begin = record.sample_at(first);
    const std::size_t end = record.sample_at(last) + 1;
    for (std::size_t sample = begin; sample < end; ++sample) {
        const bool fresh = (sample - begin) % per_column == 0;
        const int frame = static_cast<int>(sample) * record.stride;
        if (fresh) columns.push_back({.first = frame});
        columns.back().last = std::min(frame + record.stride - 1, record.last_frame);
        add_to_column(columns.back(), record, mover, sample, fresh);
    }
    return columns;
}

std::optional<int> next_contact(const RunRecord& record, std::size_t mover, int frame, int direction) {
    if (mover >= record.samples.size()) return next_track_mark(record, ~0U, frame, direction);
    const std::vector<MoverSample>& samples = record.samples[mover];
    return next_beginning(record, frame, direction, [&](std::size_t now, std::size_t before) {
        return samples[now].blocker != no_collider && samples[now].blocker != samples[before].blocker;
    });
}

std::optional<int> next_track_mark(const RunRecord& record, std::uint32_t tracks, int frame, int direction) {
    return next_beginning(record, frame, direction, [&](std::size_t now, std::size_t before) {
        return (record.track_marks[now] & ~record.track_marks[before] & tracks) != 0;
    });
}

std::optional<int> next_ground_change(const RunRecord& record, std::size_t mover, int frame, int direction) {
    if (mover >= record.samples.size()) return {};
    const std::vector<MoverSample>& samples = record.samples[mover];
    return next_beginning(record, frame, direction, [&](std::size_t now, std::size_t before) {
        return ((samples[now].marks ^ samples[before].marks) & mark::grounded) != 0;
    });
}

std::optional<int> next_press(const RunRecord& record, std::size_t mover, Buttons buttons, int frame,
                              int direction) {
    // A frame's sample has the buttons of the step before it.
    const std::vector<MoverSample>& samples = record.samples[mover];
    const auto after = next_beginning(record, frame + 1, direction, [&](std::size_t now, std::size_t before) {
        return (samples[now].buttons & ~samples[before].buttons & buttons) != 0;
    });
    return after ? std::optional(*after - 1) : std::nullopt;
}

std::optional<int> next_event(const RunRecord& record, int frame, int direction) {
    std::optional<int> best;
    for (const TimedEvent& event : record.events)
        keep_nearer(best, event.frame, frame, direction);
    return best;
}

std::optional<int> next_failure(const RunRecord& record, int frame, int direction) {
    std::optional<int> best;
    if (record.failure) keep_nearer(best, record.failure->frame, frame, direction);
    for (const Verdict& verdict : record.expectations)
        if (verdict.outcome == Outcome::failed) keep_nearer(best, verdict.frame, frame, direction);
    for (const std::vector<MoverSample>& samples : record.samples) {
        const auto fault = next_beginning(record, frame, direction, [&](std::size_t now, std::size_t before) {
            return (samples[now].marks & ~samples[before].marks & mark::fault) != 0;
        });
        keep_nearer(best, fault, frame, direction);
    }
    return best;
}

} // namespace pushback
