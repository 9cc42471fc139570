// A box for editing code: a fixed-width font, line numbers, and one line lit.
#pragma once

#include "app/ui/widgets/widgets.hpp"

namespace pushback {

/// What one box remembers between frames.
struct CodeBoxState {
    std::string held; ///< the text as the box last had it
    int cursor = -1;
    int scrolled_to = 0; ///< the lit line that was last brought into view
};

struct LitLine {
    int line = 0; ///< from 1; 0 for none
    Color color;
};

/// In pixels, at the current UI scale.
float code_font_size();

/// True after every key that changed the text. A height below 0 leaves that much room under it.
bool code_box(const char* name, std::string& text, CodeBoxState& state, const LitLine& lit, float height);

} // namespace pushback
