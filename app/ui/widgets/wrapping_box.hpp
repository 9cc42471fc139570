// A box for prose. ImGui's own does not wrap, so it is handed the text with line breaks that are not kept.
#pragma once

#include <string>

namespace pushback {

/// At least `lines` high, and it grows with the text. While it is typed in, `width` must not change.
void wrapping_box(const char* id, std::string& text, int lines, float width);

} // namespace pushback
