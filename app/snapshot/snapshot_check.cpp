#include "app/snapshot/snapshot_check.hpp"

#include "app/render/export.hpp"
#include "app/snapshot/baseline_png.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/snapshot/causes.hpp"
#include "app/snapshot/image_difference.hpp"
#include "app/snapshot/paths_picture.hpp"
#include "app/text/language.hpp"
#include "core/analysis/space/space.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace pushback {
namespace {

using SnapshotStatus = SnapshotResult::Status;

/// Baselines are in English, whatever the editor speaks.
class EnglishForNow {
public:
    EnglishForNow() { set_language(Language::english); }
    ~EnglishForNow() { set_language(before_); }
    EnglishForNow(const EnglishForNow&) = delete;
    EnglishForNow& operator=(const EnglishForNow&) = delete;

private:
    Language before_ = language();
};

bool is_lfs_pointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs");
}

bool find_baseline(SnapshotResult& result) {
    std::error_code error;
    if (std::filesystem::exists(result.baseline, error)) return true;
    result.status = SnapshotStatus::missing;
    result.reason = {"there is no baseline {0}", {result.baseline.generic_string()}};
    return false;
}

Phrase record_reason(const RecordDifference& difference) {
    const std::vector<std::string> values{std::to_string(difference.frame), std::to_string(difference.step),
                                          difference.mover};
    if (difference.step > 0 && !difference.mover.empty())
        return {"the run first differs at frame {0}, step {1} of {2}", values};
    if (difference.step > 0) return {"the run first differs at frame {0}, step {1}", values};
    return {"the run first differs at frame {0}", values};
}

/// Says whether the path has changed, or less than that.
void describe_effect(SnapshotResult& result, const Scene& scene, const RecordDifference& difference) {
    Diagnosis& diagnosis = result.diagnosis;
    if (const auto& path = difference.path) {
        const Space& space = space_of(scene);
        diagnosis = {.effect = Effect::path,
                     .frame = path->frame,
                     .mover = path->actor,
                     .distance = path->distance,
                     .unit = space.traits().solid ? "m" : "px"};
        const std::vector<std::string> values{path->actor, std::to_string(path->frame),
                                              space.length_text(path->distance),
                                              std::to_string(path->actors)};
        result.remark =
            path->actors == 1
                ? Phrase{"the path of {0} changed from frame {1}, by at most {2}", values}
                : Phrase{"{3} paths changed by at most {2}, first that of {0} from frame {1}", values};
    } else if (difference.outcome_frame) {
        diagnosis = {.effect = Effect::outcome, .frame = difference.outcome_frame, .mover = difference.mover};
        result.remark = {"no path moved, but what happens changed from frame {0}",
                         {std::to_string(*difference.outcome_frame)}};
    } else {
        diagnosis = {.effect = Effect::steps, .frame = difference.frame, .mover = difference.mover};
        result.remark = {"only the solver's steps changed, from frame {0}",
                         {std::to_string(difference.frame)}};
    }
}

std::optional<PathDifference> judge_record(SnapshotResult& result, const Scene& scene, double tolerance) {
    if (!find_baseline(result)) return std::nullopt;
    result.expected = read_text(result.baseline);
    result.outdated = !record_header(result.expected).current();
    result.foreign = result.expected.find(record_signature) == std::string::npos;
    result.status = SnapshotStatus::differs;
    try {
        auto difference = compare_records(scene, result.expected, result.actual,
                                          result.baseline.generic_string(), tolerance);
        if (!difference) {
            result.status = SnapshotStatus::same;
            return std::nullopt;
        }
        result.reason = record_reason(*difference);
        result.shot = {.frame = difference->frame, .step = difference->step, .mover = difference->mover};
        result.expected_line = difference->expected;
        result.actual_line = difference->actual;
        describe_effect(result, scene, *difference);
        return std::move(difference->path);
    } catch (const InputError& error) {
        // A damaged baseline is a failure like any other, so that updating mends it.
        result.reason = {"{0}", {error.what()}};
        return std::nullopt;
    }
}

std::string image_size_text(const Image& image) {
    return fmt::format("{}x{}", image.width, image.height);
}

/// Versions of Mesa's software renderer draw alike. Of any other, nothing is known but its name.
bool draw_alike(std::string_view driver, std::string_view other) {
    return driver == other || (driver.starts_with("llvmpipe") && other.starts_with("llvmpipe"));
}

void judge_picture(SnapshotResult& result, const Image& image, const SnapshotResult& record, int pixels) {
    if (!find_baseline(result)) return;
    result.expected = read_bytes(result.baseline);
    result.status = SnapshotStatus::differs;
    // Only release 0.1.0 left its pictures unmarked, and it wrote a record too.
    result.foreign = versions_of_png(result.expected) == first_versions &&
                     (record_header(record.expected).format != 1 || !result.expected.starts_with("\x89PNG"));
    const std::optional<Image> expected = decode_png(result.expected);
    if (!expected) {
        result.reason =
            is_lfs_pointer(result.expected)
                ? Phrase{"{0} is a Git LFS pointer; run git lfs pull", {result.baseline.generic_string()}}
                : Phrase{"{0} is not a whole PNG file", {result.baseline.generic_string()}};
        result.expected.clear();
        return;
    }
    result.outdated = versions_of_png(result.expected) != Versions();
    const ImageDifference difference = compare_images(*expected, image);
    if ((difference.same_size && std::cmp_less_equal(difference.pixels, pixels)) ||
        (result.outdated && record.passed())) {
        result.status = SnapshotStatus::same;
        result.expected = {};
        return;
    }
    if (const std::string drawn_by = record_header(record.expected).driver;
        record.passed() && difference.same_size && !drawn_by.empty() &&
        !draw_alike(drawn_by, record_header(record.actual).driver)) {
        result.status = SnapshotStatus::same;
        result.other_renderer = true;
        return;
    }
    result.diagnosis.effect = Effect::pictures;
    result.difference = encode_png(difference.marked);
    result.reason = difference.same_size
                        ? Phrase{"{0} pixels differ; the largest patch starts at ({1}, {2})",
                                 {std::to_string(difference.pixels), std::to_string(difference.left),
                                  std::to_string(difference.top)}}
                        : Phrase{"the picture is {0}, and its baseline {1}",
                                 {image_size_text(image), image_size_text(*expected)}};
}

/// A change in the solver can take away the step that a snapshot shows. That is a failure, not bad input, so
/// the nearest moment is drawn in its place.
Shot nearest_shot(PictureMaker& maker, Shot shot) {
    if (!shot.frame) return shot;
    shot.frame = std::min(*shot.frame, maker.scene().settings.frames);
    shot.step = std::min(shot.step, maker.step_count(shot));
    return shot;
}

SnapshotResult check_picture(OffscreenRenderer& renderer, PictureMaker& maker,
                             const std::filesystem::path& scene_file, const Snapshot& snapshot,
                             const SnapshotResult& record, int pixels) {
    SnapshotResult result{.name = snapshot.name, .baseline = picture_baseline(scene_file, snapshot.name)};
    result.shot = nearest_shot(maker, snapshot.shot);
    const Image image = draw_picture(renderer, maker.picture(result.shot, {snapshot.width, snapshot.height}));
    judge_picture(result, image, record, pixels);
    if (!result.needs_update() && !result.other_renderer) return result;
    result.actual = marked_png(compact_png(image), result.baseline);
    if (result.shot != snapshot.shot)
        result.remark = {"the run has no frame {0}, step {1}, so the nearest was drawn",
                         {std::to_string(*snapshot.shot.frame), std::to_string(snapshot.shot.step)}};
    return result;
}

} // namespace

std::string SnapshotResult::message() const {
    if (passed()) return {};
    constexpr std::size_t most_changes = 5;
    std::string text = printable(reason.text());
    const auto add = [&](const std::string& line) { text += "\n     " + printable(line); };
    if (!remark.pattern.empty()) add(remark.text());
    for (std::size_t i = 0; i < std::min(diagnosis.changes.size(), most_changes); ++i)
        add("changed   " + diagnosis.changes[i].text());
    if (diagnosis.changes.size() > most_changes)
        add(fmt::format("changed   and {} more", diagnosis.changes.size() - most_changes));
    if (!expected_line.empty() || !actual_line.empty()) {
        add("expected  " + (expected_line.empty() ? "(nothing)" : expected_line));
        add("actual    " + (actual_line.empty() ? "(nothing)" : actual_line));
    }
    return text;
}

std::vector<SnapshotResult> check_snapshots(OffscreenRenderer& renderer,
                                            const std::filesystem::path& scene_file, const Scene& named,
                                            const SnapshotLimits& limits,
                                            const std::function<void()>& heartbeat) {
    const EnglishForNow english;
    const Scene scene = without_part_names(named); // so that renaming a part fails no baseline
    const SnapshotLimits& own = scene.presentation.snapshot_limits;
    const double tolerance = own.tolerance.value_or(limits.tolerance.value_or(record_tolerance));
    const int pixels = own.pixels.value_or(limits.pixels.value_or(0));
    const std::string driver = renderer.driver();
    std::vector<SnapshotResult> results;
    auto start = std::chrono::steady_clock::now();
    const auto add = [&](SnapshotResult result) {
        const auto now = std::chrono::steady_clock::now();
        result.seconds = std::chrono::duration<double>(now - std::exchange(start, now)).count();
        results.push_back(std::move(result));
        if (heartbeat) heartbeat();
    };
    std::string place;
    try {
        SnapshotResult record{.baseline = record_baseline(scene_file),
                              .actual = text_record(scene, driver, scene_file, heartbeat)};
        const std::optional<PathDifference> paths = judge_record(record, scene, tolerance);
        PictureMaker maker(scene);
        if (paths) record.difference = compact_png(draw_picture(renderer, paths_picture(maker, *paths)));
        const RecordHeader old = record_header(record.expected);
        add(std::move(record));
        for (const Snapshot& snapshot : snapshots_of(scene)) {
            place = "snapshot " + in_quotes(snapshot.name) + ": ";
            SnapshotResult result = check_picture(renderer, maker, scene_file, snapshot, results[0], pixels);
            if (result.status == SnapshotStatus::differs && result.remark.pattern.empty() &&
                !old.driver.empty() && old.driver != driver)
                result.remark = {"the baseline was drawn by {0}, and this by {1}", {old.driver, driver}};
            add(std::move(result));
        }
        for (const SnapshotStatus status : {SnapshotStatus::missing, SnapshotStatus::differs})
            if (const auto first = std::ranges::find(results, status, &SnapshotResult::status);
                first != results.end())
                find_cause(*first, old, scene_file, scene, driver);
    } catch (const InputError& error) {
        throw InputError(printable(scene_file.string()) + ": " + place + error.what());
    }
    return results;
}

std::filesystem::path accept_snapshot(const SnapshotResult& result) {
    make_folder(result.baseline.parent_path());
    std::filesystem::path backup;
    if (const std::string old = result.foreign ? read_bytes(result.baseline) : "";
        !old.empty() && !is_lfs_pointer(old))
        backup = keep_backup(result.baseline);
    write_file(result.baseline, result.actual);
    return backup;
}

} // namespace pushback
