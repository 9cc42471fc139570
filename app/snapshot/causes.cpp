#include "app/snapshot/causes.hpp"

#include "core/analysis/space/space.hpp"
#include "core/scene/fields/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace pushback {
namespace {

/// The change without the id of its item, which differs from scene to scene.
std::string changed_field(const SceneChange& change) {
    if (scene_record().find(change.item) != nullptr) return change.path();
    return change.field.empty() ? "the list of items" : change.field;
}

std::string cause_key(const SceneOutcome& scene) {
    if (!scene.error.empty()) return "the scene could not be checked";
    if (scene.diagnosis.changes.empty()) return scene.diagnosis.cause;
    constexpr std::size_t most_named = 3;
    std::set<std::string> fields;
    for (const SceneChange& change : scene.diagnosis.changes)
        fields.insert(changed_field(change));
    std::vector<std::string> named(fields.begin(), fields.end());
    named.resize(std::min(named.size(), most_named));
    return fmt::format("{}{} changed", fmt::join(named, ", "),
                       fields.size() > most_named ? fmt::format(" and {} more", fields.size() - most_named)
                                                  : "");
}

/// As much of the change as all the scenes have in common.
std::string shared_cause(const std::string& key, const std::vector<const SceneOutcome*>& scenes) {
    std::set<std::string> whole;
    std::set<std::string> without_item;
    for (const SceneOutcome* scene : scenes) {
        for (const SceneChange& change : scene->diagnosis.changes) {
            whole.insert(change.text());
            without_item.insert(SceneChange{changed_field(change), "", change.was, change.now}.text());
        }
    }
    if (whole.size() == 1) return *whole.begin();
    return without_item.size() == 1 && !scenes[0]->diagnosis.changes[0].field.empty() ? *without_item.begin()
                                                                                      : key;
}

std::string shared_effects(const std::vector<const SceneOutcome*>& scenes) {
    std::map<Effect, int> counts;
    std::map<std::string, double> furthest;
    for (const SceneOutcome* scene : scenes) {
        const Diagnosis& it = scene->diagnosis;
        ++counts[it.effect];
        if (it.effect == Effect::path) furthest[it.unit] = std::max(furthest[it.unit], it.distance);
    }
    std::vector<std::string> distances;
    distances.reserve(furthest.size());
    for (const auto& [unit, distance] : furthest)
        distances.push_back((unit == "m" ? space_3d() : space_2d()).length_text(distance));
    const std::map<Effect, std::string> words{
        {Effect::path, fmt::format("paths moved by at most {}", fmt::join(distances, " and "))},
        {Effect::outcome, "what happens changed, but no path"},
        {Effect::steps, "only the steps changed"},
        {Effect::pictures, "only pictures changed"}};
    std::vector<std::string> parts;
    for (const auto& [effect, count] : counts)
        if (effect != Effect::none)
            parts.push_back(counts.size() == 1 ? words.at(effect)
                                               : fmt::format("in {}, {}", count, words.at(effect)));
    return fmt::format("{}", fmt::join(parts, "; "));
}

} // namespace

void find_cause(SnapshotResult& failure, const RecordHeader& old, const std::filesystem::path& scene_file,
                const Scene& scene, const std::string& driver) {
    Diagnosis& diagnosis = failure.diagnosis;
    const auto changes =
        old.scene.empty() ? std::nullopt : scene_changes(old.notes, scene, scene_file.parent_path());
    if (failure.status == SnapshotResult::Status::missing)
        diagnosis.cause = "a baseline is missing";
    else if (diagnosis.effect == Effect::none)
        diagnosis.cause = "a baseline cannot be read";
    else if (changes && !changes->empty())
        diagnosis.changes = *changes;
    else if (old.versions.solver != solver_version)
        diagnosis.cause = fmt::format("the baseline is of solver version {}, and this is {}",
                                      old.versions.solver, solver_version);
    else if (!failure.is_record() && old.driver != driver)
        diagnosis.cause = "another graphics driver drew the baseline";
    else
        diagnosis.cause = changes ? "the scene is the same, so Pushback or the baseline has changed"
                                  : "the baseline does not say what the scene was";
}

std::string CauseGroup::count_text() const {
    return fmt::format("{} scene{}", scenes.size(), scenes.size() == 1 ? "" : "s");
}

std::vector<CauseGroup> group_by_cause(const Outcomes& outcomes) {
    std::map<std::string, std::vector<const SceneOutcome*>> by_key;
    for (const SceneOutcome& scene : outcomes.scenes)
        if (scene.failed()) by_key[cause_key(scene)].push_back(&scene);
    std::vector<CauseGroup> groups;
    for (auto& [key, scenes] : by_key) {
        std::ranges::sort(scenes, {}, [](const SceneOutcome* it) {
            return std::tuple(it->diagnosis.effect, -it->diagnosis.distance, it);
        });
        groups.push_back({shared_cause(key, scenes), shared_effects(scenes), scenes});
    }
    std::ranges::sort(groups, {},
                      [](const CauseGroup& it) { return std::pair(-std::ssize(it.scenes), it.scenes[0]); });
    return groups;
}

} // namespace pushback
