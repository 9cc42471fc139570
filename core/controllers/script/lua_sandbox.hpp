// A Lua state that can reach nothing outside itself, and that is put back to the same bytes before each call.
#pragma once

#include <lua.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace pushback {

struct LuaFault {
    int line = 0; ///< 0 if no line of the script was running
    std::string message;
};

/// Nothing is ever freed or collected. So all of Lua lies in one block that can be copied, no script can
/// watch the collector, and objects lie in the order that they were made. Use one per thread.
///
/// Lua is built as C++, so its errors are exceptions, and destructors run.
class LuaSandbox {
public:
    using Image = std::vector<std::byte>;

    /// A new state, with the safe part of Lua's library as its globals.
    void start_afresh();
    Image image() const;
    /// Only an image of this same sandbox will do.
    void restore(const Image& image);

    /// Does the work within the limits. Throws LuaFault, after which the state must be replaced.
    void run(const std::function<void(lua_State*)>& work);

    /// Pushes the script as a function. Text only.
    static void compile(lua_State* lua, const std::string& text);
    /// The innermost line of the script that is running, or 0.
    static int line(lua_State* lua);
    /// Raises an error that pcall cannot hold.
    static void halt(lua_State* lua, const std::string& message);
    /// For a function that may have taken long.
    static void check_time(lua_State* lua);

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
    static void count_instructions(lua_State* lua, lua_Debug* event);
    static LuaSandbox& of(lua_State* lua);

    std::unique_ptr<std::byte[]> heap_; // NOLINT(modernize-avoid-c-arrays): a vector would touch every page
    std::size_t used_ = 0;
    lua_State* lua_ = nullptr;

    int instructions_ = 0;
    std::chrono::steady_clock::time_point looked_;
    std::chrono::steady_clock::duration spent_{};
    LuaFault halted_; ///< no message until a limit is met
};

/// Pushes a list of a table's keys, in an order that is the same in every run. Returns how many there are.
int push_sorted_keys(lua_State* lua, int table);

/// Leaves only the safe functions among the globals, and replaces those that could differ or never end.
void open_safe_library(lua_State* lua);

} // namespace pushback
