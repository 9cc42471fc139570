// What the play panels share with the Play and Analyse menus.
#pragma once

#include "app/editor/editor.hpp"
#include "app/editor/offered_expectations.hpp"

namespace pushback {

/// For the playback's frame and the selection.
std::vector<OfferedExpectation> offered_expectations(const Editor& editor);
void add_expectation(Editor& editor, const Expectation& expectation);
/// Pauses at a frame, if there is one.
void jump_to(Editor& editor, std::optional<int> frame);

} // namespace pushback
