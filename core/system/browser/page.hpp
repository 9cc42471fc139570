// Calls to the web page that the program runs in. app/package/browser/site has the other side, where each is
// a function of the same name. It is given text, or bytes if the name ends in "Bytes".
#pragma once

#include <string>
#include <string_view>

namespace pushback {

std::string ask_page(const char* name, std::string_view argument = {});
/// Leaves the answer, so that nothing is allocated.
void tell_page(const char* name, std::string_view argument) noexcept;
/// For what takes time. The program stands still meanwhile, and where stacks can be suspended the page goes
/// on.
std::string await_page(const char* name, std::string_view argument = {});

/// Has the page call `work` soon, on a stack that can be suspended. It must not throw. It returns the seconds
/// for which it may be left alone if nothing happens, or below 0 if it is not to be called again.
void give_page_turns(double (*work)());

} // namespace pushback
