// The zip for Windows, unpacked and run under Wine.
#pragma once

#include "tests/support/process.hpp"
#include "tests/ui/driver.hpp"

namespace pushback::test {

/// Whether there are Wine and the zip. If not, the test is named as skipped.
bool have_windows();

/// A fresh start of Windows, with a screen. All that runs in it ends with this.
class Wine {
public:
    Wine();
    ~Wine();
    Wine(const Wine&) = delete;
    Wine& operator=(const Wine&) = delete;

    /// Where the zip is unpacked. Its name has a space and Japanese letters.
    static const std::filesystem::path& unpacked();
    /// The user's AppData, which starts empty.
    static std::filesystem::path app_data();

    /// Makes a folder stand for \\server\share. Wine looks that up on the disk, and uses no network.
    static void share(const std::filesystem::path& folder);

    /// Runs a program of Windows in ui.folder().
    ProgramRun run(const std::vector<std::string>& command);
    /// As typing "pushback" in a terminal does.
    ProgramRun pushback(std::vector<std::string> arguments);
    /// All that reaches a terminal, which Wine makes a console of. `arguments` go through a shell.
    std::string in_terminal(const std::string& arguments);
    /// The program for Linux, in the same folder.
    ProgramRun on_linux(const std::vector<std::string>& arguments) const;

    Driver ui; ///< start() opens pushback.exe
};

} // namespace pushback::test
