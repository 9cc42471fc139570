#include "app/snapshot/baselines.hpp"

#include "app/snapshot/text_record.hpp"
#include "core/scene/keys/snapshot_names.hpp"

#include <algorithm>
#include <set>

namespace pushback {
namespace {

constexpr const char* baseline_folder = "__snapshots__";

/// Sorted. None if the folder cannot be read.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        entries.push_back(entry->path());
    std::ranges::sort(entries);
    return entries;
}

bool is_picture_of(const std::filesystem::path& file, const std::filesystem::path& scene_stem) {
    return file.extension() == ".png" && file.stem().has_extension() && file.stem().stem() == scene_stem;
}

bool is_record_file(const std::filesystem::path& file) {
    try {
        return file.extension() == ".txt" && read_text(file).starts_with(record_signature);
    } catch (const InputError&) {
        return false;
    }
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

std::vector<std::filesystem::path> obsolete_baselines(const std::filesystem::path& scene_file,
                                                      const Scene& scene) {
    std::set<std::filesystem::path> used;
    for (const Snapshot& snapshot : snapshots_of(scene))
        used.insert(picture_baseline(scene_file, snapshot.name));
    std::vector<std::filesystem::path> files = folder_entries(record_baseline(scene_file).parent_path());
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return !is_picture_of(file, scene_file.stem()) || used.contains(file);
    });
    return files;
}

std::vector<std::filesystem::path> orphaned_baselines(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> orphans;
    std::set<std::filesystem::path> stems;
    for (const std::filesystem::path& entry : folder_entries(folder)) {
        std::error_code error;
        if (!std::filesystem::is_directory(entry, error)) {
            stems.insert(entry.stem());
        } else if (!std::filesystem::is_symlink(entry, error) &&
                   !entry.filename().string().starts_with('.')) {
            const std::vector<std::filesystem::path> deeper = orphaned_baselines(entry);
            orphans.insert(orphans.end(), deeper.begin(), deeper.end());
        }
    }
    // Only a record proves that the files are ours.
    const std::vector<std::filesystem::path> files = folder_entries(folder / baseline_folder);
    for (const std::filesystem::path& record : files) {
        if (stems.contains(record.stem()) || !is_record_file(record)) continue;
        for (const std::filesystem::path& file : files)
            if (file == record || is_picture_of(file, record.stem())) orphans.push_back(file);
    }
    return orphans;
}

} // namespace pushback
