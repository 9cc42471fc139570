// The open scene, its file and its undo history. Every edit goes through replace().
#pragma once

#include "app/editor/document/known_file.hpp"
#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

class SceneDelta;

/// Names the objects, in order, of an edit that changes only where things are and what shape they have.
/// Nothing then has to read the other objects. None stands for any other edit.
using MovedObjects = std::optional<std::vector<std::size_t>>;

class Document {
public:
    using Change = std::function<void(Scene&)>;

    Document();
    ~Document();
    Document(const Document&) = default;
    Document& operator=(const Document&) = delete;

    const Scene& scene() const { return *scene_; }
    /// Never changed once handed out, so other threads may keep it.
    const std::shared_ptr<const Scene>& shared() const { return scene_; }
    /// Grows with every change of the scene, undo included.
    std::uint64_t revision() const { return revision_; }
    /// Grows with every change but the edits that name what they moved.
    std::uint64_t layout() const { return layout_; }
    /// The objects that those have named since it last grew, in order.
    const std::vector<std::size_t>& moved() const { return moved_; }
    /// Grows when another scene is opened.
    std::uint64_t generation() const { return generation_; }

    /// Makes this the scene, without copying it; false if nothing changed. `label` is English, as in "Move".
    /// Edits with the same non-empty `merge` key are one undo step until end_merge(). References into the old
    /// scene stay valid until release_old_scenes(), which the window calls between frames.
    bool replace(const std::string& label, std::shared_ptr<const Scene> scene, const std::string& merge = {},
                 const MovedObjects& moved = {});
    /// The window calls this when a drag or a field is let go, for keys that start with "ui:".
    void end_merge();
    /// Takes back the step being merged, leaving nothing to redo.
    void cancel_merge();
    const std::string& merge_key() const { return merge_; }

    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < history_.size(); }
    std::string undo_label() const;
    std::string redo_label() const;
    void undo();
    void redo();
    /// As undo(), leaving nothing to redo.
    void take_back();

    /// Starts over with no history.
    void reset(Scene scene, KnownFile file = {}, bool unsaved = false);
    /// Takes up the history of a copy made earlier, whose scene this must be.
    void resume(const Document& earlier);
    const KnownFile& file() const { return file_; }
    const std::filesystem::path& path() const { return file_.path; }
    /// Where the files that the scene names are found.
    std::filesystem::path folder() const;
    /// Whether closing it would lose anything: it has edits, or its file has gone.
    bool dirty() const { return saved_ != done_ || file_gone_; }
    void mark_saved(KnownFile file);
    void mark_unsaved() { saved_.reset(); }
    /// As of the last look_for_file().
    bool file_gone() const { return file_gone_; }
    void look_for_file();

    /// Changes the scene and all of its history alike, with no undo step: for file names, when the scene
    /// moves to another folder, and for what is read from linked files. `change` is given parts of scenes,
    /// and must keep every object.
    void rewrite(const Change& change);

    void release_old_scenes() { old_scenes_.clear(); }

private:
    struct Entry {
        std::string label;
        std::shared_ptr<SceneDelta> delta;
    };
    /// `moved` is all that has been named in this layout, if it is to go on.
    void install(std::shared_ptr<const Scene> scene, MovedObjects moved = {});
    MovedObjects all_moved(const Scene& next, const MovedObjects& named) const;

    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Scene> merge_start_;
    std::vector<std::shared_ptr<const Scene>> old_scenes_;
    std::vector<Entry> history_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_ = 0; ///< the value of done_ at which the scene equals its file
    std::string merge_;
    KnownFile file_;
    bool file_gone_ = false;
    std::uint64_t revision_ = 1;
    std::uint64_t layout_ = 1;
    std::uint64_t merge_layout_ = 0; ///< that of merge_start_
    std::vector<std::size_t> moved_;
    std::uint64_t generation_ = 1;
};

} // namespace pushback
