// Searches a level for faults, by sending bots wherever one mover can walk and jump.
#pragma once

#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

#include <glm/common.hpp>

#include <functional>
#include <span>

namespace pushback {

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
    unreachable,
    reachable,
};
inline constexpr int finding_kinds = 12;

constexpr bool is_about_goal(FindingKind kind) {
    return kind >= FindingKind::unreachable;
}

/// Its name in JSON and on the command line. These never change.
const char* machine_name(FindingKind kind);
/// In English.
const char* finding_title(FindingKind kind);

/// What the bots ask of the mover, in m/s.
struct Gait {
    double speed = 0;
    double run = 0;         ///< the fastest
    double jump = 0;        ///< 0 never jumps
    bool by_stick = false;  ///< or else by `velocity` keys
    bool by_button = false; ///< or else by `jump` keys
};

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

/// The character's numbers. A mover with none of its own, and only `velocity` and `jump` keys, takes the
/// fastest of those. The options go before both.
Gait gait_of(const Mover& mover, const Settings& settings, const AuditOptions& options = {});

struct Finding {
    FindingKind kind = FindingKind::leak;
    Vec3 position{0};
    Phrase text;
    Phrase detail;             ///< a second sentence, or an empty one
    std::optional<Vec3> cause; ///< of a leak, the opening on the way to it; of a goal, what bars the way
    double weight = 0;         ///< how much it matters
    std::vector<std::string> objects;    ///< the ids of those at fault, if any are
    std::vector<Vec3> spots;             ///< every place that was merged into it
    Scene scene;                         ///< names no file, and has one expectation, which fails
    int frame = 0;                       ///< of that scene, where the fault shows
    int step = -1;                       ///< of that frame's trace, from 0; -1 for the frame as a whole
    std::vector<std::string> parts = {}; ///< those of `objects` that have names, as in "level/Door"
};

struct GoalOutcome {
    Goal goal;
    double distance = 0; ///< metres between the ball and the body, at their nearest; 0 if they touched
    Vec3 nearest{0};     ///< where the mover then was

    bool touched() const { return distance <= 0; }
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
    std::vector<Finding> findings; ///< those that matter most come first
    std::vector<Finding> accepted;
    std::vector<Accepted> unmatched; ///< entries for what a complete search looked for and did not find
    std::vector<GoalOutcome> goals;
    std::vector<FindingKind> ignored;
    std::size_t left_out = 0; ///< places beyond AuditOptions::most_of_a_kind
    std::vector<ReachPatch> reach;
};

/// Called on the caller's thread. Returning false ends the search with what it has found.
using AuditListener = std::function<bool(const AuditProgress&)>;

/// Throws InputError if the scene has no such mover, it starts over a pit, or its controller's state cannot
/// be copied.
AuditReport audit_scene(const Scene& scene, const AuditOptions& options = {},
                        const AuditListener& listener = {});

/// Whether the entry is for this kind, and near any of these places.
bool accepts(const Accepted& entry, FindingKind kind, std::span<const Vec3> spots);
/// The entry that accepts a finding.
Accepted acceptance_of(const Finding& finding);
/// Sorts the report's findings into those that the entries accept and the rest.
void sort_out_accepted(AuditReport& report, std::span<const Accepted> entries);

/// Saves each finding's scene as `<stem>-<kind>-<n>.json`, and returns the paths. Throws InputError.
std::vector<std::filesystem::path>
save_findings(const AuditReport& report, const std::filesystem::path& folder, const std::string& stem);
/// `scenes` holds a path for each finding.
std::string audit_json(const AuditReport& report, const std::vector<std::filesystem::path>& scenes);
/// How far the search got.
Phrase audit_summary(const AuditReport& report);
Phrase goal_words(const GoalOutcome& outcome, AuditEnd end);
/// Both its sentences, in English.
std::string finding_text(const Finding& finding);
/// Never -0.
inline Vec3 to_centimetres(const Vec3& position) {
    return glm::round(position * 100.0) / 100.0 + 0.0;
}
/// "(1.80, -0.39, 0.00)"
std::string place_text(const Vec3& position);

} // namespace pushback
