// Searches a level for faults, by sending bots wherever one mover can walk and jump.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

/// The gravest first.
enum class FindingKind : std::uint8_t {
    leak,
    stuck,
    crush,
    penetration,
    snag,
    jitter,
    iteration_limit,
    close_step,
    close_slope,
    close_gap,
};
inline constexpr int finding_kinds = 10;

/// Its name in JSON and on the command line. These never change.
const char* machine_name(FindingKind kind);
/// In English.
const char* finding_title(FindingKind kind);

/// What the bots ask of the mover, in m/s.
struct Gait {
    double speed = 4;
    double jump = 4; ///< 0 never jumps
};
/// The fastest walk and jump in the mover's own input; the defaults where it has none.
Gait gait_of(const Mover& mover);

struct AuditOptions {
    std::string mover; ///< empty for the first
    std::optional<double> speed;
    std::optional<double> jump;
    /// Solver steps. It is not a time, so that the findings are the same on every machine.
    std::size_t budget = 5'000'000;
    int seed = 1;
    int threads = 0; ///< 0 uses every core
    int most_of_a_kind = 20;
    std::vector<FindingKind> ignore;
};

struct Finding {
    FindingKind kind = FindingKind::leak;
    Vec3 position{0};
    Phrase text;
    std::vector<std::string> objects; ///< the ids of those at fault, if any are
    std::vector<Vec3> spots;          ///< every place that was merged into it
    Scene scene;                      ///< names no file, and has one expectation, which fails
    int frame = 0;                    ///< of that scene, where the fault shows
    int step = -1;                    ///< of that frame's trace, from 0; -1 for the frame as a whole
};

/// A level rectangle of ground that the mover stood on.
struct ReachPatch {
    Aabb area;
    bool stuck = false;
};

enum class AuditEnd : std::uint8_t { complete, budget, cancelled };

struct AuditProgress {
    std::size_t moves = 0;
    double area = 0; ///< square metres reached
};

struct AuditReport : AuditProgress {
    std::string mover;
    Gait gait;
    AuditEnd end = AuditEnd::complete;
    std::vector<Finding> findings;
    std::size_t left_out = 0; ///< places beyond AuditOptions::most_of_a_kind
    std::vector<ReachPatch> reach;
};

/// Called on the caller's thread. Returning false ends the search with what it has found.
using AuditListener = std::function<bool(const AuditProgress&)>;

/// Throws InputError if the scene has no such mover, or its controller's state cannot be copied.
AuditReport audit_scene(const Scene& scene, const AuditOptions& options = {},
                        const AuditListener& listener = {});

/// Saves each finding's scene as `<stem>-<kind>-<n>.json`, and returns the paths. Throws InputError.
std::vector<std::filesystem::path>
save_findings(const AuditReport& report, const std::filesystem::path& folder, const std::string& stem);
/// `scenes` holds a path for each finding.
std::string audit_json(const AuditReport& report, const std::vector<std::filesystem::path>& scenes);
/// How far the search got.
Phrase audit_summary(const AuditReport& report);

} // namespace pushback
