// Run with threads, and again with PUSHBACK_THREADS=0.

#include "core/system/jobs.hpp"
#include "tests/support/catch.hpp"

#include <stdexcept>
#include <thread>
#include <vector>

namespace pushback::test {

TEST_CASE("a job that never ends shows its progress, leaves its caller free, and can be cancelled",
          "[jobs]") {
    std::atomic<int> wakes = 0;
    JobFor<std::thread::id> job;
    job.start(
        [](JobControl& control) {
            while (control.report(0.5)) {
            }
            return std::this_thread::get_id();
        },
        [&] { ++wakes; });
    while (job.progress() < 0.5)
        REQUIRE_FALSE(job.take());
    CHECK(job.busy());

    job.cancel();
    const std::thread::id ran_on = job.take(true).value();
    CHECK((ran_on != std::this_thread::get_id()) == has_threads());
    CHECK(wakes >= 2);
    CHECK_FALSE(job.busy());
    CHECK_FALSE(job.take());
}

TEST_CASE("what a job throws reaches its owner, once", "[jobs]") {
    Job job;
    job.start([](JobControl&) { throw std::runtime_error("no"); });
    CHECK_THROWS_WITH(job.finished(true), "no");
    CHECK_FALSE(job.finished(true));
}

TEST_CASE("a job is stopped by the next, and by its end, and what it held is let go", "[jobs]") {
    const auto held = std::make_shared<int>(0);
    const auto endless = [&](JobControl& control) {
        const std::shared_ptr<int> copy = held; // NOLINT(performance-unnecessary-copy-initialization)
        while (!control.cancelled()) {
        }
        ++*copy;
    };
    {
        Job job;
        job.start(endless);
        CHECK_FALSE(job.finished());
        job.start(endless);
        CHECK_FALSE(job.finished());
    }
    CHECK(*held == 2);
    CHECK(held.use_count() == 1);
}

TEST_CASE("the latest result is never that of a cancelled input", "[jobs]") {
    LatestResult<int, int> latest([](const int& input, JobControl& control) {
        while (input < 0 && !control.cancelled()) {
        }
        return 2 * input;
    });
    while (!latest.ask(1, {})) {
    }
    CHECK_FALSE(latest.ask(-1, {}));
    while (!latest.ask(3, {}))
        REQUIRE(latest.result() == 2);
    CHECK(latest.result() == 6);
}

TEST_CASE("parallel work does each index once, and passes an exception on", "[jobs]") {
    std::vector<int> done(1000);
    in_parallel(done.size(), thread_count(3), [&](std::size_t index, std::size_t) { ++done[index]; });
    CHECK(done == std::vector<int>(1000, 1));
    const auto failing = [](std::size_t index, std::size_t) {
        if (index == 500) throw std::runtime_error("no");
    };
    CHECK_THROWS_WITH(in_parallel(1000, 3, failing), "no");
}

} // namespace pushback::test
