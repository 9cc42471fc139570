// A path that another program logged, and the scene's expectations judged on it.
#pragma once

#include "core/analysis/expect/expectations.hpp"

#include <filesystem>

namespace pushback {

struct LoggedPoint {
    int frame = 0;
    Vec3 position{0}; ///< of the mover's centre
    std::optional<bool> grounded;

    bool operator==(const LoggedPoint&) const = default;
};

struct LoggedPath {
    std::string mover;               ///< empty if the log names none
    std::vector<LoggedPoint> points; ///< by rising frame, with gaps allowed; never empty

    /// Null if the frame was not logged.
    const LoggedPoint* at(int frame) const;
    bool operator==(const LoggedPath&) const = default;
};

/// Reads CSV or JSON Lines of frame, x, y and z, with `mover` and `grounded` optional, or what `run --json`
/// prints. There is a path for each mover named. Throws InputError, with the line and the cause.
std::vector<LoggedPath> load_logged_paths(const std::filesystem::path& file);
std::vector<LoggedPath> parse_logged_paths(std::string_view bytes, const std::string& name);

/// Which of the scene's movers a path stands for: the one named, or else the only one that has expectations,
/// or else the only one. Throws InputError if that does not settle it.
std::size_t logged_mover(const Scene& scene, const LoggedPath& path);

/// A verdict for each expectation. Those that the log cannot answer (other movers, probes, events) stay
/// pending, and one that needs a missing frame fails. Where `grounded` was not logged, it is taken from
/// what is under the mover. Throws InputError as logged_mover does.
std::vector<Verdict> judge_logged_paths(const Scene& scene, const std::vector<LoggedPath>& paths);

/// Where two runs first differ.
struct Parting {
    int frame = 0;
    double distance = 0; ///< metres apart at that frame
    double widest = 0;   ///< the most that they are ever apart
};

/// Compares a ghost with a path that has a position for every `stride` frames, at the moments that both have.
/// `pace` is the ghost's frames to one of the path's. None if they stay within `tolerance` metres.
std::optional<Parting> first_parting(const LoggedPath& ghost, std::span<const Vec3> path, int stride,
                                     double pace, double tolerance);

} // namespace pushback
