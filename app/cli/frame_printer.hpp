// Frames as text for people.
#pragma once

#include "pushback/simulation.hpp"

#include <map>

namespace pushback {

/// A row for each mover, with its steps above it if there is a trace. The answers of probes and 2D items are
/// given only when they change.
class FramePrinter {
public:
    explicit FramePrinter(const Scene& scene);

    /// The first call also gives the column headings.
    std::string text(const Frame& frame, const FrameTrace* trace);

private:
    std::string changed_answers(const Frame& frame);

    const Scene* scene_;
    std::size_t name_width_ = 5;
    bool started_ = false;
    std::map<std::string, std::string> answers_;
};

} // namespace pushback
