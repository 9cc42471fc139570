// Exports and snapshot checks of the open scene. They are drawn on another thread, so the window goes on.
#pragma once

#include "app/editor/editor.hpp"
#include "app/render/export.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace pushback {

/// What the editor shows now. View::automatic takes the maximised view, or all three.
Shot current_shot(const Editor& editor, View view = View::automatic);
/// Goes to a shot's frame and step, and takes its camera and overlays if it has any.
void show_shot(Editor& editor, const Shot& shot);

/// One job at a time. Kept in Editor::state.
class PictureWork {
public:
    /// Runs on the other thread. What it returns is then run on the editor's.
    using Job = std::function<std::function<void(Editor&)>(PictureWork&)>;

    ~PictureWork();

    bool busy() const { return outcome_.valid(); }
    double progress() const { return progress_; }
    void start(Editor& editor, Job job);
    void cancel() { cancelled_ = true; }
    /// Hands over a finished job's outcome, or its error as a notice.
    void update(Editor& editor, bool wait = false);

    /// For the job. It throws once the job is cancelled.
    void report(double share);
    OffscreenRenderer& renderer() { return renderer_; }

private:
    OffscreenRenderer renderer_;
    std::atomic<double> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::function<void()> wake_;
    std::future<std::function<void(Editor&)>> outcome_;
    std::thread thread_;
};

} // namespace pushback
