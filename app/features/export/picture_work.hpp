// Exports and snapshot checks of the open scene. They are drawn by a job, so the window goes on.
#pragma once

#include "app/editor/editor.hpp"
#include "app/render/export.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

/// One job at a time.
class PictureWork {
public:
    /// Runs on the editor's thread once the work is done.
    using Outcome = std::function<void(Editor&)>;
    /// Tells the share that is done. It throws once the work is cancelled.
    using Report = std::function<void(double)>;
    using Work = std::function<Outcome(OffscreenRenderer&, const Report&)>;

    bool busy() const { return job_.busy(); }
    double progress() const { return job_.progress(); }
    void start(Editor& editor, Work work);
    void cancel() { job_.cancel(); }
    /// Hands over a finished job's outcome, or its error as a notice.
    void update(Editor& editor, bool wait = false);

    /// Starts making a file's bytes, shows the progress, and writes the file.
    void export_file(Editor& editor, const std::filesystem::path& file,
                     std::function<std::string(OffscreenRenderer&, const Report&)> make);

private:
    OffscreenRenderer renderer_;
    JobFor<Outcome> job_;
};

} // namespace pushback
