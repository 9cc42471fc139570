#include "core/system/system.hpp"
#include "core/system/windows/api.hpp"

namespace pushback {

struct Fiber::Contexts {
    static constexpr std::size_t stack_size = std::size_t{8} << 20; // as a thread has

    std::function<void()> work;
    void* own = nullptr;
    void* caller = nullptr;

    static void WINAPI run(void* contexts) {
        const Contexts& it = *static_cast<Contexts*>(contexts);
        it.work();
        // To return would end the thread.
        SwitchToFiber(it.caller);
    }
};

Fiber::Fiber(std::function<void()> work) : contexts_(std::make_unique<Contexts>()) {
    contexts_->work = std::move(work);
    contexts_->own =
        CreateFiberEx(0, Contexts::stack_size, FIBER_FLAG_FLOAT_SWITCH, Contexts::run, contexts_.get());
    if (contexts_->own == nullptr) throw std::bad_alloc();
}

Fiber::~Fiber() {
    DeleteFiber(contexts_->own);
}

void Fiber::resume() {
    // Only a fiber can switch to another, so the thread is one for as long as that takes.
    thread_local void* running = nullptr;
    void* const outer = running;
    contexts_->caller = outer != nullptr ? outer : ConvertThreadToFiberEx(nullptr, FIBER_FLAG_FLOAT_SWITCH);
    if (contexts_->caller == nullptr) throw std::system_error(last_windows_error());
    running = contexts_->own;
    SwitchToFiber(contexts_->own);
    running = outer;
    if (outer == nullptr) ConvertFiberToThread();
}

void Fiber::yield() {
    SwitchToFiber(contexts_->caller);
}

} // namespace pushback
