// Keeps a copy of unsaved work outside the scene's folder, and offers it back after a crash.
#pragma once

#include "app/editor/editor.hpp"
#include "core/system/jobs.hpp"
#include "core/system/system.hpp"

namespace pushback {

class Autosave {
public:
    explicit Autosave(std::filesystem::path folder);
    /// Leaves the copy, so that work outlives an exit that nobody chose.
    ~Autosave();
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;

    /// Starts writing the copy when it is due, and removes it once nothing is unsaved.
    void update(Editor& editor, double seconds);
    /// Waits for a write that has begun, and reports a failure.
    void finish(Editor& editor);
    /// Whether the copy has just what is unsaved, or there is neither.
    bool holds(const Document& document) const {
        return document.dirty() ? written_revision_ == document.revision() && !writing_.busy() : !lock_;
    }
    /// For when the user quits, having been asked about unsaved work.
    void discard();
    /// Asks about the newest copy that no running editor holds, and after a discard about the next.
    void offer_recovery(Editor& editor);

private:
    void recover(Editor& editor, const std::filesystem::path& copy);
    void write(Editor& editor);
    void collect(Editor& editor, bool wait);

    std::filesystem::path folder_;
    std::filesystem::path file_;
    std::unique_ptr<FileLock> lock_;
    Job writing_;
    std::uint64_t written_revision_ = 0;
    double waited_ = 0;
    bool complained_ = false;
};

} // namespace pushback
