// The editor in a web page, with links, picked files and downloads.
#pragma once

#include "app/features/application.hpp"

namespace pushback {

/// Returns at once, and the page then gives the editor its turns.
void run_editor_in_page();

/// The commands and panels that only a page has.
void add_page_commands(Application& application);
/// Takes files that the page has stored: for the request that is open, or else as a drop.
void take_page_files(Editor& editor, const std::vector<std::filesystem::path>& files);
/// The file dialog's way to the user's own files.
void draw_page_pickers(Editor& editor);
/// The fingerprint of what `pushback run FILE --json --trace` prints, for tests to compare with other
/// systems'.
std::string run_hash(const std::filesystem::path& file);

} // namespace pushback
