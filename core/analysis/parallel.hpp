// Shares independent jobs among threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pushback {

/// `wanted`, or one for each core if it is 0.
std::size_t thread_count(int wanted);

/// Calls job(index, thread) for every index below `count`. The caller is thread 0. An exception ends the
/// work early, and is thrown again here.
void in_parallel(std::size_t count, std::size_t threads,
                 const std::function<void(std::size_t, std::size_t)>& job);

} // namespace pushback
