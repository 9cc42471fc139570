// A script's globals and top-level locals as plain data, so that any copy of a run can go on from them.
#pragma once

#include "core/controllers/script/lua_sandbox.hpp"

#include <unordered_map>
#include <variant>

namespace pushback {

/// An `int` is the number of an object, from 1.
using KeptValue = std::variant<std::monostate, bool, lua_Integer, double, std::string, int>;

struct KeptObject {
    int number = 0;
    /// A function's upvalues; or a table's metatable, and then each key and value.
    std::vector<KeptValue> values;
};

using KeptValues = std::vector<KeptObject>;

/// Gives the objects that exist once a script has loaded the same numbers in every sandbox.
class ValueKeeper {
public:
    /// Before the script is run, with its mover on top of the stack. That and its globals are kept. All else
    /// that exists by now is the library's, and is not.
    void number_library(lua_State* lua);
    /// After its top level has run.
    void number_all(lua_State* lua);

    /// A function or a coroutine that was made since then is kept as nil.
    KeptValues save(lua_State* lua) const;
    /// Into a state that is as it was after loading.
    void restore(lua_State* lua, const KeptValues& kept) const;

private:
    std::unordered_map<const void*, int> numbers_;
    int library_objects_ = 0;
};

} // namespace pushback
