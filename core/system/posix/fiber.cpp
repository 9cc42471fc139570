#include "core/system/system.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <new>

namespace pushback {

struct Fiber::Contexts {
    static constexpr std::size_t stack_size = std::size_t{8} << 20; // as a thread has
    static constexpr std::size_t guard_size = std::size_t{64} << 10;
    /// makecontext() can hand over only ints.
    static inline thread_local Contexts* resumed = nullptr;

    std::function<void()> work;
    void* stack = nullptr;
    ucontext_t own{};
    ucontext_t caller{};
};

Fiber::Fiber(std::function<void()> work) : contexts_(std::make_unique<Contexts>()) {
    Contexts& it = *contexts_;
    it.work = std::move(work);
    it.stack =
        mmap(nullptr, Contexts::stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (it.stack == MAP_FAILED) throw std::bad_alloc();
    mprotect(it.stack, Contexts::guard_size, PROT_NONE);
    getcontext(&it.own);
    it.own.uc_stack.ss_sp = it.stack;
    it.own.uc_stack.ss_size = Contexts::stack_size;
    it.own.uc_link = &it.caller;
    makecontext(&it.own, [] { Contexts::resumed->work(); }, 0);
}

Fiber::~Fiber() {
    munmap(contexts_->stack, Contexts::stack_size);
}

void Fiber::resume() {
    Contexts::resumed = contexts_.get();
    swapcontext(&contexts_->caller, &contexts_->own);
}

void Fiber::yield() {
    swapcontext(&contexts_->own, &contexts_->caller);
}

} // namespace pushback
