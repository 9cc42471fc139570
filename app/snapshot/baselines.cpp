#include "app/snapshot/baselines.hpp"

#include "app/snapshot/baseline_png.hpp"
#include "app/snapshot/recorded_run.hpp"
#include "core/scene/keys/snapshot_names.hpp"
#include "core/text/files.hpp"

#include <algorithm>
#include <set>

namespace pushback {
namespace {

constexpr const char* baseline_folder = "__snapshots__";

/// The stem of the scene that a file would be a baseline of. Empty if it is not named like one.
std::filesystem::path baseline_owner(const std::filesystem::path& file) {
    if (file.extension() == ".txt") return file.stem();
    return file.extension() == ".png" && file.stem().has_extension() ? file.stem().stem() : "";
}

} // namespace

std::vector<Snapshot> snapshots_of(const Scene& scene) {
    if (!scene.presentation.snapshots.empty()) return scene.presentation.snapshots;
    return {{.name = "run"}};
}

std::filesystem::path record_baseline(const std::filesystem::path& scene_file) {
    return scene_file.parent_path() / baseline_folder / (scene_file.stem().string() + ".txt");
}

std::filesystem::path picture_baseline(const std::filesystem::path& scene_file, const std::string& name) {
    return scene_file.parent_path() / baseline_folder /
           (scene_file.stem().string() + "." + snapshot_file_part(name) + ".png");
}

std::vector<std::filesystem::path> unused_pictures(const std::filesystem::path& scene_file,
                                                   const Scene& scene) {
    std::set<std::filesystem::path> used;
    for (const Snapshot& snapshot : snapshots_of(scene))
        used.insert(picture_baseline(scene_file, snapshot.name));
    std::vector<std::filesystem::path> files = folder_entries(record_baseline(scene_file).parent_path());
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return file.extension() != ".png" || baseline_owner(file) != scene_file.stem() || used.contains(file);
    });
    return files;
}

std::vector<std::filesystem::path>
files_without_scene(const std::filesystem::path& folder,
                    const std::function<bool(const std::filesystem::path&)>& is_scene) {
    std::vector<std::filesystem::path> orphans = folder_entries(folder / baseline_folder);
    std::erase_if(orphans, [](const std::filesystem::path& file) { return baseline_owner(file).empty(); });
    std::set<std::filesystem::path> owners;
    for (const std::filesystem::path& file : orphans)
        owners.insert(baseline_owner(file));
    std::vector<std::filesystem::path> deeper;
    for (const std::filesystem::path& entry : folder_entries(folder)) {
        std::error_code error;
        if (!std::filesystem::is_directory(entry, error)) {
            if (owners.contains(entry.stem()) && is_scene(entry)) owners.erase(entry.stem());
        } else if (!std::filesystem::is_symlink(entry, error) &&
                   !entry.filename().string().starts_with('.')) {
            std::ranges::move(files_without_scene(entry, is_scene), std::back_inserter(deeper));
        }
    }
    std::erase_if(orphans,
                  [&](const std::filesystem::path& file) { return !owners.contains(baseline_owner(file)); });
    std::ranges::move(deeper, std::back_inserter(orphans));
    return orphans;
}

bool is_own_baseline(const std::filesystem::path& file) {
    try {
        if (file.extension() == ".png") return is_marked_for(read_bytes(file), file);
        const RecordHeader header = record_header(read_text(file));
        return header.format > 0 &&
               (header.scene.empty() || header.scene == record_name(file.stem().string()));
    } catch (const InputError&) {
        return false;
    }
}

} // namespace pushback
