#include "app/cli/failure_folder.hpp"

#include "app/snapshot/baselines.hpp"
#include "app/snapshot/report.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

const OutputKind snapshot_results_kind{
    "the results of snapshots", [](std::string_view text) { return states_format(text, outcomes_format); }};
const OutputKind snapshot_report_kind{"a report of snapshots", [](std::string_view text) {
                                          return text.find("<title>Pushback snapshots</title>") !=
                                                 std::string_view::npos;
                                      }};

/// Scenes in different folders may have one name, so a hash of the folder tells their files apart.
std::string failure_stem(const std::filesystem::path& baseline) {
    std::uint32_t hash = 2166136261U;
    for (const char c : baseline.parent_path().lexically_normal().generic_string())
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    return fmt::format("{}-{:06x}", baseline.stem().string(), hash >> 8);
}

void remove_quietly(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

void remove_named_failures(const std::filesystem::path& results) {
    Outcomes outcomes;
    try {
        outcomes = load_outcomes(results);
    } catch (const InputError&) {
        return; // Its files go as their snapshots pass.
    }
    for (const SceneOutcome& scene : outcomes.scenes)
        for (const CaseOutcome& item : scene.cases)
            for (const std::string& file : {item.expected, item.actual, item.difference})
                remove_quietly(file);
}

} // namespace

FailureFolder::FailureFolder(const std::filesystem::path& folder, int shard, int shards)
    : folder_(folder.empty() ? "." : folder), shards_(shards),
      tag_(shards > 1 ? fmt::format("-{}_{}", shard, shards) : "") {
    if (std::filesystem::exists(folder_) && !std::filesystem::is_directory(folder_))
        throw InputError(fmt::format("--out {}: this is a file, and not a folder", folder_.string()));
    guard_output("--out", report_file(), snapshot_report_kind);
    guard_output("--out", results_file(), snapshot_results_kind);
}

std::filesystem::path FailureFolder::report_file() const {
    return folder_ / ("snapshot-report" + tag_ + ".html");
}

std::filesystem::path FailureFolder::results_file() const {
    return folder_ / ("snapshot-results" + tag_ + ".json");
}

void FailureFolder::clear() const {
    for (const std::filesystem::path& file : folder_entries(folder_)) {
        const std::string stem = file.stem().string();
        const bool sibling =
            shards_ > 1 && stem.ends_with(fmt::format("_{}", shards_)) && !stem.ends_with(tag_);
        if (sibling || !stem.starts_with("snapshot-re") || !std::filesystem::is_regular_file(file)) continue;
        const std::string text = read_text(file);
        if (snapshot_results_kind.matches(text))
            remove_named_failures(file);
        else if (!snapshot_report_kind.matches(text))
            continue;
        remove_quietly(file);
    }
}

void FailureFolder::keep(const SnapshotResult& result, CaseOutcome& outcome) const {
    const auto put = [&](const std::string& ending, const std::string& bytes) -> std::string {
        const std::filesystem::path file = folder_ / (failure_stem(result.baseline) + tag_ + ending);
        if (bytes.empty() || !outcome.failed()) {
            remove_quietly(file);
            return {};
        }
        make_folder(folder_);
        write_file(file, bytes, Sync::no);
        return file.generic_string();
    };
    const std::string extension = result.baseline.extension().string();
    outcome.expected = put(".expected" + extension, result.expected);
    outcome.actual = put(".actual" + extension, result.actual);
    outcome.difference = put(".difference.png", result.difference);
}

void FailureFolder::write_results(const Outcomes& outcomes) const {
    make_folder(folder_);
    write_file(results_file(), outcomes_json(outcomes));
}

bool FailureFolder::write_report(const Outcomes& outcomes) const {
    if (std::ranges::none_of(outcomes.scenes, &SceneOutcome::failed)) {
        remove_quietly(report_file());
        return false;
    }
    make_folder(folder_);
    write_file(report_file(), snapshot_report(outcomes));
    return true;
}

std::vector<std::filesystem::path> results_files(const std::filesystem::path& folder, bool deep) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& entry : folder_entries(folder)) {
        if (entry.filename().string().starts_with("snapshot-results") && entry.extension() == ".json")
            files.push_back(entry);
        else if (deep && !std::filesystem::is_symlink(entry))
            std::ranges::move(results_files(entry, deep), std::back_inserter(files));
    }
    return files;
}

} // namespace pushback
