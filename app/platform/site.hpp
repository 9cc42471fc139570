// What differs for the user when the editor is a web page.
#pragma once

#include <string>

namespace pushback {

/// The page's address, up to the #. On a desktop, that which PUSHBACK_SITE gives, if any.
std::string site_address();
/// A command's shortcuts, with others in place of any that browsers keep for themselves.
std::string local_shortcuts(const std::string& shortcuts);

} // namespace pushback
