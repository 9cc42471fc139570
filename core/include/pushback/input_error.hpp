#pragma once

#include <stdexcept>

namespace pushback {

/// Bad input, or a file that could not be read or written. what() is the whole message for the user.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace pushback
