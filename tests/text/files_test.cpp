#include "core/system/system.hpp"
#include "core/text/files.hpp"
#include "pushback/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace pushback {
namespace {

namespace fs = std::filesystem;

/// Tries a save in a child process that `prepare` has hampered, and returns the error.
std::optional<std::string> hampered_save(const fs::path& file, const std::function<void()>& prepare) {
    return run_isolated(
        [&]() -> std::string {
            prepare();
            try {
                write_file(file, std::string(100000, 'n'));
            } catch (const InputError& error) {
                return error.what();
            }
            return "saved";
        },
        60, std::size_t{1} << 30);
}

void cap_file_size() {
    const rlimit room{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &room);
}

} // namespace

TEST_CASE("A scene's file is never named as on another computer", "[files]") {
    CHECK(named_file({}, R"(\\no-such-folder\share\a.obj)").string() == "/no-such-folder/share/a.obj");
}

TEST_CASE("A save replaces the bytes, and keeps links and permissions", "[files]") {
    const test::TempDir dir;
    const fs::path file = dir.write("a.json", "old");
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, mode);
    fs::create_symlink(file, dir.path() / "link.json");
    write_file(dir.path() / "link.json", "new");
    CHECK(read_bytes(file) == "new");
    CHECK(fs::is_symlink(dir.path() / "link.json"));
    CHECK(fs::status(file).permissions() == mode);
    CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 2);
}

TEST_CASE("A save that fails leaves the old file whole", "[files]") {
    const test::TempDir dir;
    const fs::path file = dir.write("a.json", "old");
    SECTION("the disk fills part of the way through") {
        const auto error = hampered_save(file, [] {
            std::signal(SIGXFSZ, SIG_IGN);
            cap_file_size();
        });
        CHECK(error.value_or("").find("a.json: cannot write") != std::string::npos);
        CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 1);
    }
    SECTION("the program is killed part of the way through") {
        CHECK_FALSE(hampered_save(file, [] {
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            cap_file_size();
        }));
        CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 2);
        write_file(dir.path() / "b.json", "");
        CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 2);
    }
    SECTION("the folder is read-only") {
        fs::permissions(dir.path(), static_cast<fs::perms>(0555));
        const auto error = hampered_save(file, [] {
            // Permissions do not bind root.
            if (geteuid() == 0 && setuid(65534) != 0) std::abort();
        });
        fs::permissions(dir.path(), static_cast<fs::perms>(0755));
        CHECK(error.value_or("").find("Permission denied") != std::string::npos);
    }
    SECTION("the file is read-only") {
        fs::permissions(file, fs::perms::owner_read);
        CHECK(hampered_save(file, [] {}).value_or("").find("read-only") != std::string::npos);
    }
    CHECK(read_bytes(file) == "old");
}

TEST_CASE("A save clears away only the temporary files that nobody is writing", "[files]") {
    const test::TempDir dir;
    const std::vector kept{dir.write(".pushback-1.tmp", "in use"), dir.write(".pushback-2.tmp", ""),
                           dir.write(".pushback-notes.tmp", "mine"),
                           dir.write(".pushback-3.tmp.txt", "mine")};
    const FileLock writer(kept[0]);
    const fs::path old = dir.write(".pushback-4.tmp", "");
    fs::last_write_time(old, fs::last_write_time(old) - std::chrono::hours(1));
    write_file(dir.path() / "a.json", "new");
    CHECK_FALSE(fs::exists(old));
    for (const fs::path& file : kept)
        CHECK(fs::exists(file));
}

TEST_CASE("A name that differs in case or composition is found, or suggested", "[files]") {
    const test::TempDir dir;
    fs::create_directory(dir.path() / "Art");
    const fs::path file = dir.write("Art/\u00c9t\u00e9 \u304c.OBJ", "");
    const std::string loose = "art/e\u0301te\u0301 \u304b\u3099.obj";
    CHECK(named_file(dir.path(), loose) == file);
    CHECK(named_file(dir.path(), "art/ete \u304b.obj") == dir.path() / "art/ete \u304b.obj");
    CHECK(test::mentions(test::input_error_of([&] { read_bytes(dir.path() / loose); }),
                         "Did you mean \"" + file.string()));

    INFO("of two, neither is guessed");
    const fs::path upper = dir.write("A.obj", "");
    const fs::path lower = dir.write("a.obj", "");
    CHECK(named_file(dir.path(), "a.obj") == lower);
    const std::string error = test::input_error_of([&] { read_bytes(named_file(dir.path(), "a.OBJ")); });
    CHECK(test::mentions(error, upper.string() + "\" or \"" + lower.string()));
}

TEST_CASE("Reading names the file and the cause", "[files]") {
    const test::TempDir dir;
    const std::string name = dir.path().string();
    CHECK_THROWS_WITH(read_bytes(dir.path() / "none"),
                      name + "/none: cannot read: No such file or directory");
    CHECK_THROWS_WITH(read_bytes(dir.path()), name + ": cannot read: it is a folder");
    const fs::path big = dir.write("big", "");
    fs::resize_file(big, largest_file + 1);
    CHECK_THROWS_WITH(read_bytes(big), name + "/big: cannot read: it is over the limit of 256 MiB");
}

TEST_CASE("Isolated work gives its bytes, and cannot take the program down", "[files]") {
    constexpr std::size_t memory = std::size_t{1} << 30;
    CHECK(run_isolated([] { return std::string(300000, 'x'); }, 60, memory) == std::string(300000, 'x'));
    CHECK_FALSE(run_isolated([]() -> std::string { std::abort(); }, 60, memory));
    CHECK_FALSE(run_isolated([] { return std::to_string(pause()); }, 1, memory));
}

} // namespace pushback
