// pushback.com. A shell does not wait for a windowed program such as pushback.exe, but it prefers a .com of
// the same name. So this one starts that, waits, and returns its status.
#include "core/system/windows/api.hpp"

#include <cstdio>

int main() {
    using namespace pushback;
    std::wstring program = own_program_file();
    program = program.substr(0, program.rfind(L'.')) + L".exe";

    // If this is killed, so is the program.
    const OwnedHandle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    // Ctrl+C reaches both, and is the program's to answer.
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made{};
    if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                       &start, &made) == FALSE) {
        std::fprintf(
            stderr,
            "error: cannot start pushback.exe, which must be beside pushback.com (Windows error %lu)\n",
            GetLastError());
        return 2;
    }
    AssignProcessToJobObject(job.get(), made.hProcess);
    WaitForSingleObject(made.hProcess, INFINITE);
    DWORD status = 2;
    GetExitCodeProcess(made.hProcess, &status);
    return static_cast<int>(status);
}
