#include "core/controllers/link/engine_pool.hpp"

#include "core/controllers/link/engine_process.hpp"
#include "core/system/jobs.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>
#include <map>

namespace pushback {
namespace {

/// A seat that nobody holds still keeps its run's answers, which spares a replay when that is traced.
constexpr std::size_t spare_seats = 4;
constexpr std::size_t most_seats = 1024;

/// One of an adapter's movers.
struct EngineSeat {
    std::shared_ptr<const LinkStep> tip; ///< the step that it is just after
    std::weak_ptr<const char> ticket;
    std::uint64_t used = 0;
};

struct PooledEngine {
    std::mutex turn; ///< guards the next two, and is taken before the pool's mutex, which guards the rest
    std::optional<EngineProcess> process;
    bool failed = false;
    std::vector<EngineSeat> seats;
    const void* thread = nullptr; ///< that came last
    bool served = false;          ///< it has made a step

    std::ptrdiff_t held_seats() const {
        return std::ranges::count_if(seats, [](const EngineSeat& seat) { return !seat.ticket.expired(); });
    }
};

/// The processes of one command.
struct EngineFleet {
    std::vector<std::shared_ptr<PooledEngine>> engines;
    std::shared_ptr<const LinkHello> hello;
    std::string failure;
};

struct EnginePool {
    std::mutex mutex;
    std::map<EngineCommand, EngineFleet> fleets;
    bool holds_failures = false;
    std::uint64_t uses = 0;
    std::atomic<std::uint64_t> restarts = 0;
};

EnginePool& engine_pool() {
    static EnginePool pool;
    return pool;
}

const void* this_engine_thread() {
    static thread_local const char mark = 0;
    return &mark;
}

/// A thread stays with its process, whose level is likely to be its own, and shares it only if it must.
std::shared_ptr<PooledEngine> engine_for_newcomer(EngineFleet& fleet) {
    const auto crowding = [](const std::shared_ptr<PooledEngine>& engine) {
        return engine->thread == this_engine_thread() ? -1 : engine->held_seats() + engine.use_count() - 1;
    };
    const auto best = std::ranges::min_element(fleet.engines, {}, crowding);
    if (best != fleet.engines.end() && (crowding(*best) <= 0 || fleet.engines.size() > thread_count(0)))
        return *best;
    return fleet.engines.emplace_back(std::make_shared<PooledEngine>());
}

std::size_t seat_for_newcomer(PooledEngine& engine) {
    std::vector<EngineSeat>& seats = engine.seats;
    if (seats.size() < std::min(static_cast<std::size_t>(engine.held_seats()) + spare_seats, most_seats)) {
        seats.emplace_back();
        return seats.size() - 1;
    }
    const auto worth = [](const EngineSeat& seat) { return std::pair(!seat.ticket.expired(), seat.used); };
    return static_cast<std::size_t>(std::ranges::min_element(seats, {}, worth) - seats.begin());
}

struct EngineBooking {
    std::shared_ptr<PooledEngine> engine;
    std::size_t seat = 0;
};

/// The seat that is at `last`, unless another holds it; or else the ticket's own; or else any.
EngineBooking find_seat(EngineFleet& fleet, const SeatTicket& ticket, const LinkStep* last) {
    EngineBooking own;
    for (const std::shared_ptr<PooledEngine>& engine : fleet.engines) {
        for (std::size_t i = 0; i < engine->seats.size(); ++i) {
            const EngineSeat& seat = engine->seats[i];
            const bool mine = !seat.ticket.owner_before(ticket) && !ticket.owner_before(seat.ticket);
            if (seat.tip.get() == last && (mine || seat.ticket.expired())) return {engine, i};
            if (mine) own = {engine, i};
        }
    }
    if (own.engine) return own;
    own.engine = engine_for_newcomer(fleet);
    own.seat = seat_for_newcomer(*own.engine);
    return own;
}

/// Calls work(engine, seat) with a running process to itself. One that fails is ended.
template <class Work>
void with_engine(const EngineCommand& command, const SeatTicket& ticket, const LinkStep* last,
                 const Work& work) {
    EnginePool& pool = engine_pool();
    for (;;) {
        std::unique_lock lock(pool.mutex);
        EngineFleet& fleet = pool.fleets[command];
        if (!fleet.failure.empty()) throw InputError(fleet.failure);
        const auto [engine, seat] = find_seat(fleet, ticket, last);
        engine->thread = this_engine_thread();
        engine->seats[seat].ticket = ticket;
        engine->seats[seat].used = ++pool.uses;
        const bool resumes = engine->served && engine->seats[seat].tip.get() != last;
        lock.unlock();

        const std::scoped_lock turn(engine->turn);
        if (engine->failed) continue;
        const auto retire = [&, &gone = engine](const std::string& failure) {
            gone->failed = true;
            gone->process.reset();
            const std::scoped_lock again(pool.mutex);
            std::erase(pool.fleets[command].engines, gone);
            if (pool.holds_failures && !failure.empty()) pool.fleets[command].failure = failure;
        };
        // That it ended while it was idle is no fault of this run.
        if (resumes && engine->process && engine->process->ended()) {
            retire("");
            continue;
        }
        try {
            if (!engine->process) engine->process.emplace(command);
            return work(*engine, seat);
        } catch (const std::exception& error) {
            retire(error.what());
            throw;
        }
    }
}

} // namespace

std::shared_ptr<const LinkHello> known_engine_hello(const EngineCommand& command) {
    EnginePool& pool = engine_pool();
    const std::scoped_lock lock(pool.mutex);
    const auto fleet = pool.fleets.find(command);
    return fleet == pool.fleets.end() ? nullptr : fleet->second.hello;
}

std::shared_ptr<const LinkHello> engine_hello(const EngineCommand& command) {
    std::shared_ptr<const LinkHello> hello = known_engine_hello(command);
    if (hello) return hello;
    with_engine(command, std::make_shared<const char>(), nullptr, [&](PooledEngine& engine, std::size_t) {
        const std::scoped_lock lock(engine_pool().mutex);
        engine_pool().fleets[command].hello = hello = engine.process->hello();
    });
    return hello;
}

void step_in_engine(const SeatTicket& ticket, const std::shared_ptr<const LinkStep>& last,
                    const std::shared_ptr<LinkStep>& next, const MoveContext& context) {
    with_engine(next->setup->command, ticket, last.get(), [&](PooledEngine& engine, std::size_t seat) {
        std::unique_lock lock(engine_pool().mutex);
        const std::shared_ptr<const LinkStep> tip = engine.seats[seat].tip;
        lock.unlock();
        if (tip != last) engine.process->replay(seat, *last);
        next->answer = engine.process->step(seat, *last, *next, context);
        if (next->answer.memory.empty() && !next->setup->hello->stateless) {
            next->before = last;
            next->depth = last->depth + 1;
        }
        lock.lock();
        engine.seats[seat].tip = next;
        engine.served = true;
        lock.unlock();
    });
    last->add_next(next);
}

void hold_engine_failures(bool hold) {
    forget_engine_failures();
    const std::scoped_lock lock(engine_pool().mutex);
    engine_pool().holds_failures = hold;
}

bool engine_failure_held() {
    const std::scoped_lock lock(engine_pool().mutex);
    return std::ranges::any_of(engine_pool().fleets,
                               [](const auto& each) { return !each.second.failure.empty(); });
}

void forget_engine_failures() {
    const std::scoped_lock lock(engine_pool().mutex);
    for (auto& [command, fleet] : engine_pool().fleets) {
        // A mended program may say something else of itself.
        if (!fleet.failure.empty()) fleet = {};
    }
    ++engine_pool().restarts;
}

void stop_engines() {
    const std::scoped_lock lock(engine_pool().mutex);
    engine_pool().fleets.clear();
    ++engine_pool().restarts;
}

std::uint64_t engine_restarts() {
    return engine_pool().restarts;
}

} // namespace pushback
