#include "app/render/offscreen_renderer.hpp"

#include "app/render/offscreen_context.hpp"
#include "app/text/language.hpp"

#include <glad/gl.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace pushback {

struct OffscreenRenderer::Worker {
    bool software = true;
    std::mutex turn;
    std::mutex state;
    std::condition_variable changed;
    const std::function<void(Renderer&)>* job = nullptr;
    Language job_language = Language::english;
    std::exception_ptr error;
    bool stopping = false;
    std::thread thread;

    void serve() {
        std::optional<OffscreenContext> context;
        std::optional<Renderer> renderer;
        std::unique_lock lock(state);
        while (true) {
            changed.wait(lock, [this] { return job != nullptr || stopping; });
            if (stopping) return;
            try {
                if (!context) context.emplace(software);
                if (!renderer) renderer.emplace();
                set_language(job_language);
                (*job)(*renderer);
            } catch (...) {
                error = std::current_exception();
            }
            job = nullptr;
            changed.notify_all();
        }
    }
};

OffscreenRenderer::OffscreenRenderer(bool software) : worker_(std::make_unique<Worker>()) {
    worker_->software = software;
    worker_->thread = std::thread([worker = worker_.get()] { worker->serve(); });
}

OffscreenRenderer::~OffscreenRenderer() {
    {
        const std::scoped_lock lock(worker_->state);
        worker_->stopping = true;
    }
    worker_->changed.notify_all();
    worker_->thread.join();
}

void OffscreenRenderer::run(const std::function<void(Renderer&)>& job) {
    const std::scoped_lock turn(worker_->turn);
    std::unique_lock lock(worker_->state);
    worker_->job = &job;
    worker_->job_language = language();
    worker_->changed.notify_all();
    worker_->changed.wait(lock, [this] { return worker_->job == nullptr; });
    if (worker_->error) std::rethrow_exception(std::exchange(worker_->error, nullptr));
}

Image OffscreenRenderer::draw(const Diagram& diagram, const Camera& camera, double scale, bool main) {
    Image image;
    run([&](Renderer& renderer) { image = renderer.draw_image(diagram, camera, scale, main); });
    return image;
}

std::string OffscreenRenderer::driver() {
    std::string name;
    run([&](Renderer&) {
        name = std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) + "; " +
               reinterpret_cast<const char*>(glGetString(GL_VERSION));
    });
    return name;
}

} // namespace pushback
