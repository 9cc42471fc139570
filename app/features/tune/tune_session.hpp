// The editor's tuning map: what was asked, the work under way and the last result.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/tune/tune.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

class TuneSession {
public:
    std::array<TuneAxis, 2> axes; ///< the second is unused while its path is empty
    std::vector<std::filesystem::path> other_scenes;
    JobFor<std::optional<TuneMap>> job;
    std::optional<TuneMap> map;
    std::uint64_t map_revision = 0;

    /// Takes a number for an axis, with a range about its present value.
    void choose(const Scene& scene, std::size_t axis, const std::string& path);
    /// Its scenes, but for the open one.
    void add_folder(const Editor& editor, const std::filesystem::path& folder);
    void start(Editor& editor);
    void update(Editor& editor);
    /// Gives the open scene a cell's values, as one undo step.
    void load(Editor& editor, std::size_t cell) const;
    /// The cell whose values the scene has.
    std::optional<std::size_t> current(const Scene& scene) const;
    /// By the file's extension: CSV or PNG.
    void export_to(const Editor& editor, const std::filesystem::path& file) const;

private:
    std::uint64_t generation_ = 0;
};

} // namespace pushback
