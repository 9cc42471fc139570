#include "core/system/windows/console.hpp"

#include "core/system/windows/api.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <bit>
#include <cstdio>
#include <thread>
#include <vector>

namespace pushback {
namespace {

bool is_connected(std::FILE* stream) {
    return _fileno(stream) >= 0 && GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

bool is_console(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != FALSE;
}

/// How many bytes come before any letter that is cut short.
std::size_t whole_letters(std::string_view text) {
    for (std::size_t back = 1; back <= 3 && back <= text.size(); ++back)
        if (const int length = std::countl_one(static_cast<unsigned char>(text[text.size() - back]));
            length != 1)
            return text.size() - (static_cast<std::size_t>(length) > back ? back : 0);
    return text.size();
}

void copy_to_console(int pipe) {
    const OwnedHandle console(CreateFileW(L"CONOUT$", GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                          nullptr, OPEN_EXISTING, 0, nullptr));
    std::array<char, 4096> block{};
    std::string text;
    for (int count = 0; (count = _read(pipe, block.data(), block.size())) > 0;) {
        text.append(block.data(), count);
        const std::size_t whole = whole_letters(text);
        const std::wstring wide = to_utf16({text.data(), whole});
        DWORD written = 0;
        WriteConsoleW(console.get(), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
        text.erase(0, whole);
    }
}

/// The C library hands a console one byte at a time, which breaks up UTF-8 whatever the code page. So the
/// streams go to a pipe, and from there as UTF-16. One pipe keeps them in order.
class ConsoleRelay {
public:
    explicit ConsoleRelay(std::vector<std::FILE*> streams) : streams_(std::move(streams)) {
        std::array<int, 2> ends{};
        if (streams_.empty() || _pipe(ends.data(), 65536, _O_BINARY | _O_NOINHERIT) != 0) return;
        for (std::FILE* stream : streams_) {
            _dup2(ends[1], _fileno(stream));
            std::setvbuf(stream, nullptr, _IONBF, 0);
        }
        _close(ends[1]);
        thread_ = std::jthread(copy_to_console, ends[0]);
    }
    /// The thread ends when the pipe does.
    ~ConsoleRelay() {
        for (std::FILE* stream : streams_)
            std::freopen("NUL", "w", stream);
    }
    ConsoleRelay(const ConsoleRelay&) = delete;
    ConsoleRelay& operator=(const ConsoleRelay&) = delete;

private:
    std::vector<std::FILE*> streams_;
    std::jthread thread_;
};

} // namespace

bool join_standard_streams() {
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE || GetConsoleOutputCP() != 0;
    const bool errors_are_seen = has_console || is_connected(stderr);
    std::vector<std::FILE*> for_console;
    for (std::FILE* stream : {stdout, stderr}) {
        const bool connected = is_connected(stream);
        if (!connected && std::freopen("NUL", "w", stream) == nullptr) continue;
        if (has_console && (!connected || is_console(stream))) for_console.push_back(stream);
    }
    for (std::FILE* stream : {stdin, stdout, stderr})
        if (is_connected(stream)) _setmode(_fileno(stream), _O_BINARY);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    static const ConsoleRelay relay(for_console);
    return errors_are_seen;
}

} // namespace pushback
