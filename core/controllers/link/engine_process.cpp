#include "core/controllers/link/engine_process.hpp"

#include "core/system/system.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace pushback {
namespace {

constexpr double start_patience = 3;      ///< times that for a step
constexpr std::size_t replay_batch = 256; ///< steps that are sent before their answers are read
constexpr std::size_t shown_error_lines = 20;

/// Seconds that an answer may take.
double link_patience() {
    const std::optional<double> given = parse_number(environment_variable("PUSHBACK_LINK_SECONDS"));
    return given && *given > 0 ? std::min(*given, 1e6) : 5;
}

ChildProcess started_engine(const EngineCommand& command) {
    try {
        return ChildProcess(command.arguments);
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{} could not be started: {}: {}", command.name,
                                     printable(command.arguments.front()), error.code().message()));
    }
}

std::string quoted_output(std::string_view line) {
    constexpr std::size_t longest = 200;
    return "\n  " + printable(valid_utf8(trimmed(line.substr(0, longest)))) +
           (line.size() > longest ? "..." : "");
}

bool is_link_message(std::string_view line) {
    return trimmed(line).starts_with('{');
}

JsonValue parse_link_message(std::string_view line) {
    try {
        return parse_json(line, "");
    } catch (const InputError&) {
        throw InputError("it is not JSON, which has no NaN or Infinity and no key twice");
    }
}

} // namespace

void EngineProcess::fail(const std::string& what) const {
    std::string message = name_ + " " + what;
    const std::string_view errors = trimmed(child_.errors());
    if (!errors.empty()) {
        const std::vector<std::string_view> lines = split_text(errors, '\n');
        message += "\nIts standard error ends:";
        for (const std::string_view line : std::span(lines).last(std::min(lines.size(), shown_error_lines)))
            message += quoted_output(line);
    } else if (!chatter_.empty()) {
        message += "\nIt last printed:" + quoted_output(chatter_);
    }
    throw InputError(message);
}

void EngineProcess::await_answer(double seconds) {
    using Heard = ChildProcess::Heard;
    using Clock = std::chrono::steady_clock;
    // A large level takes time to build.
    const double allowed = seconds * (1 + static_cast<double>(std::exchange(bytes_unanswered_, 0)) / 5e6);
    const auto deadline = Clock::now() + std::chrono::milliseconds(static_cast<std::int64_t>(allowed * 1000));
    Heard heard = Heard::line;
    while ((heard = child_.read_line(line_, deadline)) == Heard::line) {
        if (is_link_message(line_)) return;
        if (!trimmed(line_).empty()) chatter_ = line_;
        if (Clock::now() > deadline) break;
    }
    if (heard == Heard::flood)
        fail(fmt::format("wrote a line of over {} MB.", ChildProcess::longest_line >> 20));
    if (heard == Heard::end) fail(child_.ending().value_or("ended") + " before it answered.");
    fail(fmt::format("did not answer within {:g} s, and was stopped.{}", seconds,
                     hello_ ? "" : " It must end each answer with a newline, and flush it."));
}

template <class Read>
auto EngineProcess::receive(std::string_view type, double seconds, const Read& read) {
    await_answer(seconds);
    std::string complaint;
    try {
        const JsonValue message = parse_link_message(line_);
        const JsonValue* given = message.find("type");
        if (given != nullptr && given->text == type) return read(message);
        const JsonValue* words = message.find("message");
        if (given == nullptr || given->text != "error" || words == nullptr)
            throw InputError(fmt::format(R"("type" must be "{}")", type));
        complaint = "reports: " + printable(words->text.substr(0, 1000));
    } catch (const InputError& error) {
        complaint =
            fmt::format("gave an answer that cannot be used: {}.{}", error.what(), quoted_output(line_));
    }
    fail(complaint);
}

EngineProcess::EngineProcess(const EngineCommand& command)
    : name_(command.name), child_(started_engine(command)) {
    send(fmt::format("{{\"type\":\"hello\",\"version\":{}}}\n", link_version));
    hello_ = std::make_shared<const LinkHello>(
        receive("hello", start_patience * link_patience(), read_link_hello));
    chatter_.clear();
}

void EngineProcess::send(const std::string& line) {
    bytes_unanswered_ += line.size();
    child_.send(line);
}

void EngineProcess::send_step(std::size_t mover, const LinkStep& last, const LinkStep& next,
                              const World& world) {
    send(level_message(world, mirror_.follow(world, next.setup->body.filter)));
    if (next.setup != last.setup)
        send(fmt::format("{{\"type\":\"set\",\"mover\":{},{}}}\n", mover, next.setup->members));
    send(fmt::format("{{\"type\":\"step\",\"mover\":{},{}}}\n", mover, next.members));
}

void EngineProcess::replay(std::size_t mover, const LinkStep& last) {
    std::vector<const LinkStep*> steps;
    for (const LinkStep* step = &last; step != nullptr; step = step->before.get())
        steps.push_back(step);
    std::ranges::reverse(steps);
    // The mover starts in the level that it was in, whatever this process has done since.
    const LinkStep& first = *steps.front();
    const World level = first.level.world();
    send(level_message(level, mirror_.follow(level, first.setup->body.filter)));
    send(fmt::format("{{\"type\":\"start\",\"mover\":{},{},{}}}\n", mover, start_members(first.answer),
                     first.setup->members));
    for (std::size_t begin = 1; begin < steps.size(); begin += replay_batch) {
        const std::size_t end = std::min(begin + replay_batch, steps.size());
        for (std::size_t i = begin; i < end; ++i)
            send_step(mover, *steps[i - 1], *steps[i], steps[i]->level.world());
        for (std::size_t i = begin; i < end; ++i) {
            const Vec3 position = receive("moved", link_patience(), read_link_position);
            if (const double apart = glm::distance(position, steps[i]->answer.position); apart > 1e-3)
                fail(fmt::format("does not repeat itself: given the same steps again, it ended {:.3f} m from "
                                 "where it had before.",
                                 apart));
        }
    }
}

LinkAnswer EngineProcess::step(std::size_t mover, const LinkStep& last, const LinkStep& next,
                               const MoveContext& context) {
    send_step(mover, last, next, context.world);
    LinkAnswer answer = receive("moved", link_patience(),
                                [&](const JsonValue& message) { return read_link_answer(message, context); });
    // Every later answer would be taken for that of the wrong step.
    if (is_link_message(child_.unread()))
        fail("answered what was not asked: only hello and step have an answer." +
             quoted_output(child_.unread()));
    return answer;
}

} // namespace pushback
