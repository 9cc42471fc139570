// Windows cannot wait on several plain pipes at once, so each has a thread.
#include "core/system/system_child.hpp"
#include "core/system/windows/api.hpp"
#include "core/system/windows/command_line.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace pushback {
namespace {

constexpr DWORD pipe_bytes = 65536;
/// A child that writes more than this before anyone listens is made to wait.
constexpr std::size_t most_unheard_bytes = std::size_t{1} << 20;

void require(bool done) {
    if (!done) throw std::system_error(last_windows_error());
}

struct Pipe {
    OwnedHandle from; ///< the end to read
    OwnedHandle to;

    Pipe() {
        std::array<HANDLE, 2> ends{};
        require(CreatePipe(&ends[0], &ends[1], nullptr, pipe_bytes) != FALSE);
        from.reset(ends[0]);
        to.reset(ends[1]);
    }
};

/// What is in it is killed when its handle closes, however this program ends.
OwnedHandle new_job() {
    OwnedHandle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                           sizeof limits) != FALSE);
    return job;
}

/// `streams` become its input, output and errors, and it inherits nothing else.
OwnedHandle start_in_job(const std::vector<std::string>& arguments, std::array<HANDLE, 3> streams,
                         HANDLE job) {
    const std::wstring program = program_file(arguments);
    std::wstring line = joined_arguments(arguments);
    for (HANDLE stream : streams)
        require(SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != FALSE);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> room(size);
    STARTUPINFOEXW start{};
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) != FALSE);
    const std::unique_ptr<std::remove_pointer_t<LPPROC_THREAD_ATTRIBUTE_LIST>,
                          decltype(&DeleteProcThreadAttributeList)>
        owner(start.lpAttributeList, DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      static_cast<void*>(streams.data()), sizeof streams, nullptr,
                                      nullptr) != FALSE);
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    start.StartupInfo.hStdInput = streams[0];
    start.StartupInfo.hStdOutput = streams[1];
    start.StartupInfo.hStdError = streams[2];

    // Held still until it is in the job, so that nothing that it starts escapes.
    PROCESS_INFORMATION made{};
    require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                           nullptr, &start.StartupInfo, &made) != FALSE);
    OwnedHandle process(made.hProcess);
    const OwnedHandle thread(made.hThread);
    if (AssignProcessToJobObject(job, process.get()) == FALSE) {
        const std::error_code error = last_windows_error();
        TerminateProcess(process.get(), 1);
        throw std::system_error(error);
    }
    ResumeThread(thread.get());
    return process;
}

/// What the threads share. They keep it alive, so that nothing need wait for one that is stuck in a pipe.
struct Mailbox {
    std::mutex mutex;
    std::condition_variable changed;
    ChildBytes bytes;
    int open_outputs = 2;
    bool closed = false;

    void listen(HANDLE pipe, std::string& heard) {
        std::vector<char> block(pipe_bytes);
        DWORD count = 0;
        for (bool open = true; open;) {
            open = ReadFile(pipe, block.data(), pipe_bytes, &count, nullptr) != FALSE;
            std::unique_lock lock(mutex);
            heard.append(block.data(), count);
            if (!open) --open_outputs;
            changed.notify_all();
            changed.wait(lock, [&] { return closed || heard.size() < most_unheard_bytes; });
            if (closed) return;
        }
    }

    void speak(HANDLE pipe) {
        for (;;) {
            std::unique_lock lock(mutex);
            changed.wait(lock, [&] { return closed || !bytes.queued.empty(); });
            if (closed) return;
            const std::string taken = std::exchange(bytes.queued, {});
            lock.unlock();
            DWORD count = 0;
            for (std::size_t sent = 0; sent < taken.size(); sent += count) {
                const auto size = static_cast<DWORD>(std::min<std::size_t>(taken.size() - sent, pipe_bytes));
                if (WriteFile(pipe, &taken[sent], size, &count, nullptr) == FALSE) return;
            }
        }
    }
};

} // namespace

struct SystemChild::State {
    std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
    OwnedHandle job = new_job();
    OwnedHandle process;
    std::optional<std::string> ending;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        TerminateJobObject(job.get(), 1);
        // Until it has gone, its files cannot be removed.
        if (process) WaitForSingleObject(process.get(), 5000);
        const std::scoped_lock lock(mailbox->mutex);
        mailbox->closed = true;
        mailbox->changed.notify_all();
    }
};

SystemChild::SystemChild(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
    Pipe input;
    Pipe output;
    Pipe error;
    state_->process =
        start_in_job(arguments, {input.from.get(), output.to.get(), error.to.get()}, state_->job.get());
    const std::shared_ptr<Mailbox>& box = state_->mailbox;
    std::thread([box, pipe = std::move(input.to)] { box->speak(pipe.get()); }).detach();
    std::thread([box, pipe = std::move(output.from)] { box->listen(pipe.get(), box->bytes.heard); }).detach();
    std::thread([box, pipe = std::move(error.from)] { box->listen(pipe.get(), box->bytes.errors); }).detach();
}

SystemChild::~SystemChild() = default;

bool SystemChild::pump(ChildBytes& bytes, int milliseconds) {
    // The last bytes of a child that has ended may still be with the threads. Its own children may hold the
    // pipes open, so that wait has an end too.
    constexpr int last_wait = 500;
    const bool ended = state_->ending.has_value();
    Mailbox& box = *state_->mailbox;
    std::unique_lock lock(box.mutex);
    box.bytes.queued += std::exchange(bytes.queued, {});
    box.changed.notify_all();
    const auto has_news = [&] { return !box.bytes.heard.empty() || !box.bytes.errors.empty(); };
    box.changed.wait_for(lock, std::chrono::milliseconds(ended ? last_wait : milliseconds),
                         [&] { return has_news() || (ended && box.open_outputs == 0); });
    if (!has_news()) return false;
    bytes.heard += std::exchange(box.bytes.heard, {});
    bytes.errors += std::exchange(box.bytes.errors, {});
    box.changed.notify_all();
    return true;
}

std::optional<std::string> SystemChild::ending() {
    State& it = *state_;
    DWORD status = 0;
    if (it.ending || WaitForSingleObject(it.process.get(), 0) != WAIT_OBJECT_0) return it.ending;
    GetExitCodeProcess(it.process.get(), &status);
    // A crash gives the code of its exception, such as C0000005.
    std::array<char, 32> text{};
    if (status >> 28 == 0xC)
        std::snprintf(text.data(), text.size(), "crashed (%08lX)", status);
    else
        std::snprintf(text.data(), text.size(), "ended with status %ld", static_cast<long>(status));
    return it.ending = text.data();
}

} // namespace pushback
