#include "core/system/pauses.hpp"

#include "core/system/jobs.hpp"

#include <utility>

namespace pushback {
namespace {

thread_local JobControl* pausing_job = nullptr;

} // namespace

PausesAllowed::PausesAllowed(JobControl& job) {
    pausing_job = &job;
}

PausesAllowed::~PausesAllowed() {
    pausing_job = nullptr;
}

void pause_point() {
    if (pausing_job == nullptr) return;
    // What runs during the pause is not this job.
    JobControl* const job = std::exchange(pausing_job, nullptr);
    job->cancelled();
    pausing_job = job;
}

} // namespace pushback
