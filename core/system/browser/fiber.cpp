// Threads would need special headers from the host, so fibers use WebAssembly's suspended stacks (JSPI).
// In a browser without those, yield() does nothing and the work runs to its end.
#include "core/system/browser/imports.hpp"
#include "core/system/system.hpp"

#include <array>

namespace pushback {

struct Fiber::Contexts {
    std::function<void()> work;
    /// For the variables whose addresses are taken. The browser holds the rest of the stack.
    alignas(16) std::array<char, std::size_t{4} << 20> stack;
};

Fiber::Fiber(std::function<void()> work) : contexts_(new Contexts) { // make_unique would clear the stack
    contexts_->work = std::move(work);
}

Fiber::~Fiber() = default;

void Fiber::resume() {
    pushback_resume(
        contexts_.get(), [](void* contexts) { static_cast<Contexts*>(contexts)->work(); },
        contexts_->stack.data() + contexts_->stack.size());
}

void Fiber::yield() {
    pushback_yield(contexts_.get());
}

} // namespace pushback
