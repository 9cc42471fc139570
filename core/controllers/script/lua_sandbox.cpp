#include "core/controllers/script/lua_sandbox.hpp"

#include "core/controllers/script/lua_maths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace pushback {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t lua_heap_bytes = std::size_t{32} << 20;
/// One instruction can compare or copy a whole string, so its length bounds the time between two checks.
constexpr std::size_t longest_lua_string = 100'000;
constexpr int most_instructions = 5'000'000;
constexpr int instructions_between_checks = 100;
/// For instructions that are slow. An ordinary loop meets the count long before, and so on any machine.
constexpr auto most_script_time = 1500ms;
/// A longer gap between two checks means that the whole program was paused.
constexpr auto longest_counted_gap = 250ms;

constexpr const char* script_chunk = "=script";

/// Takes "chunk:12: " off the front of a message, and gives the line; or 0.
int take_place(std::string_view& message, std::string_view chunk) {
    if (!message.starts_with(chunk)) return 0;
    int line = 0;
    const char* last = message.data() + message.size();
    const std::string_view rest(std::from_chars(message.data() + chunk.size(), last, line).ptr, last);
    if (line <= 0 || !rest.starts_with(": ")) return 0;
    message = rest.substr(2);
    return line;
}

/// The stack is still as it was at the error.
LuaFault fault_on_stack(lua_State* lua) {
    int line = LuaSandbox::line(lua);
    if (lua_type(lua, -1) != LUA_TSTRING)
        return {line, fmt::format("error() was given a {}, and not a message", luaL_typename(lua, -1))};
    std::string_view message = lua_tostring(lua, -1);
    // Each coroutine that an error leaves puts another place in front.
    for (std::size_t before = 0; std::exchange(before, message.size()) != message.size();) {
        if (const int named = take_place(message, "script:")) line = named;
        take_place(message, "library:");
    }
    return {line, std::string(message)};
}

} // namespace

LuaSandbox& LuaSandbox::of(lua_State* lua) {
    void* sandbox = nullptr;
    lua_getallocf(lua, &sandbox);
    return *static_cast<LuaSandbox*>(sandbox);
}

void* LuaSandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
    LuaSandbox& self = *static_cast<LuaSandbox*>(sandbox);
    if (size == 0) return nullptr;
    if (block != nullptr && size <= old_size) return block;
    // For a new object, Lua gives its type as the old size.
    const bool long_string = block == nullptr && old_size == LUA_TSTRING && size > longest_lua_string + 32;
    if (long_string || size > lua_heap_bytes - self.used_) {
        if (self.halted_.message.empty())
            self.halted_.message =
                long_string ? fmt::format("a string is longer than {} bytes", longest_lua_string)
                            : fmt::format("out of memory: a frame may use {} MB", lua_heap_bytes >> 20);
        return nullptr;
    }
    constexpr std::size_t alignment = alignof(std::max_align_t);
    std::byte* fresh = &self.heap_[self.used_];
    self.used_ += (size + alignment - 1) / alignment * alignment;
    if (block != nullptr) std::memcpy(fresh, block, old_size);
    return fresh;
}

void LuaSandbox::count_instructions(lua_State* lua, lua_Debug* /*event*/) {
    of(lua).instructions_ += instructions_between_checks;
    if (of(lua).instructions_ > most_instructions)
        halt(lua, fmt::format("still running after {} instructions in one frame. Is this loop endless?",
                              most_instructions));
    check_time(lua);
}

void LuaSandbox::check_time(lua_State* lua) {
    LuaSandbox& self = of(lua);
    const auto now = std::chrono::steady_clock::now();
    self.spent_ +=
        std::min<decltype(self.spent_)>(now - std::exchange(self.looked_, now), longest_counted_gap);
    if (self.spent_ > most_script_time || !self.halted_.message.empty())
        halt(lua, "still running after 1.5 seconds in one frame. Is this loop endless?");
}

void LuaSandbox::halt(lua_State* lua, const std::string& message) {
    LuaFault& first = of(lua).halted_;
    if (first.message.empty()) first.message = message;
    if (first.line == 0) first.line = line(lua);
    // Whatever catches the error meets another at its next instruction.
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    lua_error(lua);
}

int LuaSandbox::line(lua_State* lua) {
    lua_Debug call{};
    for (int level = 0; lua_getstack(lua, level, &call) != 0; ++level)
        if (lua_getinfo(lua, "Sl", &call) != 0 && std::strcmp(call.source, script_chunk) == 0)
            return call.currentline;
    return 0;
}

void LuaSandbox::compile(lua_State* lua, const std::string& text) {
    const auto load = [&](const std::string& code) {
        if (luaL_loadbufferx(lua, code.data(), code.size(), script_chunk, "t") != LUA_OK) lua_error(lua);
    };
    // As it was written first, so that an error speaks of what the user typed.
    load(text);
    if (text.find('^') == std::string::npos) return;
    lua_pop(lua, 1);
    load(with_portable_powers(text));
}

void LuaSandbox::start_afresh() {
    if (!heap_) heap_.reset(new std::byte[lua_heap_bytes]);
    used_ = 0;
    lua_ = lua_newstate(allocate, this);
    lua_gc(lua_, LUA_GCSTOP);
    run(open_safe_library);
}

LuaSandbox::Image LuaSandbox::image() const {
    return {heap_.get(), heap_.get() + used_};
}

void LuaSandbox::restore(const Image& image) {
    std::memcpy(heap_.get(), image.data(), used_ = image.size());
}

void LuaSandbox::run(const std::function<void(lua_State*)>& work) {
    instructions_ = 0;
    looked_ = std::chrono::steady_clock::now();
    spent_ = {};
    halted_ = {};
    lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, instructions_between_checks);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        const auto& given = **static_cast<const std::function<void(lua_State*)>**>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        given(lua);
        return 0;
    });
    const auto* address = &work;
    lua_pushlightuserdata(lua_, static_cast<void*>(&address));
    // Unlike lua_pcall, this keeps the stack after any error, even a lack of memory.
    int results = 0;
    const int status = lua_resume(lua_, nullptr, 1, &results);
    if (!halted_.message.empty())
        throw LuaFault{halted_.line > 0 ? halted_.line : line(lua_), halted_.message};
    if (status != LUA_OK) throw fault_on_stack(lua_);
}

} // namespace pushback
