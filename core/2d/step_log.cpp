#include "core/2d/step_log.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {

std::string pixel_text(double value) {
    return rounded_text(value, 2);
}

void StepLog2d::add(Step2d step) {
    // Most steps only test, so they share the state of the step before.
    const bool unchanged = !trace_->steps.empty() && *trace_->steps.back().state == frame_;
    step.state = unchanged ? trace_->steps.back().state : std::make_shared<const Frame2d>(frame_);
    trace_->steps.push_back(std::move(step));
}

} // namespace pushback
