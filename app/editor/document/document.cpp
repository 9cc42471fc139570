#include "app/editor/document/document.hpp"

#include "app/editor/document/scene_delta.hpp"
#include "core/simulation/restart.hpp"

#include <algorithm>

namespace pushback {

Document::Document() : scene_(std::make_shared<const Scene>()) {}
Document::~Document() = default;

MovedObjects Document::all_moved(const Scene& next, const MovedObjects& named) const {
    constexpr std::size_t most_named = 256; // each is worked out again for every edit
    const auto as_said = [&](std::size_t i) { return only_moved(scene_->objects[i], next.objects[i]); };
    if (!named || next.objects.size() != scene_->objects.size()) return std::nullopt;
    std::vector<std::size_t> all;
    std::ranges::set_union(moved_, *named, std::back_inserter(all));
    return all.size() <= most_named && std::ranges::all_of(*named, as_said) ? MovedObjects(std::move(all))
                                                                            : std::nullopt;
}

void Document::install(std::shared_ptr<const Scene> scene, MovedObjects moved) {
    if (!moved) ++layout_;
    moved_ = std::move(moved).value_or(std::vector<std::size_t>());
    // Bounded, for callers with no window to release them. The first is the one that a panel is reading.
    constexpr std::size_t most_kept = 16;
    if (old_scenes_.size() == most_kept) old_scenes_.erase(old_scenes_.begin() + 1);
    old_scenes_.push_back(std::move(scene_));
    scene_ = std::move(scene);
    ++revision_;
}

bool Document::replace(const std::string& label, std::shared_ptr<const Scene> scene, const std::string& merge,
                       const MovedObjects& moved) {
    const bool merging = !merge.empty() && merge == merge_;
    MovedObjects all = all_moved(*scene, moved);
    if (merging && (moved ? SceneDelta(*scene_, *scene, *moved).empty() : *scene == *scene_)) return false;
    const Scene& start = merging ? *merge_start_ : *scene_;
    auto delta = all && (!merging || merge_layout_ == layout_)
                     ? std::make_shared<SceneDelta>(start, *scene, *all)
                     : std::make_shared<SceneDelta>(start, *scene);
    if (merging) {
        history_.back().delta = std::move(delta);
    } else {
        if (delta->empty()) return false;
        end_merge();
        if (saved_ > done_) saved_.reset();
        history_.resize(done_++);
        history_.push_back({label, std::move(delta)});
        merge_ = merge;
        if (!merge.empty()) merge_start_ = scene_;
        merge_layout_ = layout_;
    }
    install(std::move(scene), std::move(all));
    return true;
}

void Document::end_merge() {
    // A drag that ends where it began is not worth an undo step.
    if (!merge_.empty() && history_.back().delta->empty()) history_.resize(--done_);
    merge_.clear();
    merge_start_.reset();
}

void Document::cancel_merge() {
    if (merge_.empty()) return;
    install(std::move(merge_start_));
    history_.resize(--done_);
    merge_.clear();
}

std::string Document::undo_label() const {
    return can_undo() ? history_[done_ - 1].label : "";
}

std::string Document::redo_label() const {
    return can_redo() ? history_[done_].label : "";
}

void Document::undo() {
    end_merge();
    if (can_undo()) install(std::make_shared<const Scene>(history_[--done_].delta->undo(*scene_)));
}

void Document::redo() {
    end_merge();
    if (can_redo()) install(std::make_shared<const Scene>(history_[done_++].delta->redo(*scene_)));
}

void Document::take_back() {
    undo();
    history_.resize(done_);
}

void Document::reset(Scene scene, KnownFile file, bool unsaved) {
    end_merge();
    history_.clear();
    done_ = 0;
    install(std::make_shared<const Scene>(std::move(scene)));
    mark_saved(std::move(file));
    if (unsaved) mark_unsaved();
    ++generation_;
}

void Document::resume(const Document& earlier) {
    history_ = earlier.history_;
    done_ = earlier.done_;
    saved_ = earlier.saved_;
}

void Document::rewrite(const Change& change) {
    end_merge();
    auto next = std::make_shared<Scene>(*scene_);
    change(*next);
    for (const Entry& entry : history_)
        entry.delta->rewrite(change);
    install(std::move(next));
}

std::filesystem::path Document::folder() const {
    std::error_code ignored;
    return path().has_parent_path() ? path().parent_path() : std::filesystem::current_path(ignored);
}

void Document::look_for_file() {
    std::error_code ignored;
    file_gone_ = !path().empty() && !std::filesystem::exists(path(), ignored);
}

void Document::mark_saved(KnownFile file) {
    end_merge();
    file_ = std::move(file);
    file_gone_ = false;
    saved_ = done_;
}

} // namespace pushback
