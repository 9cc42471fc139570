#include "app/snapshot/snapshot_check.hpp"

#include "app/render/export.hpp"
#include "app/snapshot/baselines.hpp"
#include "app/snapshot/image_difference.hpp"
#include "app/snapshot/record_comparison.hpp"
#include "app/snapshot/text_record.hpp"
#include "app/text/language.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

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

SnapshotResult check_text_record(const std::filesystem::path& scene_file, const Scene& scene,
                                 const std::string& driver) {
    SnapshotResult result{.baseline = record_baseline(scene_file), .actual = text_record(scene, driver)};
    if (!find_baseline(result)) return result;
    result.expected = read_text(result.baseline);
    result.outdated = !record_header(result.expected).current();
    result.status = SnapshotStatus::differs;
    try {
        const auto difference =
            compare_records(scene, result.expected, result.actual, result.baseline.generic_string());
        if (!difference) {
            result.status = SnapshotStatus::same;
            return result;
        }
        result.reason = record_reason(*difference);
        result.shot = {.frame = difference->frame, .step = difference->step, .mover = difference->mover};
        result.expected_line = difference->expected;
        result.actual_line = difference->actual;
    } catch (const InputError& error) {
        // A damaged baseline is a failure like any other, so that updating mends it.
        result.reason = {"{0}", {error.what()}};
    }
    return result;
}

std::string image_size_text(const Image& image) {
    return fmt::format("{}x{}", image.width, image.height);
}

void judge_picture(SnapshotResult& result, const Image& image, bool same_run) {
    if (!find_baseline(result)) return;
    result.expected = read_bytes(result.baseline);
    result.status = SnapshotStatus::differs;
    const std::optional<Image> expected = decode_png(result.expected);
    if (!expected) {
        result.reason =
            result.expected.starts_with("version https://git-lfs")
                ? Phrase{"{0} is a Git LFS pointer; run git lfs pull", {result.baseline.generic_string()}}
                : Phrase{"{0} is not a whole PNG file", {result.baseline.generic_string()}};
        result.expected.clear();
        return;
    }
    result.outdated = versions_of_png(result.expected) != Versions();
    const ImageDifference difference = compare_images(*expected, image);
    if (difference.matches() || (result.outdated && same_run)) {
        result.status = SnapshotStatus::same;
        result.expected = {};
        return;
    }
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
                             bool same_run) {
    SnapshotResult result{.name = snapshot.name, .baseline = picture_baseline(scene_file, snapshot.name)};
    result.shot = nearest_shot(maker, snapshot.shot);
    const Image image = draw_picture(renderer, maker.picture(result.shot, {snapshot.width, snapshot.height}));
    judge_picture(result, image, same_run);
    if (!result.needs_update()) return result;
    result.actual = png_with_versions(encode_png(image));
    if (result.shot != snapshot.shot)
        result.remark = {"the run has no frame {0}, step {1}, so the nearest was drawn",
                         {std::to_string(*snapshot.shot.frame), std::to_string(snapshot.shot.step)}};
    return result;
}

} // namespace

std::string SnapshotResult::message() const {
    if (passed()) return {};
    std::string text = printable(reason.text());
    const auto shown = [](const std::string& line) { return line.empty() ? "(nothing)" : printable(line); };
    if (!expected_line.empty() || !actual_line.empty())
        text += "\n     expected  " + shown(expected_line) + "\n     actual    " + shown(actual_line);
    if (!remark.pattern.empty()) text += "\n     " + printable(remark.text());
    return text;
}

std::vector<SnapshotResult> check_snapshots(OffscreenRenderer& renderer,
                                            const std::filesystem::path& scene_file, const Scene& scene) {
    const EnglishForNow english;
    const std::string driver = renderer.driver();
    std::vector<SnapshotResult> results;
    std::string place;
    try {
        results.push_back(check_text_record(scene_file, scene, driver));
        const std::string old_driver = record_header(results[0].expected).driver;
        const bool same_run = results[0].passed();
        PictureMaker maker(scene);
        for (const Snapshot& snapshot : snapshots_of(scene)) {
            place = "snapshot " + in_quotes(snapshot.name) + ": ";
            SnapshotResult& result =
                results.emplace_back(check_picture(renderer, maker, scene_file, snapshot, same_run));
            if (result.status == SnapshotStatus::differs && result.remark.pattern.empty() &&
                !old_driver.empty() && old_driver != driver)
                result.remark = {"the baseline was drawn by {0}, and this by {1}", {old_driver, driver}};
        }
    } catch (const InputError& error) {
        throw InputError(printable(scene_file.string()) + ": " + place + error.what());
    }
    return results;
}

void accept_snapshot(const SnapshotResult& result) {
    make_folder(result.baseline.parent_path());
    write_file(result.baseline, result.actual);
}

} // namespace pushback
