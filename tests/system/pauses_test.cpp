// Run with threads, and again with PUSHBACK_THREADS=0.

#include "core/system/jobs.hpp"
#include "core/system/pauses.hpp"
#include "tests/support/catch.hpp"

namespace pushback::test {

TEST_CASE("a job that only passes pause points leaves its caller free", "[jobs]") {
    std::atomic<bool> begun = false;
    std::atomic<bool> may_end = false;
    Job job;
    job.start([&](JobControl& control) {
        const PausesAllowed pauses(control);
        for (begun = true; !may_end;)
            pause_point();
    });
    while (!begun)
        REQUIRE_FALSE(job.finished());
    pause_point(); // the caller's own is not the job's
    CHECK_FALSE(job.finished());
    may_end = true;
    CHECK(job.finished(true));
}

} // namespace pushback::test
