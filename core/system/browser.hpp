#pragma once

namespace pushback {

/// Whether the program runs in a web page, where it cannot start other programs.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

} // namespace pushback
