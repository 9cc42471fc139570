#include "tests/windows/wine.hpp"

#include "tests/support/toolchains.hpp"

namespace pushback::test {
namespace {

namespace fs = std::filesystem;

fs::path windows_zip() {
    return fs::path(PUSHBACK_BINARY_DIR) / "windows" / PUSHBACK_WINDOWS_PACKAGE ".zip";
}

/// The tests share one Windows, because a new one takes long to make.
const fs::path& wine_home() {
    static const TempDir home;
    return home.path();
}

std::map<std::string, std::string> wine_variables() {
    return {{"WINEPREFIX", wine_home() / "prefix"},
            {"WINEDEBUG", "-all"},
            // No offers to download .NET or a browser, no entries in the desktop's menus, and no debugger.
            {"WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="},
            {"USER", "player"},
            {"LC_ALL", "C.UTF-8"}};
}

int status_of(const std::vector<std::string>& command) {
    return ChildProcess(command, wine_variables(), wine_home(), wine_home() / "log").wait();
}

} // namespace

bool have_windows() {
    static const bool found = fs::exists(windows_zip()) && status_of({"wineserver", "--version"}) == 0;
    return have_toolchain("Wine, or the build for Windows", found);
}

const fs::path& Wine::unpacked() {
    static const fs::path folder = [] {
        REQUIRE(status_of({"cmake", "-E", "tar", "xf", windows_zip()}) == 0);
        fs::rename(wine_home() / PUSHBACK_WINDOWS_PACKAGE, wine_home() / "押し 戻し");
        return wine_home() / "押し 戻し";
    }();
    return folder;
}

fs::path Wine::app_data() {
    return wine_home() / "prefix/drive_c/users/player/AppData";
}

void Wine::share(const fs::path& folder) {
    const fs::path server = wine_home() / "prefix/dosdevices/unc/server";
    fs::create_directories(server);
    fs::remove(server / "share");
    fs::create_directory_symlink(folder, server / "share");
}

Wine::Wine() {
    ui.program = {"wine", unpacked() / "pushback.exe"};
    ui.variables = wine_variables();
    fs::create_directories(wine_home() / "prefix");
    // Left to itself, it would stop and start again between programs.
    REQUIRE(status_of({"wineserver", "--persistent=60"}) == 0);
    REQUIRE(run({"cmd", "/c", "exit", "7"}).status == 7);
    for (const char* place : {"Roaming", "Local"})
        fs::remove_all(app_data() / place / "Pushback");
}

/// The server is that of this test's own folder.
Wine::~Wine() {
    status_of({"wineserver", "--kill"});
    status_of({"wineserver", "--wait"});
}

ProgramRun Wine::run(const std::vector<std::string>& command) {
    const TempDir streams;
    std::vector<std::string> words{"sh", "-c", R"(exec wine "$@" </dev/null 2>"$0")", streams.path() / "err"};
    words.insert(words.end(), command.begin(), command.end());
    const int status =
        ChildProcess(words, ui.environment(), ui.folder().path(), streams.path() / "out").wait();
    return {status, file_bytes(streams.path() / "out"), file_bytes(streams.path() / "err")};
}

ProgramRun Wine::pushback(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), unpacked() / "pushback.com");
    return run(arguments);
}

std::string Wine::in_terminal(const std::string& arguments) {
    const TempDir scratch;
    const std::string command = "wine '" + (unpacked() / "pushback.com").string() + "' " + arguments;
    ChildProcess({"sh", "-c", R"(exec script --quiet --command "$0" /dev/null </dev/null)", command},
                 ui.environment(), ui.folder().path(), scratch.path() / "out")
        .wait();
    return file_bytes(scratch.path() / "out");
}

ProgramRun Wine::on_linux(const std::vector<std::string>& arguments) const {
    return run_pushback(arguments, "cd '" + ui.folder().path().string() + "'");
}

} // namespace pushback::test
