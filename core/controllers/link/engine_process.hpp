// One running adapter, and the level that it holds.
#pragma once

#include "core/controllers/link/link_history.hpp"
#include "core/system/child_process.hpp"

namespace pushback {

/// For one thread at a time. After it has thrown InputError, it is of no more use.
class EngineProcess {
public:
    /// Starts the program, and waits for its hello.
    explicit EngineProcess(const EngineCommand& command);

    const std::shared_ptr<const LinkHello>& hello() const { return hello_; }
    bool ended() { return child_.ending().has_value(); }

    /// Brings a mover of the adapter's to just after `last`.
    void replay(std::size_t mover, const LinkStep& last);
    /// Makes the step that follows `last`, where that mover is.
    LinkAnswer step(std::size_t mover, const LinkStep& last, const LinkStep& next,
                    const MoveContext& context);

private:
    void send(const std::string& line);
    void send_step(std::size_t mover, const LinkStep& last, const LinkStep& next, const World& world);
    /// Hands the next answer, which must be of this type, to `read`.
    template <class Read>
    auto receive(std::string_view type, double seconds, const Read& read);
    void await_answer(double seconds);
    [[noreturn]] void fail(const std::string& what) const;

    std::string name_;
    ChildProcess child_;
    std::shared_ptr<const LinkHello> hello_;
    WorldMirror mirror_;
    std::size_t bytes_unanswered_ = 0;
    std::string line_;
    std::string chatter_; ///< the last line that was not the protocol's
};

} // namespace pushback
